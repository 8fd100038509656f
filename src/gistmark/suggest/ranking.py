"""From scores to verdicts, and the wording of reasons."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from gistmark.arrays import Flags, Floats
from gistmark.suggest.method import Verdicts, parameter, verdicts
from gistmark.suggest.source import Source

HEADINGS = ("title", "heading")
_ROUNDING = 1e-9


def highlight_threshold(default: float) -> Any:
    help = "Highlight a sentence that scores above this share of all sentences; 1 highlights none."
    return parameter("number", default, help, 0, 1, 0.01)


def dim_threshold(default: float) -> Any:
    help = "Dim this share of the sentences, those that score lowest; 0 dims none."
    return parameter("number", default, help, 0, 1, 0.01)


def average_flag() -> Any:
    return parameter("flag", False, "Score per word, so that length is no advantage.")


def per_word(source: Source, scores: Floats) -> Floats:
    return np.asarray(scores / np.maximum(np.diff(source.terms.words.starts), 1))


def is_prose(source: Source) -> Flags:
    """Per unit, whether it is neither a title nor a heading. A reader finds the way by those."""
    return source.remember(
        "prose", lambda: np.array([at.block.kind not in HEADINGS for at in source.places], np.bool_)
    )


def ranked_verdicts(source: Source, scores: Floats, highlight: float, dim: float) -> Verdicts:
    """Equal scores get one verdict, so where nothing stands out, nothing is suggested."""
    prose = is_prose(source)
    ordered = np.sort(scores[prose])
    below, up_to = ordered.searchsorted(scores, "left"), ordered.searchsorted(scores, "right")
    high = (below > 0) & (below + _ROUNDING >= highlight * len(ordered))
    return verdicts(prose & high, prose & (up_to <= dim * len(ordered) + _ROUNDING))


def skippable(source: Source, scores: Floats, share: float, long: int) -> Flags:
    """The lowest scores of each document, up to a share of its words.

    A summary hardly grows with its document, so a short one has less to spare: below `long`
    words, the share falls in proportion.
    """
    prose, flags = is_prose(source), np.zeros(len(source), np.bool_)
    for own in np.split(np.arange(len(source)), np.flatnonzero(np.diff(source.owners)) + 1):
        total = source.units.words[own].sum()
        allowed = total * share * (min(total / long, 1) if long else 1)
        order = own[prose[own]][np.argsort(scores[own][prose[own]], kind="stable")]
        count = np.cumsum(source.units.words[order]).searchsorted(allowed + _ROUNDING)
        flags[order] = scores[order] < (scores[order[count]] if count < len(order) else np.inf)
    return flags


def ranks(scores: Floats) -> Floats:
    """Per score, the share of the scores below it, counting half of those equal to it."""
    ordered = np.sort(scores)
    places = ordered.searchsorted(scores, "left") + ordered.searchsorted(scores, "right")
    return np.asarray(places / (2 * max(len(scores), 1)))


def normalised(scores: Floats) -> Floats:
    """From 0 for the lowest to 1 for the highest. An infinite score counts as one of those."""
    finite = scores[np.isfinite(scores)]
    if not len(finite) or finite.min() == finite.max():
        return np.asarray(scores > scores.min(initial=np.inf), np.float64)
    return np.asarray(np.nan_to_num((scores - finite.min()) / np.ptp(finite)).clip(0, 1))


def quoted(words: Iterable[str], most: int = 4) -> str:
    distinct = list(dict.fromkeys(words))
    more = f" and {len(distinct) - most} more" if len(distinct) > most else ""
    return ", ".join(f'"{word}"' for word in distinct[:most]) + more
