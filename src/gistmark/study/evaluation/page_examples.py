"""The data of the page's example browser, as the JSON that `static/browser.js` describes.

It comes in many blocks, so that the page can open without parsing any but the few it shows.
"""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

import numpy as np
import orjson
from markupsafe import Markup

from gistmark.formats.files import natural_order
from gistmark.measure.cases import COMPETING, Case, Entry, Kind, Who, as_lines
from gistmark.measure.protocol import Measure
from gistmark.report.html import embedded
from gistmark.study.evaluation import standings
from gistmark.study.evaluation.results import Findings
from gistmark.study.evaluation.scales import report_scale
from gistmark.study.evaluation.tables import label

_MOST_TOPICS_IN_CHUNK = 200
_CHARACTERS_IN_CHUNK = 2_000_000
_TOPICS_SAMPLED = 50
_SPARE_DECIMALS = 4
"""Beyond those shown, so that topics sort in their true order."""

_WeightedScu = tuple[str, float]


class BrowserData:
    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        # One summary's estimate from a sample means little, and an average is of no summary.
        self._measures = [
            measure
            for measure in findings.task.measures.values()
            if not measure.estimated and measure.name not in findings.task.averages
        ]
        self._cases = [case for case in findings.task.cases.values() if _has_text(case)]
        self._chunk_size = _topics_in_chunk(self._cases)
        authors = {who for case in self._cases for who in case.entries}
        self._authors = sorted(authors, key=self._author_order)

    def __bool__(self) -> bool:
        return bool(self._cases and self._measures)

    @staticmethod
    def _author_order(who: Who) -> tuple[object, ...]:
        return who.kind not in COMPETING, get_args(Kind).index(who.kind), natural_order(who.name)

    def index(self) -> Markup:
        index = {
            "systems": [label(*who) for who in self._authors],
            "measures": [self._described(measure) for measure in self._measures],
            "topics": len(self._cases),
            "topicsInChunk": self._chunk_size,
            "start": self._start(),
        }
        return _as_json(index)

    def _described(self, measure: Measure) -> dict[str, object]:
        return {
            "title": standings.flagged_title(measure),
            "decimals": report_scale(self._findings, measure).decimals,
            "ranks": measure.ranks,
            "lowerIsBetter": measure.ranks and not measure.higher_is_better,
            "hasBounds": any(
                score.lower_bound and score.measure == measure.name
                for score in self._findings.scores
            ),
        }

    def _start(self) -> dict[str, int]:
        """The winner against the runner-up, on the leading measure."""
        leading = standings.leading_measure(self._findings)
        entrants = standings.entrants(self._findings, leading) if leading else []
        ranked = [Who(score.system, score.kind) for score in entrants]
        numbers = [self._authors.index(who) for who in ranked if who in self._authors]
        first_two = list(dict.fromkeys([*numbers, *range(len(self._authors))]))[:2]
        measure = self._measures.index(leading) if leading in self._measures else 0
        return {"a": first_two[0], "b": first_two[-1], "measure": measure}

    def scores(self) -> Iterator[Markup]:
        """For each measure and each system, the scores by topic."""
        absent = Entry()
        by_author = [
            [case.entries.get(who, absent).scores for case in self._cases] for who in self._authors
        ]
        for measure in self._measures:
            scale = report_scale(self._findings, measure)
            name = measure.name
            for by_topic in by_author:
                values = np.array([scores.get(name, np.nan) for scores in by_topic], float)
                rounded = (values * scale.factor).round(scale.decimals + _SPARE_DECIMALS)
                yield embedded(orjson.dumps(rounded, option=orjson.OPT_SERIALIZE_NUMPY).decode())

    def topics(self) -> Iterator[Markup]:
        for start in range(0, len(self._cases), self._chunk_size):
            cases = self._cases[start : start + self._chunk_size]
            yield _as_json([self._topic(case) for case in cases])

    def _topic(self, case: Case) -> dict[str, object]:
        scus = _scus(case)
        measures = self._findings.task.measures
        references = [
            ("Reference" if len(case.references) == 1 else f"Reference {name}", as_lines(text))
            for name, text in case.references.items()
        ]

        def described(entry: Entry) -> dict[str, object]:
            return self._summary(entry) | (_presence(entry, scus, measures) if scus else {})

        entries = map(case.entries.get, self._authors)
        return {
            "name": ": ".join(filter(None, (case.topic.name, case.topic.title))),
            "query": case.topic.query,
            "source": case.source_text,
            "references": references,
            "scus": scus,
            "masked": case.wordless,
            "summaries": [described(entry) if entry else None for entry in entries],
        }

    def _summary(self, entry: Entry) -> dict[str, object]:
        summary: dict[str, object] = {"text": as_lines(entry.texts[0]) if entry.texts else ""}
        if note := " ".join(_remarks(entry)):
            summary["note"] = note
        if entry.unjudged:
            names = enumerate(measure.name for measure in self._measures)
            summary["bounds"] = [number for number, name in names if entry.is_lower_bound(name)]
        return summary


