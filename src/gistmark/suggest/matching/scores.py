"""Pyramid scores from probabilities rather than from a person's annotation."""

from __future__ import annotations

from typing import NamedTuple

from gistmark.arrays import Floats
from gistmark.gold.pyramid import PeerAnnotation, Pyramid
from gistmark.measure.pyramid import score_peer


class ExpectedScore(NamedTuple):
    modified: float | None
    kennedy: float | None
    reason: str | None


def pyramid_wordings(pyramid: Pyramid) -> list[list[str]]:
    """The SCUs as `Matcher` takes them."""
    return [scu.wordings for scu in pyramid.scus]


def expected_score(pyramid: Pyramid, presence: Floats) -> ExpectedScore:
    """Both scores are proportional to the weight found, so scale those of a peer with every SCU."""
    full = score_peer(PeerAnnotation(pyramid, "", pyramid.scus))
    if full.modified is None or full.kennedy is None:
        return ExpectedScore(None, None, full.reason)
    weights = [scu.weight for scu in pyramid.scus]
    share = float(presence @ weights) / sum(weights)
    return ExpectedScore(full.modified * share, full.kennedy * share, None)
