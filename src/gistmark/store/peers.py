"""Peer annotations in sheets, and what becomes of their matches when a pyramid changes."""

from __future__ import annotations

import warnings
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from gistmark.errors import InputWarning
from gistmark.gold.pyramid import NON_MATCHING, Contributor, PeerAnnotation, Pyramid, Scu
from gistmark.store import entries as kinds
from gistmark.store.sheets import Entries, Sheet, prefixed

if TYPE_CHECKING:
    from gistmark.store.project import Project

DELETED, SPLIT, REPLACED = "was deleted", "was split", "is not in the pyramid in force"
_NON_MATCHING_LABEL = "All non-matching SCUs go here"


def peer_entries(peer: PeerAnnotation, keep: Callable[[object], str]) -> Entries:
    """The pyramid, and the file's list of SCUs, are kept once for all the peers that share them."""
    listed = [[scu.uid, scu.label, scu.comment] for scu in peer.scus]
    return {
        "text": peer.text,
        "pyramid": keep(kinds.pyramid_entries(peer.pyramid)),
        "listed": keep(listed),
        "finished": True,
        **{
            f"scu:{scu.uid}": {"contributors": kinds.contributor_entries(scu.contributors)}
            for scu in peer.scus
            if scu.contributors
        },
    }


@dataclass(frozen=True)
class Basis:
    """A pyramid to match against, with its merges and splits."""

    pyramid: Pyramid
    entries: Entries
    of: str | None
    """Whose it is, or None if it came inside a peer's file."""
    removed: Entries
    """The SCUs that it once had. One that was split off still took content with it."""

    @cached_property
    def scus(self) -> dict[str, Scu]:
        return {scu.uid: scu for scu in self.pyramid.scus}

    @cached_property
    def splits(self) -> defaultdict[str, set[str]]:
        """Per SCU, those split from it or from one that was merged into it."""
        splits = defaultdict(set)
        for uid, entry in prefixed(self.removed | self.entries, "scu").items():
            if "from" in entry and (source := self.survivor(entry["from"])) != self.survivor(uid):
                splits[source].add(uid)
        return splits

    def survivor(self, uid: str) -> str:
        passed = set()
        while uid not in self.scus and uid not in passed:
            passed.add(uid)
            uid = self.entries.get(f"merged:{uid}", uid)
        return uid

    def seen(self, uid: str) -> Entries:
        return {"label": self.scus[uid].label, "of": self.of, "splits": sorted(self.splits[uid])}

    def counterpart(self, uid: str, other: Basis) -> str | None:
        """The SCU here that is surely one of another pyramid. A uid alone says nothing."""
        if other is self:
            return uid
        scu = other.scus[uid]
        by_label = [each for each in self.pyramid.scus if each.label.split() == scu.label.split()]
        by_text = [each for each in self.pyramid.scus if _said(each) == _said(scu)]
        by_both = [each for each in by_label if each in by_text]
        unsplit = [e for e in by_text or by_label if self.splits[e.uid] <= other.splits[uid]]
        found = by_both or unsplit
        found = [each for each in found if each.uid == uid] or found
        return found[0].uid if len(found) == 1 else None


def _said(scu: Scu) -> list[list[str]]:
    return sorted(" ".join(part.label for part in each.parts).split() for each in scu.contributors)


class Match(NamedTuple):
    stored: str
    """The uid under which the sheet has it."""
    place: int
    """Among the contributors there."""
    contributor: Contributor
    uid: str
    """The SCU that it counts for now."""
    label: str
    new: bool = False
    review: str | None = None
    """What happened to its SCU, if somebody has to look at it again."""


