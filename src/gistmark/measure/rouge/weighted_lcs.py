"""The table behind ROUGE-W, in which a run of k matches is worth `worth[k]`."""

from gistmark.arrays import Bytes, Floats, Indices
from gistmark.jit import lean, lean_inlined

_MOST_MOVES = 2**27
"""A larger table is traced back in strips, each made again from its saved first row."""


@lean_inlined
def strip_height(candidate: int, reference: int) -> int:
    return max(min(reference, _MOST_MOVES // max(candidate, 1)), 1)


@lean
def _fill(candidate: Indices, strip: Indices, worth: Floats, row: Floats, ups: Bytes) -> None:
    """Advance `row`, which holds a score and a run for each column, through a strip."""
    width = len(candidate)
    for line in range(len(strip)):
        token, up_here = strip[line], ups[line * width :]
        left = corner = corner_run = 0.0
        for column in range(width):
            above, above_run, run = row[2 * column], row[2 * column + 1], 0.0
            up_here[column] = above >= left
            left = max(above, left)
            if candidate[column] == token:
                run = corner_run + 1
                left = corner + worth[int(run)] - worth[int(corner_run)]
            row[2 * column], row[2 * column + 1] = left, run
            corner, corner_run = above, above_run


@lean
def mark_weighted_lcs(
    candidate: Indices, reference: Indices, worth: Floats, rows: Floats, ups: Bytes, marks: Bytes
) -> None:
    width, height = len(candidate), strip_height(len(candidate), len(reference))
    last = (len(reference) - 1) // height
    for place in range(2 * width):
        rows[place] = 0
    left = width
    for step in range(2 * last + 1):
        number = min(step, 2 * last - step)
        strip = reference[number * height : (number + 1) * height]
        saved, row = rows[2 * width * number :], rows[2 * width * (number + 1) :]
        for place in range(2 * left):
            row[place] = saved[place]
        _fill(candidate[:left], strip, worth, row, ups)
        line, stride = len(strip) if step >= last else 0, left
        while line and left:
            if strip[line - 1] == candidate[left - 1]:
                line, left = line - 1, left - 1
                marks[number * height + line] = 1
            elif ups[(line - 1) * stride + left - 1]:
                line -= 1
            else:
                left -= 1
