"""Random extracts of labelled sentences: the floor under any real system."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

import numpy as np

from gistmark.errors import InputError
from gistmark.extract.result import Extract
from gistmark.gold.model import Gold
from gistmark.gold.topic import Topic
from gistmark.signature import sign
from gistmark.text.units import Budget

Baseline = Literal["uniform", "weighted"]


def random_extract(
    topic: Topic, gold: Gold, budget: Budget, kind: Baseline, seed: int, draws: int
) -> Extract:
    """Draw labelled sentences evenly, or in proportion to the number of peers that used them."""
    signature = sign("baseline", draw=kind, **{budget.measure: budget.limit}, seed=seed)
    empty = (
        f"no labelled sentence fits in {budget}" if gold.judged.any() else "no sentence is labelled"
    )
    first, *others = (
        Extract.of(
            gold,
            places,
            method=f"random-{kind}",
            budget=budget,
            signature=signature,
            reason=None if places else empty,
        )
        for places in random_draws(topic, gold, budget, kind, seed, draws)
    )
    return replace(first, alternatives=tuple(others))


def random_draws(
    topic: Topic, gold: Gold, budget: Budget, kind: Baseline, seed: int, draws: int
) -> Iterator[list[int]]:
    # The name is part of the seed, so a topic's draws do not depend on which others are run.
    rng = np.random.default_rng([seed, zlib.crc32(topic.name.encode())])
    if kind == "weighted" and gold.source != "scus":
        raise InputError(
            "a weighted baseline needs SCU labels, which say how many peers used a sentence"
        )
    chance = {
        place: topic.labels[place].peer_count if kind == "weighted" else 1
        for place in np.flatnonzero(gold.judged).tolist()
    }
    places = np.array([place for place in chance if chance[place]], np.int64)
    rates = np.array([chance[place] for place in places])
    costs = gold.units.costs(budget).tolist()
    copies = {place: same.tolist() for same in gold.units.copies for place in same.tolist()}
    cheapest = min((costs[place] for place in places), default=0)
    for _ in range(draws):
        room, chosen, barred = budget.limit, [], set[int]()
        # Sorting exponential waiting times is a weighted draw without replacement.
        for place in places[np.argsort(rng.exponential(size=len(places)) / rates)].tolist():
            if costs[place] <= room and place not in barred:
                room -= costs[place]
                chosen.append(place)
                barred.update(copies.get(place, ()))
                if room < cheapest:
                    break
        yield sorted(chosen)
