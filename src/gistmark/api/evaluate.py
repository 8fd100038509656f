"""`gistmark.evaluate`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from typing import Any, TypeAlias

from gistmark.api.public import public
from gistmark.errors import InputError, blame
from gistmark.formats.files import PathLike, replacing
from gistmark.formats.layouts import ReferenceLists
from gistmark.formats.output_kinds import OutputKind
from gistmark.formats.overwriting import check_output
from gistmark.measure.protocol import Measure
from gistmark.runs.runner import Run
from gistmark.sources.arguments import ColumnNames, Corpus, as_paths, listed
from gistmark.sources.outputs import OutputColumns
from gistmark.sources.records import listed_names, named_columns
from gistmark.store.project import Project
from gistmark.study.evaluation.added import add_systems
from gistmark.study.evaluation.loading import load_tasks
from gistmark.study.evaluation.measures.columns import ScoreFunction, as_measure
from gistmark.study.evaluation.measures.registry import measure_named
from gistmark.study.evaluation.model import EvaluationSettings
from gistmark.study.evaluation.reports import Evaluations, writer
from gistmark.study.evaluation.running import evaluate_tasks
from gistmark.study.evaluation.scoring import run_for
from gistmark.suggest.given import SentenceScorer, function_name
from gistmark.suggest.method import Method

_Summariser: TypeAlias = str | Method | SentenceScorer
_Metric: TypeAlias = str | Measure | ScoreFunction


@public
def evaluate(
    source: Project | Corpus,
    *,
    out: PathLike | Sequence[PathLike] = (),
    words: int | None = None,
    characters: int | None = None,
    sentences: int | None = None,
    methods: _Summariser | Sequence[_Summariser] | Mapping[str, _Summariser] = (),
    score_column: ColumnNames = None,
    systems: Mapping[str, PathLike] | None = None,
    metrics: _Metric | Sequence[_Metric] | Mapping[str, ScoreFunction] = (),
    human: ColumnNames = None,
    ratings: Corpus | None = None,
    judgements: Corpus | None = None,
    by: str | None = None,
    measures: str | None = None,
    figure: str | None = None,
    profile: str = "default",
    stem: bool | None = None,
    stop_words: bool | Collection[str] = False,
    language: str | None = None,
    segmented: bool | None = None,
    combine: str | None = None,
    jackknife: bool | None = None,
    parser: str | None = None,
    match: bool = False,
    model: str | None = None,
    llm: str | None = None,
    llm_url: str | None = None,
    draws: int = 1000,
    resamples: int = 1000,
    confidence: float = 0.95,
    seed: int = 0,
    candidate_column: str | Sequence[str] | None = None,
    reference_column: str | Sequence[str] | None = None,
    reference_lists: ReferenceLists | None = None,
    document_column: str | None = None,
    id_column: str | None = None,
    system_column: str | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_bad_record: Callable[[InputError], None] | None = None,
    progress: Callable[[int, float | None], None] | None = None,
) -> Evaluations:
    """Compare systems on every measure that the data allows. Gives one result for each task.

    The source is systems' outputs, as a file, several files, records or a data frame; or a
    project; or a folder of DUC-style files.

    Args:
        out: reports to write, as `.html`, `.csv`, `.md` or `.tex`. A killed run then resumes.
        words, characters: the length limit, for extracts. ROUGE cuts every text to it, except
            that a project's summaries are never cut to `words`.
        sentences: instead, the length of Lead and the oracle; by default the references'.
        methods: further systems, each a built-in method's name or a function that gives a score
            to each of a list of sentences. A dict names them.
        score_column: a column with a score for each sentence of the source, as a further system.
        systems: further systems by name, each a folder of summaries or a file of records.
        metrics: further measures, each a column of numbers, a `Measure`, or a function of some
            of `candidate`, `references` and `source`. A dict names the functions.
        human: the columns that hold people's scores. Other measures are tested against the first.
        ratings: a table of people's scores, with a column for the system and one for the id.
        judgements: people's answers, as rows of id, system, scu and present.
        by: the measure that reports rank by first.
        measures, profile, combine, jackknife: as for `rouge`.
        stem, stop_words, language, segmented: how ROUGE reads words, also as for `rouge`.
        figure: of ROUGE, `recall`, `precision` or `f`. The default is `f`, or `recall` where
            the summaries share a length limit.
        parser: a spaCy model, to find the Basic Elements of every summary.
        match, model: add predicted pyramid scores, with an entailment model if one is named.
        llm, llm_url: a chat model that drafts and judges SCUs, and the address to send texts to.
        draws: of each random baseline, for each topic.
        confidence: of the intervals. Tests are at one minus this.
        candidate_column: of a file of candidates; several columns are as many systems.
        reference_lists: whether a list in the references' column is `sentences` or `references`.
        encoding: of files that are not UTF-8; by default it is detected.
        jobs, scheduler: how many cores to use, or the address of a Dask scheduler.
        on_bad_record: is told of each bad record, which then does not stop the run.
        progress: is told how many topics are scored, and what share that is.
    """
    paths = as_paths(source)
    inputs = [path for given in (source, ratings, judgements) for path in as_paths(given) or ()]
    reports = {path: writer(path) for path in as_paths(out) or ()}
    for path in reports:
        check_output(path, OutputKind.REPORT, inputs=[*inputs, *(systems or {}).values()])
    named_metrics = _by_name(metrics)
    named_methods = _by_name(methods)
    settings = EvaluationSettings(
        words=words,
        characters=characters,
        sentences=sentences,
        methods=_methods(named_methods),
        methods_hold_code=not all(isinstance(method, str) for _, method in named_methods),
        score_columns=listed_names(score_column),
        metrics=[
            as_measure(name, metric)
            for name, metric in named_metrics
            if not isinstance(metric, str)
        ],
        judgements=judgements,
        measures=measures,
        figure=figure,
        profile=profile,
        stem=stem,
        stop_words=stop_words,
        language=language,
        segmented=segmented,
        combine=combine,
        jackknife=jackknife,
        parser=parser,
        match=match,
        model=model,
        llm=llm,
        llm_url=llm_url,
        run=Run(None, jobs, scheduler, on_bad_record=on_bad_record, progress=progress),
        draws=draws,
        resamples=resamples,
        confidence=confidence,
        seed=seed,
    )
    texts = named_columns(
        "candidate", candidate_column, reference_column, id_column, system_column, reference_lists
    )
    columns = OutputColumns(
        texts,
        document=document_column,
        metric=[metric for _, metric in named_metrics if isinstance(metric, str)],
        human=listed_names(human),
    )
    first_report = next(iter(reports), None)
    with ExitStack() as stack:
        run = stack.enter_context(run_for(paths or (), settings.run))
        adds_systems = bool(settings.methods or settings.score_columns or systems)
        loaded = load_tasks(source, columns, ratings, on_bad_record, adds_systems)
        add_systems(loaded.tasks, systems or {}, settings)
        run = stack.enter_context(run.resumable(first_report))
        with blame(paths[0] if paths else None):
            unranked = evaluate_tasks(loaded, replace(settings, run=run))
        ranked_by = None if by is None else measure_named(by, loaded.tasks)
        evaluations = Evaluations(replace(result, ranked_by=ranked_by) for result in unranked)
        for path, write in reports.items():
            with replacing(path, run.drafts if path == first_report else None) as file:
                file.writelines(write(evaluations))
    return evaluations


def _by_name(given: object) -> list[tuple[str, Any]]:
    """One, a list or a dict of them, each with its name."""
    if isinstance(given, Mapping):
        return list(given.items())
    return [(_name_of(member), member) for member in listed(given)]


def _name_of(given: object) -> str:
    if isinstance(given, Method):
        return given.name
    return given if isinstance(given, str) else function_name(given)


def _methods(named: list[tuple[str, Any]]) -> dict[str, Method]:
    if not named:
        return {}
    from gistmark.api.method_files import load_method

    for name, method in named:
        if dict(named)[name] != method:
            raise InputError(f"two methods are named {name}; give them names in a dict")
    return {name: load_method(method) for name, method in named}
