"""Which SCUs of a pyramid a piece of text is likely to express."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from gistmark.arrays import Floats
from gistmark.gold.pyramid import Pyramid
from gistmark.suggest.matching.matcher import Matcher

_NEGLIGIBLE = 0.02


def likely_scus(texts: Sequence[str], pyramid: Pyramid) -> Floats:
    """Texts by SCUs: the matcher's probability, or 0 where that is not worth proposing."""
    if not (texts and pyramid.scus):
        return np.zeros((len(texts), len(pyramid.scus)))
    table = Matcher().table(texts, [scu.wordings for scu in pyramid.scus])
    return np.where(table >= _NEGLIGIBLE, table, 0.0)
