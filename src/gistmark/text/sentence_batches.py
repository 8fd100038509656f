"""The sentences of many texts at once, with the compiled pass for those in English."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from gistmark.text.plain_stops import mark_sentences
from gistmark.text.scanner import END
from gistmark.text.sentences import (
    likely_language,
    paragraph_spans,
    sentence_spans,
    split_sentences,
)
from gistmark.text.stops import STOPS, punctuation, settle_lone_quote

_END = bytes([END])
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_STOP_BEFORE_WORD = re.compile(r"\. (?:`` ?)?[^\W_]")


def split_all(texts: Sequence[str]) -> list[list[str]]:
    """What `split_sentences` gives for each text, sooner."""
    sentences: list[list[str]] = [[] for _ in texts]
    paragraphs = []
    for number, text in enumerate(texts):
        language = likely_language(text)
        if language == "en":
            paragraphs += [(number, span) for span in paragraph_spans(text)]
        else:
            sentences[number] = split_sentences(text, language)

    lines = [span.of(texts[number]).replace("\n", " ") for number, span in paragraphs]
    for (number, span), line, marks in zip(paragraphs, lines, _marks(lines), strict=True):
        text = texts[number]
        paragraph = span.of(text)
        edges = [0, *_ends(line, marks), len(line)]
        pieces = [paragraph[start:end].strip() for start, end in pairwise(edges)]
        # Marks without a word, and items within a paragraph, need rules that the pass lacks.
        if not all(map(_LETTER_OR_DIGIT.search, pieces)) or len(paragraph_spans(line)) > 1:
            pieces = [sentence.of(text) for sentence in sentence_spans(text, span, "en")]
        sentences[number] += pieces
    return sentences


def _marks(lines: Sequence[str]) -> list[list[int]]:
    """For each line, the indices of the characters at which the compiled pass parts it."""
    if not lines:
        return []
    packed = b"".join([line.encode(errors="surrogatepass") + _END for line in lines])
    marked = mark_sentences(lines, packed, np.zeros(len(lines), np.bool_))
    offsets = np.flatnonzero(np.frombuffer(marked, np.uint8) == ord("\n"))
    continuation_bytes = np.flatnonzero(np.frombuffer(packed, np.uint8) >> 6 == 0b10)
    indices = offsets - continuation_bytes.searchsorted(offsets)
    starts = np.cumsum([0, *(len(line) + 1 for line in lines)])
    firsts = indices.searchsorted(starts)
    within_lines = (indices - np.repeat(starts[:-1], np.diff(firsts))).tolist()
    return [within_lines[first:last] for first, last in pairwise(firsts.tolist())]


def _ends(line: str, marks: Sequence[int]) -> list[int]:
    """A mark says only that a sentence ends. The rules say which closing marks go with it."""
    english = punctuation("en")
    ends = []
    for index in marks:
        if _STOP_BEFORE_WORD.match(line, index):
            ends.append(index + 1)
        elif line[index] in STOPS and (end := english.sentence_end(line, index)):
            ends.append(settle_lone_quote(line, index, end))
        else:  # The mark follows the number of a note, so its stop is unknown.
            return list(english.sentence_ends(line))
    return ends
