"""Whole-number choices of columns: their worth, greedy growth, and trimming."""

import numpy as np

from gistmark.arrays import Floats, Ints
from gistmark.jit import helper, inlined, new, record, signed
from gistmark.solve.model import Model, floats, ints


@record
class Selection:
    model: Model
    chosen: Ints  # 0 or 1 per column
    activity: Floats
    value: float
    changed: Ints  # the columns flipped by the step in progress, so that it can be undone
    gain: Floats


@helper
def empty_selection(model: Model) -> Selection:
    selection = new(Selection)
    selection.model = model
    selection.chosen = ints(len(model.unit))
    selection.changed = ints(len(model.unit))
    selection.gain = floats(len(model.unit))
    selection.activity = floats(len(model.level))
    selection.value = model.constant
    return selection


@helper
def clear(selection: Selection) -> None:
    chosen, activity = selection.chosen, selection.activity
    for column in range(len(chosen)):
        chosen[column] = 0
    for row in range(len(activity)):
        activity[row] = 0.0
    selection.value = selection.model.constant


@helper
def flip(selection: Selection, column: int) -> None:
    model, activity = selection.model, selection.activity
    level, reward, row_of, value_of = (
        model.level,
        model.reward,
        model.column_row,
        model.column_value,
    )
    sign = 1 - 2 * selection.chosen[column]
    selection.chosen[column] += sign
    change = sign * model.profit[column]
    for entry in range(model.column_start[column], model.column_start[column + 1]):
        row = row_of[entry]
        before = min(activity[row], level[row])
        activity[row] += sign * value_of[entry]
        change += reward[row] * (min(activity[row], level[row]) - before)
    selection.value += change


@helper
def feasible(selection: Selection) -> bool:
    level, reward, activity = selection.model.level, selection.model.reward, selection.activity
    broken = 0
    for row in range(len(level)):
        broken += (reward[row] == 0) & (activity[row] < level[row])
    return broken == 0


@inlined
def _mender(selection: Selection, row: int, adding: int) -> int:
    """The cheapest column whose adding (or dropping) helps a broken row, or -1."""
    model = selection.model
    best = -1
    for entry in range(model.row_start[row], model.row_start[row + 1]):
        column = signed(model.row_column[entry])
        helps = (model.row_value[entry] > 0) == (adding == 1)
        if helps and selection.chosen[column] != adding:
            best = column if best < 0 or model.cost[column] < model.cost[best] else best
    return int(best)


@helper
def _step(selection: Selection, column: int, least_change: float) -> bool:
    """Add a column with all it needs, or drop it with all that needs it.

    The step is undone unless it keeps every hard row and changes the worth by `least_change`.
    """
    model, changed, activity = selection.model, selection.changed, selection.activity
    before, adding = selection.value, 1 - selection.chosen[column]
    flip(selection, column)
    changed[0] = column
    count, checked, sound = 1, 0, True
    while sound and checked < count:
        latest = changed[checked]
        checked += 1
        for entry in range(model.column_start[latest], model.column_start[latest + 1]):
            row = signed(model.column_row[entry])
            if sound and model.reward[row] == 0 and activity[row] < model.level[row]:
                mender = _mender(selection, row, adding) if row > 1 else -1
                sound = mender >= 0
                if sound:
                    flip(selection, mender)
                    changed[count] = mender
                    count += 1
    if sound and selection.value - before >= least_change:
        return True
    for place in range(count):
        flip(selection, changed[place])
    selection.value = before
    return False


@helper
def try_adding(selection: Selection, column: int, step: float) -> bool:
    return selection.chosen[column] == 0 and _step(selection, column, step / 2)


@helper
def fill(selection: Selection, step: float) -> None:
    """Add columns in order of gain per cost while any fits."""
    model, activity, gain = selection.model, selection.activity, selection.gain
    start, row_of, value_of = model.column_start, model.column_row, model.column_value
    cost, level, reward, profit = model.cost, model.level, model.reward, model.profit
    for column in range(len(gain)):
        gain[column] = 0.0 if selection.chosen[column] else np.inf
    while True:
        room = activity[0] - level[0]
        best, best_gain = -1, 0.0
        for column in range(len(gain)):
            # Gains only fall, so an old one that does not lead needs no fresh look.
            if gain[column] > best_gain and cost[column] <= room:
                fresh = profit[column]
                for entry in range(start[column], start[column + 1]):
                    row = row_of[entry]
                    wanted = max(level[row] - activity[row], 0.0)
                    fresh += reward[row] * min(value_of[entry], wanted)
                gain[column] = fresh / max(cost[column], 0.5)
                if gain[column] > best_gain:
                    best, best_gain = column, gain[column]
        if best < 0:
            return
        try_adding(selection, best, step)
        gain[best] = 0.0


@helper
def trim(selection: Selection, noise: float) -> None:
    """Drop whatever can go at no loss, so that no smaller choice is worth as much."""
    for column in range(len(selection.chosen) - 1, -1, -1):
        if selection.chosen[column]:
            _step(selection, column, -noise)
