"""One annotator's marks, links and overridden suggestions on a document."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gistmark.errors import InputError
from gistmark.gold.marks import check_marking
from gistmark.store.entries import to_marking
from gistmark.store.shapes import MAYBE_TEXT, NUMBER, Optional
from gistmark.store.sheets import Entries, Sheet

if TYPE_CHECKING:
    from gistmark.store.project import Project

SUBJECT = "documents"
SHAPES = {
    "mark:": {"start": int, "end": int, "score": NUMBER, "group": MAYBE_TEXT, "aspect": MAYBE_TEXT},
    "link:": {"sentence": int, "antecedents": [int], "anchor": Optional([[int, int]])},
    "finished": bool,
    "predicted": bool,
    "override:": int,
}


def check(project: Project, sheet: Sheet, entries: Entries) -> None:
    if not sheet.annotator:
        raise InputError("marks need an annotator's name")
    document = project.document(sheet.subject)
    marking = to_marking(entries, document.name, sheet.annotator)
    check_marking(document, marking, project.settings.get("aspects", ()))
