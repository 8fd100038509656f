"""Means with seeded bootstrap intervals, gathered in bounded memory."""

from __future__ import annotations

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from gistmark.arrays import Floats

MOST_GROUPS = 10_000
"""Values past this many join groups at random, and the groups are resampled."""
_WEIGHTS_AT_ONCE = 1_000_000


class Estimate(NamedTuple):
    mean: float
    low: float | None
    high: float | None
    """The interval is undefined for too few values, or with no resamples."""


def fewest_for(confidence: float) -> int:
    """How many values an interval needs: six, at 95%.

    Resampled means stay within the range of the values, and the range of n values misses the
    centre once in 2^(n-1) times.
    """
    return max(2, 1 + math.ceil(-math.log2(1 - confidence)))


class RunningMeans:
    """Rows of figures, added in any batches. The outcome depends only on their order."""

    def __init__(self, columns: int) -> None:
        self.count = 0
        self._sums = np.zeros((0, columns + 1))
        self._groups = np.random.default_rng(0)

    def add(self, rows: Floats) -> None:
        counted = np.column_stack([rows, np.ones(len(rows))])
        room = MOST_GROUPS - len(self._sums)
        if room:
            self._sums = np.concatenate([self._sums, counted[:room]])
        groups = (self._groups.random(len(counted[room:])) * MOST_GROUPS).astype(np.int64)
        for column in range(counted.shape[1] if len(groups) else 0):
            np.add.at(self._sums[:, column], groups, counted[room:, column])
        self.count += len(rows)

    def estimates(
        self, resamples: int, confidence: float, seed: int, rough: bool = False
    ) -> list[Estimate]:
        """With `rough`, two values give an interval, and the caller warns that it is too narrow."""
        means = [math.fsum(column) / self.count for column in self._sums.T[:-1].tolist()]
        if self.count < (2 if rough else fewest_for(confidence)) or not resamples:
            return [Estimate(mean, None, None) for mean in means]
        totals = resampled_sums(self._sums, resamples, seed)
        low, high = percentile_interval(
            totals[:, :-1] / totals[:, -1:], len(self._sums), confidence
        )
        return [Estimate(*each) for each in zip(means, low.tolist(), high.tolist(), strict=True)]


def resampled_sums(rows: Floats, resamples: int, seed: int) -> Floats:
    """The column sums of each resample of the rows."""
    rng, size, sums = np.random.default_rng(seed), len(rows), []
    columns, step = np.ascontiguousarray(rows.T), max(_WEIGHTS_AT_ONCE // size, 1)
    for start in range(0, resamples, step):
        draws = rng.integers(size, size=(min(step, resamples - start), size))
        draws += size * np.arange(len(draws))[:, None]
        weights = np.bincount(draws.ravel(), minlength=draws.size).reshape(draws.shape)
        # Not a matrix product, whose last digits can depend on the number of threads.
        sums.append(np.einsum("ri,ci->rc", weights.astype(float), columns))
    return np.concatenate(sums)


def percentile_interval(figures: Floats, size: int, confidence: float) -> tuple[Floats, Floats]:
    """Percentiles of resampled figures, widened for a small size as t widens the normal."""
    tail = NormalDist().cdf(-math.sqrt(size / (size - 1)) * _student(size - 1, confidence))
    low, high = np.quantile(figures, [tail, 1 - tail], axis=0)
    return low, high


def _student(freedom: int, confidence: float) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(freedom, (1 + confidence) / 2))
