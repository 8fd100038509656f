"""Checks a sheet against the rules of its kind. Every edit passes here before it is saved."""

from __future__ import annotations

import pkgutil
from importlib import import_module
from typing import TYPE_CHECKING, Any

from gistmark.errors import InputError
from gistmark.store import kinds
from gistmark.store.shapes import fits
from gistmark.store.sheets import Entries, Sheet

if TYPE_CHECKING:
    from gistmark.store.project import Project

KINDS = tuple(module.name for module in pkgutil.iter_modules(kinds.__path__))


def _rules(kind: str) -> Any:
    if kind not in KINDS:
        raise InputError(f"there is no kind of work called {kind:.40}")
    return import_module(f"{kinds.__name__}.{kind}")


def check_shapes(kind: str, entries: Entries) -> None:
    shapes = _rules(kind).SHAPES
    for key, value in entries.items():
        shape = shapes.get("".join(key.partition(":")[:2]))
        if shape is None or len(key) > 300 or value is False or not fits(value, shape):
            raise InputError(f"{key:.60} cannot be {value!r:.200}")


def check_sheet(project: Project, sheet: Sheet, entries: Entries) -> None:
    rules = _rules(sheet.kind)
    query = f"SELECT 1 FROM {rules.SUBJECT} WHERE id = ?"
    if not (project.database.value(query, sheet.subject) if rules.SUBJECT else sheet.subject == 0):
        raise InputError(f"there is no such subject for {sheet.kind}: {sheet.subject}")
    if hasattr(rules, "check"):
        rules.check(project, sheet, entries)
