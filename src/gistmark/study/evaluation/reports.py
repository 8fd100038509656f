"""An evaluation as people see it: printed, in a notebook, or in a file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from gistmark.errors import InputError
from gistmark.report.data import to_csv
from gistmark.report.latex import to_latex
from gistmark.report.markdown import to_markdown
from gistmark.report.result import ResultList, Tabular
from gistmark.report.table import Block, Table
from gistmark.study.evaluation import outline, tables
from gistmark.study.evaluation.results import Findings


class Evaluation(Findings, Tabular):
    """Of one task: a year of DUC, its update task, or all of a user's own topics.

    It prints as its report. Its data frame has a row for each system and measure.
    """

    def tables(self) -> list[Table]:
        return list(outline.main_tables(self))

    def blocks(self) -> list[Block]:
        return outline.for_a_screen(self)

    def data_table(self) -> Table:
        return tables.all_scores(self)


class Evaluations(ResultList[Evaluation]):
    """A name means another system in each task, so the tasks' tables stay apart."""

    def tables(self) -> list[Table]:
        return [table for evaluation in self for table in evaluation.tables()]

    def blocks(self) -> list[Block]:
        return [block for evaluation in self for block in evaluation.blocks()]


ReportWriter = Callable[[Evaluations], Iterable[bytes]]
"""It gives the file in pieces, since a page holds every text."""


def writer(path: Path) -> ReportWriter:
    """Chosen by the file's name, so that a wrong name is refused before any work is done."""
    writers: dict[str, ReportWriter] = {
        ".html": _html,
        ".htm": _html,
        ".csv": _csv,
        ".md": _markdown,
        ".tex": _latex,
    }
    if path.suffix.lower() not in writers:
        raise InputError("a report's name must end in .html, .csv, .md or .tex", path)
    return writers[path.suffix.lower()]


def _html(evaluations: Evaluations) -> Iterator[bytes]:
    # Jinja takes time to load, which other reports should not pay.
    from gistmark.study.evaluation.page import page

    return page(evaluations)


def _csv(evaluations: Evaluations) -> Iterator[bytes]:
    yield to_csv(evaluations.data_table())


def _markdown(evaluations: Evaluations) -> Iterator[bytes]:
    blocks = [block for evaluation in evaluations for block in outline.for_a_file(evaluation)]
    yield to_markdown(blocks).encode(errors="replace")


def _latex(evaluations: Evaluations) -> Iterator[bytes]:
    pasted = [table for evaluation in evaluations for table in outline.tables_to_paste(evaluation)]
    yield to_latex(pasted).encode(errors="replace")
