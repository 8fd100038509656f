"""A unit's place in its paragraph."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gistmark.suggest.method import Method, Suggestion, parameter, verdicts
from gistmark.suggest.source import Source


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

    def suggest(self, source: Source) -> Suggestion:
        def layout() -> list[tuple[int, int, int, bool]]:
            return [
                (at.paragraph, at.within, at.siblings, at.block.kind == "paragraph")
                for at in source.places
            ]

        paragraph, within, siblings, is_paragraph = source.remember(
            "layout", lambda: np.array(layout(), np.int64).reshape(-1, 4).T
        )
        counted = (is_paragraph == 1) & (siblings >= self.least)
        opens = counted & (within == 0) & self.first
        closes = counted & (within == siblings - 1) & self.last
        # Earlier paragraphs break the ties, which are many.
        scores = np.where(opens, 1.0, 0.5 * closes) + 0.25 * is_paragraph / (1 + paragraph)

        def reason(unit: int) -> str:
            if not is_paragraph[unit]:
                return f"is no part of a paragraph ({source.places[unit].block.kind})"
            if opens[unit] or closes[unit]:
                return "opens its paragraph" if opens[unit] else "closes its paragraph"
            return f"is number {within[unit] + 1} of {siblings[unit]} in its paragraph"

        return Suggestion(scores, verdicts(opens | closes, False), reason)
