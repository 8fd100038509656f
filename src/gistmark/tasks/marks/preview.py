"""The extract that an annotator's marks make so far."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from gistmark.gold.from_marks import marks_gold, with_links
from gistmark.gold.marks import Marking, check_marking
from gistmark.measure.extract_score import score_units
from gistmark.store import entries as kinds
from gistmark.store.rules import check_shapes
from gistmark.store.sheets import Entries
from gistmark.study.readings import DocumentReading
from gistmark.text.document import Document, Link


def preview(
    reading: DocumentReading, entries: Entries, levels: list[dict[str, Any]]
) -> dict[str, Any]:
    document, topic = reading.document, reading.source.topic
    check_shapes(kinds.MARKS, entries)
    marking = kinds.to_marking(entries, document.name, "")
    check_marking(document, marking)
    linked = {link.sentence for link in marking.links}
    # Until the annotator links a sentence, its pronouns are taken to need their best candidate.
    proposed = [
        Link(anaphor.sentence, tuple(anaphor.antecedents[:1]), anaphor.span)
        for anaphor in reading.anaphors
        if anaphor.sentence not in linked and anaphor.kind != "description"
    ]
    markings = [replace(marking, links=(*marking.links, *proposed))]
    gold = with_links(marks_gold(topic, markings, "sentences"), topic, markings)
    chosen = np.flatnonzero(gold.carries.sizes).tolist()
    score = score_units(gold, chosen, "")
    total = int(gold.units.words.sum())
    return {
        "words": total,
        "levels": _words_by_level(document, marking, levels, total),
        "sentences": chosen,
        "redundant": score.redundant,
        "dangling": [need._asdict() | {"linked": need.unit in linked} for need in score.dangling],
    }


def _words_by_level(
    document: Document, marking: Marking, levels: list[dict[str, Any]], total: int
) -> list[dict[str, Any]]:
    """The highest score comes first. One that is no longer a level is still shown."""
    named = {level["score"]: level for level in levels}
    words = dict.fromkeys(named, 0)
    for mark in marking.marks:
        words[mark.score] = words.get(mark.score, 0) + len(mark.span.of(document.text).split())
    rows = []
    for score, count in sorted(words.items(), reverse=True):
        level = named.get(score, {"score": score, "name": f"Score {score:g}", "quota": 0})
        rows.append(level | {"words": count, "percent": 100 * count / max(total, 1)})
    return rows
