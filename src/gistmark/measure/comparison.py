"""Compares systems over topics: intervals, paired tests with Holm's correction, correlations.

Scores come as a matrix with a row for each system and a column for each topic; NaN is a gap.
"""

from __future__ import annotations

import math
from collections import defaultdict
from itertools import combinations
from typing import NamedTuple

import numpy as np

from gistmark.arrays import Floats
from gistmark.measure.bootstrap import Estimate, resampled_sums

RESAMPLES = 2000
_MOST_BLOCKS = 500
"""More topics than this swap in blocks, which keeps the test valid and its time bounded."""
_ENOUGH_HITS = 200
_STEP = 4096


class PairTest(NamedTuple):
    first: int
    second: int
    topics: int
    difference: float
    """The mean of first minus second, on the topics that both have."""
    p: float
    corrected: float


class Coefficients(NamedTuple):
    pearson: float
    spearman: float
    kendall: float
    size: int
    """How many rows had a defined correlation."""


def intervals(scores: Floats, confidence: float = 0.95, seed: int = 0) -> list[Estimate]:
    """Each row's mean, with the studentised bootstrap interval, widened to hold Student's.

    Percentile intervals are too short for twenty skewed scores. Every row needs a score.
    """
    alike = defaultdict(list)
    for row, held in enumerate(~np.isnan(scores)):
        alike[held.tobytes()].append(row)
    found: dict[int, Estimate] = {}
    for rows in alike.values():
        values = scores[rows][:, ~np.isnan(scores[rows[0]])].T
        found.update(zip(rows, _intervals(values, confidence, seed), strict=True))
    return [found[row] for row in range(len(scores))]


def _intervals(values: Floats, confidence: float, seed: int) -> list[Estimate]:
    from scipy.special import stdtrit

    size, means = len(values), values.mean(axis=0)
    if size < 2:
        return [Estimate(mean, None, None) for mean in means.tolist()]
    centred, error = values - means, values.std(axis=0, ddof=1) / math.sqrt(size)
    sums = resampled_sums(np.hstack([centred, centred**2]), RESAMPLES, seed)
    shifts, squares = np.hsplit(sums / size, 2)
    pivots = shifts / np.sqrt(np.maximum(squares - shifts**2, 1e-30) / (size - 1))
    above, below = np.quantile(pivots, [(1 - confidence) / 2, (1 + confidence) / 2], axis=0)
    # A resample of equal scores has an endless pivot, so the bootstrap stays within the data.
    low = np.maximum(means - below * error, values.min(axis=0))
    high = np.minimum(means - above * error, values.max(axis=0))
    reach = stdtrit(size - 1, (1 + confidence) / 2) * error
    ends = np.minimum(low, means - reach).tolist(), np.maximum(high, means + reach).tolist()
    return [Estimate(*each) for each in zip(means.tolist(), *ends, strict=True)]


def permutations_for(pairs: int, level: float) -> int:
    """Enough that the least p is a tenth of what Holm's first step asks for."""
    return max(10_000, math.ceil(10 * pairs / level))


def paired_tests(scores: Floats, level: float = 0.05, seed: int = 0) -> list[PairTest]:
    """Two-sided permutation tests of all pairs of rows that share at least two topics."""
    held = ~np.isnan(scores)
    blocks = min(scores.shape[1], _MOST_BLOCKS)
    block_of = np.arange(scores.shape[1]) % max(blocks, 1)
    pairs, differences = [], []
    for first, second in combinations(range(len(scores)), 2):
        both = held[first] & held[second]
        if (shared := int(both.sum())) >= 2:
            own = (scores[first] - scores[second])[both]
            pairs.append((first, second, shared, float(own.mean())))
            differences.append(np.bincount(block_of[both], own, blocks))
    if not pairs:
        return []
    matrix = np.array(differences, np.float64).T
    p = _p_values(matrix[matrix.any(axis=1)], permutations_for(len(pairs), level), seed)
    figures = zip(pairs, p.tolist(), holm(p).tolist(), strict=True)
    return [PairTest(*pair, own, corrected) for pair, own, corrected in figures]


def _p_values(differences: Floats, most: int, seed: int) -> Floats:
    """Exact where the swaps are few. Otherwise a pair stops early once it is plainly not rare."""
    size, pairs = differences.shape
    # Sums that are equal but for rounding are ties, and ties count.
    observed = np.abs(differences.sum(axis=0)) - 4e-6 * np.abs(differences).sum(axis=0)
    values, least = differences.T.astype(np.float32), observed.astype(np.float32)[:, None]
    exact, rng = size < 62 and 2**size <= 2 * most, np.random.default_rng(seed)
    total = 2 ** max(size - 1, 0) if exact else most
    hits, tried, running = np.zeros(pairs), np.zeros(pairs), np.arange(pairs)
    for start in range(0, total, _STEP):
        count = min(_STEP, total - start)
        if exact:
            swaps = np.arange(start, start + count)[:, None] >> np.arange(size) & 1
        else:
            swaps = rng.integers(2, size=(count, size), dtype=np.int8)
        sums = values[running] @ (1 - 2 * swaps).astype(np.float32).T
        extreme = np.abs(sums, out=sums) >= least[running]
        hits[running] += extreme.view(np.uint8).sum(axis=1, dtype=np.uint16)
        tried[running] += count
        if not exact and not len(running := running[hits[running] < _ENOUGH_HITS]):
            break
    return hits / tried if exact else (hits + 1) / (tried + 1)


def holm(p: Floats) -> Floats:
    order = np.argsort(p, kind="stable")
    corrected = np.empty(len(p))
    corrected[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return np.minimum(corrected, 1.0)


def correlate(first: Floats, second: Floats) -> Coefficients | None:
    """Correlate row with row, and average over the rows in which both vary over three places."""
    step = max(2**20 // max(first.shape[1], 1) ** 2, 1)
    found = [
        _correlations(first[start : start + step], second[start : start + step])
        for start in range(0, len(first), step)
    ]
    if not sum(map(len, found)):
        return None
    rows = np.concatenate(found)
    pearson, spearman, kendall = np.clip(rows.mean(axis=0), -1, 1).tolist()
    return Coefficients(pearson, spearman, kendall, len(rows))


def _correlations(first: Floats, second: Floats) -> Floats:
    held = ~(np.isnan(first) | np.isnan(second))
    enough = held.sum(axis=1) >= 3
    if not enough.any():
        return np.zeros((0, 3))
    held, sides = held[enough], []
    for side in (first, second):
        # Rounded, so that means which differ only by the order of their sums are tied.
        values = np.where(held, side[enough], 0.0).round(12)
        centred = (values - (values.sum(axis=1) / held.sum(axis=1))[:, None]) * held
        a, b = values[:, :, None], values[:, None, :]
        signs = ((a > b).astype(np.int8) - (a < b)) * (held[:, :, None] & held[:, None, :])
        # A row of signs sums to twice the centred rank. Kendall's tau-b is the signs' cosine.
        sides.append((centred, signs.sum(axis=2), signs.reshape(len(held), -1)))
    varied = sides[0][2].any(axis=1) & sides[1][2].any(axis=1)
    return np.column_stack([_cosines(a[varied], b[varied]) for a, b in zip(*sides, strict=True)])


def _cosines(first: Floats, second: Floats) -> Floats:
    def dot(a: Floats, b: Floats) -> Floats:
        return np.asarray((a * b).sum(axis=1), float)

    return dot(first, second) / np.sqrt(dot(first, first) * dot(second, second))
