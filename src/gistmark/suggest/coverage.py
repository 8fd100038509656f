"""Gillick and Favre's summariser: cover the word pairs that many documents use."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from statistics import median

import numpy as np

from gistmark.arrays import Ints, Ragged, int_rows
from gistmark.solve.problem import Problem
from gistmark.suggest.cleaning import is_quotation
from gistmark.suggest.common_phrases import Ideas, common_phrases, counting_units
from gistmark.suggest.context import Context
from gistmark.suggest.method import Method, Suggestion, parameter
from gistmark.suggest.ranking import highlight_threshold, ranked_verdicts
from gistmark.suggest.relevance import STALE, Said, novelty
from gistmark.suggest.source import Source
from gistmark.text.terms import Terms
from gistmark.text.units import Budget
from gistmark.text.wording import counted

_SHORT = 0.65
"""As a share of the median length, the most that is ever held back as too short."""
_MOST_CANDIDATES = 1500
_ROOM_TO_INTRODUCE = 3  # sentences
_WORK, _ROUNDS = 300_000_000, 4


@dataclass(frozen=True)
class Coverage(Method):
    """Picks the set of sentences that covers most of the phrases that many documents use.

    Each phrase counts once, so the summary does not repeat itself (Gillick and Favre).
    """

    name = "coverage"
    title = "Coverage of common phrases"
    documents: int = parameter(
        "integer", 3, "How many documents must use a phrase for it to count.", 1, 20, 1
    )
    shortest: int = parameter(
        "integer", 10, "Sentences with fewer words only fill the room that is left.", 0, 50, 1
    )
    known: float = parameter(
        "number", 0.25, "In an update, the weight that a known phrase keeps.", 0, 1, 0.05
    )
    highlight: float = highlight_threshold(0.85)

    def ideas(self, source: Source) -> Ideas:
        key = ("coverage", self.documents, self.known)
        return source.remember(key, lambda: common_phrases(source, self.documents, self.known))

    def _fewest_words(self, source: Source) -> int:
        """Where most units are short, as clauses are, short ones are not held back."""
        usual = median(_lengths(source).tolist()) if len(source) else 0
        return max(min(self.shortest, round(_SHORT * usual)), 1)

    def suggest(self, source: Source) -> Suggestion:
        ideas = self.ideas(source)
        carriers = ideas.carries.row_of_value
        worth = np.bincount(carriers, ideas.worths[ideas.carries.values], len(source))
        scores = worth / np.maximum(_lengths(source), self._fewest_words(source))

        def reason(unit: int) -> str:
            carried = ideas.carries[unit]
            best = carried[np.argsort(-ideas.worths[carried], kind="stable")[:3]]
            shown = [_described(source.terms, ideas, idea) for idea in best]
            return f"covers {', '.join(shown)}" if shown else "has no common phrase"

        verdicts = partial(ranked_verdicts, source, scores, self.highlight, dim=0)
        return Suggestion(scores, verdicts, reason)

    def select(self, source: Source, budget: Budget) -> list[int]:
        costs = source.units.costs(budget)
        candidates = self._candidates(source, costs, budget.limit)
        needs: dict[int, list[list[int]]] = {unit: [] for unit in candidates}
        openers: list[int] = []
        # A clause seldom stands alone, so nothing is asked of clauses.
        if source.unit != "clauses":
            needs = _with_needs(source, candidates)
            openers = Context.of(source).openers
        if not needs:
            return []
        # With a query, the answer matters more than an introduction that leaves no room for it.
        if source.topic.query and budget.limit < _ROOM_TO_INTRODUCE * np.median(costs):
            openers = []
        problem = _problem(self.ideas(source), needs, openers, costs, budget.limit)
        return _best_set(source, problem, list(needs))

    def _candidates(self, source: Source, costs: Ints, limit: int) -> list[int]:
        """In order, the units that the solver may choose: those that give most for their cost."""
        scores = self.suggest(source).scores
        lengths = _lengths(source)
        eligible = (
            counting_units(source)
            & (scores > 0)
            & (costs <= limit)
            & (novelty(source) > STALE)
            & (lengths >= self._fewest_words(source))
        )
        gains = scores * lengths / np.maximum(costs, 1)
        ranked = np.flatnonzero(eligible)[np.argsort(-gains[eligible], kind="stable")]
        best = ranked[:_MOST_CANDIDATES].tolist()
        return sorted(unit for unit in best if not is_quotation(source.texts[unit]))


def _described(terms: Terms, ideas: Ideas, idea: int) -> str:
    first, last = ideas.wording[idea]
    words = " ".join(terms.forms[form] for form in terms.words.values[first : last + 1])
    return f'"{words}" ({counted(ideas.counts[idea], ideas.counted)})'


def _with_needs(source: Source, candidates: list[int]) -> dict[int, list[list[int]]]:
    """In order, the candidates and the units that they lean on, each with its needs.

    A unit with a need that none of the others can meet is left out.
    """
    context = Context.of(source)
    usable = {unit for candidate in candidates for unit in context.chain(candidate)}
    usable -= set(np.flatnonzero(novelty(source) <= STALE).tolist())
    while True:
        needs = {
            unit: [[other for other in need if other in usable] for need in context.needs(unit)]
            for unit in sorted(usable)
        }
        unmet = {unit for unit in usable if not all(needs[unit])}
        if not unmet:
            return needs
        usable -= unmet


def _problem(
    ideas: Ideas, needs: dict[int, list[list[int]]], openers: list[int], costs: Ints, limit: int
) -> Problem:
    """Its units are the keys of `needs`."""
    position_of = {unit: position for position, unit in enumerate(needs)}
    # An introduction is one more idea, which outweighs any one sentence.
    introduction = len(ideas.worths)
    carries = [ideas.carries[unit].tolist() for unit in needs]
    most = max(ideas.worths[carried].sum() for carried in carries)
    for unit in position_of.keys() & openers:
        carries[position_of[unit]].append(introduction)
    firsts = np.append(ideas.worths, most)
    # An idea has its worth the first time, and none after that.
    once = np.column_stack([firsts, np.zeros(len(firsts))]).ravel()
    rows = [
        [position_of[member] for member in (unit, *need)] for unit in needs for need in needs[unit]
    ]
    unit_costs = costs[list(needs)]
    return Problem(
        costs=unit_costs,
        budget=min(limit, int(unit_costs.sum())),
        carries=int_rows(carries),
        worths=Ragged(np.arange(0, len(once) + 1, 2), once),
        needs=int_rows(rows),
    )


def _best_set(source: Source, problem: Problem, candidates: list[int]) -> list[int]:
    """Near-duplicates are seldom chosen together, so a pair is barred only once it has been."""
    from gistmark.solve.search import solve

    barred: list[list[int]] = []
    for _ in range(_ROUNDS):
        best = solve(replace(problem, excludes=int_rows(barred)), work_limit=_WORK).choices[0]
        chosen = [candidates[index] for index in best.units]
        repeats = _near_duplicates(source, chosen)
        if not repeats:
            break
        barred += [[candidates.index(unit) for unit in pair] for pair in repeats]
    return chosen


def _near_duplicates(source: Source, units: list[int]) -> list[tuple[int, int]]:
    """Pairs of an earlier unit and one that repeats it."""
    said = Said(source)
    pairs = []
    for unit in units:
        earlier = said.repeated_by(unit)
        if earlier is not None:
            pairs.append((earlier, unit))
        said.add(unit)
    return pairs


def _lengths(source: Source) -> Ints:
    """In words; or in characters, for a script that has no spaces."""
    spaced, tokens = source.units.words, source.terms.words
    return tokens.sizes if len(tokens.values) > 3 * spaced.sum() else spaced
