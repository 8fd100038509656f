"""What methods read. Each analysis is made once, so a change of parameters re-scores at once."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, pairwise, starmap
from typing import Any, NamedTuple, TypeVar

import numpy as np

from gistmark.arrays import Ints
from gistmark.gold.topic import Topic
from gistmark.text.document import Block, Document
from gistmark.text.language import language, language_of
from gistmark.text.terms import Terms
from gistmark.text.units import UnitKind

Value = TypeVar("Value")
_MOST_REMEMBERED = 64


class Place(NamedTuple):
    """Where a unit stands."""

    document: int
    block: Block
    paragraph: int
    """The block's index among the document's."""
    within: int
    """The unit's index in its block."""
    siblings: int
    """How many units the block has."""


class Source:
    """A topic's units. The topic also gives the query, the genre, and what is known already."""

    def __init__(self, topic: Topic, unit: UnitKind = "sentences", code: str | None = None) -> None:
        self.topic, self.unit = topic, unit
        self.units = topic.units_of(unit)
        self.language = language(code) if code else language_of(topic.documents)
        self._remembered: dict[Hashable, Any] = {}

    @classmethod
    def of(cls, document: Document, **topic: Any) -> Source:
        return cls(Topic(document.name, (document,), **topic))

    def __len__(self) -> int:
        return len(self.units)

    @property
    def texts(self) -> list[str]:
        return self.units.texts

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.texts, self.language)

    @cached_property
    def places(self) -> list[Place]:
        starts: dict[str, list[int]] = {document.name: [] for document in self.topic.documents}
        for unit in self.units:
            starts[unit.document].append(unit.span.start)
        return [
            unit_place
            for number, document in enumerate(self.topic.documents)
            for unit_place in _places_in(number, document.paragraphs, starts[document.name])
        ]

    @cached_property
    def owners(self) -> Ints:
        """Per unit, its document's index in the topic."""
        return np.array([at.document for at in self.places], np.int64)

    @cached_property
    def by_document(self) -> list[range]:
        """The units of each document that has any."""
        sizes = Counter(self.owners.tolist()).values()
        return list(starmap(range, pairwise(accumulate(sizes, initial=0))))

    def remember(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """Keep a method's own analysis for its next run."""
        remembered = self._remembered
        if key not in remembered:
            if len(remembered) >= _MOST_REMEMBERED:
                remembered = self._remembered = {}
            remembered[key] = make()
        return remembered[key]  # type: ignore[no-any-return]


def _places_in(document: int, blocks: Sequence[Block], unit_starts: list[int]) -> Iterator[Place]:
    block_starts = [block.span.start for block in blocks]
    first = 0
    for paragraph, block in enumerate(blocks):
        is_last = paragraph == len(blocks) - 1
        end = len(unit_starts) if is_last else bisect_left(unit_starts, block_starts[paragraph + 1])
        for within in range(end - first):
            yield Place(document, block, paragraph, within, end - first)
        first = end
