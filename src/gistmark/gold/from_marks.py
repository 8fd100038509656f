"""The Gold of a marked topic, and the needs that links give to any Gold."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

import numpy as np

from gistmark.arrays import float_rows, int_rows
from gistmark.gold.marks import Marking
from gistmark.gold.model import Gold
from gistmark.gold.topic import Topic
from gistmark.text.document import Document, Link, Span
from gistmark.text.units import UnitKind, Units

_START, _END = attrgetter("start"), attrgetter("end")


class _UnitFinder:
    """Finds a document's units by offset."""

    def __init__(self, units: Units) -> None:
        self._spans = [unit.span for unit in units]
        self._by_document: dict[str, range] = {}
        for position, unit in enumerate(units):
            self._by_document[unit.document] = range(position - unit.index, position + 1)

    def all_in(self, document: Document) -> range:
        return self._by_document.get(document.name, range(0))

    def touching(self, document: Document, span: Span) -> range:
        units = self.all_in(document)
        first = bisect_right(self._spans, span.start, units.start, units.stop, key=_END)
        stop = bisect_left(self._spans, span.end, first, units.stop, key=_START)
        return range(first, stop)

    def carrying(self, document: Document, span: Span) -> int | None:
        """The unit, if any, that covers more than half of a span's words."""
        words = len(span.of(document.text).split())
        for unit in self.touching(document, span):
            shared = _overlap(span, self._spans[unit])
            if 2 * len(shared.of(document.text).split()) > words:
                return unit
        return None


def _overlap(first: Span, second: Span) -> Span:
    return Span(max(first.start, second.start), min(first.end, second.end))


def marks_gold(
    topic: Topic, markings: Sequence[Marking], unit: UnitKind, known_groups: Iterable[str] = ()
) -> Gold:
    """Each group is an idea, and so is each sentence's share of a mark outside a group."""
    units = topic.units_of(unit)
    finder = _UnitFinder(units)
    documents = {document.name: document for document in topic.documents}
    weights: dict[str, float] = {}
    carried: list[list[str]] = [[] for _ in units]
    judged = np.zeros(len(units), np.bool_)
    for marking in markings:
        document = documents[marking.document]
        judged[list(finder.all_in(document))] = marking.finished
        for mark in marking.marks:
            for sentence in document.sentences_in(mark.span):
                piece = _overlap(mark.span, document.sentences[sentence])
                # A group's name has no space, so these cannot clash with one.
                idea = mark.group or f"{document.name} {piece.start}"
                weights[idea] = max(weights.get(idea, 0), mark.score)
                carrier = finder.carrying(document, piece)
                if carrier is not None:
                    carried[carrier].append(idea)
                    judged[carrier] = True
    for group in weights.keys() & set(known_groups):
        weights[group] = 0
    numbers = {idea: number for number, idea in enumerate(weights)}
    return Gold(
        topic=topic.name,
        source="marks",
        units=units,
        ideas=list(weights),
        worths=float_rows([(weight, 0) for weight in weights.values()]),
        carries=int_rows([[numbers[idea] for idea in dict.fromkeys(ideas)] for ideas in carried]),
        judged=judged,
        excludes=units.copies,
        needs=int_rows(topic.links if unit == "sentences" else ()),
        documents=topic.documents,
        predicted=any(marking.predicted for marking in markings),
    )


def with_links(gold: Gold, topic: Topic, markings: Sequence[Marking]) -> Gold:
    """Add the needs of annotators' links, and of those that the documents came with."""
    marked = {marking.document: marking.links for marking in markings}
    if not any(marked.values()) and not any(document.links for document in topic.documents):
        return gold
    finder = _UnitFinder(gold.units)
    needs = [row.tolist() for row in gold.needs]
    anaphors = [""] * len(needs)
    for document in topic.documents:
        for link in dict.fromkeys((*marked.get(document.name, ()), *document.links)):
            anaphor = " ".join(link.anchor.of(document.text).split()) if link.anchor else ""
            for need in _needs(finder, document, link):
                needs.append(need)
                anaphors.append(anaphor)
    return replace(gold, needs=int_rows(needs), anaphors=anaphors)


def _needs(finder: _UnitFinder, document: Document, link: Link) -> Iterator[list[int]]:
    """A link's rows for `Gold.needs`: a unit, then the units that would resolve it."""
    resolving: set[int] = set()
    for antecedent in link.antecedents:
        resolving.update(finder.touching(document, document.sentences[antecedent]))
    if link.anchor:
        # The need belongs to the unit in which the anaphor starts.
        needing = finder.touching(document, link.anchor)[:1]
    else:
        needing = finder.touching(document, document.sentences[link.sentence])
    for unit in needing:
        if unit not in resolving:
            yield [unit, *sorted(resolving)]
