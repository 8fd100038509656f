"""The measures and their names."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from gistmark.errors import InputError

N_GRAMS, WHOLE_LCS, UNION_LCS, WEIGHTED_LCS, SKIP, SKIP_AND_UNIGRAMS, ELEMENTS = range(7)
ANY_GAP = 2**40
_NAME = re.compile(
    r"(?:rouge)?[-_ ]?(?:(?P<n>[1-9])|(?P<l>l|lsum)|(?P<s>su?)-?(?P<gap>\d{1,6}|\*)?"
    r"|(?P<w>w)(?:-?(?P<weight>[1-4](?:\.\d{1,6})?))?|(?P<be>be))"
)


class Measure(NamedTuple):
    name: str
    kind: int
    parameter: float = 0
    """The n of n-grams, the largest gap of skip bigrams, or the power that weights runs."""


@lru_cache(maxsize=256)
def parse_measure(spelling: str, profile: str = "default") -> Measure:
    """Read `rouge-2`, `ROUGE-SU4`, `rougeLsum` and the like."""
    found = _NAME.fullmatch(str(spelling).strip().lower())
    if not found:
        raise InputError(
            f"there is no measure {spelling!r}; choose from rouge-1 to rouge-9, rouge-l, "
            "rouge-lsum, rouge-w, rouge-w-1.5, rouge-s4, rouge-su4, rouge-s, rouge-su and be"
        )
    if found["n"]:
        return Measure(f"rouge-{found['n']}", N_GRAMS, int(found["n"]))
    if found["l"]:
        whole = profile == "google" and found["l"] == "l"
        return Measure(f"rouge-{found['l']}", WHOLE_LCS if whole else UNION_LCS)
    if found["w"]:
        weight = float(found["weight"] or 1.2)
        return Measure("rouge-w" if weight == 1.2 else f"rouge-w-{weight}", WEIGHTED_LCS, weight)
    if found["be"]:
        return Measure("be", ELEMENTS)
    gap = ANY_GAP if found["gap"] in (None, "*") else int(found["gap"])
    kind = SKIP if found["s"] == "s" else SKIP_AND_UNIGRAMS
    return Measure(f"rouge-{found['s']}{'' if gap == ANY_GAP else gap}", kind, gap)
