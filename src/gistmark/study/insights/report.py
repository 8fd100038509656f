"""All the insights into one project."""

from __future__ import annotations

from dataclasses import dataclass

from gistmark.errors import InputError
from gistmark.signature import sign
from gistmark.store.project import Project
from gistmark.study.insights.cases import cases_of, preset_of, sample_of
from gistmark.study.insights.trust import Trust, trust
from gistmark.study.insights.tuning import WORDS_A_CORRECTION, Tuning, tune
from gistmark.study.insights.usage import DocumentTime, Overrides, Usage, overrides, usage
from gistmark.study.insights.work import Work, read_work

SAMPLE = 1000
_SEARCHED_SHARE = 0.3


@dataclass(frozen=True, slots=True)
class Insights:
    documents: int
    """Each person's work on a document counts as one."""
    sampled: int
    """How many of them `overrides` and `trust` rest on."""
    usage: list[Usage]
    times: list[DocumentTime]
    """The longest first."""
    overrides: list[Overrides]
    tuning: list[Tuning]
    trust: list[Trust]
    signature: str
    saved: tuple[str, ...] = ()
    """The genres whose presets were saved."""


def insights_into(project: Project, sample: int = SAMPLE, seed: int = 0) -> Insights:
    if sample < 1 or seed < 0:
        raise InputError("the sample must be 1 or more, and the seed 0 or more")
    with project.database.reading():
        works = read_work(project)
        cases = cases_of(project, sample_of(works, sample, seed))
        presets = {genre: preset_of(project, genre) for genre in sorted({w.genre for w in works})}
        times = _times(project, works)
    people = trust(cases, seed)
    # Marks that only echo the thresholds in force would hold the search where it is.
    echoing = {each.annotator for each in people if each.accepts_everything}
    own = [case for case in cases if case.work.annotator not in echoing or not case.work.used]
    room = sample * _SEARCHED_SHARE / max(len(presets), 1)
    tunings = [
        tune(genre, [case for case in own if case.work.genre == genre], preset, room)
        for genre, preset in presets.items()
    ]
    signature = sign("insights", agreement="f", credit=WORDS_A_CORRECTION, sample=sample, seed=seed)
    return Insights(
        len(works), len(cases), usage(works), times, overrides(cases), tunings, people, signature
    )


def _times(project: Project, works: list[Work]) -> list[DocumentTime]:
    query = "SELECT d.id, topics.name, d.name FROM documents d JOIN topics ON topics.id = topic"
    names = {number: (topic, name) for number, topic, name in project.database.rows(query)}
    times = [
        DocumentTime(*names[work.sheet.subject], work.annotator, work.finished, round(spent, 1))
        for work in works
        if (spent := work.seconds) is not None
    ]
    return sorted(times, key=lambda each: -each.seconds)
