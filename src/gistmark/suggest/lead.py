"""The opening sentences."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gistmark.suggest.cleaning import running_text
from gistmark.suggest.method import Method, Suggestion, Verdicts, parameter, verdicts
from gistmark.suggest.ranking import earlier_in_document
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
        ranks = earlier_in_document(source, prose) + 1

        def reason(unit: int) -> str:
            return f"sentence {ranks[unit]} of its document" if prose[unit] else "not running text"

        def decide() -> Verdicts:
            return verdicts(highlight=prose & (ranks <= self.count), dim=False)

        return Suggestion(prose / np.sqrt(ranks), decide, reason)
