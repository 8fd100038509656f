"""A sample as `gistmark sample` gives it: the questions to put to judges."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from gistmark.errors import InputError, blame
from gistmark.formats.overwriting import TABLE_SUFFIXES, check_output, suffix_of
from gistmark.formats.result_tables import writing_table
from gistmark.gold.checklist import Checklist
from gistmark.measure.cases import Case
from gistmark.report.cells import Cell
from gistmark.report.result import Tabular
from gistmark.report.table import Column, Table
from gistmark.signature import sign
from gistmark.study.content.cases import listed_summaries
from gistmark.study.content.sampling import Forecast, drawn, forecast
from gistmark.suggest.predictors import Predictors

_OTHER_SHARES = (0.1, 0.2, 0.5, 1.0)
_NOTES = (
    "The error is a forecast of the standard error of a system's mean, against judging every "
    "pair. It takes the predictions at their word.",
    "In the file of pairs (`out`), fill in present (1 or 0) in every row, and give evaluate "
    "that file as its judgements. A larger share with the same seed keeps these pairs.",
)


class SampledPair(NamedTuple):
    id: str
    system: str
    scu: int
    """Its index among the topic's SCUs."""
    probability: float
    """With which it was drawn."""
    scu_text: str
    candidate: str


@dataclass(frozen=True, slots=True)
class JudgingSample(Tabular):
    share: float
    checklists: list[Checklist] = field(repr=False)
    """With their draws."""
    forecasts: list[Forecast] = field(repr=False)
    """For this share, and for some others."""
    is_drafted: bool
    """Whether a program wrote the SCUs."""
    signature: str

    def __iter__(self) -> Iterator[SampledPair]:
        """Each summary is read only when its pairs are reached."""
        return chain.from_iterable(map(_drawn_pairs, self.checklists))

    def __len__(self) -> int:
        return sum(len(checklist.asked) for checklist in self.checklists)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, JudgingSample) and self._content() == other._content()

    def _content(self) -> tuple[object, ...]:
        return self.share, self.pairs, self.forecasts, self.is_drafted, self.signature

    @property
    def pairs(self) -> list[SampledPair]:
        return list(self)

    def records(self) -> list[dict[str, Any]]:
        return [pair._asdict() for pair in self]

    def tables(self) -> list[Table]:
        rows: list[list[Cell]] = [
            [
                f"{cost.share * 100:g}%" + (" (drawn)" if cost.share == self.share else ""),
                cost.pairs,
                cost.summaries,
                cost.error,
            ]
            for cost in self.forecasts
        ]
        drafted = ["A program drafted SCUs from the references."] if self.is_drafted else []
        columns = ["Share", "Pairs to judge", "Summaries to read", "Error"]
        return [
            Table(columns, rows, decimals=3, notes=[*drafted, *_NOTES, self.signature], wrap=True)
        ]

    def data_table(self) -> Table:
        return Table([Column(name, name) for name in SampledPair._fields], self.pairs)

    def write(self, path: Path, drafts: Path | None = None) -> None:
        """With a blank `present` for the judges to fill in."""
        with writing_table(path, drafts) as write:
            for pair in self:
                record = pair._asdict() | {"present": None}
                write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))


def _drawn_pairs(checklist: Checklist) -> list[SampledPair]:
    text = checklist.text
    return [
        SampledPair(
            id=checklist.topic,
            system=checklist.system,
            scu=index,
            probability=pair.probability,
            scu_text=checklist.scus[index].label,
            candidate=text,
        )
        for index, pair in enumerate(checklist.draws or ())
        if pair and pair.drawn
    ]


def check_target(path: Path) -> None:
    """Even an earlier sample is kept, since someone may have begun to answer it."""
    with blame(path):
        if path.exists():
            raise InputError("this file exists already, and is left as it is")
        if suffix_of(path) not in TABLE_SUFFIXES:
            raise InputError("the name must end in .csv, .tsv, .jsonl, .json or .parquet")
    check_output(path)


def _refuse(case: Case, fault: InputError) -> None:
    raise InputError(fault.cause, place=f"id {case.topic.name}")


def sample_of(
    cases: Sequence[Case], share: float, seed: int, predictors: Predictors
) -> JudgingSample:
    drafter, predictor = predictors
    checklists = [summary.checklist for summary in listed_summaries(cases, (), drafter, _refuse)]
    if not checklists:
        raise InputError("no summary has SCUs, or references to draft them from")
    sampled = drawn(checklists, share, seed, predictor)
    is_drafted = any(scu.drafted for checklist in checklists for scu in checklist.scus)
    return JudgingSample(
        share=share,
        checklists=sampled,
        forecasts=forecast(sampled, sorted({share, *_OTHER_SHARES}), seed),
        is_drafted=is_drafted,
        signature=sign("sample", share=f"{share:g}", seed=seed, **predictor.signature.settings),
    )
