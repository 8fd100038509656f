"""A unit's place in its paragraph."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gistmark.arrays import Ints
from gistmark.suggest.method import Method, Suggestion, parameter, verdicts
from gistmark.suggest.ranking import HEADINGS
from gistmark.suggest.source import Place, Source


def _layout(source: Source) -> Ints:
    """Five rows, each with a value per unit, in the order in which `describe` gives them."""

    def describe(at: Place) -> tuple[int, ...]:
        blocks = source.topic.documents[at.document].blocks
        neighbours = blocks[max(at.paragraph - 1, 0) : at.paragraph + 2]
        is_paragraph = at.block.kind == "paragraph"
        by_heading = is_paragraph and any(block.kind in HEADINGS for block in neighbours)
        return at.paragraph, at.within, at.siblings, is_paragraph, by_heading

    return np.array(list(map(describe, source.places)), np.int64).reshape(-1, 5).T


@dataclass(frozen=True)
class Position(Method):
    """Favours the sentences that open and close a paragraph, where writers state their point."""

    name = "position"
    title = "Place in the paragraph"

    first: bool = parameter("flag", True, "Highlight the first sentence of each paragraph.")
    last: bool = parameter("flag", True, "Highlight the last sentence of each paragraph.")
    least: int = parameter(
        "integer", 2, "Leave out paragraphs with fewer sentences than this.", 1, 20, 1
    )
    sections: float = parameter(
        "number", 0.5, "Extra score in the first and last paragraph of a section.", 0, 5, 0.25
    )

    def suggest(self, source: Source) -> Suggestion:
        layout = source.remember("layout", lambda: _layout(source))
        paragraph, within, siblings, is_paragraph, by_heading = layout
        counted = (is_paragraph == 1) & (siblings >= self.least)
        opens = counted & (within == 0) & self.first
        closes = counted & (within == siblings - 1) & self.last
        scores = np.where(opens, 1.0, 0.5 * closes) + self.sections * by_heading
        # Earlier paragraphs break the ties, which are many.
        scores += 0.25 * is_paragraph / (1 + paragraph)

        def reason(unit: int) -> str:
            if not is_paragraph[unit]:
                return f"is no part of a paragraph ({source.places[unit].block.kind})"
            if opens[unit] or closes[unit]:
                return "opens its paragraph" if opens[unit] else "closes its paragraph"
            if by_heading[unit] and self.sections:
                return "is in the first or last paragraph of a section"
            return f"is number {within[unit] + 1} of {siblings[unit]} in its paragraph"

        return Suggestion(scores, lambda: verdicts(highlight=opens | closes, dim=False), reason)
