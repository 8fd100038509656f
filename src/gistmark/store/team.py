"""Who is invited, what is open to each of them, and which documents come without suggestions."""

from __future__ import annotations

import hashlib
import unicodedata
from typing import Any

import orjson

from gistmark.errors import InputError
from gistmark.gold.marks import ADJUDICATOR, IMPORTED
from gistmark.store.address import new_token
from gistmark.store.entries import MARKS, PEER, PYRAMID
from gistmark.store.project import Project
from gistmark.store.sheets import EVERYONE, Sheet, check_name
from gistmark.store.studies import studies

ASSIGNED = "assigned"
ASSIGNABLE = (MARKS, PYRAMID, PEER)
_ASSIGNMENTS = f"SELECT id FROM sheets WHERE kind = '{ASSIGNED}'"
_PERSON = "annotator = (SELECT id FROM annotators WHERE name = ?1)"
_OF_KIND = "key > ?2 || ':' AND key < ?2 || ';'"
_BEGUN = f"SELECT subject FROM sheets WHERE kind = ?2 AND {_PERSON}"
_HELD = f"""{_BEGUN} UNION SELECT CAST(substr(key, length(?2) + 2) AS INTEGER) FROM entries
    WHERE sheet = ({_ASSIGNMENTS} AND subject = 0 AND {_PERSON}) AND {_OF_KIND}"""


def _hashed(token: str) -> str:
    # A token is 192 random bits, so salt and stretching would add nothing.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def is_reserved(name: str) -> bool:
    return _folded(name) in (ADJUDICATOR, IMPORTED)


def invite(project: Project, name: str, owner: str, group: str | None = None) -> str:
    """Give a new token, which replaces the annotator's earlier one."""
    folded, token = _folded(check_name(name)), new_token()
    if is_reserved(name):
        raise InputError(f'the name "{name}" is kept for the project\'s own use; choose another')
    if folded == _folded(owner):
        raise InputError(f'"{name}" is the owner\'s name; choose another')
    with project.database.writing():
        known = project.annotators()
        if name not in known and (alike := [each for each in known if _folded(each) == folded]):
            raise InputError(f'"{name}" is too like "{alike[0]}"; give that name or another')
        number = project.sheets.annotator_id(name)
        query = "UPDATE annotators SET token_hash = ? WHERE id = ?"
        project.database.rows(query, _hashed(token), number)
        project.sheets.record("invite", {"annotator": name})
        if group is not None:
            project.set_team(name, group.strip())
    return token


def revoke(project: Project, name: str) -> None:
    with project.database.writing():
        if name not in project.annotators():
            raise InputError(f'there is no annotator called "{name}"', project.path)
        if name in invited(project):
            project.database.rows("UPDATE annotators SET token_hash = NULL WHERE name = ?", name)
            project.sheets.record("revoke", {"annotator": name})


def invited(project: Project) -> list[str]:
    query = "SELECT name FROM annotators WHERE token_hash NOT NULL ORDER BY id"
    return [name for (name,) in project.database.rows(query)]


def holder_of(project: Project, token: str) -> str | None:
    query = "SELECT name FROM annotators WHERE token_hash = ?"
    return project.database.value(query, _hashed(token)) or None


def assignments(annotator: str) -> Sheet:
    return Sheet(ASSIGNED, 0, annotator)


def is_shared_out(project: Project, kind: str) -> bool:
    """Until anything of a kind is assigned, all of it is open to everyone."""
    query = f"SELECT 1 FROM entries WHERE sheet IN ({_ASSIGNMENTS}) AND {_OF_KIND} LIMIT 1"
    return bool(project.database.value(query, None, kind))


def _is_limited(project: Project, annotator: str, kind: str) -> bool:
    """A rater could tell from pyramids and peers who wrote a summary, so gets only their own."""
    running = (
        (each for each in studies(project).values() if not each.closed) if kind != MARKS else ()
    )
    return is_shared_out(project, kind) or any(annotator in each.raters for each in running)


def begun_subjects(project: Project, annotator: str, kind: str) -> set[int]:
    return {subject for (subject,) in project.database.rows(_BEGUN, annotator, kind)}


def held_subjects(project: Project, annotator: str, kind: str) -> set[int]:
    """What was assigned to an annotator, and what they have begun."""
    return {subject for (subject,) in project.database.rows(_HELD, annotator, kind)}


def open_subjects(project: Project, annotator: str, kind: str) -> set[int] | None:
    """None stands for all."""
    return (
        held_subjects(project, annotator, kind) if _is_limited(project, annotator, kind) else None
    )


def is_open(project: Project, sheet: Sheet) -> bool:
    return bool(
        project.sheets.revision(sheet)
        or _entry(project, sheet.annotator, f"{sheet.kind}:{sheet.subject}")
        or not _is_limited(project, sheet.annotator, sheet.kind)
    )


def _entry(project: Project, annotator: str, key: str) -> Any:
    sheet = f"{_ASSIGNMENTS} AND subject = 0 AND {_PERSON}"
    query = f"SELECT json FROM entries WHERE sheet = ({sheet}) AND key = ?2"
    return orjson.loads(project.database.value(query, annotator, key) or "null")


def blind_share(project: Project) -> dict[str, Any]:
    return _entry(project, EVERYONE, "blind") or {"percent": 0, "seed": 0}


def is_blind(project: Project, annotator: str, document: int) -> bool:
    """Whether this annotator gets this document without suggestions."""
    if served := _entry(project, annotator, f"served:{document}"):
        return bool(served == "blind")
    share = blind_share(project)
    draw = hashlib.sha256(f"{share['seed']}:{document}:{annotator}".encode()).digest()
    return bool(int.from_bytes(draw[:6]) / 2**48 * 100 < share["percent"])


def set_blind_share(project: Project, percent: float, seed: int, by: str) -> None:
    """Documents that are begun stay as they were served."""
    if not 0 <= percent <= 100:
        raise InputError("the share is a percentage, from 0 to 100")
    with project.database.writing():
        for name in project.annotators():
            served = {
                f"served:{document}": "blind" if is_blind(project, name, document) else "suggested"
                for document in sorted(begun_subjects(project, name, MARKS))
            }
            project.put(assignments(name), "keep as served", served, by)
        share = {"percent": percent, "seed": seed}
        project.put(assignments(EVERYONE), "withhold suggestions", {"blind": share}, by)
