"""What each kind of sheet may hold. Every edit is checked against this before it is saved."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gistmark.errors import InputError
from gistmark.gold.marks import check_marking
from gistmark.store import entries as kinds
from gistmark.store.sheets import Entries, Sheet, prefixed

if TYPE_CHECKING:
    from gistmark.store.project import Project

NUMBER = (int, float)
TEXT_OR_NONE = (str, type(None))


class Optional(tuple[Any, ...]):
    """The shapes of a field that may be left out."""


def fits(value: Any, shape: Any) -> bool:
    """A shape is a type, a tuple of choices, a list of one shape or of several, or a dict of them."""
    if isinstance(shape, type):
        return type(value) is shape
    if isinstance(shape, tuple):
        return any(fits(value, choice) for choice in shape)
    if isinstance(shape, list):
        shapes = shape * len(value) if len(shape) == 1 and type(value) is list else shape
        return type(value) is list and len(value) == len(shapes) and all(map(fits, value, shapes))
    if type(value) is not dict:
        return False
    if str in shape:
        return all(fits(each, shape[str]) for each in value.values())
    return value.keys() <= shape.keys() and all(
        fits(value[key], own) if key in value else isinstance(own, Optional)
        for key, own in shape.items()
    )


_COMMENT = Optional(TEXT_OR_NONE)
_CONTRIBUTORS = [{"label": str, "comment": _COMMENT, "parts": [[str, int, int]]}]
SHAPES: dict[str, dict[str, Any]] = {
    kinds.MARKS: {
        "mark:": {"start": int, "end": int, "score": NUMBER, "group": _COMMENT, "aspect": _COMMENT},
        "link:": {"sentence": int, "antecedents": [int], "anchor": Optional([[int, int]])},
        "finished": bool,
        "predicted": bool,
        "override:": int,
    },
    kinds.PYRAMID: {
        "text": {"text": str, "references": [[str, int, int, int, int]], "pattern": TEXT_OR_NONE},
        "scu:": {"label": str, "comment": _COMMENT, "order": NUMBER, "contributors": _CONTRIBUTORS},
    },
    kinds.PEER: {
        "text": str,
        "pyramid": str,
        "listed": str,
        "finished": bool,
        "scu:": {"contributors": _CONTRIBUTORS, "label": Optional([str])},
    },
    kinds.LABELS: {
        "sentence:": {
            "scus": [[str, str, NUMBER]],
            "peers": [str],
            "scu_count": int,
            "peer_count": int,
        }
    },
    kinds.RATINGS: {"rating:": NUMBER},
    kinds.METHODS: {"genre:": dict, "summary:": str},
    kinds.SETTINGS: {
        "guidelines": str,
        "aspects": [str],
        "levels": [{"score": NUMBER, "name": str, "quota": NUMBER}],
        "team:": str,
        "preset:": dict,
    },
}
_SUBJECTS = {
    kinds.MARKS: "documents",
    kinds.PYRAMID: "topics",
    kinds.LABELS: "topics",
    kinds.PEER: "summaries",
    kinds.RATINGS: "summaries",
}


def check_shapes(kind: str, entries: Entries) -> None:
    if kind not in SHAPES:
        raise InputError(f"there is no kind of work called {kind}")
    for key, value in entries.items():
        shape = SHAPES[kind].get("".join(key.partition(":")[:2]))
        if shape is None or len(key) > 300 or value is False or not fits(value, shape):
            raise InputError(f"{key:.60} cannot be {value!r:.200}")


def check_sheet(project: Project, sheet: Sheet, entries: Entries) -> None:
    table = _SUBJECTS.get(sheet.kind)
    exists = table and project.database.value(f"SELECT 1 FROM {table} WHERE id = ?", sheet.subject)
    if not (exists if table else sheet.subject == 0):
        raise InputError(f"there is no such subject for {sheet.kind}: {sheet.subject}")
    if rule := _RULES.get(sheet.kind):
        rule(project, sheet, entries)


def _check_marks(project: Project, sheet: Sheet, entries: Entries) -> None:
    if not sheet.annotator:
        raise InputError("marks need an annotator's name")
    document = project.document(sheet.subject)
    marking = kinds.to_marking(entries, document.name, sheet.annotator)
    check_marking(document, marking, project.settings.get("aspects", ()))


def _check_settings(project: Project, _: Sheet, entries: Entries) -> None:
    if "levels" in entries:
        scores = [level["score"] for level in entries["levels"]]
        if not (0 < len(set(scores)) == len(scores) < 10 and min(scores) > 0):
            raise InputError("there must be 1 to 9 scores, all different and above 0")
        if not all(0 <= level["quota"] <= 100 for level in entries["levels"]):
            raise InputError("a quota is a percentage, from 0 to 100")
    if (aspects := entries.get("aspects")) and aspects != project.settings.get("aspects"):
        for sheet in project.sheets.of_kind(kinds.MARKS):
            for mark in prefixed(project.sheets.read(sheet), "mark").values():
                if mark.get("aspect") not in (None, *aspects):
                    raise InputError(
                        f'the aspect "{mark["aspect"]}" is in use by {sheet.annotator}'
                    )


_RULES: dict[str, Callable[[Project, Sheet, Entries], None]] = {
    kinds.MARKS: _check_marks,
    kinds.SETTINGS: _check_settings,
}
