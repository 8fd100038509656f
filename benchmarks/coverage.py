"""The coverage solver against HiGHS and CP-SAT, with model building counted on both sides."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean

import gistmark
from benchmarks import coverage_peers
from benchmarks.coverage_instances import SHAPES
from benchmarks.timing import SHARED, header, row, timed
from gistmark.extract.oracle import coverage_problem
from gistmark.gold.topic import CarriedScu, SentenceLabel
from gistmark.solve.problem import Problem
from gistmark.text.units import Budget

# Seeds that played no part in tuning the solver.
SEEDS = range(100, 104)
COLUMNS = ("Instances", "gistmark", "HiGHS", "CP-SAT", "Ratio", "Worst ratio")
Case = tuple[Callable[[], float], Callable[[], Problem]]


def compare(name: str, cases: Sequence[Case]) -> None:
    """Each case is our whole call, and what builds the peers' problem from the same input."""
    times = []
    for ours, problem in cases:
        seconds, optimum = timed(ours)
        times.append([seconds])
        for peer in (coverage_peers.highs, coverage_peers.cp_sat):
            seconds, value = timed(lambda peer=peer, problem=problem: peer(problem()), budget=0.3)
            if value is not None and not math.isclose(value, optimum, rel_tol=1e-6):
                raise RuntimeError(f"{name}: {peer.__name__} finds {value}, we find {optimum}")
            times[-1].append(seconds)
    means = [1000 * fmean(column) for column in zip(*times, strict=True)]
    better = [min(peers) for _, *peers in times]
    worst = min(peer / each[0] for peer, each in zip(better, times, strict=True))
    row(f"{name} ({len(cases)})", *means, 1000 * fmean(better) / means[0], worst)


def _case(topic: gistmark.Topic, words: int, objective: str = "unique") -> Case:
    cohesive = bool(topic.links)
    return (
        lambda: gistmark.oracle(topic, words=words, objective=objective, cohesive=cohesive).value,
        lambda: coverage_problem(topic.scu_gold(), Budget("words", words), objective, cohesive),
    )


def as_topic(problem: Problem) -> gistmark.Topic:
    lines = [f"s{place}" + " w" * (cost - 1) for place, cost in enumerate(problem.costs)]
    for first, second in problem.excludes:
        lines[second] = lines[first]
    scu = partial(CarriedScu, label="")
    labels = {
        place: SentenceLabel(
            tuple(scu(str(idea), weight=float(problem.worths[idea][0])) for idea in ideas),
            ("1",),
            len(ideas),
            1,
        )
        for place, ideas in enumerate(problem.carries)
    }
    links = tuple(tuple(need.tolist()) for need in problem.needs)
    return gistmark.Topic("T", (gistmark.Document.from_sentences("d", lines),), labels, links)


def main() -> None:
    gistmark.demo()
    header("`gistmark.oracle`, milliseconds per topic", *COLUMNS)
    if topics := [gistmark.read(file) for file in sorted(SHARED.glob("duc-masked/*/scu/*.scu"))]:
        main_task = [topic for topic in topics if topic.name.startswith("D06")]
        compare("DUC 2006 MUSW, 250 words", [_case(topic, 250) for topic in main_task])
        compare("All DUC MUSW, 250 words", [_case(topic, 250) for topic in topics])
        compare("All DUC MSW, 250 words", [_case(topic, 250, "total") for topic in topics])
    for name, shape in SHAPES.items():
        cases = [_case(as_topic(shape(seed)), 500) for seed in SEEDS]
        compare(f"Synthetic `{name}`, 3,000 sentences, 500 words", cases)