class Peers:
    """Reads annotations against the pyramids as they are now. Make one for each use."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._bases: dict[object, Basis] = {}

    def names(self, summary: int) -> tuple[int, str, str]:
        """Its topic's id and name, and its author."""
        query = "SELECT topic, name, author FROM summaries JOIN topics ON topics.id = topic"
        topic, name, author = self._project.database.rows(
            f"{query} WHERE summaries.id = ?", summary
        )[0]
        return topic, name, author

    def sheets(self, topic: int | None = None) -> list[Sheet]:
        if topic is None:
            return self._project.sheets.of_kind(kinds.PEER)
        query = "SELECT id FROM summaries WHERE topic = ? ORDER BY id"
        summaries = self._project.database.rows(query, topic)
        return [s for (each,) in summaries for s in self._project.sheets.of_kind(kinds.PEER, each)]

    def basis(self, summary: int, entries: Entries) -> Basis:
        """The pyramid that an annotation came with, or else the one in force."""
        topic, name, _ = self.names(summary)
        if digest := entries.get("pyramid"):
            return self._basis((digest, topic), name)
        return self._basis(self._project.leading(kinds.PYRAMID, topic), name)

    def _basis(self, source: Sheet | tuple[str, int] | None, topic: str) -> Basis:
        if (source, topic) not in self._bases:
            removed = {}
            if isinstance(source, Sheet):
                standing, _ = self._project.sheets.stacks(source)
                removed = {
                    key: old for e in standing for key, old, new in e.changes if old and not new
                }
                entries, of = self._project.sheets.read(source), source.annotator
            else:
                entries, of = self._project.database.kept(source[0]) if source else {}, None
            empty = Pyramid("", (), (), None, topic)
            pyramid = kinds.to_pyramid(entries, topic) if "text" in entries else empty
            self._bases[source, topic] = Basis(pyramid, entries, of, removed)
        return self._bases[source, topic]

    def matches(self, summary: int, entries: Entries) -> list[Match]:
        basis, matches = self.basis(summary, entries), []
        for uid, entry in prefixed(entries, "scu").items():
            for place, contributor in enumerate(kinds.to_contributors(entry)):
                match = Match(uid, place, contributor, uid, "")
                if uid == NON_MATCHING:
                    pass
                elif "label" in entry:
                    match = match._replace(label=entry["label"], new=True)
                elif "pyramid" not in entries:
                    seen = entry["contributors"][place].get("seen")
                    match = self._followed(summary, match, seen, basis)
                elif uid in basis.scus:
                    match = match._replace(label=basis.scus[uid].label)
                else:
                    label = next((own for u, own, _ in self._listed(entries) if u == uid), "")
                    match = match._replace(label=label.removeprefix("(0)").strip() or uid, new=True)
                matches.append(match)
        return matches

    def _followed(self, summary: int, match: Match, seen: Entries | None, basis: Basis) -> Match:
        seen = seen or {"label": f"SCU {match.uid}", "of": basis.of, "splits": []}
        lost = match._replace(uid=NON_MATCHING, label=seen["label"])
        if seen["of"] is None:
            return lost._replace(review=REPLACED)
        origin = basis
        if seen["of"] != basis.of:
            topic, name, _ = self.names(summary)
            origin = self._basis(Sheet(kinds.PYRAMID, topic, seen["of"]), name)
        uid = origin.survivor(match.uid)
        if uid not in origin.scus:
            return lost._replace(review=DELETED)
        if not origin.splits[uid] <= set(seen["splits"]):
            return lost._replace(review=SPLIT)
        if (now := basis.counterpart(uid, origin)) is None:
            return lost._replace(review=REPLACED)
        return match._replace(uid=now, label=basis.scus[now].label)

    def _listed(self, entries: Entries) -> list[tuple[str, str, str | None]]:
        return self._project.database.kept(entries["listed"]) if "listed" in entries else []

    def annotation(self, sheet: Sheet, entries: Entries) -> PeerAnnotation:
        """With every SCU, as DUCView lists them. A match to review is non-matching, and says so."""
        pyramid = self.basis(sheet.subject, entries).pyramid
        listed = self._listed(entries) or [
            *((scu.uid, f"({scu.weight}) {scu.label}", None) for scu in pyramid.scus),
            (NON_MATCHING, _NON_MATCHING_LABEL, None),
        ]
        labels = {uid: (label, comment) for uid, label, comment in listed}
        weights = {scu.uid: scu.weight for scu in pyramid.scus}
        found = defaultdict(list)
        for match in self.matches(sheet.subject, entries):
            contributor = match.contributor
            if match.review:
                note = f"To review: “{match.label}” {match.review}."
                contributor = contributor._replace(comment=note)
            found[match.uid].append(contributor)
            label = f"({weights.get(match.uid, 0)}) {match.label}"
            labels.setdefault(
                match.uid, (_NON_MATCHING_LABEL if match.uid == NON_MATCHING else label, None)
            )
        scus = tuple(Scu(u, label, tuple(found[u]), note) for u, (label, note) in labels.items())
        _, topic, author = self.names(sheet.subject)
        return PeerAnnotation(pyramid, entries["text"], scus, topic, author, sheet.annotator)

    def to_review(self, summary: int, entries: Entries) -> int:
        if "pyramid" in entries:
            return 0
        return sum(match.review is not None for match in self.matches(summary, entries))

    def finished(
        self, topic: int | None = None, left_out: Callable[[str, str], None] | None = None
    ) -> Iterator[PeerAnnotation]:
        """One that awaits review would score wrongly either way, so it is left out, aloud.

        `left_out` gets its topic's name and the warning.
        """
        for sheet in self.sheets(topic):
            if "finished" not in (entries := self._project.sheets.read(sheet)):
                continue
            if not (waiting := self.to_review(sheet.subject, entries)):
                yield self.annotation(sheet, entries)
                continue
            _, name, author = self.names(sheet.subject)
            message = (
                f"{sheet.annotator}'s annotation of peer {author} in {name} is left out: "
                f"the pyramid has changed, and {waiting} of its matches must be reviewed"
            )
            warnings.warn(message, InputWarning, stacklevel=2)
            if left_out:
                left_out(name, message)
