"""The opening sentences."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gistmark.arrays import Ints
from gistmark.suggest.cleaning import running_text
from gistmark.suggest.method import Method, Suggestion, parameter, verdicts
from gistmark.suggest.source import Source


@dataclass(frozen=True)
class Lead(Method):
    """Prefers the first sentences of each document, where news puts what matters most."""

    name = "lead"
    title = "Opening sentences"
    count: int = parameter(
        "integer", 3, "How many sentences to highlight in each document.", 0, 100, 1
    )

    def suggest(self, source: Source) -> Suggestion:
        prose = running_text(source)
        documents = source.owners
        before: Ints = np.cumsum(prose, dtype=np.int64) - prose.astype(np.int64)
        ranks: Ints = before - before[documents.searchsorted(documents)] + 1

        def reason(place: int) -> str:
            return (
                f"sentence {ranks[place]} of its document" if prose[place] else "not running text"
            )

        return Suggestion(
            prose / np.sqrt(ranks), verdicts(prose & (ranks <= self.count), False), reason
        )
