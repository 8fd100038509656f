"""Units that say much the same as a given one, as proposals for a redundancy group."""

from __future__ import annotations

import numpy as np

from gistmark.errors import InputError
from gistmark.suggest.source import Source

_LEAST_COSINE = 0.25
_LEAST_SHARED_TERMS = 2


def similar_units(source: Source, place: int, most: int = 5) -> list[tuple[int, float]]:
    """Places in any of the topic's documents, with their TF·IDF cosines, the closest first."""
    if not 0 <= place < len(source):
        raise InputError(f"there is no unit {place} among the {len(source)} of this topic")
    terms = source.terms
    own = terms.vectors[[place]].toarray()[0]
    cosines = np.minimum(terms.vectors @ own, 1).round(9)
    holders = source.remember("term holders", terms.counts.sign)
    # One rare word in common gives short units a high cosine, but is no shared statement.
    worthy = (cosines >= _LEAST_COSINE) & (holders @ (own > 0) >= _LEAST_SHARED_TERMS)
    if (words := terms.words[place]).size:
        for other in np.flatnonzero(np.diff(terms.words.starts) == words.size).tolist():
            if np.array_equal(terms.words[other], words):
                worthy[other], cosines[other] = True, 1
    worthy[place] = False
    found = np.flatnonzero(worthy)
    ranked = found[np.argsort(-cosines[found], kind="stable")][: max(most, 0)]
    return list(zip(ranked.tolist(), cosines[ranked].tolist(), strict=True))
