"""Gathers what the evaluation's page shows. `templates/evaluation.html.jinja` lays it out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files

from gistmark.measure.cases import Kind
from gistmark.measure.protocol import Measure
from gistmark.report.charts import (
    Colour,
    IntervalChart,
    IntervalRow,
    Plot,
    PlotAxis,
    PlotPoint,
    Series,
)
from gistmark.report.html import to_page
from gistmark.report.table import Table
from gistmark.study.evaluation import correlation_tables, outline, paper, standings, tables
from gistmark.study.evaluation.answer import answer, verdict
from gistmark.study.evaluation.ceiling_table import ceiling_tables
from gistmark.study.evaluation.main_table import main_table
from gistmark.study.evaluation.page_examples import BrowserData
from gistmark.study.evaluation.results import Findings
from gistmark.study.evaluation.scales import report_scale
from gistmark.study.plots import positive_rate_figure

_PACKAGE = "gistmark.study.evaluation"
_FEWEST_PLOTTED_SYSTEMS = 3
_COLOURS: dict[Kind, Colour] = {
    "system": "blue",
    "ceiling": "orange",
    "reference": "green",
    "references": "green",
    "added": "purple",
    "method": "purple",
    "baseline": "grey",
}


@dataclass(frozen=True, slots=True)
class _RankingPart:
    title: str
    verdict: str
    tables: list[Table]
    chart: IntervalChart
    differences_from_best: Table | None
    every_difference: Table | None


@dataclass(frozen=True, slots=True)
class _StudyPart:
    table: Table
    plot: Plot | None


@dataclass(frozen=True, slots=True)
class _CorrelationsPart:
    with_anchor: list[Table]
    plots: list[Plot]
    with_other_people: list[Table]
    every_pair: list[Table]


@dataclass(frozen=True, slots=True)
class _TaskPart:
    name: str
    heading: str
    answer: list[str]
    main_table: Table | None
    leading: _RankingPart | None
    correlations: _CorrelationsPart | None
    examples: BrowserData
    others: list[_RankingPart]
    ceilings: list[Table]
    study: list[_StudyPart]
    remarks: list[str]


def page(evaluations: Sequence[Findings]) -> Iterator[bytes]:
    return to_page(
        _PACKAGE,
        "evaluation.html.jinja",
        style=_static("browser.css"),
        script=_static("marking.js") + _static("browser.js"),
        tasks=[_task(findings) for findings in evaluations],
    )


def _static(name: str) -> str:
    return files(_PACKAGE).joinpath(f"static/{name}").read_text("utf-8")


def _task(findings: Findings) -> _TaskPart:
    leading = standings.leading_measure(findings)
    others = [measure for measure in findings.task.measures.values() if measure is not leading]
    left_out = [f"Left out: {omission}" for omission in outline.omissions(findings)]
    return _TaskPart(
        name=findings.name,
        heading=outline.heading(findings),
        answer=answer(findings),
        main_table=main_table(findings) if findings.scores else None,
        leading=_ranking(findings, leading, in_full=True) if leading else None,
        correlations=_correlations(findings),
        examples=BrowserData(findings),
        others=[_ranking(findings, measure, in_full=False) for measure in others],
        ceilings=list(ceiling_tables(findings)),
        study=[_study_part(findings, table) for table in paper.paper_tables(findings)],
        remarks=[*outline.notes(findings), *left_out],
    )


def _ranking(findings: Findings, measure: Measure, in_full: bool) -> _RankingPart:
    """Pairs grow with the square of the systems, so only one measure lists them all."""
    from_best = every_difference = None
    if tests := standings.tests_on(findings, measure):
        best = standings.entrants(findings, measure)[0].system
        from_best = tables.differences(findings, measure, involving=best)
        if in_full and len(tests) > len(from_best.rows):
            every_difference = tables.differences(findings, measure)
    return _RankingPart(
        title=measure.title,
        verdict=verdict(findings, measure),
        tables=list(tables.measure_tables(findings, measure)),
        chart=_interval_chart(findings, measure),
        differences_from_best=from_best,
        every_difference=every_difference,
    )


def _interval_chart(findings: Findings, measure: Measure) -> IntervalChart:
    scores = [*standings.ranked(findings, measure), *standings.lower_bounds(findings, measure)]
    scale = report_scale(findings, measure)
    rows = [
        IntervalRow(
            name=tables.label(score.system, score.kind),
            value=score.mean * scale.factor,
            low=scale.scaled(score.low),
            high=scale.scaled(score.high),
            is_lower_bound=score.lower_bound,
            colour=_COLOURS[score.kind],
        )
        for score in scores
    ]
    description = f"Each system's mean and interval on {measure.title}"
    return IntervalChart(description, scale.naming(measure), rows)


def _study_part(findings: Findings, table: Table) -> _StudyPart:
    if findings.corpus and table.title == paper.FIGURE_TITLE:
        return _StudyPart(table, positive_rate_figure(findings.corpus))
    return _StudyPart(table, None)


def _correlations(findings: Findings) -> _CorrelationsPart | None:
    anchor = standings.anchor_measure(findings)
    if anchor is None:
        return None
    plots = [
        _scatter_plot(findings, measure, anchor)
        for measure in findings.task.measures.values()
        if measure is not anchor and measure.ranks and not measure.human
    ]
    other_people = [
        measure
        for measure in findings.task.measures.values()
        if measure.human and measure is not anchor
    ]
    return _CorrelationsPart(
        with_anchor=_tables_for(findings, anchor),
        with_other_people=[
            table for measure in other_people for table in _tables_for(findings, measure)
        ],
        plots=[plot for plot in plots if plot],
        every_pair=list(correlation_tables.every_correlation(findings)),
    )


def _tables_for(findings: Findings, anchor: Measure) -> list[Table]:
    return [
        *correlation_tables.correlations_with(findings, anchor),
        *correlation_tables.measure_differences(findings, anchor),
    ]


def _scatter_plot(findings: Findings, across: Measure, up: Measure) -> Plot | None:
    def means(measure: Measure) -> dict[str, float]:
        scores = standings.ranked(findings, measure)
        factor = report_scale(findings, measure).factor
        return {score.system: score.mean * factor for score in scores if score.kind == "system"}

    xs, ys = means(across), means(up)
    points = [
        PlotPoint(xs[system], ys[system], f"{system}: {xs[system]:.4g}, {ys[system]:.4g}")
        for system in xs
        if system in ys
    ]
    if len(points) < _FEWEST_PLOTTED_SYSTEMS:
        return None
    description = f"{up.title} against {across.title}, a point for each system"
    return Plot(description, PlotAxis(across.title), PlotAxis(up.title), [Series("dots", points)])
