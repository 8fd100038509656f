"""Whether people follow the suggestions more than their own judgement would have them."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from gistmark.arrays import Floats
from gistmark.measure.bootstrap import percentile_interval, resampled_sums
from gistmark.study.insights.cases import Case
from gistmark.study.insights.work import TOGETHER
from gistmark.suggest.method import HIGHLIGHT

FEWEST_DOCUMENTS, FEWEST_HIGHLIGHTS = 3, 20
_RESAMPLES, _CONFIDENCE = 2000, 0.95
_NEARLY_ALL, _FEW_OWN, _ALIKE = 0.95, 0.2, 0.1


@dataclass(frozen=True, slots=True)
class Trust:
    annotator: str
    documents_with: int
    documents_without: int
    agreement_with: float | None
    """The F-score between marks and highlights, in documents served with suggestions."""
    agreement_without: float | None
    difference: float | None
    low: float | None
    high: float | None
    accepted: float | None
    """The share of the highlights shown that were marked."""
    own_marks: float | None
    """The share of the marks, in the same documents, that had no highlight."""
    accepts_everything: bool | None
    finding: str
    reason: str | None


def trust(cases: list[Case], seed: int) -> list[Trust]:
    """From finished documents that were served in one way throughout."""
    counts: dict[str, tuple[list[list[int]], list[list[int]]]] = defaultdict(lambda: ([], []))
    for case in cases:
        work, high = case.work, case.verdicts[TOGETHER] == HIGHLIGHT
        if work.blind or work.used:
            own = counts[work.annotator][work.blind]
            row = [int(each.sum()) for each in (high & case.marked, high, case.marked)]
            if work.finished and any(row) and not (work.blind and work.used):
                own.append(row)
    return [
        _trust(name, *(np.array(rows, float).reshape(-1, 3) for rows in counts[name]), seed=seed)
        for name in sorted(counts)
    ]


def _agreement(sums: Floats) -> Floats:
    return np.asarray(2 * sums[..., 0] / (sums[..., 1] + sums[..., 2]))


def _trust(annotator: str, shown: Floats, blind: Floats, *, seed: int) -> Trust:
    aided, alone = (float(_agreement(r.sum(0))) if len(r) else None for r in (shown, blind))
    both, highlights, marks = shown.sum(0).tolist()
    accepted = both / highlights if highlights else None
    own = 1 - both / marks if marks else None
    difference = low = high = flag = None
    reasons, fewest = [], min(len(shown), len(blind))
    if aided is not None and alone is not None and fewest >= FEWEST_DOCUMENTS:
        first, second = (
            _agreement(resampled_sums(rows, _RESAMPLES, seed + place))
            for place, rows in enumerate((shown, blind))
        )
        low, high = map(float, percentile_interval(first - second, fewest, _CONFIDENCE))
        difference = aided - alone
    else:
        reasons.append(
            f"a difference needs {FEWEST_DOCUMENTS} finished documents with suggestions "
            f"and {FEWEST_DOCUMENTS} without"
        )
    if len(shown) >= FEWEST_DOCUMENTS and highlights >= FEWEST_HIGHLIGHTS:
        flag = both >= _NEARLY_ALL * highlights and marks - both <= _FEW_OWN * marks
        # Someone who chooses the same sentences unaided simply agrees with the tool.
        flag = flag and (difference is None or difference >= _ALIKE)
    else:
        reasons.append(
            f"judging acceptance needs {FEWEST_HIGHLIGHTS} highlights shown "
            f"in {FEWEST_DOCUMENTS} or more finished documents"
        )
    return Trust(
        annotator,
        len(shown),
        len(blind),
        aided,
        alone,
        difference,
        low,
        high,
        accepted,
        own,
        flag,
        _finding(flag, low),
        "; ".join(reasons) or None,
    )


def _finding(flag: bool | None, low: float | None) -> str:
    if flag:
        return "seems to accept everything"
    if low is not None and low > 0:
        return "agrees more when shown suggestions"
    return "too little to tell" if flag is None else "no sign of over-trust"
