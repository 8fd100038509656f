"""Jing and McKeown's hidden Markov model (1999): where each word of a summary came from."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gistmark.arrays import Floats, Ints
from gistmark.text.terms import Terms


class Moves(NamedTuple):
    """The weight of each move from one word's place to the next one's."""

    next_word: float = 1.0
    later_word: float = 0.9
    earlier_word: float = 0.8
    later_sentence: float = 0.7
    earlier_sentence: float = 0.6
    elsewhere: float = 0.5
    near: int = 3


def likeliest_path(terms: Terms, candidates: Sequence[Ints], moves: Moves) -> list[int]:
    """Viterbi: one of each word's sorted places. Of equal paths, the one that ends first.

    Seen from a place, the document is seven stretches with one weight each. So a step takes the
    best score in each stretch, and never looks at all pairs of places.
    """
    if not candidates:
        return []
    stretches = (
        moves.elsewhere, moves.later_sentence, moves.later_word, moves.next_word,
        moves.earlier_word, moves.earlier_sentence, moves.elsewhere,
    )  # fmt: skip
    # Rounded so that sums are exact, and equal paths tie in whatever order their moves come.
    weights = np.round(np.log(stretches) * 2**30)
    scores = [np.zeros(len(candidates[0]))]
    for before, places in pairwise(candidates):
        cuts = before.searchsorted(_edges(terms, places, moves.near))
        scores.append((_best_between(scores[-1], cuts) + weights).max(axis=1))
    path = [int(candidates[-1][scores[-1].argmax()])]
    for before, own in zip(candidates[-2::-1], scores[-2::-1], strict=True):
        (edges,) = _edges(terms, np.array(path[-1:]), moves.near)
        path.append(int(before[(own + weights[edges.searchsorted(before, "right")]).argmax()]))
    return path[::-1]


def _edges(terms: Terms, places: Ints, near: int) -> Ints:
    """Per place, where each stretch but the first begins."""
    units = terms.text_of[places][:, None] + np.array([-near, 0, 0, 0, 1, near + 1])
    edges: Ints = terms.words.starts.take(units, mode="clip")
    edges[:, 2], edges[:, 3] = np.maximum(places - 1, edges[:, 1]), places
    return edges


def _best_between(scores: Floats, cuts: Ints) -> Floats:
    padded = np.concatenate([[-np.inf], scores, [-np.inf]])
    best = np.empty((len(cuts), 7))
    best[:, 0] = np.maximum.accumulate(padded)[cuts[:, 0]]
    best[:, 6] = np.maximum.accumulate(padded[::-1])[len(scores) - cuts[:, 5]]
    inner = np.maximum.reduceat(padded[1:], cuts.ravel()).reshape(cuts.shape)
    best[:, 1:6] = np.where(cuts[:, 1:] > cuts[:, :-1], inner[:, :-1], -np.inf)
    return best
