"""One rater's answers in all studies: `answers:STUDY:ITEM`, with a value for each question."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gistmark.errors import InputError
from gistmark.store.sheets import Entries, Sheet
from gistmark.store.studies import studies

if TYPE_CHECKING:
    from gistmark.store.project import Project

SUBJECT = None
SHAPES = {"answers:": [(int, type(None))]}


def check(project: Project, sheet: Sheet, entries: Entries) -> None:
    before, known = project.sheets.read(sheet), studies(project)
    items: dict[str, set[str]] = {}
    for key in before | entries:
        if (values := entries.get(key)) == before.get(key):
            continue
        number, _, item = key.removeprefix("answers:").partition(":")
        study = known.get(number)
        if study and sheet.annotator in study.raters and number not in items:
            items[number] = {each.key for each in study.items(project)}
        if not study or item not in items.get(number, ()):
            raise InputError("this summary is not among those that you were asked to rate")
        if study.closed:
            raise InputError(f"study {number} is closed")
        if values is None:
            continue
        if len(values) != len(study.questions):
            raise InputError(f"study {number} takes one answer for each of its questions")
        low, high = study.scale
        if not all(value is None or low <= value <= high for value in values):
            raise InputError(f"a rating is a whole number from {low} to {high}")
