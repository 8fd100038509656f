"""Summaries that read well: a sentence comes with what it leans on, or not at all."""

from __future__ import annotations

import heapq
from collections.abc import Sequence

from gistmark.extract.ordering import reading_order
from gistmark.suggest.context import Context
from gistmark.suggest.relevance import STALE, Said, novelty, query_match
from gistmark.suggest.source import Source
from gistmark.text.units import Budget

_REPETITION_COST = 0.3
_KEPT_IF_VAGUE = 0.7
# The last of the room is better left empty than given to a sentence whose one merit is to fit.
_SPARE_ROOM, _FILLERS = 0.1, 0.6


class GrowingSummary:
    """It has no loose reference at any time."""

    def __init__(self, source: Source, budget: Budget, merits: Sequence[float]) -> None:
        self._source = source
        self._context = Context.of(source)
        self._merits = merits
        self._costs: list[int] = source.units.costs(budget).tolist()
        self._is_fresh = (novelty(source) > STALE).tolist()
        self._room = budget.limit
        self._nearly_full = _SPARE_ROOM * budget.limit if budget.measure != "sentences" else 0
        self._said = Said(source)
        self._chosen: set[int] = set()
        self._terms: set[int] = set()

    def add_set(self, units: Sequence[int]) -> None:
        """A set that a method chose as a whole. Needs are met from within it."""
        for unit in units:
            self._add(self._with_needs(unit, preferred=units))

    def add_opener(self) -> None:
        """Unless the summary has one. A query decides for itself what matters."""
        openers = self._context.openers
        if self._source.topic.query:
            match = query_match(self._source)
            openers = [unit for unit in openers if match[unit] == match.max()]
        if self._chosen.isdisjoint(openers):
            for unit in sorted(openers, key=lambda opener: -self._merits[opener]):
                if self._add([unit]):
                    return

    def fill(self, ranked: Sequence[int]) -> None:
        """From the best down. A unit that brings others with it has their mean merit."""
        waiting = [(-self._merits[unit], unit) for unit in ranked]
        heapq.heapify(waiting)
        worthwhile = 0.0
        if ranked and len(self._source.topic.documents) == 1:
            worthwhile = sorted(-negated for negated, _ in waiting)[int(_FILLERS * len(ranked))]
        cheapest = min(self._costs, default=0)
        while waiting and self._room >= cheapest:
            negated_merit, unit = heapq.heappop(waiting)
            if self._room < self._nearly_full and self._merits[unit] < worthwhile:
                continue
            if self._costs[unit] > self._room:
                continue
            units = self._with_needs(unit)
            if not units:
                continue
            merit = sum(map(self._merit_now, units)) / len(units)
            if merit < -negated_merit:
                heapq.heappush(waiting, (-merit, unit))
            else:
                self._add(units)

    def _merit_now(self, unit: int) -> float:
        """Lowered for terms that the summary has already, and for what a reader must guess."""
        terms = set(self._source.terms.content[unit].tolist())
        repeated = len(terms & self._terms) / max(len(terms), 1)
        merit = self._merits[unit] * (1 - _REPETITION_COST * repeated)
        presumed = self._context.presumed_term(unit)
        is_unexplained = presumed not in (None, *self._terms) and unit - 1 not in self._chosen
        if is_unexplained or self._context.speaks_as_i(unit):
            merit *= _KEPT_IF_VAGUE
        return merit

    def in_order(self) -> list[int]:
        source, context = self._source, self._context
        chosen = sorted(self._chosen)
        needs = [[unit, *need] for unit in chosen for need in context.needs(unit)]
        openers = [unit for unit in context.openers if unit in self._chosen]
        return reading_order(source.units, chosen, source.topic.documents, needs, openers)

    def _with_needs(self, unit: int, preferred: Sequence[int] = ()) -> list[int]:
        """The unit and all that it needs, less what is there. Empty if a need cannot be met."""
        units: list[int] = []
        waiting = [unit]
        while waiting:
            member = waiting.pop()
            if member in self._chosen or member in units:
                continue
            if not self._context.chain(member) or self._precedes_opener(member):
                return []
            units.append(member)
            for need in self._context.needs(member):
                if not need:
                    return []
                if self._chosen.isdisjoint(need) and set(units).isdisjoint(need):
                    waiting.append(
                        max(need, key=lambda other: (other in preferred, self._merits[other]))
                    )
        return units

    def _precedes_opener(self, unit: int) -> bool:
        """In the summary of one document, it would take the opener's place."""
        if len(self._source.topic.documents) > 1:
            return False
        openers = self._context.openers
        start = min(self._chosen, default=None)
        return start in openers and unit < min(self._chosen) and unit not in openers

    def _add(self, units: list[int]) -> bool:
        """All of them or, if they do not fit or say something again, none."""
        cost = sum(self._costs[unit] for unit in units)
        if not units or cost > self._room:
            return False
        for unit in units:
            if not self._is_fresh[unit] or self._said.repeated_by(unit) is not None:
                return False
        for unit in units:
            self._said.add(unit)
            self._terms.update(self._source.terms.content[unit].tolist())
        self._chosen.update(units)
        self._room -= cost
        return True
