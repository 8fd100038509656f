"""Whether a task's summaries share a length limit, which decides between ROUGE's F and recall."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from statistics import median

from gistmark.gold.topic import is_duc_name
from gistmark.measure.cases import COMPETING, as_lines
from gistmark.study.evaluation.model import EvaluationSettings, EvaluationTask
from gistmark.text.spacing import count_words

# With the selector X the name is one of gistmark's own, and its number may be a reference's length.
_LIMIT = re.compile(r"\.M\.(\d{2,4})\.(?!X\.)")
_LEEWAY = 1.15
"""Words are counted in more than one way, so a system may pass a limit by this much."""


def find_budget(task: EvaluationTask) -> tuple[int, str] | None:
    """The limit in words, and where it was found."""
    named = _named_limit(task)
    if named:
        return named, "the summaries' names"
    for kind in ("reference", "system", "added"):
        entries = [
            entry
            for case in task.cases.values()
            for who, entry in case.entries.items()
            if who.kind == kind
        ]
        lengths = [count_words(as_lines(text)) for entry in entries for text in entry.texts]
        if lengths:
            step = 50 if median(lengths) >= 90 else 5
            return max(round(median(lengths) / step), 1) * step, "the summaries' lengths"
    return None


def is_from_nist(task: EvaluationTask) -> bool:
    """NIST always set a limit, and its tasks have their own customs."""
    if task.plain:
        return False
    names = (case.topic.name for case in task.cases.values())
    return all(map(is_duc_name, names)) or _named_limit(task) is not None


def choose_figure(task: EvaluationTask, settings: EvaluationSettings) -> None:
    """Recall rewards writing more, so it serves only under a limit that every system keeps."""
    task.figure = settings.figure or "f"
    if settings.figure:
        return
    if settings.characters or (task.plain and settings.words):
        task.figure = "recall"
        task.notes.append("ROUGE is recall, since it cuts every text to the same length.")
        return
    budget = find_budget(task) if is_from_nist(task) else None
    limit = max(settings.words or 0, budget[0] if budget else 0)
    if not limit:
        return
    too_long = [name for name, words in _usual_lengths(task).items() if words > _LEEWAY * limit]
    if too_long:
        task.notes.append(
            f"ROUGE is F, not recall, since most summaries of {', '.join(too_long)} are longer "
            f"than {limit} words."
        )
    else:
        task.figure = "recall"


def _named_limit(task: EvaluationTask) -> int | None:
    names = [file.name for file in task.files]
    for case in task.cases.values():
        if case.pyramid:
            text = case.pyramid.text
            names += [reference.header.of(text) for reference in case.pyramid.references]
    limits = Counter(int(limit[1]) for limit in map(_LIMIT.search, names) if limit)
    return limits.most_common(1)[0][0] if limits else None


def _usual_lengths(task: EvaluationTask) -> dict[str, float]:
    lengths = defaultdict(list)
    for case in task.cases.values():
        for who, entry in case.entries.items():
            if who.kind in COMPETING and entry.texts:
                lengths[who.name].append(count_words(as_lines(entry.texts[0])))
    return {name: median(words) for name, words in lengths.items()}
