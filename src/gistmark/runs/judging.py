"""A judge that answers through the corpus runner: on every core, with progress, and resumably."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gistmark.errors import InputError
from gistmark.formats.records import Part
from gistmark.runs.runner import Done, Run, json_line, parsed_line
from gistmark.signature import Signature
from gistmark.suggest.scu_protocols import Judge, Question, Verdict

_QUESTIONS_IN_A_PART = 500


@dataclass(frozen=True)
class _JudgingJob:
    judge: Judge

    @property
    def signature(self) -> str:
        return self.judge.signature

    def __call__(self, part: Part) -> Done:
        """A line for each question: its probabilities, or why it has none."""
        questions = [Question(**part.record(index)) for index in range(len(part.rows))]
        answers = [
            verdict.cause if isinstance(verdict, InputError) else verdict.presence
            for verdict in self.judge.judge(questions)
        ]
        return Done(len(questions), b"".join(map(json_line, answers)), [])


class JudgeInParts:
    """Its verdicts quote no evidence, which for a whole corpus would be most of its text."""

    def __init__(self, judge: Judge, run: Run) -> None:
        self._job = _JudgingJob(judge)
        self._run = run

    @property
    def signature(self) -> Signature:
        return self._job.judge.signature

    def judge(self, questions: Sequence[Question]) -> list[Verdict | InputError]:
        if not questions:
            return []
        return [
            InputError(answer) if isinstance(answer, str) else Verdict(answer, [None] * len(answer))
            for done in self._run.over(self._job, _parts(questions), None)
            for answer in map(parsed_line, done.lines.splitlines())
        ]


def _parts(questions: Sequence[Question]) -> Iterator[Part]:
    for first in range(0, len(questions), _QUESTIONS_IN_A_PART):
        end = min(first + _QUESTIONS_IN_A_PART, len(questions))
        rows = [question._asdict() for question in questions[first:end]]
        yield Part(None, "summary", range(first + 1, end + 1), rows, first, end / len(questions))
