"""The default aligner: a logistic model of whether a unit makes a summary sentence's point."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from gistmark.arrays import Floats
from gistmark.suggest.alignment import weights
from gistmark.suggest.alignment.evidence import Evidence
from gistmark.suggest.alignment.pairing import Pairing

# A long summary makes many small points, and each has fewer sources than a one-line summary has.
_SOURCES_IN_ALL, _SOURCES_EACH = 12, 2


def chances(
    pairing: Pairing, texts: Sequence[str], fitted: Mapping[str, float] | None = None
) -> Floats:
    """Per unit, its best chance with any summary sentence."""
    best = np.zeros(len(texts))
    stating = np.flatnonzero(pairing.summary.content.sizes).tolist()
    if not stating or not len(pairing.terms.content.values):
        return best
    evidence = Evidence(pairing, texts)
    fitted = fitted or (weights.PAPERS if evidence.is_paper else weights.ANY_TEXT)
    most = max(_SOURCES_IN_ALL // len(stating), _SOURCES_EACH)
    for sentence in stating:
        pieces = evidence.of(sentence)
        odds = np.exp(np.sum([weight * pieces[name] for name, weight in fitted.items()], axis=0))
        # Cues and position alone align nothing.
        related = pieces["cosine"] + pieces["like the best"] > 0
        odds = np.where(related, odds, 0)
        surplus = np.argsort(-odds, kind="stable")[most:]
        chance = odds / (1 + odds)
        chance[surplus] /= 4
        best = np.maximum(best, chance)
    return best
