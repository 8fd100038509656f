"""Scores a task's summaries through the corpus runner, and keeps the values in their entries."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np

from gistmark.errors import InputError
from gistmark.formats.containers import is_corpus_file
from gistmark.formats.records import Part
from gistmark.gold.topic import Topic
from gistmark.measure.batches import score_cases
from gistmark.measure.cases import Case, Entry
from gistmark.measure.copying import LENGTH_AND_COPYING
from gistmark.measure.protocol import Measure, Measured
from gistmark.runs.object_parts import fingerprint
from gistmark.runs.runner import Done, Run
from gistmark.study.evaluation.measures.overlap import overlap_measures, rouge_scorer
from gistmark.study.evaluation.model import EvaluationSettings, EvaluationTask
from gistmark.study.evaluation.parts import (
    ScoredCase,
    as_done,
    scored_cases,
    topic_parts,
    topics_in,
)
from gistmark.study.evaluation.yardsticks import Yardsticks
from gistmark.text.units import Budget

_LARGE_OUTPUTS = 100 * 2**20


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


def run_for(inputs: Sequence[Path], run: Run) -> AbstractContextManager[Run]:
    """Reading large outputs takes one core, so workers start on the others meanwhile."""
    size = sum(path.stat().st_size for path in inputs if path.is_file() and is_corpus_file(path))
    return run.starting_workers(_load_kernels) if size >= _LARGE_OUTPUTS else nullcontext(run)


def _load_kernels() -> None:
    """Scoring one small topic loads what the usual measures need."""
    text = "The dam is gone. Nobody came."
    case = Case(Topic("example", ()), {"1": text}, given_source=text)
    task = EvaluationTask("example", {"example": case}, plain=True)
    settings = EvaluationSettings()
    tokeniser = rouge_scorer(task, settings).tokeniser
    yardsticks = Yardsticks.within(Budget.from_options(None, None, 1), task.figure, tokeniser)
    job = _ScoringJob([*overlap_measures(task, settings), *LENGTH_AND_COPYING], yardsticks)
    job(next(topic_parts(task.cases)))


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
