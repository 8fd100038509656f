"""The phrases that a summary took from a document, and where they stand."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

import numpy as np

from gistmark.arrays import Flags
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
    terms, summary, phrases = pairing.terms, pairing.summary, []
    for sentence in range(len(summary)):
        stems = enumerate(pairing.stems_in(sentence).tolist())
        places = {word: pairing.occurrences[stem] for word, stem in stems if stem >= 0}
        if among is not None:
            places = {word: own[among[terms.text_of[own]]] for word, own in places.items()}
            places = {word: own for word, own in places.items() if len(own)}
        path = likeliest_path(terms, list(places.values()), moves)
        is_content = (~summary.is_stop[summary.words[sentence]]).tolist()
        runs: list[Phrase] = []
        given: Counter[int] = Counter()
        for word, place in zip(places, path, strict=True):
            unit, content = int(terms.text_of[place]), int(is_content[word])
            new = Phrase(sentence, word, unit, place - int(terms.words.starts[unit]), 1, content)
            given[unit] += content
            if runs and _continues(last := runs[-1], new):
                content += last.content_words
                runs[-1] = last._replace(words=last.words + 1, content_words=content)
            else:
                runs.append(new)
        phrases += [run for run in runs if run.content_words and given[run.unit] >= fewest]
    return phrases


def _continues(last: Phrase, new: Phrase) -> bool:
    gaps = (new.summary_word - last.summary_word, new.unit_word - last.unit_word)
    return last.unit == new.unit and gaps == (last.words, last.words)


def matched_share(pairing: Pairing, phrases: list[Phrase]) -> float | None:
    """Of the summary sentences with content words, those with at least half in the phrases."""
    held = np.diff(pairing.summary.content.starts)
    traced = np.zeros(len(held), np.int64)
    for phrase in phrases:
        traced[phrase.sentence] += phrase.content_words
    return float(np.mean((2 * traced >= held)[held > 0])) if held.any() else None


def stretch(spans: list[Span], first: int, count: int, offset: int = 0) -> Span:
    """From one word's start to a later one's end."""
    start, end = (spans[min(word, len(spans) - 1)] for word in (first, first + count - 1))
    return Span(offset + start.start, offset + end.end)
