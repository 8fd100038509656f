"""A unit's place in its paragraph."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gistmark.arrays import Ints
from gistmark.suggest.method import Method, Suggestion, parameter, verdicts
from gistmark.suggest.ranking import HEADINGS
from gistmark.suggest.source import Place, Source


def _layout(source: Source) -> tuple[Ints, ...]:
    """Per unit, its index in its block, and then what `describe` says of that block."""

    def describe(at: Place) -> tuple[int, ...]:
        blocks = source.topic.documents[at.document].blocks
        neighbours = blocks[max(at.paragraph - 1, 0) : at.paragraph + 2]
        is_paragraph = at.block.kind == "paragraph"
        by_heading = is_paragraph and any(block.kind in HEADINGS for block in neighbours)
        return at.paragraph, at.siblings, is_paragraph, by_heading

    by_block = np.array([describe(at) for at in source.places if not at.within], np.int64)
    by_block = by_block.reshape(-1, 4)
    within = [at.within for at in source.places]
    return np.array(within, np.int64), *by_block.repeat(by_block[:, 1], axis=0).T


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
        within, paragraph, siblings, is_paragraph, by_heading = layout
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
