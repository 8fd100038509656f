"""From a table's cells to judgements: one identity a name, and one value a judgement."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from gistmark.arrays import Flags, Ints, grouped
from gistmark.errors import InputError, InputWarning
from gistmark.formats import judgement_layouts as layouts
from gistmark.formats.judgement_cells import Cells, cell_name
from gistmark.formats.judgement_exports import ExportReading, exports_with, read_export
from gistmark.formats.judgement_roles import LongRoles, NamedColumns, WideRoles, find_roles
from gistmark.formats.judgement_totals import without_totals
from gistmark.formats.judgement_values import Scale, label, read_levels
from gistmark.formats.table import column_key, repeated_name
from gistmark.measure.agreement.judgements import Judgements, numbered


class _Judged(NamedTuple):
    """Who judged what in each cell of the measures, which are all of one length."""

    measures: dict[str, list[Any]]
    items: Ints
    annotators: Ints
    names: list[str]
    nameless: Flags
    teams: dict[str, str]
    anonymous: bool = False


def is_header(named: NamedColumns, row: list[str]) -> bool:
    """Tells the header from any title above it."""
    keys = set(map(column_key, row))
    if len(row) > 1 and any(exports_with(row)):
        return True
    if given := {column_key(name) for name in (*named.item, *named.annotator, *named.value)}:
        return given <= keys and len(row) > 1
    names = [key for key in keys if re.fullmatch(f"{layouts.ITEM}|{layouts.ANNOTATOR}", key)]
    has_value = any(re.fullmatch(layouts.VALUE, key) for key in keys)
    return bool(names) and (len(row) > 2 or has_value)


def judgements_in(cells: Cells, named: NamedColumns, scale: Scale) -> list[Judgements]:
    """For each measure, at the level asked for or else at each that its values allow."""
    numeric = scale.level in ("ordinal", "interval", "ratio") and not scale.order
    readings = read_export(cells, named, numeric)
    if readings is None:
        roles = find_roles(cells, named)
        readings = [ExportReading(without_totals(cells, roles), roles)]
    return [judgements for reading in readings for judgements in _read(reading, scale)]


def _read(reading: ExportReading, scale: Scale) -> Iterator[Judgements]:
    cells, roles = reading.cells, reading.roles
    if twice := repeated_name(cells.header[column] for column in roles.values):
        raise InputError(f'two columns are named "{twice}"', place="the header")
    judged = _long(cells, roles) if isinstance(roles, LongRoles) else _wide(cells, roles)

    def fault(row: int, cause: str) -> InputError:
        return InputError(cause, place=cells.where(row))

    for measure, column in judged.measures.items():
        for level, values, sets in read_levels(column, scale, cells.separator, fault):
            given = np.flatnonzero(~np.isnan(values))
            nameless = given[judged.nameless[given]]
            if len(nameless):
                raise fault(nameless[0], "a value has no item or no annotator")
            everything = Judgements(
                measure=reading.prefix + measure,
                level=level,
                items=judged.items,
                annotators=judged.annotators,
                values=values,
                names=judged.names,
                sets=sets,
                teams=judged.teams,
                anonymous=judged.anonymous,
            )
            unique = everything.only(_once(everything, given, cells, column))
            yield replace(unique, notes=(reading.note,)) if reading.note else unique


def _long(cells: Cells, roles: LongRoles) -> _Judged:
    measures = {cells.header[column]: cells.columns[column] for column in roles.values}
    if roles.annotator is None:
        # With no annotators to collide, nothing would show that two spellings are two items.
        items, _, nameless = _row_identities(cells, roles.items, None)
        turns = _turns(items)
        names = [str(turn + 1) for turn in range(turns.max(initial=0) + 1)]
        return _Judged(measures, items, turns, names, nameless, {}, anonymous=True)
    annotators, names = _identities(cells.columns[roles.annotator])
    items, _, nameless = _row_identities(cells, roles.items, annotators)
    annotators, names = _fold_case(annotators, names, items)
    nameless |= _blank(annotators, names)
    teams = {} if roles.team is None else _teams(cells.columns[roles.team], annotators, names)
    return _Judged(measures, items, annotators, names, nameless, teams)


def _wide(cells: Cells, roles: WideRoles) -> _Judged:
    """The columns are laid end to end."""
    size, count = len(cells.numbers), len(roles.values)
    measures = {"value": [cell for column in roles.values for cell in cells.columns[column]]}
    rows, row_names, nameless = _row_identities(cells, roles.row_names, np.zeros(size, np.int64))
    rows, nameless = np.tile(rows, count), np.tile(nameless, count)
    columns = np.arange(count).repeat(size)
    if roles.rows_are_annotators:
        return _Judged(measures, columns, rows, row_names, nameless, {})
    names = [cells.header[column] for column in roles.values]
    return _Judged(measures, rows, columns, names, nameless, {})


def _row_identities(
    cells: Cells, columns: list[int], others: Ints | None
) -> tuple[Ints, list[str], Flags]:
    """Each row's identity by these columns, the name of each identity, and the nameless rows."""
    size = len(cells.numbers)
    identities, nameless = np.zeros(size, np.int64), np.zeros(size, bool)
    named = [_identities(cells.columns[column], others) for column in columns]
    named = [(codes, names) for codes, names in named if any(names)]
    if not named:
        return np.arange(size), [str(row + 1) for row in range(size)], nameless
    for codes, names in named:
        nameless |= _blank(codes, names)
        keys = identities * len(names) + codes
        _, first_rows, identities = grouped(keys)
    parts = [[names[code] for code in codes[first_rows].tolist()] for codes, names in named]
    return identities, list(map(" ".join, zip(*parts, strict=True))), nameless


