"""Which sentences hold only a part of a quotation."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

# `` and '' are one mark each. A class of characters comes first, because that is quick to find.
_MARK = re.compile("[\"“”„«»`‘’'](?:(?<=`)`|(?<=')')?")
_PAIRED = {"„": '“”"', "«": "»", "»": "«"}
# In tokenised text these follow a space, as an opening mark would.
_CLITIC = re.compile(r"(?:s|re|ve|m|d|ll|em|n|til|tis|cause|\d\ds?)\b", re.IGNORECASE)
_LONGEST_QUOTATION = 12  # sentences


class OpenEnds(NamedTuple):
    closes: bool = False
    """Whether the sentence ends a quotation that began before it."""
    opens: bool = False
    """Whether it begins one that it does not end."""


def open_ends(text: str) -> OpenEnds:
    closes = False
    double = ""
    single = False
    for match in _MARK.finditer(text):
        mark = match[0]
        before = text[match.start() - 1] if match.start() else " "
        after = text[match.end() : match.end() + 1] or " "
        starts_a_word = not after.isspace() and (before.isspace() or before in '([—–-:"“`‘')
        if mark in "`‘’'":
            is_clitic = _CLITIC.match(text, match.end())
            if (before.isalnum() and after.isalnum()) or (mark in "'’" and is_clitic):
                continue
            if mark in "`‘" or (mark == "'" and starts_a_word and after.isalnum()):
                single = not single
            elif single:
                single = False
            elif text[: match.start()].rstrip().endswith((".", ",", "!", "?")):
                closes = True
        elif double and (double not in _PAIRED or mark in _PAIRED[double]):
            double = "" if mark not in ("``", "“") or double == "„" else double
        elif mark in ("``", "“", "„", "«") or (mark != "”" and starts_a_word):
            double = mark
        elif mark == '"' and before.isspace() and text.count('"', match.end()) % 2:
            # Spaces on both sides tell nothing, but a second mark is to come.
            double = mark
        elif not before.isdigit():  # After a digit it stands for inches.
            closes = True
    return OpenEnds(closes, bool(double) or single)


def split_quotations(sentences: Sequence[str]) -> list[range]:
    """The runs of sentences that one quotation spans.

    A sentence whose mark has no partner nearby is a run of one.
    """
    runs = []
    unclosed: list[int] = []
    for index, text in enumerate(sentences):
        if text.isascii() and '"' not in text and "'" not in text and "`" not in text:
            continue
        closes, opens = open_ends(text)
        if not (closes or opens):
            continue
        if unclosed and index - unclosed[-1] > _LONGEST_QUOTATION:
            runs += [range(lone, lone + 1) for lone in unclosed]
            unclosed = []
        # Each paragraph of a long quotation opens it again, so there may be several starts.
        unclosed.append(index)
        if not opens:
            runs.append(range(unclosed[0], index + 1))
            unclosed = []
    return runs + [range(lone, lone + 1) for lone in unclosed]