def _topics_in_chunk(cases: Sequence[Case]) -> int:
    """Fewer where texts are long, since a chunk is whole in memory, here and in the browser."""
    sampled = cases[:: max(len(cases) // _TOPICS_SAMPLED, 1)]
    characters = sum(case.characters() for case in sampled)
    fitting = _CHARACTERS_IN_CHUNK * len(sampled) // max(characters, 1)
    return min(max(fitting, 1), _MOST_TOPICS_IN_CHUNK)


def _as_json(value: object) -> Markup:
    # Unlike orjson, this takes a text with half a surrogate pair.
    return embedded(json.dumps(value, ensure_ascii=False, separators=(",", ":")))


def _has_text(case: Case) -> bool:
    return any(entry.texts for entry in case.entries.values())


def _remarks(entry: Entry) -> Iterator[str]:
    if not entry.texts:
        yield "Its text is not in the data."
    if len(entry.texts) > 1:
        yield f"The scores are means of {len(entry.texts):,} draws, of which this is the first."
    if entry.unjudged and (unjudged := max(entry.unjudged.values())):
        yield f"Nobody judged {max(unjudged, 0.01):.0%} of its sentences."


def _scus(case: Case) -> list[_WeightedScu]:
    if case.scus and (not case.pyramid or any(entry.presence for entry in case.entries.values())):
        return list(zip(case.scus, case.weights, strict=True))
    if not case.pyramid:
        return []
    scus: list[_WeightedScu] = [(scu.label, scu.weight) for scu in case.pyramid.scus]
    # A peer's own copy of the pyramid may word or weigh an SCU differently.
    in_copies = dict.fromkeys(scu for entry in case.entries.values() for scu in entry.scus)
    known = set(scus)
    scus += [scu for scu in in_copies if scu not in known]
    return sorted(scus, key=lambda scu: -scu[1])


def _presence(
    entry: Entry, scus: Sequence[_WeightedScu], measures: Mapping[str, Measure]
) -> dict[str, object]:
    """Of each SCU, what people found (None if not judged) and what a model predicts."""
    presence: dict[str, object] = {}
    if entry.presence and "content" in measures and measures["content"].predicted:
        return {"predicted": [chance and round(chance, 3) for chance in entry.presence]}
    if entry.presence:
        presence["judged"] = list(entry.presence)
    elif "modified" in entry.scores or "modified-jk" in entry.scores:
        held = set(entry.scus)
        # A sentence that nobody judged may hold any SCU.
        otherwise = None if any(entry.unjudged.values()) else 0
        presence["judged"] = [1 if scu in held else otherwise for scu in scus]
    if entry.predicted_scus or "predicted" in entry.scores or "predicted-jk" in entry.scores:
        # Of a pyramid's SCUs, only the likely ones are kept.
        chances = {(text, weight): chance for text, weight, chance in entry.predicted_scus}
        presence["predicted"] = [round(chances[scu], 3) if scu in chances else None for scu in scus]
    return presence
