"""Turns what a reader found in a source into a Document."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from pathlib import Path

from gistmark.errors import InputError
from gistmark.formats.documents.limits import (
    LONGEST_SENTENCE,
    MOST_SENTENCES,
    check_count,
    check_length,
)
from gistmark.formats.documents.placeholders import worded_sentences
from gistmark.gold.topic import Topic
from gistmark.text.document import Block, Document, Link, Markup, Span, TaggedWord
from gistmark.text.sentences import given_language, likely_language, sentence_spans

_UNSPLIT = ("title", "heading")
_NOT_PROSE = ("abstract", "table", "code")
_HALF_PAIR = re.compile("[\ud800-\udfff]")
_LANGUAGE = re.compile(r"([a-z]{2})(?:[-_].*)?")


def storable(text: str) -> str:
    """An escape can spell half of a surrogate pair, which no file or database takes."""
    return text if text.isascii() else _HALF_PAIR.sub("\ufffd", text)


def trimmed(text: str, span: Span) -> Span:
    """Without the white space around it. A blank span comes back empty."""
    rest = span.of(text).lstrip()
    start = min(span.end, len(text)) - len(rest)
    return Span(start, start + len(rest.rstrip()))


def build_document(
    name: str,
    text: str,
    blocks: Iterable[Block],
    *,
    sentences: Iterable[Span] | None = None,
    markup: Iterable[Markup] = (),
    tags: Iterable[TaggedWord] = (),
    links: Iterable[Link] = (),
    language: str | None = None,
    facts: Iterable[tuple[str, str]] = (),
    find_sentences: bool = True,
) -> Document:
    """Trim the blocks, drop the empty ones, and find sentences in each that was given none.

    Given sentences are cut to the blocks. `links` count the sentences of the finished document.
    """
    check_length(len(text))
    # Far too many sentences are refused without the work of finding them.
    if len(text) > MOST_SENTENCES:
        stops = sum(map(text.count, (". ", "! ", "? ", "。")))
        check_count(stops // 2, MOST_SENTENCES, "sentences")
    code = _LANGUAGE.fullmatch((given_language() or language or "").strip().lower())
    language = code[1] if code else None
    tight = (Block(trimmed(text, block.span), *block[1:]) for block in blocks)
    kept = sorted(block for block in tight if block.span.start < block.span.end)
    check_count(len(kept), MOST_SENTENCES, "paragraphs")
    given = sorted(sentences or ())
    all_sentences: list[Span] = []
    split_as = language or likely_language(text)
    for block in kept:
        given_here = _cut_to(block.span, given, text) if given and block.kind != "abstract" else []
        if given_here:
            all_sentences += given_here
        elif find_sentences and block.kind in _UNSPLIT:
            all_sentences.append(block.span)
        elif find_sentences and block.kind not in _NOT_PROSE:
            all_sentences += worded_sentences(text, sentence_spans(text, block.span, split_as))
    check_sentences(text, all_sentences)
    return Document(
        name,
        text,
        tuple(all_sentences),
        tuple(kept),
        tuple(markup),
        tuple(tags),
        tuple(links),
        language,
        tuple(facts),
    )


def check_sentences(text: str, sentences: Sequence[Span]) -> None:
    check_count(len(sentences), MOST_SENTENCES, "sentences")
    for start, end in sentences:
        if end - start > LONGEST_SENTENCE:
            raise InputError(
                f"the sentence that starts {text[start : start + 30]!r} is longer than the limit of"
                f" {LONGEST_SENTENCE:,} characters; add punctuation or blank lines"
            )


def _cut_to(block: Span, sentences: Sequence[Span], text: str) -> list[Span]:
    first = bisect_right(sentences, block.start, key=lambda sentence: sentence.end)
    last = bisect_left(sentences, block.end, key=lambda sentence: sentence.start)
    parts = (
        trimmed(text, Span(max(start, block.start), min(end, block.end)))
        for start, end in sentences[first:last]
    )
    return [part for part in parts if part.start < part.end]


def lone_topic(document: Document, path: Path) -> Topic:
    """The topic of a document that comes with nothing else."""
    return Topic(document.name, (document,), file=str(path), title=document.title)
