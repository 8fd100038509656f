"""Summarises the sources in a file of outputs with the caller's methods, as further systems."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gistmark.errors import InputError, blame
from gistmark.formats.records import Part
from gistmark.gold.topic import Topic
from gistmark.measure.cases import Case, Entry, Who
from gistmark.measure.protocol import NEEDS
from gistmark.runs.object_parts import fingerprint
from gistmark.runs.runner import Done, json_line, parsed_line
from gistmark.sources.sentence_scores import scores_in_column
from gistmark.study.evaluation.extracts import summaries_by
from gistmark.study.evaluation.model import EvaluationSettings, EvaluationTask
from gistmark.study.evaluation.parts import topic_parts, topics_in
from gistmark.study.evaluation.yardsticks import source_sentences
from gistmark.suggest.method import Method
from gistmark.text.document import Document
from gistmark.text.tokeniser import Text
from gistmark.text.units import Budget


@dataclass(frozen=True)
class _ExtractingJob:
    """Gives a line for each topic: its key, and each method's extract."""

    methods: Mapping[str, Method]
    score_columns: Sequence[str]
    budget: Budget

    @property
    def signature(self) -> str:
        return fingerprint(self)

    def __call__(self, part: Part) -> Done:
        lines = []
        faults = []
        for key, case in topics_in(part).items():
            try:
                with blame(None, f"topic {case.topic.name}"):
                    lines.append(json_line([key, self._extracts(case)]))
            except InputError as error:
                faults.append(error)
        return Done(len(part.rows), b"".join(lines), faults)

    def _extracts(self, case: Case) -> list[tuple[str, Text]]:
        name = case.topic.name
        topic = Topic(name, (Document.from_sentences(name, source_sentences(case)),))
        columns = {column: scores_in_column(case.columns, column) for column in self.score_columns}
        made = summaries_by({**self.methods, **columns}, topic, self.budget)
        return [(who.name, entry.texts[0]) for who, entry in made.items()]


def add_methods_to_outputs(
    task: EvaluationTask, settings: EvaluationSettings, budget: Budget
) -> None:
    """The methods, and each column of sentence scores."""
    with_source = {key: case for key, case in task.cases.items() if case.given_source}
    if not with_source:
        raise InputError("a file of candidates has no documents to make extracts of")
    for key, case in task.cases.items():
        if key not in with_source:
            task.leave_out("Methods", NEEDS["source"].lack, case)
    job = _ExtractingJob(settings.methods, settings.score_columns, budget)
    run = settings.run.for_callers_code() if settings.methods_hold_code else settings.run
    for done in run.over(job, topic_parts(with_source), None):
        for key, extracts in map(parsed_line, done.lines.splitlines()):
            entries = task.cases[key].entries
            for name, text in extracts:
                if Who(name, "system") in entries:
                    raise InputError(f"{name} names both a method and a system")
                entries[Who(name, "method")] = task.shelved(Entry([text]))
    task.notes.append(f"The methods' extracts have at most {budget}.")
