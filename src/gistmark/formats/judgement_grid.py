"""From named columns of cells to judgements: one identity a name, and one value a judgement."""

from __future__ import annotations

import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gistmark.arrays import Flags, Floats, Ints
from gistmark.errors import InputError, InputWarning
from gistmark.formats.judgement_layout import Columns, Layout, find_layout
from gistmark.formats.judgement_values import Scale, label, read_values
from gistmark.formats.table import repeated_name
from gistmark.measure.agreement.judgements import Judgements, numbered


class Grid(NamedTuple):
    header: list[str]
    columns: list[list[Any]]
    numbers: Sequence[int]
    """Of each row, for messages."""
    unit: str = "line"
    separator: str = ","

    def place(self, *rows: int) -> str:
        numbers = sorted({self.numbers[row % len(self.numbers)] for row in rows})
        return f"{self.unit}{'s' * (len(numbers) > 1)} {' and '.join(map(str, numbers))}"


def judgements_in(grid: Grid, named: Columns, scale: Scale) -> list[Judgements]:
    layout = find_layout(grid.header, grid.columns, named)
    size = len(grid.numbers)
    items = np.zeros(size, np.int64) if layout.items else np.arange(size)
    nameless = np.zeros(size, bool)
    if layout.annotator is None:
        names = [grid.header[place] for place in layout.values]
        if twice := repeated_name(names):
            raise InputError(f"two columns are named {twice}")
        annotators, others = np.arange(len(names)).repeat(size), np.zeros(size, np.int64)
        measures = {"value": [cell for place in layout.values for cell in grid.columns[place]]}
    else:
        annotators, names = _identities(grid.columns[layout.annotator])
        measures = {grid.header[place]: grid.columns[place] for place in layout.values}
        if len(measures) < len(layout.values):
            raise InputError("two value columns have the same name", place="the header")
        others = annotators
    row_names: list[str] = []
    for place in layout.items:
        codes, row_names = _identities(grid.columns[place], others)
        if any(row_names):
            nameless |= _blank(codes, row_names)
        items = np.unique(items * len(row_names) + codes, return_inverse=True)[1]
    if layout.annotator is None:
        items, nameless = np.tile(items, len(names)), np.tile(nameless, len(names))
        if named.rows == "annotators":
            items, annotators, names = annotators, items, row_names
    else:
        annotators, names = _fold_case(annotators, names, items)
        nameless |= _blank(annotators, names)
    teams = _teams(grid, layout, annotators, names)
    results = []
    for measure, cells in measures.items():
        values, sets = _values(grid, cells, scale)
        given = np.flatnonzero(values == values)
        for row in given[nameless[given]][:1]:
            raise InputError("a value has no item or no annotator", place=grid.place(row))
        whole = Judgements(measure, scale.level, items, annotators, values, names, sets, teams)
        results.append(whole.only(_once(whole, given, grid, cells)))
    return results


def _blank(codes: Ints, names: list[str]) -> Flags:
    return np.array([not name for name in names], bool)[codes]


def first_place(codes: Ints, code: int) -> int:
    return int(np.argmax(codes == code))


def _values(grid: Grid, cells: list[Any], scale: Scale) -> tuple[Floats, Sequence[frozenset[Any]]]:
    codes, distinct = numbered(cells)

    def fault(code: int, cause: str) -> InputError:
        return InputError(cause, place=grid.place(first_place(codes, code)))

    values, sets = read_values(distinct, scale, grid.separator, fault)
    return values[codes], sets


def _identities(cells: list[Any], others: Ints | None = None) -> tuple[Ints, list[str]]:
    codes, distinct = numbered(cells)
    places, names = numbered(["" if cell is None else str(cell).strip() for cell in distinct])
    return (places[codes], names) if others is None else _fold_case(places[codes], names, others)


def _fold_case(codes: Ints, names: list[str], others: Ints) -> tuple[Ints, list[str]]:
    """Names that differ only in case or a full stop are one, unless judgements would collide."""
    places, folded = numbered([label(name).rstrip(".") for name in names])
    if len(folded) == len(names):
        return codes, names
    if len(np.unique(others * len(names) + places[codes])) < len(
        np.unique(others * len(names) + codes)
    ):
        return codes, names
    firsts = np.unique(places, return_index=True)[1]
    other = int(np.argmax(firsts[places] != np.arange(len(names))))
    cause = f'"{names[firsts[places[other]]]}" and "{names[other]}" are taken to be the same'
    warnings.warn(cause, InputWarning, stacklevel=2)
    return places[codes], [names[first] for first in firsts]


def _teams(grid: Grid, layout: Layout, annotators: Ints, names: list[str]) -> dict[str, str]:
    """From a team column. One that varies for an annotator is about something else."""
    if layout.team is None:
        return {}
    codes, teams = _identities(grid.columns[layout.team], annotators)
    pairs = [divmod(key, len(teams)) for key in np.unique(annotators * len(teams) + codes).tolist()]
    pairs = [(annotator, team) for annotator, team in pairs if teams[team]]
    found = {names[annotator]: teams[team] for annotator, team in pairs}
    return found if len(found) == len(pairs) else {}


def _once(whole: Judgements, given: Ints, grid: Grid, cells: list[Any]) -> Ints:
    """The rows left when exact repeats are dropped."""
    keys = (whole.items * len(whole.names) + whole.annotators)[given]
    order = keys.argsort(kind="stable")
    rows, again = given[order], np.diff(keys[order], prepend=-1) == 0
    for place in np.flatnonzero(again[1:] & (whole.values[rows[1:]] != whole.values[rows[:-1]]))[
        :1
    ]:
        first, second = rows[place : place + 2].tolist()
        raise InputError(
            f'{whole.names[whole.annotators[first]]} gave one item both "{cells[first]}" and '
            f'"{cells[second]}"; if these are different items, name all their columns with --item',
            place=grid.place(first, second),
        )
    return np.asarray(rows[~again])
