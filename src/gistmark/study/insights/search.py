"""The lowest cost along one declared parameter."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from gistmark.suggest.method import Parameter

_COARSE_STEPS = 10


class Stretch(NamedTuple):
    """Values that do equally well, and the one to take."""

    low: float
    best: float
    high: float


def best_stretch(declared: Parameter, now: float, cost: Callable[[float], float]) -> Stretch:
    """Try a coarse grid, then every step around the best. What makes no difference stays."""
    lowest, highest, step = declared.low or 0, declared.high or 0, declared.step or 1
    steps = int((highest - lowest) / step + 1e-9)
    grid = [declared.read(round(lowest + n * step, 9)) for n in range(steps + 1)]
    grid = sorted({*grid, now})
    coarse = {*grid[:: max(steps // _COARSE_STEPS, 1)], grid[-1], now}
    costs = {value: round(cost(value), 9) for value in coarse}
    while True:
        tried, least = sorted(costs), min(costs.values())
        runs = [list(run) for own, run in groupby(tried, costs.__getitem__) if own == least]
        run = max(runs, key=lambda each: (each[-1] - each[0], now in each))
        low, high = run[0], run[-1]
        inside = [value for value in grid if low <= value <= high]
        middle = now if len(run) == len(tried) else inside[(len(inside) - 1) // 2]
        before = max((value for value in tried if value < low), default=low)
        after = min((value for value in tried if value > high), default=high)
        edges = [value for value in grid if before < value < low or high < value < after]
        if not (untried := {*edges, middle} - costs.keys()):
            return Stretch(low, middle, high)
        costs |= {value: round(cost(value), 9) for value in untried}
