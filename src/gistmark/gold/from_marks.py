"""The Gold of a marked topic, and the needs that links give to any Gold."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from gistmark.arrays import float_rows, int_rows
from gistmark.gold.marks import Marking
from gistmark.gold.model import Gold
from gistmark.gold.topic import Topic
from gistmark.text.document import Document, Span
from gistmark.text.units import UnitKind, Units


class _Places:
    """Finds a document's units by offset."""

    def __init__(self, units: Units) -> None:
        self._spans = [unit.span for unit in units]
        self.of: dict[str, range] = {}
        for place, unit in enumerate(units):
            self.of[unit.document] = range(place - unit.index, place + 1)

    def touching(self, document: Document, span: Span) -> range:
        own = self.of.get(document.name, range(0))
        first = bisect_right(self._spans, span.start, own.start, own.stop, key=lambda s: s.end)
        return range(
            first, bisect_left(self._spans, span.end, first, own.stop, key=lambda s: s.start)
        )

    def carrying(self, document: Document, span: Span) -> Iterator[int]:
        """The unit, if any, that covers more than half of a span's words."""
        for place in self.touching(document, span):
            shared = _overlap(span, self._spans[place])
            if 2 * len(shared.of(document.text).split()) > len(span.of(document.text).split()):
                yield place
                return


def _overlap(first: Span, second: Span) -> Span:
    return Span(max(first.start, second.start), min(first.end, second.end))


def marks_gold(
    topic: Topic, markings: Sequence[Marking], unit: UnitKind, known_groups: Iterable[str] = ()
) -> Gold:
    """Each group is an idea, and so is each sentence's share of a mark outside a group."""
    units = topic.units_of(unit)
    places, documents = _Places(units), {document.name: document for document in topic.documents}
    weights: dict[str, float] = {}
    carried: list[list[str]] = [[] for _ in units]
    judged = np.zeros(len(units), np.bool_)
    for marking in markings:
        document = documents[marking.document]
        judged[places.of.get(document.name, [])] = marking.finished
        for span, score, group, _ in marking.marks:
            for sentence in document.sentences_in(span):
                piece = _overlap(span, document.sentences[sentence])
                # A group's name has no space, so these cannot clash with one.
                idea = group or f"{document.name} {piece.start}"
                weights[idea] = max(weights.get(idea, 0), score)
                for place in places.carrying(document, piece):
                    carried[place].append(idea)
                    judged[place] = True
    weights.update(dict.fromkeys(weights.keys() & set(known_groups), 0))
    number = {idea: place for place, idea in enumerate(weights)}
    return Gold(
        topic.name,
        "marks",
        units,
        list(weights),
        float_rows([(weight, 0) for weight in weights.values()]),
        int_rows([[number[idea] for idea in dict.fromkeys(own)] for own in carried]),
        judged,
        units.copies,
        int_rows(topic.links if unit == "sentences" else ()),
        documents=topic.documents,
        predicted=any(marking.predicted for marking in markings),
    )


def with_links(gold: Gold, topic: Topic, markings: Sequence[Marking]) -> Gold:
    """Add the needs of annotators' links, and of those that the documents came with."""
    marked = {marking.document: marking.links for marking in markings}
    if not any(marked.values()) and not any(document.links for document in topic.documents):
        return gold
    places, rows, anaphors = _Places(gold.units), [row.tolist() for row in gold.needs], []
    anaphors += [""] * len(rows)
    for document in topic.documents:
        for sentence, antecedents, anchor in dict.fromkeys(
            (*marked.get(document.name, ()), *document.links)
        ):
            spans = [document.sentences[each] for each in antecedents]
            resolving = sorted(
                {place for span in spans for place in places.touching(document, span)}
            )
            own = places.touching(document, anchor or document.sentences[sentence])
            for place in own[:1] if anchor else own:
                if place not in resolving:
                    rows.append([place, *resolving])
                    anaphors.append(" ".join(anchor.of(document.text).split()) if anchor else "")
    return replace(gold, needs=int_rows(rows), anaphors=anaphors)
