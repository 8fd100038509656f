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

_FEWEST_TERMS = 4
"""With fewer, a rating equals the sum of those above it too often by chance."""


def without_totals(cells: Cells, roles: Roles) -> Cells:
    """An item may well be called `mean`, so a name alone counts only at the foot of the table."""
    names = roles.items if isinstance(roles, LongRoles) else roles.row_names
    named = {row for column in names for row in _derived_rows(cells.columns[column])}
    if isinstance(roles, LongRoles) and roles.annotator is not None:
        named = {row for row in named if not cell_name(cells.columns[roles.annotator][row])}
    foot = len(cells.numbers)
    while foot - 1 in named:
        foot -= 1
    totals = set(range(foot, len(cells.numbers)))
    if not isinstance(roles, LongRoles):
        columns = [cells.columns[column] for column in roles.values]
        totals |= _above_all_others(columns, named)
        if columns and all(_ends_in_its_sum(column[:foot]) for column in columns):
            totals.add(foot - 1)
    for row in sorted(totals):
        cause = f"{cells.where(row)} is left out, as a total or a mean of the other rows"
        warnings.warn(cause, InputWarning, stacklevel=2)
    return cells.without_rows(totals) if totals else cells


def _derived_rows(column: list[Any]) -> list[int]:
    pattern = re.compile(rf"({layouts.DERIVED})(_(score|rating|value|of_.+))?s?")
    texts = {cell for cell in column if isinstance(cell, str)}
    # Most names of items hold no such word at all, which one search of them all shows.
    if not re.search(layouts.DERIVED, column_key(" ".join(texts))):
        return []
    derived = {text for text in texts if pattern.fullmatch(column_key(text))}
    if not derived:
        return []
    return [row for row, cell in enumerate(column) if isinstance(cell, str) and cell in derived]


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
