"""Kupiec's length cut-off, counting only real words."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gistmark.arrays import Ints
from gistmark.suggest.method import Method, Suggestion, parameter, verdicts
from gistmark.suggest.ranking import is_prose
from gistmark.suggest.source import Source
from gistmark.text.wording import counted


def _number_counts(source: Source) -> Ints:
    terms = source.terms
    is_number = np.array([form[0].isdigit() for form in terms.forms], np.bool_)
    return np.bincount(terms.text_of[is_number[terms.words.values]], minlength=len(source))


@dataclass(frozen=True)
class Length(Method):
    """Dims sentences that are too short to say much, or that are mostly figures and citations."""

    name = "length"
    title = "Sentence length"

    least: int = parameter(
        "integer", 5, "Dim a sentence with fewer words than this, numbers aside.", 0, 50, 1
    )
    numbers: float = parameter(
        "number", 0.3, "Dim a sentence if more than this share of it is numbers.", 0, 1, 0.05
    )

    def suggest(self, source: Source) -> Suggestion:
        numbers = source.remember("numbers", lambda: _number_counts(source))
        total = source.terms.words.sizes
        words = total - numbers
        short = words < self.least
        numeric = numbers > self.numbers * total + 1e-9

        def reason(unit: int) -> str:
            if numeric[unit]:
                return f"is {numbers[unit] / total[unit]:.0%} numbers"
            length = counted(words[unit], "word")
            return f"has only {length}" if short[unit] else f"has {length}"

        rejected, prose = short | numeric, is_prose(source)
        scores = (prose & ~rejected).astype(np.float64)
        return Suggestion(scores, verdicts(highlight=False, dim=prose & rejected), reason)
