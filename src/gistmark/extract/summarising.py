"""Turns any method into a summariser."""

from __future__ import annotations

from collections.abc import Callable, Iterator

import numpy as np

from gistmark.arrays import Floats
from gistmark.extract.ordering import reading_order
from gistmark.extract.readable import GrowingSummary
from gistmark.suggest.cleaning import is_debris, is_quotation, junk, whole
from gistmark.suggest.combination import Combination
from gistmark.suggest.given import GivenScores
from gistmark.suggest.method import Method
from gistmark.suggest.ranking import normalised
from gistmark.suggest.relevance import STALE, Said, novelty, query_match
from gistmark.suggest.source import Source
from gistmark.text.units import Budget

FOR_ONE_DOCUMENT = "lead,coverage,terms:1.5,title:0.7,position:0.5"
FOR_SEVERAL_DOCUMENTS = "coverage"


def choose(source: Source, method: Method, budget: Budget) -> list[int]:
    """The indices of a summary's units, in reading order.

    Units are counted as the source has them; `cleaning.without_datelines` gives shorter ones.
    """
    if not len(source):
        return []
    costs = source.units.costs(budget).tolist()
    if isinstance(method, GivenScores):
        return _best_that_fit(method.suggest(source).scores, costs, budget.limit)
    # A text that fits whole, or that has no sentence fit to stand alone, is still summarised.
    if _is_default(method) and source.unit != "clauses" and not _fits_whole(source, costs, budget):
        readable = _readable(source, method, budget)
        if readable:
            return readable
    return _as_ranked(source, method, budget, costs)


def _is_default(method: Method) -> bool:
    """Any other method is shown as it chooses, since people name one in order to study it."""
    if isinstance(method, Combination):
        names = {member.method.name for member in method.members}
        return names == {name.partition(":")[0] for name in FOR_ONE_DOCUMENT.split(",")}
    return method.name == FOR_SEVERAL_DOCUMENTS


def _fits_whole(source: Source, costs: list[int], budget: Budget) -> bool:
    """Whether the summary can be the one document itself, in which nothing dangles."""
    if len(source.topic.documents) > 1 or source.topic.known or sum(costs) > budget.limit:
        return False
    return not any(map(is_debris, source.texts))


def _readable(source: Source, method: Method, budget: Budget) -> list[int]:
    # Every unit's novelty is 1 unless something is known, and that part says nothing.
    merits = _merit(source, method) - novelty(source).min()
    # Whatever answers the query comes before all that does not.
    merits += merits.max() * (query_match(source) > 0)
    summary = GrowingSummary(source, budget, merits.tolist())
    summary.add_set(method.select(source, budget) or ())
    summary.add_opener()
    summary.fill(np.flatnonzero(whole(source)).tolist())
    return summary.in_order()


def _as_ranked(source: Source, method: Method, budget: Budget, costs: list[int]) -> list[int]:
    fresh = (novelty(source) > STALE).tolist()
    room = budget.limit
    chosen = []
    said = Said(source)

    def fits(index: int) -> bool:
        return bool(costs[index] <= room)

    for index in _candidates(source, method, budget, fits):
        if fresh[index] and said.repeated_by(index) is None:
            said.add(index)
            chosen.append(index)
            room -= costs[index]
    return reading_order(source.units, chosen, source.topic.documents)


def _best_that_fit(scores: Floats, costs: list[int], room: int) -> list[int]:
    """A user's own ranking is followed as it is. Of equal scores, the earlier wins."""
    chosen = []
    for index in np.argsort(-scores, kind="stable").tolist():
        if costs[index] <= room:
            chosen.append(index)
            room -= costs[index]
    return sorted(chosen)


def _candidates(
    source: Source, method: Method, budget: Budget, fits: Callable[[int], bool]
) -> Iterator[int]:
    """The method's own set, then the rest from the best down; of both, those that still fit."""
    texts, match = source.texts, query_match(source)
    ranked = np.lexsort((-_merit(source, method), match == 0))
    proper = ranked[whole(source)[ranked]].tolist()

    def presentable(index: int) -> bool:
        return not (junk(source)[index] or is_quotation(texts[index]))

    if any(map(presentable, proper)):
        wanted = [*(method.select(source, budget) or ()), *proper]
        return (index for index in wanted if fits(index) and presentable(index))
    return filter(fits, proper or [index for index in ranked.tolist() if texts[index]])


def _merit(source: Source, method: Method) -> Floats:
    """The method's scores from 0 to 1, raised by the query and lowered by what is known."""
    scaled = normalised(method.suggest(source).scores)
    return np.asarray(scaled + query_match(source) + novelty(source))


def default_method(source: Source) -> str:
    return FOR_SEVERAL_DOCUMENTS if len(source.topic.documents) > 1 else FOR_ONE_DOCUMENT