def _turns(items: Ints) -> Ints:
    """For each row, how many earlier rows have its item."""
    order = items.argsort(kind="stable")
    turns = np.empty_like(items)
    turns[order] = np.arange(len(items)) - np.searchsorted(items[order], items[order])
    return turns


def _blank(codes: Ints, names: list[str]) -> Flags:
    return np.array([not name for name in names], bool)[codes]


def _identities(column: list[Any], others: Ints | None = None) -> tuple[Ints, list[str]]:
    is_text = set(map(type, column)) == {str}
    codes, names = numbered(list(map(str.strip if is_text else cell_name, column)))
    return (codes, names) if others is None else _fold_case(codes, names, others)


def _fold_case(codes: Ints, names: list[str], others: Ints) -> tuple[Ints, list[str]]:
    """Names that differ only in case or a full stop are one, unless judgements would collide."""
    groups, folded = numbered([label(name).rstrip(".") for name in names])
    if len(folded) == len(names):
        return codes, names
    pairs_before = np.unique(others * len(names) + codes)
    pairs_after = np.unique(others * len(names) + groups[codes])
    if len(pairs_after) < len(pairs_before):
        return codes, names
    firsts = np.unique(groups, return_index=True)[1]
    other = int(np.argmax(firsts[groups] != np.arange(len(names))))
    cause = f'"{names[firsts[groups[other]]]}" and "{names[other]}" are taken to be the same'
    warnings.warn(cause, InputWarning, stacklevel=2)
    return groups[codes], [names[first] for first in firsts]


def _teams(column: list[Any], annotators: Ints, names: list[str]) -> dict[str, str]:
    """From a team column. One that varies for an annotator is about something else."""
    # Each row is its own, so two spellings of a team never collide.
    codes, teams = _identities(column, np.arange(len(column)))
    pairs = [divmod(key, len(teams)) for key in np.unique(annotators * len(teams) + codes).tolist()]
    pairs = [(annotator, team) for annotator, team in pairs if teams[team]]
    team_of = {names[annotator]: teams[team] for annotator, team in pairs}
    return team_of if len(team_of) == len(pairs) else {}


def _once(everything: Judgements, given: Ints, cells: Cells, column: list[Any]) -> Ints:
    """The rows left when exact repeats are dropped."""
    keys = (everything.items * len(everything.names) + everything.annotators)[given]
    order = keys.argsort(kind="stable")
    rows = given[order]
    again = np.diff(keys[order], prepend=-1) == 0
    values = everything.values[rows]
    conflicts = np.flatnonzero(again[1:] & (values[1:] != values[:-1]))
    if len(conflicts):
        first, second = rows[conflicts[0] : conflicts[0] + 2].tolist()
        annotator = everything.names[everything.annotators[first]]
        raise InputError(
            f'{annotator} gave one item both "{column[first]}" and "{column[second]}"; '
            "if these are different items, name all their columns with `item`",
            place=cells.where(first, second),
        )
    return np.asarray(rows[~again])
