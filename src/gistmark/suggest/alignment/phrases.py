"""The phrases that a summary took from a document, and where they stand."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

import numpy as np

from gistmark.arrays import Flags, Ints
from gistmark.suggest.alignment.hmm import Moves, likeliest_path
from gistmark.suggest.alignment.pairing import Pairing
from gistmark.text.document import Span


class Phrase(NamedTuple):
    """Words that follow each other in both a summary sentence and a unit."""

    sentence: int
    summary_word: int
    unit: int
    unit_word: int
    words: int
    content_words: int


def trace_phrases(
    pairing: Pairing, moves: Moves, fewest: int, among: Flags | None = None
) -> list[Phrase]:
    """A unit must give a summary sentence `fewest` content words, and a phrase must hold one."""
    phrases = []
    for sentence in range(len(pairing.summary)):
        candidates = _candidates(pairing, sentence, among)
        path = likeliest_path(pairing.terms, list(candidates.values()), moves)
        runs = _runs(pairing, sentence, dict(zip(candidates, path, strict=True)))
        given: Counter[int] = Counter()
        for run in runs:
            given[run.unit] += run.content_words
        phrases += [run for run in runs if run.content_words and given[run.unit] >= fewest]
    return phrases


def _candidates(pairing: Pairing, sentence: int, among: Flags | None) -> dict[int, Ints]:
    """For each word of a summary sentence that the document has, its positions there."""
    candidates = {}
    for word, stem in enumerate(pairing.stems_in(sentence).tolist()):
        if stem < 0:
            continue
        positions = pairing.occurrences[stem]
        if among is not None:
            positions = positions[among[pairing.terms.text_of[positions]]]
        if len(positions):
            candidates[word] = positions
    return candidates


def _runs(pairing: Pairing, sentence: int, origins: dict[int, int]) -> list[Phrase]:
    """Join the words of a summary sentence whose origins follow each other in one unit."""
    terms, summary = pairing.terms, pairing.summary
    is_content = (~summary.is_stop[summary.words[sentence]]).tolist()
    runs: list[Phrase] = []
    for word, position in origins.items():
        unit = int(terms.text_of[position])
        unit_word = position - int(terms.words.starts[unit])
        new = Phrase(sentence, word, unit, unit_word, words=1, content_words=int(is_content[word]))
        if runs and _continues(runs[-1], new):
            last = runs[-1]
            runs[-1] = last._replace(
                words=last.words + 1, content_words=last.content_words + new.content_words
            )
        else:
            runs.append(new)
    return runs


def _continues(last: Phrase, new: Phrase) -> bool:
    gaps = (new.summary_word - last.summary_word, new.unit_word - last.unit_word)
    return last.unit == new.unit and gaps == (last.words, last.words)


def matched_share(pairing: Pairing, phrases: list[Phrase]) -> float | None:
    """Of the summary sentences with content words, those with at least half in the phrases."""
    held = pairing.summary.content.sizes
    traced = np.zeros(len(held), np.int64)
    for phrase in phrases:
        traced[phrase.sentence] += phrase.content_words
    return float(np.mean((2 * traced >= held)[held > 0])) if held.any() else None


def stretch(spans: list[Span], first: int, count: int, offset: int = 0) -> Span:
    """From one word's start to a later one's end."""
    first_word = spans[min(first, len(spans) - 1)]
    last_word = spans[min(first + count - 1, len(spans) - 1)]
    return Span(offset + first_word.start, offset + last_word.end)
