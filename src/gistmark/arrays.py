"""Array types that every layer shares."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, count
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
# Unsigned, so that compiled code skips the test for a negative index.
Indices = NDArray[np.uint32]
Bytes = NDArray[np.uint8]
Bits = NDArray[np.uint64]

Key = TypeVar("Key")
Scalar = TypeVar("Scalar", np.int64, np.float64)


@dataclass(frozen=True, slots=True, eq=False)
class Ragged(Generic[Scalar]):
    """Rows of different lengths: row `i` is `values[starts[i]:starts[i + 1]]`."""

    starts: Ints
    values: NDArray[Scalar]

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, row: int) -> NDArray[Scalar]:
        return self.values[self.starts[row] : self.starts[row + 1]]

    def __iter__(self) -> Iterator[NDArray[Scalar]]:
        return (self[row] for row in range(len(self)))

    @property
    def sizes(self) -> Ints:
        return self.starts[1:] - self.starts[:-1]

    @property
    def row_of_value(self) -> Ints:
        return np.arange(len(self)).repeat(self.sizes)

    def take(self, rows: Ints) -> Ragged[Scalar]:
        """These rows, in this order."""
        sizes = self.starts[rows + 1] - self.starts[rows]
        starts = np.concatenate([[0], np.cumsum(sizes)])
        shifts = np.repeat(self.starts[rows] - starts[:-1], sizes)
        return Ragged(starts, self.values[shifts + np.arange(starts[-1])])


def int_rows(rows: Sequence[Sequence[int]]) -> Ragged[np.int64]:
    return Ragged(_starts(rows), np.fromiter(chain.from_iterable(rows), np.int64))


def float_rows(rows: Sequence[Sequence[float]]) -> Ragged[np.float64]:
    return Ragged(_starts(rows), np.fromiter(chain.from_iterable(rows), np.float64))


def stacked(tables: Sequence[Ragged[Scalar]]) -> Ragged[Scalar]:
    """The rows of all, in order. There must be at least one table."""
    sizes = np.concatenate([[0], *(table.sizes for table in tables)])
    return Ragged(np.cumsum(sizes), np.concatenate([table.values for table in tables]))


def flags(values: Iterable[bool]) -> Flags:
    return np.frombuffer(bytearray(values), np.bool_)


def numbered_in_order(keys: Iterable[Key], total: int) -> tuple[dict[Key, int], Ints]:
    """A number for each distinct key, in the order met, and the keys as those numbers."""
    number_of: defaultdict[Key, int] = defaultdict(count().__next__)
    numbers = np.fromiter(map(number_of.__getitem__, keys), np.int64, total)
    number_of.default_factory = None
    return number_of, numbers


def distinct(numbers: Ints) -> Ints:
    """In order. For a few thousand numbers, this is several times faster than `np.unique`."""
    ordered = numbers.copy()
    ordered.sort()
    return ordered[_are_new(ordered)]


class Groups(NamedTuple):
    """Of equal numbers."""

    numbers: Ints
    """Each distinct one, in order."""
    firsts: Ints
    """Per group, the index of its first member."""
    group_of: Ints


def grouped(numbers: Ints) -> Groups:
    """As `np.unique` with its index and inverse, but without the slow stable sort."""
    order = numbers.argsort()
    ordered = numbers[order]
    are_new = _are_new(ordered)
    (starts,) = are_new.nonzero()
    group_of = np.empty(len(numbers), np.int64)
    group_of[order] = are_new.cumsum() - 1
    return Groups(ordered[starts], np.minimum.reduceat(order, starts), group_of)


def _are_new(ordered: Ints) -> Flags:
    are_new = np.empty(len(ordered), np.bool_)
    are_new[:1] = True
    np.not_equal(ordered[1:], ordered[:-1], out=are_new[1:])
    return are_new


def _starts(rows: Sequence[Sequence[float]]) -> Ints:
    return np.fromiter(accumulate(map(len, rows), initial=0), np.int64, len(rows) + 1)


NO_ROWS = int_rows([])
