"""The `content` score: from people's judgements, from a sample of them, or else predicted."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gistmark.formats.scu_records import rose_scores
from gistmark.gold.checklist import Checklist
from gistmark.gold.topic import project_key
from gistmark.measure.cases import MUSW
from gistmark.measure.protocol import Measure
from gistmark.runs.predicting import through_runner
from gistmark.signature import sign
from gistmark.sources.checklist_tables import judgement_rows
from gistmark.study.content.cases import (
    Listed,
    has_hand_made_pyramids,
    listed_summaries,
    needs_draft,
)
from gistmark.study.content.judgements import with_judgements
from gistmark.study.content.predicted import AskedContent, PredictedContent
from gistmark.study.content.sampling import credits_of, sampled_credits_of
from gistmark.study.content.scores import Counting, Judged, comparable, content_scores
from gistmark.study.evaluation.ceilings import add_predicted_ceilings, confirmed_ceilings
from gistmark.study.evaluation.measures.given import GivenMeasure
from gistmark.study.evaluation.model import EvaluationSettings, EvaluationTask
from gistmark.suggest.predictors import choose_predictors

_PEOPLES = "Content scores from judgements"
_MOST_DRAFTED_UNASKED = 5000
"""In summaries. Predicting takes far longer than all the other measures together."""
_DRAFTED = "A program drafted SCUs from the references, and nobody reviewed them."


class Variant(NamedTuple):
    name: str
    title: str
    meaning: str
    counting: Counting = Counting()


_CONTENT = Variant(
    "content", "Content", "The weight of the SCUs that a summary holds, over the weight of all."
)
_STRICT = Variant(
    "content:strict", "Strict", "An SCU that is only partly there earns 0.", Counting(strict=True)
)
_VITAL = Variant("content:vital", "Vital", "Only vital SCUs count.", Counting(vital_only=True))
_VITAL_STRICT = Variant(
    "content:vital-strict",
    "Vital, strict",
    "Only vital SCUs count, and only where they are wholly there.",
    Counting(vital_only=True, strict=True),
)
_NORMALISED = Variant(
    "content:normalised",
    "Normalised",
    "RoSE's score, as read, with its penalty for being longer than the reference.",
)
_ROSE = {"acu": _CONTENT, "normalized_acu": _NORMALISED}


class JudgedContent(GivenMeasure):
    family = "Content, as judged"
    human = True

    def __init__(self, variant: Variant, judged: str, is_drafted: bool = False) -> None:
        self.name = variant.name
        self.title = variant.title
        self.meaning = variant.meaning
        self.signature = sign(variant.name, judged=judged, scus="drafted" if is_drafted else None)
        self.ceiling = MUSW if variant == _CONTENT else None
        self.estimated = judged == "sample"
        if self.estimated:
            self.family = "Content, estimated from a sample of judgements"
        else:
            # An estimate may lie outside these ends, and must not be clipped.
            self.least = 0.0
            self.most = 1.0
        if is_drafted:
            self.family += " (on drafted SCUs)"


def content_measures(task: EvaluationTask, settings: EvaluationSettings) -> Iterator[Measure]:
    """`content` is either people's or predicted, and never one for some and the other for others.

    Where people judged only some summaries, a prediction for all is a measure of its own.
    """
    predictors = choose_predictors(
        model=settings.model, llm=settings.llm, llm_url=settings.llm_url, jobs=settings.run.jobs
    )
    predictor = predictors.judge
    if not settings.llm:
        predictors = through_runner(predictors, task.way_to_run(settings.run))
    cases = list(task.cases.values())
    has_given_scus = any(case.scus or (case.pyramid and case.pyramid.scus) for case in cases)
    listed = listed_summaries(
        cases,
        task.checklists,
        predictors.drafter if _may_draft(task, settings) else None,
        lambda case, fault: task.leave_out("Drafted SCUs", fault.cause, case),
    )
    checklists = [summary.checklist for summary in listed]
    if settings.judgements is not None:
        rows = judgement_rows(settings.judgements)
        checklists = with_judgements(checklists, rows, predictors.judge)
        listed = [old._replace(checklist=new) for old, new in zip(listed, checklists, strict=True)]
    is_drafted = any(scu.drafted for checklist in checklists for scu in checklist.scus)
    if is_drafted:
        task.notes.append(_DRAFTED)
    peoples: list[Measure] = []
    if any(checklist.answers or checklist.draws for checklist in checklists):
        peoples += _judged_measures(task, listed, is_drafted)
    if settings.judgements is None:
        peoples += _rose_measures(task, has_content=bool(peoples))
    yield from peoples
    if has_hand_made_pyramids(cases):
        return
    has_ceilings = add_predicted_ceilings(task, settings, drafted=not has_given_scus)
    is_whole = all(_CONTENT.name in summary.entry.given for summary in listed)
    if has_ceilings or not is_whole:
        name = "content:predicted" if peoples else _CONTENT.name
        if settings.llm:
            asked = AskedContent(name, predictor.signature, is_drafted)
            for case, who, fault in asked.ask(predictor, cases):
                task.leave_out(f"Predicted content of {who.name}", fault.cause, case)
            yield asked
        else:
            yield PredictedContent(name, predictor, is_drafted)


def _may_draft(task: EvaluationTask, settings: EvaluationSettings) -> bool:
    is_asked = settings.match or settings.model or settings.llm or settings.judgements is not None
    summaries = sum(len(case.entries) for case in task.cases.values() if needs_draft(case))
    if is_asked or summaries <= _MOST_DRAFTED_UNASKED:
        return True
    task.leave_out(
        "Predicted content on drafted SCUs",
        f"it is slow for more than {_MOST_DRAFTED_UNASKED:,} summaries; ask for it with `match`",
    )
    return False


def _judged_measures(
    task: EvaluationTask, listed: Sequence[Listed], is_drafted: bool
) -> Iterator[Measure]:
    """Also gives each summary its values."""
    judged = comparable([summary.checklist for summary in listed])
    if not judged.checklists:
        task.leave_out(_PEOPLES, judged.lack)
        return
    # Two systems of different kinds may share a name, so checklists go by identity.
    kept = set(map(id, judged.checklists))
    used = [summary for summary in listed if id(summary.checklist) in kept]
    unused = [summary for summary in listed if id(summary.checklist) not in kept]
    _explain(task, judged, used, unused)
    for _, entry, checklist in used:
        entry.presence = (
            sampled_credits_of(checklist) if judged.is_sample else credits_of(checklist)
        )
    for case in {id(case): case for case, _, _ in used}.values():
        for entry, content in confirmed_ceilings(case):
            entry.given[_CONTENT.name] = content
    basis = "sample" if judged.is_sample else "some" if unused else "all"
    for variant in _variants(task, used):
        for summary, score in zip(used, content_scores(judged, variant.counting), strict=True):
            if score is not None:
                summary.entry.given[variant.name] = score
        yield JudgedContent(variant, basis, is_drafted)


def _variants(task: EvaluationTask, used: Sequence[Listed]) -> list[Variant]:
    """Nuggetizer's four, for nuggets. Other SCUs have a strict score only if it can differ."""
    checklists = [summary.checklist for summary in used]
    if not any(scu.importance for checklist in checklists for scu in checklist.scus):
        has_partly = any(map(_has_partly, checklists))
        return [_CONTENT, _STRICT] if has_partly else [_CONTENT]
    for case, _, checklist in {summary.checklist.topic: summary for summary in used}.values():
        if not any(_VITAL.counting.weights(checklist.scus)):
            task.leave_out("Vital scores", "no SCU is vital (Nuggetizer counts this as 0)", case)
    return [_CONTENT, _STRICT, _VITAL, _VITAL_STRICT]


