"""Makes a checklist for each summary of some topics, and drafts SCUs where there are none."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from gistmark.errors import InputError, blame
from gistmark.formats.scu_records import answers_of, importances_of, is_drafted
from gistmark.gold.checklist import Checklist
from gistmark.gold.marks import IMPORTED
from gistmark.gold.pyramid import Scu, typed_pyramid
from gistmark.gold.topic import project_key
from gistmark.measure.cases import COMPETING, Case, Entry, as_lines
from gistmark.runs.draft import draft_once
from gistmark.suggest.scu_protocols import Drafter

FailedDraft = Callable[[Case, InputError], None]


class Listed(NamedTuple):
    case: Case
    entry: Entry
    checklist: Checklist


def listed_summaries(
    cases: Sequence[Case],
    stored: Iterable[Checklist],
    drafter: Drafter | None,
    on_failed_draft: FailedDraft,
) -> list[Listed]:
    """Every competing summary that has SCUs. Sets `scus` and `weights` on each such topic.

    `stored` are a project's checklists. Other answers come from the summaries' records.
    """
    competing = [case for case in cases if any(who.kind in COMPETING for who in case.entries)]
    drafts = {}
    if drafter and not has_hand_made_pyramids(cases):
        drafts = _drafts(competing, drafter, on_failed_draft)
    by_summary = {(project_key(held.topic), held.system): held for held in stored}
    listed: list[Listed] = []
    for case in competing:
        scus = drafts.get(case.topic.name) or _given_scus(case)
        if scus:
            case.scus = tuple(scu.label for scu in scus)
            case.weights = tuple(scu.weight for scu in scus)
            # A record's labels say nothing of SCUs that were drafted just now.
            listed += _of_case(case, scus, by_summary, has_labels=case.topic.name not in drafts)
    return listed


def has_hand_made_pyramids(cases: Iterable[Case]) -> bool:
    """Whether SCUs were marked in the references, so that the pyramid scores already serve."""
    scus = [scu for case in cases if case.pyramid for scu in case.pyramid.scus]
    return bool(scus) and all(scu.typed_weight is None and not scu.drafted for scu in scus)


def needs_draft(case: Case) -> bool:
    has_scus = case.scus or (case.pyramid and case.pyramid.scus)
    return bool(case.references) and not has_scus and not case.wordless


def _given_scus(case: Case) -> tuple[Scu, ...]:
    if case.pyramid:
        return case.pyramid.scus
    if not case.scus:
        return ()
    with blame(None, f"id {case.topic.name}"):
        importances = importances_of(case.columns, len(case.scus))
    weights = case.weights or None
    return typed_pyramid("", case.scus, weights, importances, drafted=is_drafted(case.columns)).scus


def _drafts(
    cases: Sequence[Case], drafter: Drafter, on_failed_draft: FailedDraft
) -> dict[str, tuple[Scu, ...]]:
    """By topic, for those that have no SCUs."""
    bare = list(filter(needs_draft, cases))
    references = [
        [text if isinstance(text, str) else list(text) for text in case.references.values()]
        for case in bare
    ]
    drafts = draft_once(drafter, references)
    by_topic = {}
    for case, draft in zip(bare, drafts, strict=True):
        if isinstance(draft, InputError):
            on_failed_draft(case, draft)
            continue
        labels = [scu.label for scu in draft]
        weights = [scu.weight for scu in draft]
        by_topic[case.topic.name] = typed_pyramid("", labels, weights, drafted=True).scus
    return by_topic


def _of_case(
    case: Case, scus: tuple[Scu, ...], stored: dict[tuple[str, str], Checklist], has_labels: bool
) -> Iterator[Listed]:
    topic = case.topic.name
    for who, entry in case.entries.items():
        if who.kind not in COMPETING or not entry.texts:
            continue
        checklist = None
        if stored and who.kind == "system":
            checklist = stored.get((project_key(topic), who.name))
        if checklist is None:
            answers = {}
            if entry.columns and has_labels:
                with blame(None, f"{who.name} on {topic}"):
                    if given := answers_of(entry.columns, len(scus)):
                        answers[IMPORTED] = given
            checklist = Checklist(topic, who.name, partial(_text_of, entry), scus, answers)
        yield Listed(case, entry, checklist)


def _text_of(entry: Entry) -> str:
    return as_lines(entry.texts[0])
