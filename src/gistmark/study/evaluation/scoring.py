"""Scores a task's summaries through the corpus runner, and keeps the values in their entries."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from gistmark.errors import InputError
from gistmark.formats.records import Part
from gistmark.measure.batches import score_cases
from gistmark.measure.cases import Case, Entry
from gistmark.measure.protocol import Measure, Measured
from gistmark.runs.object_parts import fingerprint
from gistmark.runs.runner import Done, Run
from gistmark.study.evaluation.model import EvaluationTask
from gistmark.study.evaluation.parts import (
    ScoredCase,
    as_done,
    scored_cases,
    topic_parts,
    topics_in,
)
from gistmark.study.evaluation.yardsticks import Yardsticks


@dataclass(frozen=True)
class _ScoringJob:
    measures: Sequence[Measure]
    yardsticks: Yardsticks | None

    @property
    def signature(self) -> str:
        return fingerprint(self)

    def __call__(self, part: Part) -> Done:
        cases = topics_in(part)
        try:
            return as_done(*self._score(cases), faults=[])
        except InputError:
            # Only one at a time shows which topics are at fault.
            done = self._score_each(cases)
            if not done.faults:
                raise
        return done

    def _score_each(self, cases: dict[str, Case]) -> Done:
        outcomes, faults = [], []
        for key, case in cases.items():
            try:
                outcomes.append(self._score({key: case}))
            except InputError as error:
                faults.append(InputError(error.cause, error.file, f"topic {case.topic.name}"))
        scored = [case for scored_alone, _ in outcomes for case in scored_alone]
        return as_done(scored, sum(unproven for _, unproven in outcomes), faults)

    def _score(self, by_key: dict[str, Case]) -> tuple[list[ScoredCase], int]:
        """Also how many oracles are not proven."""
        cases = list(by_key.values())
        unproven = 0
        if self.yardsticks:
            cases, unproven = self.yardsticks.added_to(cases)
        scored = []
        for key, case, scores in zip(by_key, cases, score_cases(self.measures, cases), strict=True):
            made = {
                who: entry for who, entry in case.entries.items() if who not in by_key[key].entries
            }
            scored.append(ScoredCase(key, made, scores))
        return scored, unproven


def score_task(
    task: EvaluationTask, measures: Sequence[Measure], yardsticks: Yardsticks | None, run: Run
) -> None:
    if not task.cases:
        return
    run = task.way_to_run(run)
    names = [measure.name for measure in measures]
    doubts: Counter[str] = Counter()
    unproven = 0
    for done in run.over(_ScoringJob(measures, yardsticks), topic_parts(task.cases), None):
        unproven += int(done.arrays["unproven"])
        for scored in scored_cases(done):
            _keep(task, scored, names, doubts)
    task.notes += [task.measures[name].caution(count) for name, count in doubts.items()]
    if unproven:
        task.notes.append(
            f"The limit on work came before {unproven:,} oracles were proven to be the best. "
            "The oracle command gives their bounds, and can search further."
        )


def _keep(
    task: EvaluationTask, scored: ScoredCase, names: Sequence[str], doubts: Counter[str]
) -> None:
    case = task.cases[scored.key]
    for who, entry in scored.yardsticks.items():
        case.entries[who] = task.shelved(entry)
    values = scored.scores.values
    rows = zip(case.entries.values(), values.tolist(), np.isfinite(values).tolist(), strict=True)
    for entry, row, is_defined in rows:
        entry.scores.update(compress(zip(names, row, strict=True), is_defined))
    for (who, name), measured in scored.scores.details.items():
        _keep_details(case.entries[who], name, measured)
        if measured.doubts:
            doubts[name] += measured.doubts
    if case.has_text:
        for what, why in dict.fromkeys(scored.scores.left_out):
            task.leave_out(what, why, case)


def _keep_details(entry: Entry, name: str, measured: Measured) -> None:
    if measured.unjudged is not None:
        entry.unjudged[name] = measured.unjudged
    if measured.presence:
        entry.presence = measured.presence
    if measured.scus:
        entry.scus = list(measured.scus)
    if measured.predicted_scus:
        entry.predicted_scus = list(measured.predicted_scus)