def _has_partly(checklist: Checklist) -> bool:
    return any("partly" in answers for answers in checklist.answers.values())


def _explain(
    task: EvaluationTask, judged: Judged, used: Sequence[Listed], unused: Sequence[Listed]
) -> None:
    systems = {summary.checklist.system for summary in used}
    for system in dict.fromkeys(summary.checklist.system for summary in unused):
        if system not in systems:
            task.leave_out(f"{_PEOPLES} for {system}", judged.lack)
    gaps = {case.topic.name: case for case, _, unjudged in unused if unjudged.system in systems}
    for case in gaps.values():
        task.leave_out(_PEOPLES, judged.lack, case)
    if gaps:
        task.notes.append(
            f"Content leaves out summaries of {len(gaps):,} topics. The judged ones are no random "
            "sample, so the scores and tests hold for those topics alone."
        )
    if judged.is_sample:
        asked = [len(checklist.asked) for checklist in judged.checklists]
        pairs = sum(len(checklist.scus) for checklist in judged.checklists)
        task.notes.append(
            f"Content is estimated from a random sample of {sum(asked):,} of the {pairs:,} pairs "
            f"of a summary and an SCU, in {sum(map(bool, asked)):,} summaries. The means are "
            "unbiased, and the intervals include the sampling error. One summary's estimate "
            "means little, and can lie outside 0 to 1."
        )


def _rose_measures(task: EvaluationTask, has_content: bool) -> Iterator[Measure]:
    """RoSE publishes people's scores without the single answers. Gives each summary its own."""
    scored = [
        (entry, rose_scores(entry.columns))
        for case in task.cases.values()
        for entry in case.entries.values()
        if entry.columns
    ]
    # A project keeps them as ratings.
    for rating in task.ratings:
        if rating.question in _ROSE:
            case = task.cases[project_key(rating.topic)]
            scored.append(
                (case.entry(case.author(rating.summary)), {rating.question: rating.value})
            )
    for column, variant in _ROSE.items():
        given = [(entry, scores[column]) for entry, scores in scored if column in scores]
        if variant == _CONTENT and has_content:
            # The normalised scores belong to these, and not to any judging that was done since.
            if any(abs(entry.given.get(variant.name, acu) - acu) > 1e-6 for entry, acu in given):
                return
        elif given:
            for entry, value in given:
                entry.given[variant.name] = value
            yield JudgedContent(variant, "given")
