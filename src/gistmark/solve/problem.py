"""What the solver is asked, and what it answers."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from gistmark.arrays import NO_ROWS, Ints, Ragged

Engine = Literal["compiled", "highs"]


@dataclass(frozen=True, slots=True, eq=False)
class Problem:
    """Choose units within a budget so that the ideas they carry are worth the most."""

    costs: Ints
    budget: int
    carries: Ragged[np.int64]
    """Per unit, its ideas; an idea is listed once for each time it occurs."""
    worths: Ragged[np.float64]
    """Per idea, the falling worth of its first, second... occurrence. The last value repeats."""
    needs: Ragged[np.int64] = NO_ROWS
    """Rows `unit, a, b...`: the unit needs at least one of the others. All its rows must hold."""
    excludes: Ragged[np.int64] = NO_ROWS
    """Sets of units of which at most one may be chosen."""


class Choice(NamedTuple):
    """Units in rising order, none of which could be dropped at no loss, and their worth."""

    units: tuple[int, ...]
    value: float


@dataclass(frozen=True, slots=True)
class Solution:
    choices: tuple[Choice, ...]
    """Best first. There is always one, which may be empty."""
    bound: float
    """No choice is worth more."""
    optimal: bool
    """Whether the first choice is proven best."""
    complete: bool
    """Whether `choices` is proven to hold all that was asked for."""
    engine: Engine
