"""Marking a document from Python. Each call is one logged edit."""

from __future__ import annotations

import operator
import secrets
from collections.abc import Sequence
from typing import TYPE_CHECKING

from gistmark.errors import InputError
from gistmark.gold.marks import Mark, Marking
from gistmark.store import entries as kinds
from gistmark.store.sheets import Entries, Sheet, prefixed
from gistmark.text.document import Link, Span

if TYPE_CHECKING:
    from gistmark.store.project import Project

Place = int | tuple[int, int]
"""A sentence's index, or the start and end of any span."""


class Marker:
    def __init__(self, project: Project, sheet: Sheet) -> None:
        self._project, self._sheet = project, sheet
        self.document = project.document(sheet.subject)

    @property
    def marking(self) -> Marking:
        entries = self._project.sheets.read(self._sheet)
        return kinds.to_marking(entries, self.document.name, self._sheet.annotator)

    def mark(
        self, place: Place, score: float = 1, group: str | None = None, aspect: str | None = None
    ) -> int:
        """Mark a span, or change the mark that is on exactly that span."""
        span = self._span(place)
        with self._project.database.writing():
            same = [(k, e) for k, e in self._marks(span).items() if kinds.to_mark(e).span == span]
            key, old = same[0] if same else (f"mark:{secrets.token_hex(6)}", {})
            if group and old.get("group") not in (None, group):
                raise InputError(f"the mark would be in two groups, {old['group']} and {group}")
            mark = Mark(span, score, group or old.get("group"), aspect or old.get("aspect"))
            return self._put("mark", {key: kinds.mark_entry(mark)})

    def unmark(self, place: Place) -> int:
        with self._project.database.writing():
            return self._put("unmark", dict.fromkeys(self._marks(self._span(place))))

    def group(self, places: Sequence[Place], name: str | None) -> int:
        """Put the marks at these places in a group or, with None, take them out of theirs."""
        with self._project.database.writing():
            values = {}
            for place in places:
                if not (found := self._marks(self._span(place))):
                    raise InputError(f"there is no mark at {place}, so it cannot be grouped")
                for key, entry in found.items():
                    if name and entry.get("group") not in (None, name):
                        raise InputError(
                            f"a mark would be in two groups, {entry['group']} and {name}"
                        )
                    values[key] = kinds.mark_entry(kinds.to_mark(entry)._replace(group=name))
            return self._put("group" if name else "ungroup", values)

    def link(self, sentence: int, *antecedents: int, anchor: tuple[int, int] | None = None) -> int:
        """The sentence needs any one of these. Call again for each further need."""
        link = Link(sentence, antecedents, Span(*anchor) if anchor else None)
        with self._project.database.writing():
            known = link in self.marking.links
            return self._put(
                "link", {} if known else {f"link:{secrets.token_hex(6)}": kinds.link_entry(link)}
            )

    def unlink(self, sentence: int) -> int:
        with self._project.database.writing():
            links = prefixed(self._project.sheets.read(self._sheet), "link")
            return self._put(
                "unlink", {f"link:{k}": None for k, e in links.items() if e["sentence"] == sentence}
            )

    def finish(self, finished: bool = True) -> int:
        """Declare that the unmarked sentences are unimportant."""
        return self._put("finish" if finished else "reopen", {"finished": finished or None})

    def undo(self) -> int:
        return self._revert(0, "undo")

    def redo(self) -> int:
        return self._revert(1, "redo")

    def _revert(self, stack: int, action: str) -> int:
        with self._project.database.writing():
            if not (edits := self._project.sheets.stacks(self._sheet)[stack]):
                raise InputError(f"there is nothing to {action}")
            return self._project.apply(edits[-1].inverse(action))

    def _put(self, action: str, values: Entries) -> int:
        return self._project.put(self._sheet, action, values)

    def _span(self, place: Place) -> Span:
        if isinstance(place, Sequence):
            return Span(*map(operator.index, place))
        if not 0 <= place < len(self.document.sentences):
            raise InputError(f"there is no sentence {place} of {len(self.document.sentences)}")
        return self.document.sentences[place]

    def _marks(self, span: Span) -> Entries:
        marks = prefixed(self._project.sheets.read(self._sheet), "mark").items()
        return {f"mark:{k}": e for k, e in marks if e["start"] < span.end and span.start < e["end"]}
