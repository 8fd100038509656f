"""Solve a coverage problem with a fixed amount of work, for answers that must come at once."""

from __future__ import annotations

from typing import Any

from gistmark.solve.checks import check
from gistmark.solve.passes import CANDIDATE, FINISHED, STUCK, advance, begin
from gistmark.solve.pool import Pool
from gistmark.solve.problem import Choice, Problem

_SLICE = 4_000_000


def best_within(problem: Problem, work: int) -> Choice:
    """The optimum, or the best choice found when the work runs out: on every machine the same."""
    rows = (problem.carries, problem.worths, problem.needs, problem.excludes)
    arrays: list[Any] = [problem.costs, problem.budget]
    arrays += [array for row in rows for array in (row.starts, row.values)]
    check(*arrays)
    search, step = begin(*arrays)
    pool = Pool(1, False, step)
    while True:
        status, units, value, _, done = advance(search, pool.wanted, _SLICE)
        if status == CANDIDATE:
            pool.offer(Choice(tuple(units.tolist()), value))
        elif status in (FINISHED, STUCK) or done >= work:
            return pool.choices[0]
