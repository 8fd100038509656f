"""Methods side by side on one document, against its gold standard and the best possible extract."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gistmark.extract.golds import GoldChoice
from gistmark.extract.oracle import best_extract
from gistmark.extract.summarising import choose
from gistmark.gold.model import Gold
from gistmark.gold.topic import Topic
from gistmark.measure.extract_score import score_units
from gistmark.store.project import Project
from gistmark.study.workbench.readings import Reading
from gistmark.suggest.combination import Combination
from gistmark.text.units import Budget

_SECONDS = 5


def _standard(project: Project, reading: Reading, only: str | None) -> tuple[Gold | None, str]:
    """Marks if there are any, else SCU labels, else the words of the reference summaries."""
    topic: Topic = reading.source.topic
    markings = [
        m for m in project.markings(reading.number) if m.marks and only in (None, m.annotator)
    ]
    if markings:
        return GoldChoice().of(replace(topic, markings=tuple(markings))), "marks"
    if only is None and (labels := project.labels_of(reading.number, reading.topic_number)):
        return replace(topic, labels=labels).scu_gold(), "scus"
    if topic.references:
        from gistmark.text.tokeniser import Tokeniser

        return GoldChoice().of_references(topic, "rouge-1", Tokeniser()), "references"
    return None, "none"


def _figures(gold: Gold | None, places: Sequence[int]) -> dict[str, float | None]:
    if gold is None:
        return {}
    if gold.source != "references":
        score = score_units(gold, places, "")
        return {
            "covered": score.weighted_recall,
            "precision": score.precision,
            "recall": score.recall,
            "f": score.f,
        }
    seen = Counter(idea for place in places for idea in gold.carries[place].tolist())
    hits = sum(float(gold.worths[idea][:count].sum()) for idea, count in seen.items())
    return {"covered": hits / total if (total := float(gold.worths.values.sum())) else None}


def compare(
    project: Project,
    reading: Reading,
    only: str | None,
    columns: list[dict[str, Any]],
    percent: float,
) -> dict[str, Any]:
    """With `only`, the gold standard is that annotator's marks alone."""
    source = reading.source
    budget = Budget("words", max(round(int(source.units.words.sum()) * percent / 100), 1))
    gold, standard = _standard(project, reading, only)

    def result(places: Sequence[int]) -> dict[str, Any]:
        words = int(source.units.words[list(places)].sum())
        return {"sentences": list(places), "words": words, **_figures(gold, places)}

    results = []
    for data in columns:
        combination = Combination.from_data(data)
        # A method on its own may choose a set, as Coverage does.
        method = combination.members[0].method if len(combination.members) == 1 else combination
        results.append(result(choose(source, method, budget) if combination.members else []))
    best = gold and best_extract(gold, budget, time_limit=_SECONDS)
    judged = gold is not None and gold.source != "references"
    return {
        "budget": budget.limit,
        "standard": standard,
        "important": [p for p in range(len(source)) if len(gold.carries[p])]
        if gold and judged
        else [],
        "oracle": best and result(best.indices) | {"optimal": best.optimal},
        "columns": results,
    }
