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
            return tuple(each for each in topic.markings if each.annotator == self.annotator)
        return merge(topic, self.merge) if topic.markings else ()

    def of(self, topic: Topic) -> Gold:
        markings = self.markings(topic)
        wants_marks = self.annotator is not None or (topic.markings and not topic.labels)
        if self.gold == "marks" or (self.gold is None and wants_marks):
            earlier = [each for known in topic.known * self.update for each in self.markings(known)]
            groups = {mark.group for each in earlier for mark in each.marks if mark.group}
            return self._linked(marks_gold(topic, markings, self.unit, groups), topic, markings)
        if self.unit != "sentences" and topic.labels:
            raise InputError("SCU labels are on sentences, so there is no other unit")
        return self._linked(topic.scu_gold(), topic, markings)

    def of_references(self, topic: Topic, objective: str, tokeniser: Tokeniser) -> Gold:
        """The Gold whose ideas are the references' n-grams."""
        from gistmark.extract.rouge_oracle import ngram_rows

        units = topic.units_of(self.unit)
        known = [unit.text for each in topic.known * self.update for unit in each.units]
        texts = [
            [*(unit.text for unit in units), *known],
            *(each.text for each in topic.references),
        ]
        tokens = tokeniser.tokenise(tokeniser.pack(texts))
        carries, worths, _ = ngram_rows(tokens, 0, len(topic.references), objective)
        starts = carries.starts[: len(units) + 1]
        old = np.zeros(len(worths), np.bool_)
        old[carries.values[starts[-1] :]] = True
        worths.values[np.repeat(old, np.diff(worths.starts))] = 0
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

    def _linked(self, gold: Gold, topic: Topic, markings: tuple[Marking, ...]) -> Gold:
        if self.links == "marked" or (topic.links and self.links == "any"):
            return with_links(gold, topic, markings)
        from gistmark.suggest.anaphora.finding import proposed_links

        marked = {each.document for each in markings if each.links}
        marked |= {document.name for document in topic.documents if document.links}
        if self.links == "proposed":
            marked, markings, gold = set(), (), replace(gold, needs=NO_ROWS)
        documents = [
            d if d.name in marked else replace(d, links=proposed_links(d)) for d in topic.documents
        ]
        proposed = any(each.links for each in documents if each.name not in marked)
        origin = " and ".join(["marked"] * bool(marked) + ["proposed"] * proposed)
        return with_links(
            replace(gold, links=origin), replace(topic, documents=tuple(documents)), markings
        )
