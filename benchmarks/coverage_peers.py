"""The textbook integer programme for a coverage problem, given to HiGHS and to CP-SAT.

It shares no code with gistmark's solver, so the tests use it as an independent answer too.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import csr_array

from gistmark.solve.problem import Problem


class Programme(NamedTuple):
    """Maximise `gains` over 0-1 variables; each row is (variables, coefficients, upper limit)."""

    gains: list[float]
    rows: list[tuple[list[int], list[int], int]]
    units: int


def programme(problem: Problem) -> Programme:
    costs = problem.costs.tolist()
    needs = [row.tolist() for row in problem.needs]
    carrying = np.flatnonzero(np.diff(problem.carries.starts)).tolist()
    # The peers are spared the units that can play no part.
    relevant = sorted({*carrying, *(unit for row in needs for unit in row)})
    variable = {unit: place for place, unit in enumerate(relevant)}
    gains = [0.0] * len(relevant)
    rows = [(list(range(len(relevant))), [costs[unit] for unit in relevant], problem.budget)]
    carriers: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for unit in carrying:
        for idea in problem.carries[unit].tolist():
            carriers[idea][variable[unit]] += 1
    for idea, counts in carriers.items():
        *early, last = problem.worths[idea].tolist()
        for carrier, count in counts.items():
            gains[carrier] += last * count
        if early:
            occurrences = list(range(len(gains), len(gains) + len(early)))
            gains += [worth - last for worth in early]
            taken = [-min(count, len(early)) for count in counts.values()]
            rows.append(([*occurrences, *counts], [1] * len(early) + taken, 0))
    for unit, *others in needs:
        if unit not in others:
            alternatives = sorted({variable[other] for other in others})
            rows.append(([variable[unit], *alternatives], [1] + [-1] * len(alternatives), 0))
    for group in problem.excludes:
        members = sorted({variable[unit] for unit in group.tolist() if unit in variable})
        if len(members) > 1:
            rows.append((members, [1] * len(members), 1))
    return Programme(gains, rows, len(relevant))


def highs(problem: Problem, seconds: float = 60) -> float | None:
    """The optimum, or None if it is not proven in time."""
    gains, rows, _ = programme(problem)
    if not gains:
        return 0.0
    starts = np.cumsum([0] + [len(row[0]) for row in rows])
    variables = [variable for row in rows for variable in row[0]]
    coefficients = [float(coefficient) for row in rows for coefficient in row[1]]
    matrix = csr_array((coefficients, variables, starts), shape=(len(rows), len(gains)))
    result = milp(
        -np.array(gains),
        constraints=LinearConstraint(matrix, ub=[row[2] for row in rows]),
        integrality=np.ones(len(gains)),
        bounds=Bounds(0, 1),
        options={"mip_rel_gap": 0, "time_limit": seconds},
    )
    return float(np.dot(gains, np.round(result.x))) if result.status == 0 else None


def cp_sat(problem: Problem, seconds: float = 60) -> float | None:
    from ortools.sat.python import cp_model

    gains, rows, _ = programme(problem)
    model = cp_model.CpModel()
    chosen = [model.new_bool_var("") for _ in gains]
    for variables, coefficients, limit in rows:
        terms = [chosen[variable] for variable in variables]
        model.add(cp_model.LinearExpr.weighted_sum(terms, coefficients) <= limit)
    whole = all(gain == int(gain) for gain in gains)
    objective = [int(gain) for gain in gains] if whole else gains
    model.maximize(cp_model.LinearExpr.weighted_sum(chosen, objective))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = seconds
    # Without the full relaxation, one worker often fails to close a coverage problem at all.
    solver.parameters.linearization_level = 2
    return solver.objective_value if solver.solve(model) == cp_model.OPTIMAL else None
