"""Brings text in any script to a form in which equal words are equal bytes."""

from __future__ import annotations

import re
import unicodedata
from functools import cache

_ASCII = bytes(range(128))
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f][^\x00-\x7f]*")
_RARE = 16
"""Where fewer than one in so many characters are beyond ASCII, it pays to find them first."""
_UNSPACED = (
    "CJK", "HIRAGANA", "KATAKANA", "IDEOGRAPHIC", "BOPOMOFO", "THAI", "LAO", "KHMER", "MYANMAR",
    "TIBETAN", "YI ", "TAI ", "NEW TAI", "JAVANESE", "BALINESE",
)  # fmt: skip
# A character that is a word by itself ends in _END, which a following mark's _JOIN cancels.
_END, _JOIN = "\x01", "\x02"


def fold(text: str, segmented: bool = False) -> str:
    """Normalise and case-fold all that is not ASCII. Of that, only letters, marks and digits stay.

    Where a script has no spaces, each character is set apart, with its marks, unless the text is
    `segmented` into words already.
    """
    if text.isascii():
        return text
    text = unicodedata.normalize("NFC", text)
    beyond = text.encode(errors="replace").translate(None, _ASCII).decode()
    changes = {old: new for old in set(beyond) if (new := _fold_character(old, segmented)) != old}
    if len(changes) > 16 or any(_END in new for new in changes.values()):
        table = str.maketrans(changes)
        if _RARE * len(beyond) < len(text):
            text = _BEYOND_ASCII.sub(lambda run: run[0].translate(table), text)
        else:
            text = text.translate(table)
        return text.replace(_END + _JOIN, "").replace(_JOIN, "")
    # Most text has a few dashes and accents, and for those this is ten times faster.
    for old, new in changes.items():
        text = text.replace(old, new)
    return text


@cache
def _fold_character(character: str, segmented: bool) -> str:
    kind, name = unicodedata.category(character), unicodedata.name(character, "")
    if (kind == "Cf" and character != "\u200b") or kind == "Me" or "VARIATION SELECTOR" in name:
        return ""
    if kind[0] not in "LMN":
        return " "
    plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    if segmented:
        return "".join(part if unicodedata.category(part)[0] in "LMN" else " " for part in plain)
    return "".join(map(_set_apart, plain))


def has_unspaced_script(folded: str) -> bool:
    """Whether `fold` set any character apart."""
    return _END in folded


def is_unspaced(character: str) -> bool:
    """Whether a letter or mark belongs to a script that is written without spaces."""
    name = unicodedata.name(character, "").removeprefix("COMBINING ").removeprefix("HALFWIDTH ")
    return name.startswith(_UNSPACED) and not character.isdecimal()


def _set_apart(character: str) -> str:
    """Give a character of a script without spaces the signs that make it a word by itself."""
    kind = unicodedata.category(character)
    if kind[0] not in "LMN":
        return " "
    if not is_unspaced(character):
        return character
    return (_JOIN if kind[0] == "M" else " ") + character + _END
