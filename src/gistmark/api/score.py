"""`gistmark.score`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from gistmark.api.public import public
from gistmark.errors import InputError
from gistmark.extract.golds import GoldChoice, Merge
from gistmark.measure.extract_score import ExtractScore
from gistmark.sources.arguments import TopicSource
from gistmark.sources.topics import judged_topics
from gistmark.study.scoring import GivenExtract, score_by_gold
from gistmark.text.units import UnitKind


@public
def score(
    source: TopicSource,
    extract: GivenExtract | None = None,
    *,
    text: str | Sequence[str] | None = None,
    topic: str | None = None,
    known: TopicSource | None = None,
    gold: Literal["scus", "marks"] | None = None,
    unit: UnitKind = "sentences",
    annotator: str | None = None,
    merge: Merge = "majority",
    update: bool = True,
    encoding: str | None = None,
) -> ExtractScore:
    """Judge an extract against one topic's marks or SCU labels.

    Args:
        extract: the units' indices, as a list or as "0,4,7"; or a file that holds its text.
        text: or the extract's text, as a string or a list of sentences.
        topic: which topic, if the source has several.
        known: earlier documents, whose groups weigh nothing.
        gold, unit, annotator, merge, update: as `gistmark.oracle` takes them.
    """
    if (extract is None) == (text is None):
        raise InputError("give the extract either as indices or as text")
    choice = GoldChoice(gold, unit, annotator, merge, update)
    advice = "to judge a summary against references, use `gistmark rouge`"
    topics = list(judged_topics(source, topic, known, annotator, advice=advice))
    return score_by_gold(topics, choice, extract, text)
