"""A drafter and a judge that work through the corpus runner: on every core, and resumably."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from gistmark.errors import InputError
from gistmark.formats.records import Part, Record
from gistmark.runs.runner import Done, Job, Run, json_line, parsed_line
from gistmark.signature import Signature
from gistmark.suggest.predictors import Predictors
from gistmark.suggest.scu_protocols import Drafter, DraftScu, Judge, Question, Text, Verdict

Request = TypeVar("Request")
_REQUESTS_IN_A_PART = 500


def through_runner(predictors: Predictors, run: Run) -> Predictors:
    """Not for a language model, which is asked everything at once and keeps its own answers."""
    return Predictors(
        _DrafterInParts(predictors.drafter, run), _JudgeInParts(predictors.judge, run)
    )


@dataclass(frozen=True)
class _DraftingJob:
    drafter: Drafter

    @property
    def signature(self) -> str:
        return self.drafter.signature

    def __call__(self, part: Part) -> Done:
        topics = [record["references"] for record in part.records()]
        return _as_done(
            [
                draft
                if isinstance(draft, InputError)
                else [[scu.label, list(scu.contributors.items())] for scu in draft]
                for draft in self.drafter.draft(topics)
            ]
        )


@dataclass(frozen=True)
class _DrafterInParts:
    drafter: Drafter
    run: Run

    @property
    def signature(self) -> Signature:
        return self.drafter.signature

    def draft(self, topics: Sequence[Sequence[Text]]) -> list[list[DraftScu] | InputError]:
        job = _DraftingJob(self.drafter)
        return [
            answer
            if isinstance(answer, InputError)
            else [DraftScu(label, dict(contributors)) for label, contributors in answer]
            for answer in _answers(job, topics, lambda texts: {"references": texts}, self.run)
        ]


@dataclass(frozen=True)
class _JudgingJob:
    judge: Judge

    @property
    def signature(self) -> str:
        return self.judge.signature

    def __call__(self, part: Part) -> Done:
        questions = [Question(**record) for record in part.records()]
        return _as_done(
            [
                verdict if isinstance(verdict, InputError) else verdict.presence
                for verdict in self.judge.judge(questions)
            ]
        )


@dataclass(frozen=True)
class _JudgeInParts:
    """Its verdicts quote no evidence, which for a whole corpus would be most of its text."""

    matcher: Judge
    run: Run

    @property
    def signature(self) -> Signature:
        return self.matcher.signature

    def judge(self, questions: Sequence[Question]) -> list[Verdict | InputError]:
        job = _JudgingJob(self.matcher)
        return [
            answer if isinstance(answer, InputError) else Verdict(answer, [None] * len(answer))
            for answer in _answers(job, questions, Question._asdict, self.run)
        ]


def _as_done(answers: Sequence[list[Any] | InputError]) -> Done:
    """A line for each request: its answer as a list, or as a string why it has none."""
    plain = [answer.cause if isinstance(answer, InputError) else answer for answer in answers]
    return Done(len(plain), b"".join(map(json_line, plain)), [])


def _answers(
    job: Job, requests: Sequence[Request], as_record: Callable[[Request], Record], run: Run
) -> Iterator[list[Any] | InputError]:
    """What `_as_done` was given, for all the parts."""
    if not requests:
        return
    for done in run.over(job, _parts(requests, as_record), None):
        for answer in map(parsed_line, done.lines.splitlines()):
            yield InputError(answer) if isinstance(answer, str) else answer


def _parts(requests: Sequence[Request], as_record: Callable[[Request], Record]) -> Iterator[Part]:
    for first in range(0, len(requests), _REQUESTS_IN_A_PART):
        end = min(first + _REQUESTS_IN_A_PART, len(requests))
        rows = list(map(as_record, requests[first:end]))
        yield Part(None, "request", range(first + 1, end + 1), rows, first, end / len(requests))
