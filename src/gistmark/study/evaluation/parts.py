"""Topics as parts for the corpus runner, and their scores in a form that it can save."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from gistmark.errors import InputError
from gistmark.formats.records import Part
from gistmark.measure.batches import CaseScores, in_batches
from gistmark.measure.cases import Case, Entry, Who
from gistmark.measure.protocol import Measured
from gistmark.runs.object_parts import ObjectPart
from gistmark.runs.runner import Done, json_line, parsed_line


class ScoredCase(NamedTuple):
    key: str
    yardsticks: dict[Who, Entry]
    """The entries that were made for it. Their rows of scores come last."""
    scores: CaseScores


def topic_parts(by_key: Mapping[str, Case]) -> Iterator[Part]:
    """Each record is one topic, under its key in the task."""
    keys = list(by_key)
    first = 0
    for cases in in_batches(map(Case.in_memory, by_key.values())):
        end = first + len(cases)
        rows = [
            {"key": key, "case": case} for key, case in zip(keys[first:end], cases, strict=True)
        ]
        yield ObjectPart(None, "topic", range(first + 1, end + 1), rows, first, end / len(keys))
        first = end


def topics_in(part: Part) -> dict[str, Case]:
    return {record["key"]: record["case"] for record in part.records()}


def as_done(scored: Sequence[ScoredCase], unproven: int, faults: list[InputError]) -> Done:
    """A line for each topic, and all their values in one array."""
    lines = []
    for key, yardsticks, scores in scored:
        made = [(*who, entry.texts) for who, entry in yardsticks.items()]
        details = [(*who, name, _plain(detail)) for (who, name), detail in scores.details.items()]
        lines.append(json_line([key, len(scores.values), made, details, scores.left_out]))
    values = np.concatenate([case.scores.values for case in scored] or [np.empty((0, 0))])
    arrays = {"values": values, "unproven": unproven}
    return Done(len(scored) + len(faults), b"".join(lines), faults, arrays)


def _plain(measured: Measured) -> list[object]:
    """Without its value, which the array has."""
    predicted = [(scu, weight, float(chance)) for scu, weight, chance in measured.predicted_scus]
    presence = [None if chance is None else float(chance) for chance in measured.presence]
    scus = list(map(tuple, measured.scus))
    unjudged = None if measured.unjudged is None else float(measured.unjudged)
    return [unjudged, scus, predicted, int(measured.doubts), presence]


def scored_cases(done: Done) -> Iterator[ScoredCase]:
    """What `as_done` was given."""
    first = 0
    for line in done.lines.splitlines():
        key, size, made, listed_details, left_out = parsed_line(line)
        yardsticks = {Who(author, kind): Entry(texts) for author, kind, texts in made}
        details = {}
        for author, kind, name, (unjudged, scus, predicted, doubts, presence) in listed_details:
            details[Who(author, kind), name] = Measured(
                None, unjudged, _tuples(scus), _tuples(predicted), doubts, presence
            )
        values = done.arrays["values"][first : first + size]
        yield ScoredCase(key, yardsticks, CaseScores(values, details, _tuples(left_out)))
        first += size


def _tuples(rows: list[list[Any]]) -> list[Any]:
    return list(map(tuple, rows))
