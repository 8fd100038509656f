"""How much of an SCU corpus is labelled: Kennedy and Szpakowicz's Table 1 and Figure 2."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import linear_regression

from gistmark.gold.topic import Topic

FITTED_PEER_COUNTS = range(1, 5)
"""Sentences that more peers used are too few to give a steady share."""


@dataclass(frozen=True, slots=True)
class LabelCounts:
    name: str
    topics: int
    positive: int
    negative: int
    unlabelled: int


@dataclass(frozen=True, slots=True)
class PeerUse:
    """The sentences that exactly this many peers used."""

    peers: int
    sentences: int
    positive: int

    @property
    def positive_rate(self) -> float:
        return self.positive / self.sentences


def count_labels(name: str, topics: Sequence[Topic]) -> LabelCounts:
    labels = [label for topic in topics for label in topic.labels.values()]
    positive = sum(label.positive for label in labels)
    unlabelled = sum(len(topic.units) for topic in topics) - len(labels)
    return LabelCounts(name, len(topics), positive, len(labels) - positive, unlabelled)


def count_peer_use(topics: Sequence[Topic]) -> tuple[PeerUse, ...]:
    labels = [label for topic in topics for label in topic.labels.values()]
    used = Counter(label.peer_count for label in labels)
    positive = Counter(label.peer_count for label in labels if label.positive)
    return tuple(PeerUse(peers, used[peers], positive[peers]) for peers in sorted(used))


def fit_positive_rate(uses: Sequence[PeerUse]) -> tuple[float, float] | None:
    """The slope and intercept of the share of positives against the number of peers."""
    points = [use for use in uses if use.peers in FITTED_PEER_COUNTS]
    if len(points) < 2:
        return None
    line = linear_regression([use.peers for use in points], [use.positive_rate for use in points])
    return line.slope, line.intercept
