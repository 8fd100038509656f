"""Evaluates tasks: prepares their summaries, scores them, and compares the systems."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from threadpoolctl import threadpool_limits

from gistmark.errors import InputError
from gistmark.measure.cases import COMPETING, UNIFORM, Case
from gistmark.measure.protocol import first_lack
from gistmark.study.corpus_stats import corpus_stats
from gistmark.study.evaluation.correlations import compare_measures, correlate_measures
from gistmark.study.evaluation.extracts import add_extracts, trace_texts
from gistmark.study.evaluation.grid import Grid
from gistmark.study.evaluation.limits import choose_figure, find_budget, is_from_nist
from gistmark.study.evaluation.loading import Loaded, mark_wordless
from gistmark.study.evaluation.measures.columns import join_scores
from gistmark.study.evaluation.measures.given import attach_official_scores, attach_ratings
from gistmark.study.evaluation.measures.overlap import rouge_scorer
from gistmark.study.evaluation.measures.pyramids import add_annotated_authors
from gistmark.study.evaluation.measures.registry import measures_for
from gistmark.study.evaluation.method_extracts import add_methods_to_outputs
from gistmark.study.evaluation.model import EvaluationSettings, EvaluationTask
from gistmark.study.evaluation.reports import Evaluation
from gistmark.study.evaluation.results import (
    Correlation,
    Difference,
    LeftOut,
    SystemScore,
)
from gistmark.study.evaluation.scoring import score_task
from gistmark.study.evaluation.yardsticks import Yardsticks, usual_sentences
from gistmark.text.units import Budget

_FEW_TOPICS = 10


def evaluate_tasks(loaded: Loaded, settings: EvaluationSettings) -> list[Evaluation]:
    for task in loaded.tasks:
        _prepare(task, settings)
    if loaded.scores:
        join_scores(loaded.tasks, loaded.scores)
    evaluations = [_evaluate_task(task, settings) for task in loaded.tasks]
    if not any(evaluation.scores or evaluation.corpus for evaluation in evaluations):
        reasons = [gap.reason for evaluation in evaluations for gap in evaluation.left_out[:3]]
        why = "; ".join(dict.fromkeys(reasons)) or "it holds no topic"
        raise InputError(f"there is nothing to evaluate: {why}")
    return evaluations


def _evaluate_task(task: EvaluationTask, settings: EvaluationSettings) -> Evaluation:
    # A topic that only a table of ratings names would add a false reason for every measure.
    with_text = [case for case in task.cases.values() if case.has_text]
    _score(task, with_text, settings)
    grid = Grid(task, settings)
    measures = task.measures.values()
    # The matrix products are small. Threads gain little, and cost dearly if any core is busy.
    with threadpool_limits(1, "blas"):
        scores = tuple(score for measure in measures for score in grid.scores(measure))
        tests = tuple(test for measure in measures if measure.ranks for test in grid.tests(measure))
        correlations = tuple(correlate_measures(grid, task, settings))
        measure_tests = tuple(compare_measures(grid, task, settings))
    _explain_missing_comparisons(task, scores, tests, correlations)
    task.notes = list(dict.fromkeys([*task.notes, *_cautions(task, settings)]))
    labelled = [case.topic for case in task.cases.values() if case.topic.labels]
    return Evaluation(
        name=task.name,
        words=task.words,
        confidence=settings.confidence,
        scores=scores,
        tests=tests,
        correlations=correlations,
        left_out=tuple(_left_out(task, len(with_text))),
        corpus=corpus_stats(labelled) if labelled else None,
        task=task,
        measure_tests=measure_tests,
    )


def _prepare(task: EvaluationTask, settings: EvaluationSettings) -> None:
    """Give every topic all its entries, so that measures need only read."""
    mark_wordless(task)
    if task.plain:
        task.words = settings.words
        if settings.methods or settings.score_columns:
            add_methods_to_outputs(task, settings, _extract_budget(task, settings))
        choose_figure(task, settings)
        return
    if settings.score_columns:
        raise InputError("`score_column` is for a file of outputs")
    with_text = [case for case in task.cases.values() if case.entries or case.topic.documents]
    budget = (settings.words, "the budget given") if settings.words else find_budget(task)
    if budget:
        task.words, origin = budget
        task.notes.append(f"Extracts have at most {task.words} words, going by {origin}.")
    bare = len(task.cases) - len(with_text)
    if bare:
        task.notes.append(f"{bare} of the {len(task.cases)} topics have no text, only ratings.")
    for case in with_text:
        trace_texts(case)
        add_extracts(task, case, settings)
        add_annotated_authors(case)
    attach_ratings(task)
    attach_official_scores(task)
    choose_figure(task, settings)


def _extract_budget(task: EvaluationTask, settings: EvaluationSettings) -> Budget:
    """Of Lead and the oracle, and in a file of outputs also of the methods."""
    if settings.words or settings.characters or settings.sentences:
        return Budget.from_options(settings.words, settings.characters, settings.sentences)
    return Budget.from_options(None, None, usual_sentences(list(task.cases.values())))


def _yardsticks(task: EvaluationTask, settings: EvaluationSettings) -> Yardsticks | None:
    """NIST's tasks have their own ceilings and baselines."""
    readable = (case for case in task.cases.values() if not case.wordless)
    has_source = any(not first_lack(case, ["source"]) for case in readable)
    if not has_source or is_from_nist(task):
        return None
    tokeniser = rouge_scorer(task, settings).tokeniser
    yardsticks = Yardsticks.within(_extract_budget(task, settings), task.figure, tokeniser)
    systems = {who.name for case in task.cases.values() for who in case.entries}
    yardsticks = yardsticks.apart_from(systems)
    task.notes.append(yardsticks.note)
    return yardsticks


