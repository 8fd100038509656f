"""Per genre, the thresholds that would have needed the fewest corrections."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, cast

import numpy as np

from gistmark.errors import InputError
from gistmark.study.insights.cases import Case, within
from gistmark.study.insights.search import Stretch, best_stretch
from gistmark.study.insights.trust import FEWEST_DOCUMENTS
from gistmark.study.insights.work import in_use, most_used
from gistmark.suggest.combination import Combination, method_from
from gistmark.suggest.method import DIM, HIGHLIGHT, Method, Parameter, Verdicts, verdicts
from gistmark.suggest.ranking import ranked_verdicts, skippable

WORDS_A_CORRECTION = 400
"""So many words rightly dimmed make up for one correction."""
_ROUNDS = 2
_MOST_DIMMED_UNSEEN = 0.6
_FEWEST_SEARCHED = 10


@dataclass(frozen=True, slots=True)
class Corrections:
    missed: int
    """Marked without a highlight."""
    against_dimming: int
    """Marked or restored though dimmed. A mark on a dimmed sentence is also missed."""
    left_unmarked: int
    total: int
    words_saved: int
    cost: float


@dataclass(frozen=True, slots=True)
class Tuned:
    name: str
    now: float
    best: float
    low: float
    high: float
    """The values from `low` to `high` do equally well."""


@dataclass(frozen=True, slots=True)
class Tuning:
    genre: str
    documents: int
    reason: str | None = None
    based_on: str | None = None
    """`preset`, or `most used` if the annotators' own choice of methods does better."""
    parameters: tuple[Tuned, ...] = ()
    now: Corrections | None = None
    """With the genre's preset."""
    best: Corrections | None = None
    preset: dict[str, Any] | None = None


class _Trial:
    """Finished documents, on which settings are tried."""

    def __init__(self, cases: list[Case]) -> None:
        self._sources = [case.source for case in cases]
        self.longest = max(int(source.units.words.sum()) for source in self._sources)
        self._marked = np.concatenate([case.marked for case in cases])
        self._wanted = self._marked | np.concatenate([case.undimmed for case in cases])
        self._words = np.concatenate([source.units.words for source in self._sources])

    def corrections(self, suggested: Verdicts) -> Corrections:
        high, dim = suggested == HIGHLIGHT, suggested == DIM
        flags = self._marked & ~high, self._wanted & dim, high & ~self._marked
        missed, against, left = (int(each.sum()) for each in flags)
        total, saved = missed + against + left, int(self._words[dim & ~self._wanted].sum())
        return Corrections(missed, against, left, total, saved, total - saved / WORDS_A_CORRECTION)

    def run(self, combination: Combination) -> Verdicts:
        return np.concatenate([combination.suggest(source).verdicts for source in self._sources])

    def runner(self, start: Combination) -> Callable[[Combination], Verdicts]:
        """As `run`, for other thresholds. Under weights, those leave the scores as they are."""
        if start.rule != "weights":
            return cache(self.run)
        scored = [(source, start.suggest(source).scores) for source in self._sources]
        high = cache(lambda x: np.concatenate([ranked_verdicts(*own, x, 0) for own in scored]))
        dim = cache(lambda x: np.concatenate([skippable(*own, x, start.long) for own in scored]))
        return lambda tried: verdicts(high(tried.highlight) == HIGHLIGHT, dim(tried.dim))


def _deciding(method: Method) -> list[Parameter]:
    """A method's thresholds or, if it has none, all its numbers."""
    numbers = [each for each in method.parameters() if each.kind in ("number", "integer")]
    thresholds = [each for each in numbers if each.name in ("highlight", "dim")]
    return thresholds or [each for each in numbers if each.name == "threshold"] or numbers


def _searched(combination: Combination) -> dict[str, tuple[Parameter, float]]:
    """The parameters that decide under its rule, named as settings are, with their values."""
    if combination.rule == "weights":
        return {p.name: (p, getattr(combination, p.name)) for p in _deciding(combination)}
    found = {
        f"{method.name}.{each.name}": (each, getattr(method, each.name))
        for method, weight in combination.members
        for each in _deciding(method)
        if weight
    }
    votes = [p for p in combination.parameters() if p.name.startswith("votes_")]
    voting = combination.rule == "vote"
    return found | {p.name: (p, getattr(combination, p.name)) for p in votes if voting}


def _set(combination: Combination, values: dict[str, Any]) -> Combination:
    return cast(Combination, method_from(combination, values))


def _general(combination: Combination) -> Combination:
    """A summary to align with belongs to one document."""
    aligns = any(method.name == "align" for method, _ in combination.members)
    return _set(combination, {"align.summary": ""} if aligns else {})


def _descend(trial: _Trial, start: Combination) -> tuple[Combination, tuple[Tuned, ...]]:
    run, best, searched = trial.runner(start), start, _searched(start)
    found: dict[str, Stretch] = {}
    if "dim" in searched and trial.longest < start.long:
        # Short documents are dimmed less, so they cannot show what a high share does to a long one.
        capped = searched["dim"][0]._replace(high=max(_MOST_DIMMED_UNSEEN, start.dim))
        searched["dim"] = capped, start.dim

    def cost(base: Combination, name: str, value: float) -> float:
        return trial.corrections(run(_set(base, {name: value}))).cost

    for _ in range(_ROUNDS):
        before = best
        for name, (declared, first) in searched.items():
            now = found[name].best if name in found else first
            found[name] = best_stretch(declared, now, partial(cost, best, name))
            best = _set(best, {name: found[name].best})
        if best == before:
            break
    return best, tuple(Tuned(n, searched[n][1], s.best, s.low, s.high) for n, s in found.items())


def _effort(start: Combination) -> int:
    """Roughly, how many times as long as under weights its search takes."""
    return 1 if start.rule == "weights" else len(_searched(start)) * (2 + len(in_use(start)) // 2)


def tune(genre: str, cases: list[Case], preset: Combination, documents: float) -> Tuning:
    """Search from the preset and from the methods most used, on up to so many documents."""
    cases = [case for case in cases if case.work.finished]
    if len(cases) < FEWEST_DOCUMENTS or not any(case.marked.any() for case in cases):
        needs = (
            f"{FEWEST_DOCUMENTS} finished documents, with marks, by people who judge for themselves"
        )
        return Tuning(genre, len(cases), f"a search needs {needs}")
    works, starts = [case.work for case in cases], {"preset": preset}
    usual = _general(most_used(works) or preset)
    if usual != replace(preset, highlight=usual.highlight, dim=usual.dim):
        starts["most used"] = usual
    room = documents / sum(map(_effort, starts.values()))
    cases = cases[: len(list(within(works, room, _FEWEST_SEARCHED)))]
    trial, results = _Trial(cases), []
    try:
        now = trial.corrections(trial.run(preset))
    except InputError as error:
        return Tuning(genre, len(cases), f"the preset cannot run: {error.cause}")
    for name, start in starts.items():
        with suppress(InputError):
            best, parameters = _descend(trial, start)
            after = trial.corrections(trial.run(best))
            tuning = Tuning(genre, len(cases), None, name, parameters, now, after, best.to_data())
            results.append((after.cost, tuning))
    failed = (0, Tuning(genre, len(cases), "the methods cannot run with other values"))
    return min(results, key=lambda each: each[0], default=failed)[1]
