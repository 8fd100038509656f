"""The units that an extract is chosen from, and the budget that limits it."""

from __future__ import annotations

import operator
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, get_args

import numpy as np

from gistmark.arrays import Ints, Ragged, int_rows
from gistmark.errors import InputError, one_of
from gistmark.text.clauses import clause_spans
from gistmark.text.document import Document, Span
from gistmark.text.spacing import count_words
from gistmark.text.wording import counted

UnitKind = Literal["sentences", "clauses", "paragraphs"]


@dataclass(frozen=True, slots=True)
class Unit:
    document: str
    index: int
    """Its place in its document, from 0."""
    span: Span
    text: str


class Budget(NamedTuple):
    measure: Literal["words", "characters", "sentences"]
    limit: int

    @classmethod
    def from_options(
        cls, words: int | None, characters: int | None, sentences: int | None
    ) -> Budget:
        """The one budget that was given."""
        if sum(limit is not None for limit in (words, characters, sentences)) != 1:
            raise InputError("give exactly one budget: `words`, `characters` or `sentences`")
        if words is not None:
            return cls("words", whole_number("words", words))
        if characters is not None:
            return cls("characters", whole_number("characters", characters))
        return cls("sentences", whole_number("sentences", sentences))

    @property
    def settings(self) -> dict[str, int]:
        """For a signature or a record."""
        return {} if self == NO_BUDGET else {self.measure: self.limit}

    def __str__(self) -> str:
        if self == NO_BUDGET:
            return "any length"
        return counted(self.limit, self.measure.removesuffix("s"))


NO_BUDGET = Budget("sentences", sys.maxsize)


def whole_number(name: str, value: object, least: int = 0) -> int:
    if isinstance(value, int | np.integer) and not isinstance(value, bool) and value >= least:
        return operator.index(value)
    raise InputError(f"{name} must be a whole number from {least} up, not {value!r}")


def unit_spans(document: Document, kind: UnitKind) -> Sequence[Span]:
    one_of("unit", kind, get_args(UnitKind))
    if kind == "sentences":
        return document.sentences
    if kind == "clauses":
        return [
            clause for span in document.sentences for clause in clause_spans(document.text, span)
        ]
    paragraphs: dict[int, Span] = {}
    for block, span in zip(document.sentence_blocks(), document.sentences, strict=True):
        paragraphs[block] = Span(paragraphs.get(block, span).start, span.end)
    return list(paragraphs.values())


def unwrapped(text: str) -> str:
    return " ".join(text.split()) if "\n" in text or "\r" in text else text.strip()


class Units:
    """The units of some documents, in order, with their lengths and which are copies."""

    def __init__(self, units: Iterable[Unit]) -> None:
        self._units = tuple(units)

    @cached_property
    def texts(self) -> list[str]:
        return [unit.text for unit in self._units]

    @cached_property
    def words(self) -> Ints:
        return np.fromiter(map(count_words, self.texts), np.int64, len(self))

    @cached_property
    def characters(self) -> Ints:
        return np.fromiter(map(len, self.texts), np.int64, len(self))

    @cached_property
    def copies(self) -> Ragged[np.int64]:
        """Sets of units that are equal once white space is collapsed."""
        by_wording = defaultdict(list)
        for position, text in enumerate(self.texts):
            by_wording[" ".join(text.split())].append(position)
        return int_rows([same for same in by_wording.values() if len(same) > 1])

    @classmethod
    def of(cls, documents: Iterable[Document], kind: UnitKind = "sentences") -> Units:
        return cls(
            Unit(document.name, index, span, unwrapped(span.of(document.text)))
            for document in documents
            for index, span in enumerate(unit_spans(document, kind))
        )

    def costs(self, budget: Budget) -> Ints:
        if budget.measure == "sentences":
            return np.ones(len(self), np.int64)
        return self.words if budget.measure == "words" else self.characters

    def locate(self, names: Iterable[int | tuple[str, int]]) -> tuple[int, ...]:
        """The positions of units given by position, or by document and index."""
        known: dict[object, int] = {position: position for position in range(len(self))}
        known |= {
            (unit.document, unit.index): position for position, unit in enumerate(self._units)
        }
        positions = set()
        for name in names:
            if name not in known:
                shown = f"{name[0]}:{name[1]}" if isinstance(name, tuple) else name
                raise InputError(f"there is no sentence {shown} (of {len(self)}, counted from 0)")
            positions.add(known[name])
        return tuple(sorted(positions))

    def __len__(self) -> int:
        return len(self._units)

    def __getitem__(self, position: int) -> Unit:
        return self._units[position]

    def __iter__(self) -> Iterator[Unit]:
        return iter(self._units)
