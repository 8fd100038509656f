"""What holds for the whole project."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gistmark.errors import InputError
from gistmark.store.entries import MARKS
from gistmark.store.shapes import NUMBER
from gistmark.store.sheets import Entries, Sheet, prefixed

if TYPE_CHECKING:
    from gistmark.store.project import Project

SUBJECT = None
SHAPES = {
    "guidelines": str,
    "aspects": [str],
    "levels": [{"score": NUMBER, "name": str, "quota": NUMBER}],
    "team:": str,
    "preset:": dict,
}


def check(project: Project, _: Sheet, entries: Entries) -> None:
    if "levels" in entries:
        scores = [level["score"] for level in entries["levels"]]
        if not (0 < len(set(scores)) == len(scores) < 10 and min(scores) > 0):
            raise InputError("there must be 1 to 9 scores, all different and above 0")
        if not all(0 <= level["quota"] <= 100 for level in entries["levels"]):
            raise InputError("a quota is a percentage, from 0 to 100")
    if (aspects := entries.get("aspects")) and aspects != project.settings.get("aspects"):
        for sheet in project.sheets.of_kind(MARKS):
            for mark in prefixed(project.sheets.read(sheet), "mark").values():
                if mark.get("aspect") not in (None, *aspects):
                    raise InputError(
                        f'the aspect "{mark["aspect"]}" is in use by {sheet.annotator}'
                    )
