"""Which Gold a topic gives, for each source of ideas."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from gistmark.arrays import NO_ROWS, Ragged, int_rows
from gistmark.errors import InputError, one_of
from gistmark.gold.from_marks import marks_gold, with_links
from gistmark.gold.marks import Marking
from gistmark.gold.merging import merge
from gistmark.gold.model import Gold
from gistmark.gold.topic import Topic
from gistmark.text.units import UnitKind

if TYPE_CHECKING:
    from gistmark.text.tokeniser import Tokeniser

Links = Literal["any", "marked", "proposed"]
Merge = Literal["majority", "mean", "adjudicated"]


@dataclass(frozen=True, slots=True)
class GoldChoice:
    gold: Literal["scus", "marks"] | None = None
    """By default SCU labels if the topic has any, and otherwise marks."""
    unit: UnitKind = "sentences"
    annotator: str | None = None
    merge: Merge = "majority"
    update: bool = True
    """Whether ideas that earlier document sets carry weigh nothing."""
    links: Links = "marked"
    """`any` proposes links for each document in which none is marked."""

    def __post_init__(self) -> None:
        one_of("gold", self.gold or "scus", ("scus", "marks"))
        one_of("unit", self.unit, ("sentences", "clauses", "paragraphs"))
        one_of("merge", self.merge, ("majority", "mean", "adjudicated"))
        one_of("links", self.links, ("any", "marked", "proposed"))

    def settings(self, topic: Topic) -> dict[str, object]:
        """For signatures: those that make a difference to this topic."""
        several = len({marking.annotator for marking in topic.markings}) > 1
        return {
            "unit": None if self.unit == "sentences" else self.unit,
            "annotator": self.annotator,
            "merge": self.merge if several and not self.annotator else None,
            "update": self.update if topic.known else None,
        }

    def markings(self, topic: Topic) -> tuple[Marking, ...]:
        if self.annotator is not None:
            return tuple(
                marking for marking in topic.markings if marking.annotator == self.annotator
            )
        return merge(topic, self.merge) if topic.markings else ()

    def of(self, topic: Topic) -> Gold:
        markings = self.markings(topic)
        wants_marks = self.annotator is not None or (topic.markings and not topic.labels)
        if self.gold == "marks" or (self.gold is None and wants_marks):
            gold = marks_gold(topic, markings, self.unit, self._known_groups(topic))
            return self._linked(gold, topic, markings)
        if self.unit != "sentences" and topic.labels:
            raise InputError("SCU labels are on sentences, so there is no other unit")
        return self._linked(topic.scu_gold(), topic, markings)

    def of_references(self, topic: Topic, objective: str, tokeniser: Tokeniser) -> Gold:
        """The Gold whose ideas are the references' n-grams."""
        from gistmark.extract.rouge_oracle import ngram_rows

        units = topic.units_of(self.unit)
        known_texts = [unit.text for known in self._known(topic) for unit in known.units]
        # What is known is packed as further sentences, to learn which ideas it carries.
        sentences = [*(unit.text for unit in units), *known_texts]
        references = [reference.text for reference in topic.references]
        tokens = tokeniser.tokenise(tokeniser.pack([sentences, *references]))
        carries, worths, _ = ngram_rows(tokens, 0, len(references), objective)
        starts = carries.starts[: len(units) + 1]
        is_known = np.zeros(len(worths), np.bool_)
        is_known[carries.values[starts[-1] :]] = True
        worths.values[np.repeat(is_known, worths.sizes)] = 0
        gold = Gold(
            topic.name,
            "references",
            units,
            list(map(str, range(len(worths)))),
            worths,
            Ragged(starts, carries.values[: starts[-1]]),
            np.ones(len(units), np.bool_),
            units.copies,
            int_rows(topic.links) if self.unit == "sentences" else NO_ROWS,
            documents=topic.documents,
        )
        return self._linked(gold, topic, self.markings(topic))

    def _known(self, topic: Topic) -> tuple[Topic, ...]:
        return topic.known if self.update else ()

    def _known_groups(self, topic: Topic) -> set[str]:
        groups: set[str] = set()
        for known in self._known(topic):
            for marking in self.markings(known):
                groups.update(mark.group for mark in marking.marks if mark.group)
        return groups

    def _linked(self, gold: Gold, topic: Topic, markings: tuple[Marking, ...]) -> Gold:
        if self.links == "marked" or (topic.links and self.links == "any"):
            return with_links(gold, topic, markings)
        if self.links == "proposed":
            return _with_proposed_links(replace(gold, needs=NO_ROWS), topic, (), marked=set())
        marked = {marking.document for marking in markings if marking.links}
        marked |= {document.name for document in topic.documents if document.links}
        return _with_proposed_links(gold, topic, markings, marked)


def _with_proposed_links(
    gold: Gold, topic: Topic, markings: tuple[Marking, ...], marked: set[str]
) -> Gold:
    """The documents named in `marked` keep the links that people gave them."""
    from gistmark.suggest.anaphora.finding import proposed_links

    documents = [
        document if document.name in marked else replace(document, links=proposed_links(document))
        for document in topic.documents
    ]
    origins = []
    if marked:
        origins.append("marked")
    if any(document.links for document in documents if document.name not in marked):
        origins.append("proposed")
    gold = replace(gold, links=" and ".join(origins))
    return with_links(gold, replace(topic, documents=tuple(documents)), markings)
