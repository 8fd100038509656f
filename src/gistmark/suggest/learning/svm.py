"""A linear support vector machine on position, overlap with the query, and cohesion."""

from __future__ import annotations

import numpy as np

from gistmark.arrays import Floats
from gistmark.suggest.learning.features import cohesion, layout, query_overlap, share_of_best
from gistmark.suggest.learning.learner import Learner, Tables, for_and_against
from gistmark.suggest.overlap import TitleOverlap
from gistmark.suggest.source import Source

_PHRASES = {
    "heading": ("not a heading", "a heading"),
    "opening": ("away from the start", "near the start"),
    "depth": ("early in its document", "late in its document"),
    "edge": ("towards the middle of its document", "towards an end of its document"),
    "opens paragraph": ("does not open a paragraph", "opens a paragraph"),
    "ends paragraph": ("does not end a paragraph", "ends a paragraph"),
    "length": ("short", "long"),
    "query": ("few query words", "many query words"),
    "title": ("few title words", "many title words"),
    "previous": ("unlike the text before it", "like the text before it"),
    "next": ("unlike the text after it", "like the text after it"),
    "document": ("unlike the rest of its document", "like the rest of its document"),
    "topic": ("unlike the topic as a whole", "like the topic as a whole"),
}
"""Per feature, what a value below and above the training mean says."""


def _features(source: Source) -> Floats:
    position = layout(source)
    cosines = cohesion(source)
    columns = {
        "heading": position.heading,
        "opening": 1 / (1 + position.number),
        "depth": position.depth,
        "edge": np.abs(2 * position.depth - 1),
        "opens paragraph": (position.paragraph >= 0) & (position.within == 0),
        "ends paragraph": (position.paragraph >= 0) & position.last,
        "length": np.log1p(source.terms.words.sizes),
        "query": query_overlap(source),
        "title": share_of_best(source, TitleOverlap()),
        "previous": cosines.previous,
        "next": cosines.next,
        "document": cosines.document,
        "topic": cosines.topic,
    }
    return np.column_stack([columns[name] for name in _PHRASES]).astype(float)


def _fit(rows: Floats, yields: Floats) -> Tables:
    """Per feature, its mean and its weight on its own scale."""
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import LinearSVC

    scaler = StandardScaler().fit(rows)
    machine = LinearSVC(dual=False, class_weight="balanced")
    machine.fit(scaler.transform(rows), yields > 0)
    pairs = np.column_stack([scaler.mean_, machine.coef_[0] / scaler.scale_])
    return {"bias": machine.intercept_, **dict(zip(_PHRASES, pairs, strict=True))}


def _centred(tables: Tables, rows: Floats) -> tuple[Floats, Floats]:
    means, weights = np.array([tables[name] for name in _PHRASES]).T
    return rows - means, weights


def _score(tables: Tables, rows: Floats) -> Floats:
    centred, weights = _centred(tables, rows)
    return np.asarray((centred * weights).sum(axis=1) + tables["bias"])


def _explain(tables: Tables, row: Floats) -> str:
    centred, weights = _centred(tables, row)
    effects = {}
    for (below, above), excess, weight in zip(_PHRASES.values(), centred, weights, strict=True):
        effects[above if excess > 0 else below] = excess * weight
    return for_and_against(effects)


SVM = Learner(_features, _fit, _score, _explain, sizes={"bias": 1} | dict.fromkeys(_PHRASES, 2))
