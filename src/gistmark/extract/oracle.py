"""The best extract of a Gold."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from gistmark.arrays import NO_ROWS
from gistmark.errors import InputError
from gistmark.extract.result import Extract
from gistmark.gold.model import Gold
from gistmark.measure.counts import plain
from gistmark.signature import sign
from gistmark.solve.limits import Limits
from gistmark.solve.problem import Problem, Solution
from gistmark.solve.search import MOST_TIES, solve
from gistmark.text.units import Budget

Objective = Literal["unique", "total"]


def coverage_problem(gold: Gold, budget: Budget, objective: Objective, cohesive: bool) -> Problem:
    if cohesive and not len(gold.needs):
        raise InputError(
            f"topic {gold.topic} has no links from sentences to their antecedents, and none "
            "can be proposed, so nothing says which extracts are cohesive"
        )
    return Problem(
        gold.units.costs(budget),
        budget.limit,
        gold.carries,
        gold.first_worths if objective == "total" else gold.worths,
        gold.needs if cohesive else NO_ROWS,
        gold.excludes,
    )


def best_extract(
    gold: Gold,
    budget: Budget,
    objective: Objective = "unique",
    *,
    cohesive: bool = False,
    readable: bool = False,
    best: int = 1,
    ties: bool = False,
    time_limit: float | None = None,
    effort: float | None = None,
    name: str | None = None,
    settings: Mapping[str, object] = {},
) -> Extract:
    """`name` and `settings` say in the signature what the Gold was made from."""
    limits = Limits(time_limit, effort)
    problem = coverage_problem(gold, budget, objective, cohesive)
    solution = solve(
        problem, best=best, ties=ties or readable, time_limit=time_limit, effort=effort
    )
    first, *others = solution.choices
    if readable:
        from gistmark.extract.tie_breaking import most_readable

        first = most_readable(solution.choices, gold.units, gold.documents)
        others = [other for other in solution.choices if ties and other != first]
    value_without_cohesion = None
    if cohesive:
        unlinked = solve(replace(problem, needs=NO_ROWS), time_limit=time_limit, effort=effort)
        value_without_cohesion = unlinked.choices[0].value
    signature = sign(
        "oracle",
        objective=name or objective,
        **{budget.measure: budget.limit},
        cohesive=cohesive,
        links=gold.links if cohesive else None,
        readable=readable or None,
        **settings,
        **limits.settings,
    )
    reason = _shortfall(gold, budget, solution, limits)
    if readable and not ties and solution.optimal and not solution.complete:
        reason = f"it reads best of the first {len(solution.choices):,} ties, but there may be more"
    total = float(gold.worths.values.sum()) if gold.source == "references" else 0

    def extract(
        units: tuple[int, ...], value: float, alternatives: tuple[Extract, ...] = ()
    ) -> Extract:
        cohesion_cost = None
        if value_without_cohesion is not None:
            cohesion_cost = plain(max(value_without_cohesion - value, 0.0))
        return Extract.of(
            gold,
            units,
            method=name or objective,
            budget=budget,
            signature=signature,
            optimal=solution.optimal and value >= first.value * (1 - 1e-12),
            value=plain(value),
            bound=plain(solution.bound),
            score=value / total if total else None,
            links=gold.links if cohesive else None,
            cohesion_cost=cohesion_cost,
            engine=solution.engine,
            reason=reason,
            alternatives=alternatives,
        )

    alternatives = [extract(other.units, other.value) for other in others]
    return extract(first.units, first.value, tuple(alternatives))


def _shortfall(gold: Gold, budget: Budget, solution: Solution, limits: Limits) -> str | None:
    if not solution.optimal:
        return limits.shortfall
    if not solution.complete:
        if len(solution.choices) == MOST_TIES:
            return f"the list stops at {MOST_TIES:,} extracts"
        return f"{limits} came before the list of extracts was complete"
    if solution.choices[0].units:
        return None
    if not gold.judged.any():
        return "no sentence is labelled"
    useful = gold.carries.sizes > 0
    if not (useful.any() and gold.worths.values.any()):
        return "no sentence carries any weight"
    if gold.units.costs(budget)[useful].min() > budget.limit:
        return f"no sentence with any weight fits in {budget}"
    return f"no sentence with any weight fits in {budget} together with what it needs"
