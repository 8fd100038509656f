"""Units that say much the same as a given one, as proposals for a redundancy group."""

from __future__ import annotations

import numpy as np

from gistmark.errors import InputError
from gistmark.suggest.source import Source
from gistmark.text.terms import Terms

_LEAST_COSINE = 0.25
_LEAST_SHARED_TERMS = 2


def similar_units(source: Source, unit: int, most: int = 5) -> list[tuple[int, float]]:
    """Units of any of the topic's documents, with their TF·IDF cosines, the closest first."""
    if not 0 <= unit < len(source):
        raise InputError(f"there is no unit {unit} among the {len(source)} of this topic")
    terms = source.terms
    vector = terms.vectors[[unit]].toarray()[0]
    cosines = np.minimum(terms.vectors @ vector, 1).round(9)
    holders = source.remember("term holders", terms.counts.sign)
    shared_terms = holders @ (vector > 0)
    # One rare word in common gives short units a high cosine, but is no shared statement.
    similar = (cosines >= _LEAST_COSINE) & (shared_terms >= _LEAST_SHARED_TERMS)
    for copy in _same_words(terms, unit):
        similar[copy] = True
        cosines[copy] = 1
    similar[unit] = False
    others = np.flatnonzero(similar)
    closest = others[np.argsort(-cosines[others], kind="stable")][: max(most, 0)]
    return list(zip(closest.tolist(), cosines[closest].tolist(), strict=True))


def _same_words(terms: Terms, unit: int) -> list[int]:
    """The units that are worded exactly like one, however few terms they have."""
    words = terms.words[unit]
    if not words.size:
        return []
    as_long = np.flatnonzero(terms.words.sizes == words.size).tolist()
    return [other for other in as_long if np.array_equal(terms.words[other], words)]
