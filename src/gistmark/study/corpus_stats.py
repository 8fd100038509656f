"""Statistics of a whole SCU-labelled corpus, by year and update set."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from gistmark.gold.topic import Topic, topic_key
from gistmark.measure.corpus import (
    LabelCounts,
    PeerUse,
    count_labels,
    count_peer_use,
    fit_positive_rate,
)
from gistmark.signature import sign


@dataclass(frozen=True, slots=True)
class CorpusStats:
    positive: int
    negative: int
    unlabelled: int
    positive_rate_unlabelled: float | None
    """The estimated share of unlabelled sentences that carry an SCU."""
    reason: str | None
    sets: tuple[LabelCounts, ...]
    by_peers: tuple[PeerUse, ...]
    left_out: tuple[str, ...]
    """Further annotations of a topic, whose sentences would otherwise be counted twice."""
    signature: str


def corpus_stats(topics: Iterable[Topic], all_annotations: bool = False) -> CorpusStats:
    kept: dict[object, Topic] = {}
    left_out = []
    for place, topic in enumerate(sorted(topics, key=lambda topic: topic.name.casefold())):
        key = place if all_annotations else (topic_key(topic.name), topic.documents)
        if key in kept:
            left_out.append(topic.name)
        else:
            kept[key] = topic
    counted = list(kept.values())
    sets = defaultdict(list)
    for topic in counted:
        sets[_set_name(topic)].append(topic)
    total, uses = count_labels("", counted), count_peer_use(counted)
    line = fit_positive_rate(uses)
    return CorpusStats(
        total.positive,
        total.negative,
        total.unlabelled,
        None if line is None else min(max(line[1], 0.0), 1.0),
        "the line needs sentences at two or more of 1 to 4 peers" if line is None else None,
        tuple(count_labels(name, sets[name]) for name in sorted(sets)),
        uses,
        tuple(left_out),
        sign("stats", annotations="all" if all_annotations else "first"),
    )


def _set_name(topic: Topic) -> str:
    """The year and update set that a DUC or TAC name holds."""
    found = re.fullmatch(r"D([01]\d)\d\d(-[A-C])?", topic_key(topic.name))
    return f"20{found[1]}{found[2] or ''}" if found else "other"