def _score(task: EvaluationTask, with_text: list[Case], settings: EvaluationSettings) -> None:
    measures = measures_for(task, settings)
    task.measures = {measure.name: measure for measure in measures}
    built_in = [measure for measure in measures if measure not in settings.metrics]
    score_task(task, built_in, _yardsticks(task, settings), settings.run)
    if settings.metrics:
        score_task(task, settings.metrics, None, settings.run.for_callers_code())
    _drop_abstracts(task)
    entries = (entry for case in task.cases.values() for entry in case.entries.values())
    scored = {name for entry in entries for name in entry.scores}
    for metric in settings.metrics:
        if metric.name not in scored and not any(map(metric.lack, with_text)):
            task.leave_out(metric.left_out_as, "it gave no value for any summary")
    # A table may hold only averages, which belong to no summary.
    task.measures = {
        measure.name: measure
        for measure in measures
        if measure.name in scored or measure.name in task.averages
    }


def _drop_abstracts(task: EvaluationTask) -> None:
    """Sentence labels say nothing of a system that copied no sentence; its score is not 0."""
    if task.plain:
        return
    entries = [pair for case in task.cases.values() for pair in case.entries.items()]
    extractive = {who for who, entry in entries if any(entry.draws)}
    for who, entry in entries:
        if not entry.untraced or who in extractive:
            continue
        for measure in task.measures.values():
            if who.kind in measure.traced_kinds:
                entry.scores.pop(measure.name, None)
        why = "none of its sentences is from the documents; `match` predicts a pyramid score"
        task.leave_out(f"Scores of {who.name} from sentence labels", why)


def _explain_missing_comparisons(
    task: EvaluationTask,
    scores: Sequence[SystemScore],
    tests: Sequence[Difference],
    correlations: Sequence[Correlation],
) -> None:
    bounded = [score for score in scores if score.lower_bound and score.kind in COMPETING]
    for score in bounded:
        family = task.measures[score.measure].family
        task.leave_out(
            f"{score.system} from the rankings, tests and correlations under {family}",
            "nobody judged some of its sentences, so it has only lower bounds",
        )
    besides = ", besides any with only lower bounds" if bounded else ""
    if not tests:
        task.leave_out(
            "Significance tests", f"they need two systems that share two topics{besides}"
        )
    if not correlations:
        task.leave_out("Correlations", f"they need three systems that share two measures{besides}")


def _left_out(task: EvaluationTask, topics_with_text: int) -> Iterator[LeftOut]:
    for (what, why), topics in task.left_out.items():
        # A reason that holds wherever there is text holds for all topics.
        concerns_all = len(topics) >= topics_with_text
        yield LeftOut(what, why, () if concerns_all else tuple(topics))


def _cautions(task: EvaluationTask, settings: EvaluationSettings) -> Iterator[str]:
    if any(UNIFORM in case.entries for case in task.cases.values()):
        yield f"A random baseline's score is the mean of {settings.draws:,} draws for each topic."
    if len(task.cases) < _FEW_TOPICS:
        yield f"With fewer than {_FEW_TOPICS} topics, intervals are rough and tests find little."
    if task.name.endswith("update"):
        yield (
            "Each document set counts as a topic. The sets of one topic are related, so "
            "intervals and p-values may be somewhat too small."
        )
