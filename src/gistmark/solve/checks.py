"""Compiled code trusts its indices, so a problem is checked before it goes in."""

from gistmark.arrays import Floats, Ints
from gistmark.errors import InputError
from gistmark.jit import helper, kernel


@helper
def _rows_fit(starts: Ints, entries: int, shortest: int) -> bool:
    fit = len(starts) > 0 and starts[0] == 0 and starts[len(starts) - 1] == entries
    for row in range(len(starts) - 1):
        fit &= starts[row + 1] - starts[row] >= shortest
    return bool(fit)


@helper
def _all_below(values: Ints, limit: int) -> bool:
    inside = True
    for value in values:
        inside &= (value >= 0) & (value < limit)
    return inside


@kernel
def check(
    costs: Ints,
    budget: int,
    carry_start: Ints,
    carry_idea: Ints,
    worth_start: Ints,
    worth: Floats,
    need_start: Ints,
    need_unit: Ints,
    exclude_start: Ints,
    exclude_unit: Ints,
) -> None:
    units = len(costs)
    if budget < 0 or not _all_below(costs, 2**40):
        raise InputError("costs and the budget must be whole numbers from 0 up")
    if not (
        len(carry_start) == units + 1
        and _rows_fit(carry_start, len(carry_idea), 0)
        and _rows_fit(worth_start, len(worth), 1)
        and _rows_fit(need_start, len(need_unit), 1)
        and _rows_fit(exclude_start, len(exclude_unit), 0)
    ):
        raise InputError("every unit must list its ideas, every idea a worth, every need its unit")
    if not _all_below(carry_idea, len(worth_start) - 1):
        raise InputError("a unit carries an idea that has no worth listed")
    if not (_all_below(need_unit, units) and _all_below(exclude_unit, units)):
        raise InputError("a need or an exclusion names a unit that does not exist")
    for idea in range(len(worth_start) - 1):
        previous = 1e100
        for place in range(worth_start[idea], worth_start[idea + 1]):
            if not 0 <= worth[place] <= previous:
                raise InputError("an idea's worths must be finite, not negative, and never rise")
            previous = worth[place]
