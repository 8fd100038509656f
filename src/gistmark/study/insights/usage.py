"""Which methods are used, how often they are overridden, and how long a document takes."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass
from statistics import median

import numpy as np

from gistmark.study.insights.cases import Case
from gistmark.study.insights.work import TOGETHER, Work, in_use
from gistmark.suggest.method import DIM, HIGHLIGHT


@dataclass(frozen=True, slots=True)
class Usage:
    annotator: str | None
    """None for everyone together."""
    genre: str
    documents: int
    finished: int
    methods: dict[str, int]
    """The number of documents on which each was in use."""
    median_seconds: float | None
    words_per_minute: float | None
    reason: str | None


@dataclass(frozen=True, slots=True)
class Overrides:
    genre: str
    method: str
    highlights: int
    refused: int
    """Highlighted, and then overridden or unmarked."""
    left_unmarked: int
    """Highlighted, and passed over in a finished document."""
    dimmings: int
    dimmings_overridden: int
    rate: float | None
    reason: str | None


@dataclass(frozen=True, slots=True)
class DocumentTime:
    topic: str
    document: str
    annotator: str
    finished: bool
    seconds: float


def usage(works: list[Work]) -> list[Usage]:
    groups: dict[tuple[str, str], list[Work]] = defaultdict(list)
    for work in works:
        groups[work.genre, ""].append(work)
        groups[work.genre, work.annotator].append(work)
    return [_usage(name or None, genre, own) for (genre, name), own in sorted(groups.items())]


def _usage(annotator: str | None, genre: str, works: list[Work]) -> Usage:
    methods = Counter(
        name for work in works for name in sorted({n for each in work.used for n in in_use(each)})
    )
    counts = len(works), sum(work.finished for work in works), dict(methods.most_common())
    timed = [(work.seconds, work.words) for work in works if work.finished and work.seconds]
    if not timed:
        return Usage(annotator, genre, *counts, None, None, "no finished document was timed")
    seconds, words = zip(*timed, strict=True)
    return Usage(annotator, genre, *counts, median(seconds), 60 * sum(words) / sum(seconds), None)


def overrides(cases: list[Case]) -> list[Overrides]:
    """In an unfinished document, only the sentences that were acted on count."""
    totals: dict[tuple[str, str], list[list[int]]] = defaultdict(list)
    for case in (case for case in cases if case.work.used and not case.work.blind):
        judged = case.decided | case.work.finished
        for name, verdicts in case.verdicts.items():
            high, dim = judged & (verdicts == HIGHLIGHT), judged & (verdicts == DIM)
            # Taking a dimming away says nothing against another method's highlight.
            refused = case.decided & ~case.marked & ~case.undimmed
            passed = ~case.marked & ~refused & case.work.finished
            flags = high, high & refused, high & passed, dim, dim & (case.marked | case.undimmed)
            totals[case.work.genre, name].append([int(np.count_nonzero(each)) for each in flags])
    rows = []
    for genre, name in sorted(totals, key=lambda key: (key[0], key[1] != TOGETHER, key[1])):
        highs, refusals, passes, dims, undims = map(sum, zip(*totals[genre, name], strict=True))
        rate = (refusals + passes + undims) / (highs + dims) if highs + dims else None
        reason = "it suggested nothing that anyone judged" if rate is None else None
        rows.append(Overrides(genre, name, highs, refusals, passes, dims, undims, rate, reason))
    return rows
