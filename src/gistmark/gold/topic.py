"""A topic: documents to summarise, and what is known about their sentences."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gistmark.arrays import NO_ROWS, Ragged, int_rows
from gistmark.gold.checklist import Checklist
from gistmark.gold.marks import Marking
from gistmark.gold.model import Gold
from gistmark.gold.pyramid import Scu
from gistmark.gold.ratings import Rating
from gistmark.text.document import Document
from gistmark.text.units import UnitKind, Units


class CarriedScu(NamedTuple):
    uid: str
    label: str
    weight: float


@dataclass(frozen=True, slots=True)
class SentenceLabel:
    """What peer annotations say of a source sentence that some peer used."""

    scus: tuple[CarriedScu, ...]
    """As recorded. A uid listed twice counts once."""
    peers: tuple[str, ...]
    scu_count: int
    """In some official files this exceeds the SCUs listed."""
    peer_count: int

    @property
    def positive(self) -> bool:
        return self.scu_count > 0 or bool(self.scus)


class Summary(NamedTuple):
    author: str
    text: str
    """A sentence a line, where the source marks sentences."""


@dataclass(frozen=True)
class Topic:
    name: str
    documents: tuple[Document, ...] = field(repr=False)
    labels: Mapping[int, SentenceLabel] = field(default_factory=dict, repr=False)
    """By the sentence's place in `units`. Sentences that are absent are unlabelled."""
    links: tuple[tuple[int, ...], ...] = field(default=(), repr=False)
    """A row `sentence, a, b...` per anaphor: any one of the other sentences resolves it."""
    file: str | None = field(default=None, compare=False)
    title: str = field(default="", repr=False)
    query: str = field(default="", repr=False)
    genre: str = field(default="", repr=False)
    references: tuple[Summary, ...] = field(default=(), repr=False)
    peers: tuple[Summary, ...] = field(default=(), repr=False)
    markings: tuple[Marking, ...] = field(default=(), repr=False)
    """Each annotator's work on each document. A group's name holds across the documents."""
    scus: tuple[Scu, ...] = field(default=(), repr=False)
    """SCUs without spans that came with it in a corpus. A project keeps them as its pyramid."""
    checklists: tuple[Checklist, ...] = field(default=(), repr=False)
    ratings: tuple[Rating, ...] = field(default=(), repr=False)
    """These two are what that corpus said of the peers."""
    known: tuple[Topic, ...] = field(default=(), repr=False)
    """For an update, the document sets that come before this one."""

    @cached_property
    def units(self) -> Units:
        return Units.of(self.documents)

    def units_of(self, kind: UnitKind) -> Units:
        return self.units if kind == "sentences" else Units.of(self.documents, kind)

    def scu_gold(self) -> Gold:
        """The Gold whose ideas are SCUs, each worth its weight once."""
        number: dict[str, int] = {}
        worths: list[float] = []
        carried: list[int] = []
        counts = []
        units = sorted(self.labels)
        for unit in units:
            first = len(carried)
            for uid, _, weight in self.labels[unit].scus:
                idea = number.get(uid)
                if idea is None:
                    idea = number[uid] = len(number)
                    worths += (weight, 0.0)
                elif idea in carried[first:]:
                    continue
                carried.append(idea)
            counts.append(len(carried) - first)
        labelled = np.array(units, np.int64)
        starts = np.zeros(len(self.units) + 1, np.int64)
        starts[labelled + 1] = counts
        judged = np.zeros(len(self.units), np.bool_)
        judged[labelled] = True
        return Gold(
            topic=self.name,
            source="scus",
            units=self.units,
            ideas=list(number),
            worths=Ragged(np.arange(0, len(worths) + 1, 2), np.array(worths, np.float64)),
            carries=Ragged(starts.cumsum(), np.array(carried, np.int64)),
            judged=judged,
            excludes=self.units.copies,
            needs=int_rows(self.links) if self.links else NO_ROWS,
            documents=self.documents,
        )


_DUC_NAME = re.compile(r"(D\d{4})[A-Z]?\d?(-[A-C](?![A-Z]))?(?![A-Z\d])", re.IGNORECASE)
_NAME_OF_2004 = re.compile(r"(D\d{5})[A-Z]?", re.IGNORECASE)


def topic_key(name: str) -> str:
    """One spelling per topic: D0601a gives D0601; D0703A-A and D0703-A-ACDJ give D0703-A."""
    match = _DUC_NAME.match(name)
    if match:
        return (match[1] + (match[2] or "")).upper()
    match = _NAME_OF_2004.fullmatch(name)
    return match[1].upper() if match else name.casefold()


def is_duc_name(name: str) -> bool:
    return bool(_DUC_NAME.fullmatch(name))


def project_key(name: str) -> str:
    """As `topic_key`, except that a name which only starts like DUC's is its own."""
    return topic_key(name) if is_duc_name(name) else name.casefold()


def author_key(topic: str, author: str) -> str:
    """NIST's own files call one system both 6 and 06."""
    return (author.lstrip("0") or "0") if is_duc_name(topic) and author.isdecimal() else author
