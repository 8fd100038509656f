"""What measures read: a topic, and the summaries that were written of it."""

from __future__ import annotations

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

import numpy as np

from gistmark.gold.model import Gold
from gistmark.gold.pyramid import PeerAnnotation, Pyramid
from gistmark.gold.topic import Topic, author_key
from gistmark.measure.draws import as_rows
from gistmark.measure.shelf import Shelf, Shelved, unshelved
from gistmark.text.tokeniser import Text

Kind = Literal["ceiling", "references", "reference", "system", "added", "method", "baseline"]
COMPETING: tuple[Kind, ...] = ("system", "added", "method")


class Who(NamedTuple):
    """The kind keeps a user's system apart from anything else of its name."""

    name: str
    kind: Kind


MSW, MUSW, BOUND = (Who(name, "ceiling") for name in ("MSW", "MUSW", "ROUGE bound"))
PREDICTED_MSW = Who("MSW, predicted", "ceiling")
PREDICTED_MUSW = Who("MUSW, predicted", "ceiling")
UNIFORM, WEIGHTED = Who("Random", "baseline"), Who("Random, weighted", "baseline")
LEAD, ORACLE = Who("Lead", "baseline"), Who("Oracle", "ceiling")
REFERENCES = Who("References", "references")


SLOW_DRAWS = 10
"""How many random draws get the measures that need a parser or a matcher."""


@dataclass(slots=True)
class Entry:
    """One summary. A random baseline has many draws, and its scores are their means."""

    texts: Sequence[Text] = field(default_factory=list)
    draws: Sequence[tuple[int, ...]] = ()
    """For an extract, each draw's indices among the topic's sentences."""
    untraced: tuple[str, ...] = ()
    """Its sentences that are not from the documents."""
    elements: Text | None = None
    given: dict[str, float] = field(default_factory=dict)
    """Values that came with it, such as ratings, by the measure's name."""
    columns: Mapping[str, Any] = field(default_factory=dict)
    """What else its record held, such as `labels`, by the column's name."""
    unjudged: dict[str, float] = field(default_factory=dict)
    """For each measure that rests on judged sentences, the share that nobody judged."""
    scores: dict[str, float] = field(default_factory=dict)
    scus: list[tuple[str, float]] = field(default_factory=list)
    """The label and weight of each SCU that people found in it."""
    predicted_scus: list[tuple[str, float, float]] = field(default_factory=list)
    presence: Sequence[float | None] = ()
    """For each of its topic's `scus`, whether it holds it, or the chance that it does."""

    def shelve(self, shelf: Shelf) -> None:
        self.texts = shelf.put_list(self.texts)
        self.columns = shelf.put_dict(self.columns)

    def in_memory(self) -> Entry:
        if not (isinstance(self.texts, Shelved) or isinstance(self.columns, Shelved)):
            return self
        return replace(self, texts=unshelved(self.texts), columns=unshelved(self.columns))

    def is_lower_bound(self, measure: str) -> bool:
        """An unjudged sentence earns nothing here, though a person might give it credit."""
        return measure in self.scores and self.unjudged.get(measure, 0) > 0

    def share_unjudged(self, judged: Container[int]) -> float:
        """Of its sentences, over all draws. One that is not from the documents is unjudged."""
        indices = as_rows(self.draws).values
        untraced = len(self.untraced) * len(self.draws)
        uses = enumerate(np.bincount(indices).tolist())
        unjudged = untraced + sum(count for index, count in uses if index not in judged)
        return unjudged / (len(indices) + untraced) if unjudged else 0.0


@dataclass(slots=True)
class Case:
    """A topic, with all that was written of it."""

    topic: Topic
    references: Mapping[str, Text] = field(default_factory=dict)
    pyramid: Pyramid | None = None
    annotations: dict[str, PeerAnnotation] = field(default_factory=dict)
    entries: dict[Who, Entry] = field(default_factory=dict)
    wordless: bool = False
    """Whether its text is masked, so that comparing words would mean nothing."""
    given_source: Text | Shelved[Text] | None = None
    scus: tuple[str, ...] = ()
    weights: tuple[float, ...] = ()
    """SCUs that came as plain sentences, and a weight for each."""
    columns: Mapping[str, Any] = field(default_factory=dict)
    """What else its first record held."""
    gold: Gold | None = None
    """What its oracles and random baselines were made of."""

    @property
    def has_text(self) -> bool:
        """A topic that only a table of ratings names has none."""
        return bool(self.topic.documents) or any(entry.texts for entry in self.entries.values())

    @property
    def source(self) -> Text | None:
        """From a file of outputs, where the topic has no documents. `source_text` serves both."""
        return None if self.given_source is None else unshelved(self.given_source)

    @property
    def source_text(self) -> str:
        if (source := self.source) is not None:
            return as_lines(source)
        return "\n".join(unit.text for unit in self.topic.units)

    def characters(self) -> int:
        """Roughly how much text it has. Of a baseline's many draws, only the first counts."""
        summaries = [entry.texts[0] for entry in self.entries.values() if entry.texts]
        texts = [self.source or "", *self.references.values(), *summaries]
        return sum(len(as_lines(text)) for text in texts)

    def shelve(self, shelf: Shelf) -> None:
        """The topic's texts. Each of its entries is shelved when it is made."""
        self.references = shelf.put_dict(self.references)
        self.columns = shelf.put_dict(self.columns)
        if self.given_source is not None:
            self.given_source = shelf.put(self.given_source)

    def in_memory(self) -> Case:
        """A copy with every text at hand, for measures, which read each several times."""
        return replace(
            self,
            references=unshelved(self.references),
            entries={who: entry.in_memory() for who, entry in self.entries.items()},
            given_source=self.source,
            columns=unshelved(self.columns),
        )

    def entry(self, who: Who) -> Entry:
        return self.entries.setdefault(who, Entry())

    def author(self, name: str) -> Who:
        """DUC names people by a letter, and systems by a number."""
        name = author_key(self.topic.name, name)
        peer = Who(name, "system")
        is_letter = len(name) == 1 and "A" <= name <= "Z"
        if name in self.references or (is_letter and peer not in self.entries):
            return Who(name, "reference")
        return peer


def as_lines(text: Text) -> str:
    return text if isinstance(text, str) else "\n".join(text)
