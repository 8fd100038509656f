"""The rows of totals and means that people add below a table of judgements."""

from __future__ import annotations

import math
import re
import warnings
from typing import Any

from gistmark.errors import InputWarning
from gistmark.formats import judgement_layouts as layouts
from gistmark.formats.judgement_cells import Cells, cell_name
from gistmark.formats.judgement_roles import LongRoles, Roles
from gistmark.formats.judgement_values import rough_number
from gistmark.formats.table import column_key

_DERIVED = re.compile(rf"({layouts.DERIVED})(_(score|rating|value|of_.+))?s?")
_FEWEST_TERMS = 4
"""With fewer, a rating equals the sum of those above it too often by chance."""


def without_totals(cells: Cells, roles: Roles) -> Cells:
    """An item may well be called `mean`, so a name alone counts only at the foot of the table."""
    names = roles.items if isinstance(roles, LongRoles) else roles.row_names
    annotator = roles.annotator if isinstance(roles, LongRoles) else None

    def is_named(row: int) -> bool:
        if annotator is not None and cell_name(cells.columns[annotator][row]):
            return False
        return any(_is_derived(cells.columns[column][row]) for column in names)

    foot = len(cells.numbers)
    while foot and is_named(foot - 1):
        foot -= 1
    totals = set(range(foot, len(cells.numbers)))
    if not isinstance(roles, LongRoles):
        columns = [cells.columns[column] for column in roles.values]
        totals |= _above_all_others(columns, set(filter(is_named, range(len(cells.numbers)))))
        if columns and all(_ends_in_its_sum(column[:foot]) for column in columns):
            totals.add(foot - 1)
    for row in sorted(totals):
        cause = f"{cells.where(row)} is left out, as a total or a mean of the other rows"
        warnings.warn(cause, InputWarning, stacklevel=2)
    return cells.without_rows(totals) if totals else cells


def _is_derived(name: object) -> bool:
    return isinstance(name, str) and bool(_DERIVED.fullmatch(column_key(name)))


def _above_all_others(columns: list[list[Any]], named: set[int]) -> set[int]:
    if not named:
        return set()
    others = (cell for column in columns for row, cell in enumerate(column) if row not in named)
    numbers = (number for number in map(rough_number, others) if not math.isnan(number))
    highest = max(numbers, default=math.inf)
    return {row for row in named if any(rough_number(column[row]) > highest for column in columns)}


def _ends_in_its_sum(column: list[Any]) -> bool:
    last = rough_number(column[-1]) if column else math.nan
    # Most tables are spared the sum.
    if not last > 0 or last <= rough_number(column[0]):
        return False
    terms = [number for number in map(rough_number, column[:-1]) if abs(number) > 0]
    return len(terms) >= _FEWEST_TERMS and last > 2 * max(terms) and math.isclose(last, sum(terms))
