"""Gold: the one type behind marks, SCU labels, reference n-grams and frequent bigrams."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from gistmark.arrays import NO_ROWS, Flags, Ragged
from gistmark.text.document import Document
from gistmark.text.units import Units

Source = Literal["marks", "scus", "references", "documents"]


@dataclass(frozen=True, slots=True, eq=False)
class Gold:
    """What each unit of a topic is good for, and which units go together."""

    topic: str
    source: Source
    units: Units
    ideas: Sequence[str]
    """A name for each idea: an SCU's uid, a group's id, an n-gram."""
    worths: Ragged[np.float64]
    """Per idea, the worth of its first, second... occurrence. The last value repeats."""
    carries: Ragged[np.int64]
    """Per unit, its ideas, each listed once for every time it occurs."""
    judged: Flags
    """Per unit, whether anything is known of it. A unit nobody judged is not a negative one."""
    excludes: Ragged[np.int64] = NO_ROWS
    """Sets of units of which an extract holds at most one: copies, overlapping spans."""
    needs: Ragged[np.int64] = NO_ROWS
    """A row `unit, a, b...` per anaphor: any one of the other units resolves it."""
    predicted: bool = False
    """Whether any label came from a model rather than from a person."""
    anaphors: Sequence[str] = ()
    """The words of each need's anaphor, where they are known."""
    links: str = "marked"
    """Where the needs came from: marked, proposed, or marked and proposed."""
    documents: Sequence[Document] = ()
    """For their dates and language, by which an extract is put in order."""

    @property
    def first_worths(self) -> Ragged[np.float64]:
        """The worths that count every occurrence in full."""
        weights = self.worths.values[self.worths.starts[:-1]]
        return Ragged(np.arange(len(weights) + 1), weights)
