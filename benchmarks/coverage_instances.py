"""Seeded synthetic coverage problems, in several shapes so that no one shape is tuned to."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from gistmark.arrays import Ints, float_rows, int_rows
from gistmark.solve.problem import Problem


def _lengths(rng: np.random.Generator, sentences: int) -> Ints:
    return np.clip(rng.lognormal(3.05, 0.45, sentences), 4, 80).astype(np.int64)


def _draw(rng: np.random.Generator, counts: Ints, ideas: int, skew: float) -> list[list[int]]:
    popularity = 1 / np.arange(1, ideas + 1) ** skew
    drawn = rng.choice(ideas, counts.sum(), p=popularity / popularity.sum())
    return [sorted(set(row.tolist())) for row in np.split(drawn, np.cumsum(counts)[:-1])]


def _unique(costs: Ints, budget: int, carries: list[list[int]], weights: list[float]) -> Problem:
    return Problem(costs, budget, int_rows(carries), float_rows([(w, 0) for w in weights]))


def pyramid(seed: int, sentences: int = 3000, words: int = 500) -> Problem:
    """Like an SCU corpus: few ideas a sentence, and the heavy ideas are the common ones."""
    rng = np.random.default_rng(seed)
    costs, ideas = _lengths(rng, sentences), sentences // 8
    weights = np.sort(rng.choice([1, 2, 3, 4], ideas, p=[0.6, 0.2, 0.12, 0.08]))[::-1]
    return _unique(costs, words, _draw(rng, rng.poisson(costs / 18), ideas, 0.7), weights.tolist())


def uniform(seed: int, sentences: int = 3000, words: int = 500) -> Problem:
    """Lengths, ideas and weights all independent and uniform."""
    rng = np.random.default_rng(seed)
    costs, ideas = rng.integers(8, 46, sentences), sentences // 10
    carries = _draw(rng, rng.integers(1, 6, sentences), ideas, 0)
    return _unique(costs, words, carries, rng.integers(1, 5, ideas).tolist())


def bigrams(seed: int, sentences: int = 3000, words: int = 500) -> Problem:
    """Like n-gram coverage: many ideas a sentence, in proportion to its length, Zipf-spread."""
    rng = np.random.default_rng(seed)
    costs, ideas = _lengths(rng, sentences), 2 * words
    weights = 1 + rng.binomial(3, 0.9 / np.arange(1, ideas + 1) ** 0.35)
    return _unique(costs, words, _draw(rng, rng.poisson(costs / 6), ideas, 0.9), weights.tolist())


def real_weights(seed: int, sentences: int = 3000, words: int = 500) -> Problem:
    rng = np.random.default_rng(seed)
    costs, ideas = _lengths(rng, sentences), sentences // 2
    carries = _draw(rng, 1 + rng.poisson(costs / 8), ideas, 0.8)
    return _unique(costs, words, carries, rng.uniform(0.1, 4, ideas).tolist())


def linked(seed: int, sentences: int = 3000, words: int = 500) -> Problem:
    """The pyramid shape, where a third of the sentences need an earlier one and some are copies."""
    plain, rng = pyramid(seed, sentences, words), np.random.default_rng([seed, 1])
    needs = [
        [unit, *(unit - rng.choice(3, rng.integers(1, 3), replace=False) - 1).tolist()]
        for unit in range(3, sentences)
        if rng.random() < 1 / 3
    ]
    copies = rng.choice(sentences, (sentences // 30, 2), replace=False).tolist()
    return Problem(
        plain.costs, words, plain.carries, plain.worths, int_rows(needs), int_rows(copies)
    )


SHAPES: dict[str, Callable[..., Problem]] = {
    shape.__name__: shape for shape in (pyramid, uniform, bigrams, real_weights, linked)
}
