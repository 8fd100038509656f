"""A topic's pyramid.

`merged:<uid>` gives the SCU that another went into, and an SCU's `from` the one it was split from.
Official files break the rules here and there, so only a fault that is new to the sheet is refused.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gistmark.errors import InputError
from gistmark.gold.pyramid import NON_MATCHING
from gistmark.store.entries import to_pyramid
from gistmark.store.shapes import MAYBE_TEXT, NUMBER, TEXT_OR_NONE, Optional
from gistmark.store.sheets import Entries, Sheet, prefixed

if TYPE_CHECKING:
    from gistmark.store.project import Project

SUBJECT = "topics"
CONTRIBUTORS = [{"label": str, "comment": MAYBE_TEXT, "parts": [[str, int, int]]}]
SHAPES = {
    "text": {"text": str, "references": [[str, int, int, int, int]], "pattern": TEXT_OR_NONE},
    "scu:": {
        "label": str,
        "comment": MAYBE_TEXT,
        "order": NUMBER,
        "contributors": CONTRIBUTORS,
        "from": Optional([str]),
    },
    "merged:": str,
}


def check(project: Project, sheet: Sheet, entries: Entries) -> None:
    if not entries:
        return
    if "text" not in entries:
        raise InputError("a pyramid needs the text of its references")
    held, text = project.sheets.read(sheet), entries["text"]
    before, scus = prefixed(held, "scu"), prefixed(entries, "scu")
    changed = {uid: scu for uid, scu in scus.items() if scu != before.get(uid)}
    if text != held.get("text"):
        _check_text(text, held.get("text"), [scus[uid] for uid in scus.keys() - changed.keys()])
    for uid, scu in changed.items():
        if not all(each["parts"] for each in scu["contributors"]):
            raise InputError(f"a contributor of SCU {uid} has no text")
        if uid not in before or _strays(text, scu) or _repeats(text, scu):
            _check_against_past(text, uid, scu, uid in before, list(versions(project, sheet)))


def versions(project: Project, sheet: Sheet) -> Iterator[tuple[str, Entries]]:
    """Each SCU that a sheet holds or has ever held, with its uid."""
    yield from prefixed(project.sheets.read(sheet), "scu").items()
    for _, _, edit in project.sheets.history(sheet):
        for key, before, _ in edit.changes:
            if before and key.startswith("scu:"):
                yield key.removeprefix("scu:"), before


def _check_against_past(
    text: Entries, uid: str, scu: Entries, held: bool, past: list[tuple[str, Entries]]
) -> None:
    own = [version for other, version in past if other == uid]
    if scu in own:
        return
    if not held and (own or uid != uid.strip() or uid in ("", NON_MATCHING)):
        raise InputError(f"a new SCU needs a number that was never used, and not {uid!r}")
    for source, repeats in _repeats(text, scu).items():
        if all(_repeats(text, version)[source] < repeats for version in own):
            author = text["references"][source][0]
            raise InputError(f"SCU {uid} has a contributor from reference {author} already")
    strays = _strays(text, scu)
    if strays and strays.difference(*(_strays(text, version) for _, version in past)):
        raise InputError(f"a contributor of SCU {uid} does not lie within one reference")


def _check_text(text: Entries, old: Entries | None, kept: list[Entries]) -> None:
    edges = [0, *(edge for each in text["references"] for edge in each[1:]), len(text["text"])]
    if edges != sorted(edges):
        raise InputError("the references must follow one another within the pyramid's text")
    if old and any(_reading(text, scu) != _reading(old, scu) for scu in kept):
        raise InputError("the references cannot change under the SCUs that quote them")


def _reading(text: Entries, scu: Entries) -> object:
    parts = [part for each in scu["contributors"] for part in each["parts"]]
    return _sources(text, scu), [text["text"][start:end].strip() for _, start, end in parts]


def _sources(text: Entries, scu: Entries) -> list[int]:
    return to_pyramid({"text": text, "scu:": scu}, "").sources()[""]


def _repeats(text: Entries, scu: Entries) -> Counter[int]:
    """How many contributors too many each reference has."""
    sources = _sources(text, scu) if text["references"] else []
    return Counter(sources) - Counter(set(sources))


def _strays(text: Entries, scu: Entries) -> set[tuple[int, int]]:
    """The parts that are empty, or outside their contributor's reference."""
    bodies = [each[3:] for each in text["references"]] or [[0, len(text["text"])]]
    return {
        (start, end)
        for each, source in zip(scu["contributors"], _sources(text, scu), strict=True)
        for _, start, end in each["parts"]
        if not bodies[source][0] <= start < end <= bodies[source][1]
    }
