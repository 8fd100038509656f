"""What all learners share: rows of features in, named tables of numbers out."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from gistmark.arrays import Floats
from gistmark.suggest.source import Source

Tables = Mapping[str, Floats]


class Learner(NamedTuple):
    features: Callable[[Source], Floats]
    """A row per unit. It never depends on labels."""
    fit: Callable[[Floats, Floats], Tables]
    """From rows and their yields. A yield above 0 is a positive example."""
    score: Callable[[Tables, Floats], Floats]
    explain: Callable[[Tables, Floats], str]
    """Of one row."""
    sizes: Mapping[str, int]
    """How many numbers each table holds."""
    signed: bool = True
    """Whether those numbers may be below 0."""


def for_and_against(effects: Mapping[str, float]) -> str:
    """Name the two features that raise a score most, and the two that lower it most."""
    strongest = sorted(effects, key=lambda phrase: -abs(effects[phrase]))
    sides = {
        "for": [phrase for phrase in strongest if effects[phrase] > 0.01],
        "against": [phrase for phrase in strongest if effects[phrase] < -0.01],
    }
    said = [f"{side}: {', '.join(phrases[:2])}" for side, phrases in sides.items() if phrases]
    return "; ".join(said) or "nothing counts for it or against it"
