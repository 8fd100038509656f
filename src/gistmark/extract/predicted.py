"""Predicted SCUs for the sentences that nobody labelled, and the higher ceiling that they give."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from gistmark.arrays import float_rows, int_rows
from gistmark.errors import InputError
from gistmark.extract.result import Extract, Prediction
from gistmark.gold.model import Gold
from gistmark.gold.pyramid import Pyramid
from gistmark.gold.topic import Topic
from gistmark.suggest.matching.matcher import Matcher
from gistmark.text.language import is_masked


def predict(
    topic: Topic, pyramid: Pyramid | None, matcher: Matcher, threshold: float
) -> list[Prediction]:
    """Without a pyramid, only the SCUs that labelled sentences carry can be found."""
    if is_masked(unit.text for unit in topic.units):
        raise InputError(
            f"topic {topic.name} has almost no distinct words, so nothing can be predicted"
        )
    scus = {s.uid: (s.weight, [s.label]) for label in topic.labels.values() for s in label.scus}
    for scu in pyramid.scus if pyramid else ():
        scus[scu.uid] = (scus.get(scu.uid, (scu.weight,))[0], scu.wordings)
    places = [place for place in range(len(topic.units)) if place not in topic.labels]
    if not (scus and places):
        return []
    table = matcher.table(
        [topic.units[place].text for place in places], [own for _, own in scus.values()]
    )
    uids = list(scus)
    return [
        Prediction(places[row], uids[column], scus[uids[column]][0], float(table[row, column]))
        for row, column in np.argwhere(table >= threshold).tolist()
    ]


def best_with(
    gold: Gold, predictions: list[Prediction], find: Callable[[Gold], Extract]
) -> Extract:
    """The best extract if the predictions are right, beside what people's labels alone give."""
    weights = dict(zip(gold.ideas, gold.first_worths.values.tolist(), strict=True))
    weights |= {each.scu: each.weight for each in predictions}
    number = {uid: place for place, uid in enumerate(weights)}
    carried = [row.tolist() for row in gold.carries]
    for each in predictions:
        carried[each.place].append(number[each.scu])
    worths = float_rows([(weight, 0) for weight in weights.values()])
    best = find(
        replace(gold, ideas=list(weights), worths=worths, carries=int_rows(carried), predicted=True)
    )
    chances = {each.scu: 0.0 for each in predictions}
    for each in predictions:
        chances[each.scu] = max(chances[each.scu], each.probability * (each.place in best.indices))
    chances |= {gold.ideas[idea]: 1 for place in best.indices for idea in gold.carries[place]}
    expected = sum(chance * weights[uid] for uid, chance in chances.items())
    return replace(
        best,
        predictions=tuple(predictions),
        labelled_value=find(gold).value,
        expected_weight=expected,
    )
