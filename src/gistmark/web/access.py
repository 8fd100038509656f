"""Who is asking, and what they may see and change."""

from __future__ import annotations

import secrets
from dataclasses import dataclass

from starlette.exceptions import HTTPException

from gistmark.gold.marks import ADJUDICATOR
from gistmark.store.project import Project
from gistmark.store.sheets import EVERYONE, Sheet


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    owner: bool


def identify(project: Project, owner: Person, owners_token: str, token: str) -> Person | None:
    return owner if secrets.compare_digest(token.encode(), owners_token.encode()) else None


def require(allowed: object) -> None:
    if not allowed:
        raise HTTPException(403, "This is not yours to see or change.")


def may_read(project: Project, person: Person, sheet: Sheet) -> bool:
    return person.owner


def may_write(project: Project, person: Person, sheet: Sheet) -> bool:
    return person.owner and sheet.annotator in (person.name, ADJUDICATOR, EVERYONE)
