"""Scores a unit by its words: TF·IDF, or Luhn's band of frequencies."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from gistmark.arrays import Flags, Floats, Ints, flags
from gistmark.errors import InputError
from gistmark.suggest.method import Method, ScoredTerms, Suggestion, parameter
from gistmark.suggest.ranking import (
    average_flag,
    dim_threshold,
    highlight_threshold,
    per_word,
    quoted,
    ranked_verdicts,
)
from gistmark.suggest.source import Source
from gistmark.suggest.words import summed_over_terms, units_holding
from gistmark.text.document import Document
from gistmark.text.idf import keyword_idf
from gistmark.text.language import words_of, written_words

_LETTERS = frozenset(ascii_lowercase)


class Background:
    """Other documents, which show how common a word is in general."""

    def __init__(self, name: str, documents: Iterable[Document]) -> None:
        self.name, self.texts = name, [document.text for document in documents]
        if not self.texts:
            raise InputError("the background corpus has no document", name)

    def __str__(self) -> str:
        return self.name

    def holding(self, source: Source) -> Ints:
        """Per stem of the source, how many of these documents hold it."""
        counts: Counter[str] = Counter()
        for text in self.texts:
            counts.update(set(source.language.stems(list(set(words_of(text))))))
        return np.array([counts[stem] for stem in source.terms.stems], np.int64)


class _Vocabulary(NamedTuple):
    """Per stem."""

    frequency: Ints
    holding: Ints
    """How many units hold it."""
    is_word: Flags
    """Numbers and single letters are not."""
    commonest_form: Ints


def _vocabulary(source: Source) -> _Vocabulary:
    terms = source.terms
    size = len(terms.stems)
    uses = np.bincount(terms.words.values, minlength=len(terms.forms)) * ~terms.is_stop
    # Of forms that are used as often, the first has the highest standing.
    standing = uses * len(uses) - np.arange(len(uses))
    highest = np.full(size, -len(uses))
    np.maximum.at(highest, terms.stem_of, standing)
    commonest_form = -highest % max(len(uses), 1)
    is_no_word = flags(map(str.isdigit, terms.forms))
    for letter in terms.form_number.keys() & _LETTERS:
        is_no_word[terms.form_number[letter]] = True
    return _Vocabulary(
        frequency=np.bincount(terms.content.values, minlength=size),
        holding=units_holding(source),
        is_word=~is_no_word[commonest_form],
        commonest_form=commonest_form,
    )


@dataclass(frozen=True)
class TermWeights(Method):
    """Favours sentences that hold the text's key words: those that it uses often."""

    name = "terms"
    title = "Key words"

    weighting: str = parameter(
        "choice",
        "tfidf",
        "tfidf weighs how frequent and how distinctive a word is; luhn counts frequent words.",
        choices=("tfidf", "luhn"),
    )
    highlight: float = highlight_threshold(0.9)
    dim: float = dim_threshold(0.1)
    ignored: tuple[str, ...] = parameter("list", (), "Words that do not count, in any form.")
    least: int = parameter("integer", 2, "For luhn, the fewest uses of a key word.", 1, 100, 1)
    most: int = parameter(
        "integer", 0, "For luhn, the most uses of a key word; 0 sets no limit.", 0, 10_000, 1
    )
    average: bool = average_flag()
    background: Background | None = parameter(  # noqa: RUF009
        "path", None, "Documents that show which words are common everywhere."
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if 0 < self.most < self.least:
            raise InputError(f"most ({self.most}) must not be below least ({self.least})")
        if not isinstance(self.background, Background | None):
            raise InputError(
                "background must be a Background; gistmark.api.method_files.load_method reads one"
            )

    def suggest(self, source: Source) -> Suggestion:
        terms = source.terms
        vocabulary = source.remember("vocabulary", lambda: _vocabulary(source))
        weights = self._weights(source, vocabulary) * vocabulary.is_word
        counted = weights * (terms.counts_of(" ".join(self.ignored)) == 0)
        scores = summed_over_terms(source, counted)
        if self.average:
            scores = per_word(source, scores)

        def reason(unit: int) -> str:
            leading = _weightiest_words(source, unit, counted)
            if not leading:
                return "has no key word"
            basis = " a word" if self.average else ""
            return f"scores {scores[unit]:,.1f}{basis}, led by {quoted(leading)}"

        def scored_terms() -> ScoredTerms:
            order = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
            shown = [terms.forms[form] for form in vocabulary.commonest_form[order].tolist()]
            return list(zip(shown, weights[order].tolist(), strict=True))

        verdicts = partial(ranked_verdicts, source, scores, self.highlight, self.dim)
        return Suggestion(scores, verdicts, reason, terms=scored_terms)

    def _weights(self, source: Source, vocabulary: _Vocabulary) -> Floats:
        frequency, background = vocabulary.frequency, self.background
        if self.weighting == "luhn":
            most = self.most or np.inf
            return ((frequency >= self.least) & (frequency <= most)).astype(float)
        # With no other documents to compare with, the source's own units stand in for them.
        size, holding = len(source), vocabulary.holding
        if background:
            size = len(background.texts) + 1
            holding = source.remember(background, lambda: background.holding(source)) + 1
        return frequency * keyword_idf(size, holding)


def _weightiest_words(source: Source, unit: int, weights: Floats) -> list[str]:
    """Up to three of a unit's terms, each as it is first written there. Weights are per stem."""
    terms = source.terms
    forms = terms.words[unit]
    stems = terms.stem_of[forms]
    worths = np.where(terms.is_stop[forms], 0, weights[stems]).tolist()
    first_words: dict[int, int] = {}
    for position, stem in enumerate(stems.tolist()):
        first_words.setdefault(stem, position)
    best = sorted(first_words, key=lambda stem: (-worths[first_words[stem]], stem))[:3]
    words = written_words(source.texts[unit])
    positions = [first_words[stem] for stem in best]
    return [words[position] for position in positions if worths[position]]
