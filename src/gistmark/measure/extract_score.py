"""Orăsan's precision and recall, aware of groups and links."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gistmark.gold.model import Gold
from gistmark.measure.counts import share_of


class Redundant(NamedTuple):
    unit: int
    repeats: int | None
    """The earlier unit that carries its idea, or None if an earlier document set does."""


class Dangling(NamedTuple):
    unit: int
    anaphor: str
    """Its words, where the link names them."""
    antecedents: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class ExtractScore:
    topic: str
    precision: float | None
    recall: float | None
    weighted_recall: float | None
    f: float | None
    redundancy: float | None
    cohesion: float | None
    useful: tuple[int, ...]
    supporting: tuple[int, ...]
    redundant: tuple[Redundant, ...]
    wrong: tuple[int, ...]
    dangling: tuple[Dangling, ...]
    unjudged: tuple[int, ...]
    """Units that nobody has judged. With any, precision and recall are only lower bounds."""
    unmatched: tuple[str, ...]
    """Sentences of a text that are not from the documents. They count as wrong."""
    texts: dict[int, str]
    """Of the units named here."""
    predicted: bool
    reason: str | None
    signature: str


def score_units(
    gold: Gold, places: Sequence[int], signature: str, unmatched: Sequence[str] = ()
) -> ExtractScore:
    """A unit that is listed twice is the second time redundant or wrong."""
    weights, order = gold.first_worths.values.tolist(), sorted(places)
    first: dict[int, int] = {}
    useful, others = list[int](), list[int]()
    for place in order:
        new = [idea for idea in gold.carries[place].tolist() if weights[idea] and idea not in first]
        first.update(dict.fromkeys(new, place))
        (useful if new else others).append(place)
    chosen = set(order)
    needs = [(number, row.tolist()) for number, row in enumerate(gold.needs) if row[0] in chosen]
    supporting = _supporting(sorted(row for _, row in needs), set(useful), chosen)
    for place in supporting:
        others.remove(place)
    redundant = [
        Redundant(p, first.get(int(gold.carries[p][0]))) for p in others if len(gold.carries[p])
    ]
    dangling = [
        Dangling(unit, gold.anaphors[number] if gold.anaphors else "", tuple(antecedents))
        for number, (unit, *antecedents) in needs
        if chosen.isdisjoint(antecedents)
    ]
    size, ideas = len(order) + len(unmatched), sum(map(bool, weights))
    precision, recall = share_of(len(useful), size - len(supporting)), share_of(len(first), ideas)
    undefined = {
        "the extract is empty": not size,
        "nothing is marked important": not ideas,
        "cohesion needs an anaphor in the extract": size and not needs,
    }
    named = {*order, *(place for each in dangling for place in each.antecedents)}
    return ExtractScore(
        gold.topic,
        precision,
        recall,
        share_of(sum(weights[idea] for idea in first), sum(weights)),
        None
        if precision is None or recall is None
        else share_of(2 * precision * recall, precision + recall) or 0.0,
        share_of(len(redundant), size),
        share_of(len(needs) - len(dangling), len(needs)),
        tuple(useful),
        tuple(supporting),
        tuple(redundant),
        tuple(place for place in others if not len(gold.carries[place])),
        tuple(dangling),
        tuple(place for place in order if not gold.judged[place]),
        tuple(unmatched),
        {place: gold.units[place].text for place in sorted(named)},
        gold.predicted,
        "; ".join(reason for reason, holds in undefined.items() if holds) or None,
        signature,
    )


def _supporting(needs: list[list[int]], useful: set[int], chosen: set[int]) -> list[int]:
    kept = set(useful)
    while True:
        open_needs = (row[1:] for row in needs if row[0] in kept and kept.isdisjoint(row[1:]))
        found = next(filter(None, map(chosen.intersection, open_needs)), None)
        if not found:
            return sorted(kept - useful)
        kept.add(min(found))
