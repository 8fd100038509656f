"""The SCUs that a topic's labels may name today, and what older uids have become."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from gistmark.gold.pyramid import NON_MATCHING, PeerAnnotation, Pyramid
from gistmark.gold.topic import CarriedScu, SentenceLabel
from gistmark.store import entries as kinds
from gistmark.store.peers import Basis
from gistmark.store.sheets import prefixed

if TYPE_CHECKING:
    from gistmark.store.project import Project


@dataclass(frozen=True, slots=True)
class LabelScus:
    pyramid: Pyramid | None = None
    weighed: dict[str, CarriedScu] = field(default_factory=dict)
    merged: Mapping[str, str] = field(default_factory=dict)
    parents: Mapping[str, str] = field(default_factory=dict)
    """For each SCU that a split made, the one that it came from."""
    edited: bool = False
    """Whether the pyramid in force was changed in this project."""
    wordings: Mapping[str, set[tuple[str, ...]]] = field(default_factory=dict)
    """The words of every label that each uid has had."""

    @classmethod
    def of(cls, project: Project, topic: int) -> LabelScus:
        sheet, pyramid = project.leading(kinds.PYRAMID, topic), project.pyramid(topic)
        if not (sheet and pyramid):
            return cls()
        entries = project.sheets.read(sheet)
        changes = [each for *_, edit in project.sheets.history(sheet) for each in edit.changes]
        wordings = defaultdict(set)
        for key, entry in (*entries.items(), *((key, before) for key, before, _ in changes)):
            if entry and key.startswith("scu:"):
                wordings[key.removeprefix("scu:")].add(tuple(entry["label"].split()))
        return cls(
            pyramid,
            {
                scu.uid: CarriedScu(scu.uid, scu.label, scu.weight)
                for scu in pyramid.scus
                if scu.weight and scu.uid != NON_MATCHING
            },
            prefixed(entries, "merged"),
            {uid: e["from"] for uid, e in prefixed(entries, "scu").items() if e.get("from")},
            bool(changes),
            wordings,
        )

    def current(self, uid: str) -> str:
        for _ in self.merged:
            if uid in self.weighed or uid not in self.merged:
                break
            uid = self.merged[uid]
        return uid

    def carried(self, uids: Iterable[str]) -> tuple[CarriedScu, ...]:
        """Each once, without those that are gone or weigh nothing."""
        now = dict.fromkeys(map(self.current, uids))
        return tuple(self.weighed[uid] for uid in now if uid in self.weighed)

    def followed(self, peer: PeerAnnotation) -> PeerAnnotation | None:
        """In the uids of the pyramid in force, or None if its own pyramid is too different."""
        if self.pyramid is None or peer.pyramid == self.pyramid:
            return peer
        ours, theirs = (Basis(each, {}, None, {}) for each in (self.pyramid, peer.pyramid))
        used = [scu for scu in peer.scus if scu.contributors and scu.uid in theirs.scus]
        labels = {uid: scu.label for uid, scu in theirs.scus.items()}
        related = self._is_later_form(labels)
        scus = []
        for scu in used:
            uid = self.current(scu.uid) if related else ours.counterpart(scu.uid, theirs)
            if uid is None:
                return None
            scus.append(scu._replace(uid=uid))
        return replace(peer, scus=tuple(scus))

    def _is_later_form(self, labels: Mapping[str, str]) -> bool:
        """Whether these uids mean here what they meant. Unrelated pyramids use the same ones."""
        shared = [uid for uid in labels if uid in self.wordings]
        same = sum(tuple(labels[uid].split()) in self.wordings[uid] for uid in shared)
        return 2 * same > len(shared)

    def splits(self, uids: Iterable[str]) -> list[str]:
        """The SCUs that were split off from these."""
        now = set(map(self.current, uids))
        return [
            uid
            for uid, parent in self.parents.items()
            if uid in self.weighed and self.current(parent) in now
        ]

    def adopt(
        self, labels: Mapping[int, SentenceLabel], verbatim: bool
    ) -> dict[int, SentenceLabel]:
        """Bring an imported file's labels up to date, or else take in its SCUs as they are."""
        theirs = {scu.uid: scu for label in labels.values() for scu in label.scus}
        related = self._is_later_form({uid: scu.label for uid, scu in theirs.items()})
        prefix = "imported-" if self.pyramid and not related else ""
        if not related:
            for uid, scu in theirs.items():
                self.weighed.setdefault(prefix + uid, scu._replace(uid=prefix + uid))
        if verbatim and not prefix:
            self.weighed.update(theirs)
            return dict(labels)
        adopted = {}
        for place, label in labels.items():
            scus = self.carried(prefix + scu.uid for scu in label.scus)
            # Official files count some SCUs that they do not list.
            unlisted = max(label.scu_count - len(label.scus), 0)
            adopted[place] = replace(label, scus=scus, scu_count=len(scus) + unlisted)
        return adopted
