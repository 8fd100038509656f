"""Which SCUs of a pyramid a piece of text is likely to express."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from gistmark.arrays import Floats
from gistmark.gold.pyramid import Pyramid
from gistmark.text.language import language
from gistmark.text.terms import Terms


def likely_scus(texts: Sequence[str], pyramid: Pyramid) -> Floats:
    """Texts by SCUs, from 0 to 1: how well a text's terms overlap with the label and contributors.

    Each wording of an SCU gives a cosine, in which a term weighs less the more SCUs have it.
    The best one and their mean count equally.
    """
    scores = np.zeros((len(texts), len(pyramid.scus)))
    if not scores.size:
        return scores
    wordings = [[scu.label, *(each.label for each in scu.contributors)] for scu in pyramid.scus]
    sizes = np.array([len(each) for each in wordings])
    firsts = np.cumsum(sizes) - sizes
    terms = Terms([*texts, *(text for each in wordings for text in each)], language("en"))
    held = np.zeros((len(terms), len(terms.stems)))
    held[np.repeat(np.arange(len(terms)), np.diff(terms.content.starts)), terms.content.values] = 1
    holding = np.maximum.reduceat(held[len(texts) :], firsts).sum(axis=0)
    held *= np.log((1 + len(wordings)) / (1 + holding)) + 1
    held /= np.maximum(np.linalg.norm(held, axis=1, keepdims=True), 1e-9)
    cosines = held[: len(texts)] @ held[len(texts) :].T
    mean = np.add.reduceat(cosines, firsts, axis=1) / sizes
    return np.asarray((np.maximum.reduceat(cosines, firsts, axis=1) + mean) / 2)
