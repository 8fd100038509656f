"""A user's own systems: a folder of summaries, or records with text or sentence indices."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from gistmark.errors import InputError, blame
from gistmark.formats.columns import Columns
from gistmark.formats.extract_list import SentenceName, parse_sentences
from gistmark.formats.files import PathLike
from gistmark.formats.texts import checked_text
from gistmark.gold.topic import project_key
from gistmark.measure.cases import Case, Entry, Who
from gistmark.sources.systems import system_records
from gistmark.study.evaluation.extracts import extract_entry
from gistmark.study.evaluation.model import EvaluationSettings, EvaluationTask

_COLUMNS = Columns("candidate", needs_references=False)


def add_systems(
    tasks: Sequence[EvaluationTask], systems: Mapping[str, PathLike], settings: EvaluationSettings
) -> None:
    for name, path in systems.items():
        if name in settings.methods:
            raise InputError(f"{name} names both a method and a system")
        _add_system(tasks, name, Path(path))


def _add_system(tasks: Sequence[EvaluationTask], name: str, path: Path) -> None:
    who = Who(name, "added")
    cases = {project_key(case.topic.name): case for task in tasks for case in task.cases.values()}
    task_of = {case.topic.name: task for task in tasks for case in task.cases.values()}
    if any(Who(name, "system") in case.entries for case in cases.values()):
        raise InputError(f"there is a system {name} already; give this one another name", path)
    for topic, record, file, location in system_records(path):
        with blame(file, location):
            case = cases.get(project_key(topic))
            if not case:
                known = ", ".join(other.topic.name for other in list(cases.values())[:3])
                raise InputError(f"there is no topic {topic}; topics have names such as {known}")
            if who in case.entries:
                raise InputError(f"{name} has two summaries of {case.topic.name}")
            case.entries[who] = task_of[case.topic.name].shelved(_entry(case, record))
    if not any(who in case.entries for case in cases.values()):
        raise InputError("this holds no summary", path)


def _entry(case: Case, record: Mapping[str, Any]) -> Entry:
    if record.get("indices") is not None:
        return extract_entry(case, [case.topic.units.locate(_names(record["indices"]))])
    sentences = record.get("sentences")
    if isinstance(sentences, list):
        is_text = bool(sentences) and all(isinstance(sentence, str) for sentence in sentences)
        if not is_text:
            return extract_entry(case, [case.topic.units.locate(_names(sentences))])
    key = next((key for key in ("text", "sentences") if key in record), "")
    if not key and not _COLUMNS.fits(list(record)):
        raise InputError("the record needs a text, a candidate, indices or sentences")
    key = key or _COLUMNS.find(record).text.column
    return Entry([checked_text(record[key], key)])


def _names(given: Any) -> list[SentenceName]:
    match given:
        case str():
            return parse_sentences(given)
        case list():
            return [name for member in given for name in _names(member)]
        case int() if not isinstance(given, bool):
            return [given]
        case {"document": str(document), "index": int(index)}:
            return [(document, index)]
    raise InputError(f"a sentence is a number or has a document and an index, unlike {given!r:.40}")
