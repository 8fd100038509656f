"""The simplex basis: as many basic columns as tight rows, and the inverse of where they meet."""

from gistmark.arrays import Floats, Indices, Ints
from gistmark.jit import helper, new, record, unsigned
from gistmark.solve.model import Model, floats, indices, ints


@record
class Basis:
    size: int
    basic: Indices  # the column in each slot
    tight: Indices  # the row in each slot
    column_slot: Ints  # -1 outside the basis
    row_slot: Ints
    inverse: Floats  # entry (column slot, row slot) is at column slot * stride + row slot
    stride: int
    entering: Floats


@helper
def empty_basis(columns: int, rows: int) -> Basis:
    basis = new(Basis)
    most = min(columns, rows) + 1
    basis.size, basis.stride = 0, min(most, 24)
    basis.basic, basis.tight, basis.entering = indices(most), indices(most), floats(most)
    basis.inverse = floats(basis.stride * basis.stride)
    basis.column_slot, basis.row_slot = ints(columns), ints(rows)
    for column in range(columns):
        basis.column_slot[column] = -1
    for row in range(rows):
        basis.row_slot[row] = -1
    return basis


@helper
def _widen(basis: Basis) -> None:
    old, stride = basis.inverse, 2 * basis.stride
    wider = floats(stride * stride)
    for slot in range(basis.size):
        for other in range(basis.size):
            wider[slot * stride + other] = old[slot * basis.stride + other]
    basis.inverse, basis.stride = wider, stride


@helper
def border(basis: Basis, model: Model, row: int) -> int:
    """Make a row tight, paired for now with its own slack. Returns the new slot."""
    if basis.size == basis.stride:
        _widen(basis)
    slot, stride, inverse = basis.size, basis.stride, basis.inverse
    column_slot, column_of, value_of = basis.column_slot, model.row_column, model.row_value
    line = inverse[slot * stride : slot * stride + slot]
    for other in range(slot):
        line[other] = inverse[other * stride + slot] = 0.0
    for entry in range(model.row_start[row], model.row_start[row + 1]):
        source = column_slot[column_of[entry]]
        if source >= 0:
            value = value_of[entry]
            for other in range(slot):
                line[other] -= value * inverse[unsigned(source * stride + other)]
    inverse[slot * stride + slot] = 1.0
    basis.tight[slot], basis.row_slot[row] = row, slot
    basis.size += 1
    return int(slot)


@helper
def _eliminate(basis: Basis, slot: int) -> None:
    """Update the inverse for `basis.entering` taking over `slot`."""
    size, stride, inverse, entering = basis.size, basis.stride, basis.inverse, basis.entering
    line = inverse[slot * stride : slot * stride + size]
    scale = 1.0 / entering[slot]
    for other in range(size):
        line[other] *= scale
    for target in range(size):
        factor = entering[target]
        if target != slot and abs(factor) > 1e-14:
            for other in range(size):
                inverse[unsigned(target * stride + other)] -= factor * line[other]


@helper
def exchange(basis: Basis, model: Model, slot: int, column: int) -> None:
    """Put a column into a slot that has been given up."""
    size, stride, inverse, entering = basis.size, basis.stride, basis.inverse, basis.entering
    for target in range(size):
        entering[target] = 0.0
    for entry in range(model.column_start[column], model.column_start[column + 1]):
        row_slot = basis.row_slot[model.column_row[entry]]
        if row_slot >= 0:
            value = model.column_value[entry]
            for target in range(size):
                entering[target] += value * inverse[unsigned(target * stride + row_slot)]
    _eliminate(basis, slot)
    basis.basic[slot], basis.column_slot[column] = column, slot


@helper
def contract(basis: Basis, slot: int, row_slot: int) -> None:
    """Remove a slot that has been given up, together with a row that is no longer tight."""
    stride, inverse, last = basis.stride, basis.inverse, basis.size - 1
    for target in range(basis.size):
        basis.entering[target] = inverse[target * stride + row_slot]
    _eliminate(basis, slot)
    basis.row_slot[basis.tight[row_slot]] = -1
    if slot != last:
        for other in range(basis.size):
            inverse[slot * stride + other] = inverse[last * stride + other]
        basis.basic[slot] = basis.basic[last]
        basis.column_slot[basis.basic[slot]] = slot
    if row_slot != last:
        for target in range(last):
            inverse[target * stride + row_slot] = inverse[target * stride + last]
        basis.tight[row_slot] = basis.tight[last]
        basis.row_slot[basis.tight[row_slot]] = row_slot
    basis.size = last
