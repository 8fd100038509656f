"""From scores to verdicts, and the wording of reasons."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from gistmark.arrays import Flags, Floats, Ints, flags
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
    return np.asarray(scores / np.maximum(source.terms.words.sizes, 1))


def is_prose(source: Source) -> Flags:
    """Per unit, whether it is neither a title nor a heading. A reader finds the way by those."""
    return source.remember(
        "prose", lambda: flags([at.block.kind not in HEADINGS for at in source.places])
    )


def earlier_in_document(source: Source, counted: Flags) -> Ints:
    """Per unit, how many of the counted units come before it in its document."""
    earlier = counted.cumsum() - counted
    for units in source.by_document:
        earlier[units.start : units.stop] -= earlier[units.start]
    return np.asarray(earlier)


def ranked_verdicts(source: Source, scores: Floats, highlight: float, dim: float) -> Verdicts:
    """Equal scores get one verdict, so where nothing stands out, nothing is suggested."""
    prose = is_prose(source)
    ordered = np.sort(scores[prose])
    below = ordered.searchsorted(scores, "left")
    up_to = ordered.searchsorted(scores, "right")
    high = (below > 0) & (below + _ROUNDING >= highlight * len(ordered))
    low = up_to <= dim * len(ordered) + _ROUNDING
    return verdicts(highlight=prose & high, dim=prose & low)


def skippable(source: Source, scores: Floats, share: float, long: int) -> Flags:
    """The lowest scores of each document, up to a share of its words.

    A summary hardly grows with its document, so a short one has less to spare: below `long`
    words, the share falls in proportion.
    """
    prose = is_prose(source)
    words = source.units.words
    is_skippable = np.zeros(len(source), np.bool_)
    for in_document in source.by_document:
        units = np.arange(in_document.start, in_document.stop)
        total = words[units].sum()
        allowed = total * share
        if long:
            allowed *= min(total / long, 1)
        candidates = units[prose[units]]
        lowest_first = candidates[np.argsort(scores[candidates], kind="stable")]
        fitting = np.cumsum(words[lowest_first]).searchsorted(allowed + _ROUNDING)
        # Units that tie with the first one that does not fit are spared with it.
        spared = scores[lowest_first[fitting]] if fitting < len(lowest_first) else np.inf
        is_skippable[candidates] = scores[candidates] < spared
    return is_skippable


def ranks(scores: Floats) -> Floats:
    """Per score, the share of the scores below it, counting half of those equal to it."""
    ordered = np.sort(scores)
    twice_the_rank = ordered.searchsorted(scores, "left") + ordered.searchsorted(scores, "right")
    return np.asarray(twice_the_rank / (2 * max(len(scores), 1)))


def normalised(scores: Floats) -> Floats:
    """From 0 for the lowest to 1 for the highest. An infinite score counts as one of those."""
    scores = np.asarray(scores, np.float64)
    finite = np.sort(scores[np.isfinite(scores)])
    if not len(finite) or finite[0] == finite[-1]:
        return np.asarray(scores > scores.min(initial=np.inf), np.float64)
    scaled = (scores - finite[0]) / (finite[-1] - finite[0])
    if len(finite) == len(scores):
        return np.asarray(scaled)
    # Unlike `clip`, these turn NaN into 0.
    return np.asarray(np.fmin(np.fmax(scaled, 0), 1))


def quoted(words: Iterable[str], most: int = 4) -> str:
    distinct = list(dict.fromkeys(words))
    more = f" and {len(distinct) - most} more" if len(distinct) > most else ""
    return ", ".join(f'"{word}"' for word in distinct[:most]) + more
