"""Who gave which value to which item, as arrays."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

import numpy as np

from gistmark.arrays import Flags, Floats, Ints, numbered_in_order

Level = Literal["nominal", "ordinal", "interval", "ratio", "masi"]
LEVELS = ("nominal", "ordinal", "interval", "ratio", "masi")
Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True, slots=True, eq=False)
class Judgements:
    """At most one value for each item and annotator. Missing values have no entry."""

    measure: str
    level: Level
    items: Ints
    annotators: Ints
    values: Floats
    """Numbers, or the number of a category, or an index into `sets`."""
    names: Sequence[str]
    """Of the annotators."""
    sets: Sequence[frozenset[Hashable]] = ()
    teams: Mapping[str, str] = field(default_factory=dict)
    """The team of each annotator who has one."""
    anonymous: bool = False
    """Whether `annotators` only numbers the values of each item, and stands for no person."""
    notes: tuple[str, ...] = ()
    """How the source was read."""

    @classmethod
    def of(
        cls, measure: str, level: Level, triples: Iterable[tuple[Hashable, str, Hashable]]
    ) -> Judgements:
        """From items, annotators and values that need no cleaning."""
        given = {(item, annotator): value for item, annotator, value in triples}
        items, _ = numbered([item for item, _ in given])
        annotators, names = numbered([annotator for _, annotator in given])
        if level not in ("nominal", "masi"):
            return cls(measure, level, items, annotators, np.array([*given.values()], float), names)
        codes, distinct = numbered(list(given.values()))
        sets = [value for value in distinct if isinstance(value, frozenset)]
        return cls(measure, level, items, annotators, codes.astype(float), names, sets)

    def only(self, chosen: Flags | Ints) -> Judgements:
        return replace(
            self,
            items=self.items[chosen],
            annotators=self.annotators[chosen],
            values=self.values[chosen],
        )


def numbered(keys: Sequence[Key]) -> tuple[Ints, list[Key]]:
    """Each key's number among the distinct keys, which are in order of first appearance."""
    numbers, codes = numbered_in_order(keys, len(keys))
    return codes, list(numbers)
