"""Words in scripts that are written without spaces, such as Chinese, Japanese and Thai.

Each character of such a script counts as a word, unless someone has put spaces between the words.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from gistmark.text.folding import is_unspaced

_MAY_BE_UNSPACED = re.compile(
    "[\u0e00-\u1bff\u3005-\uabff\uf900-\ufaff\uff66-\uff9f\U0001b000-\U0003ffff]"
)
# These patterns read a text's shape, as `_Shapes` writes it.
_COUNTED_WORD = re.compile(r"\.*(?:[CL]m*|[wm][wm.]*)\.*|\.+")
_FROM_UNSPACED_TO_SPACE = re.compile(r"[CL]\S*")
_SPACED_CHUNK = re.compile(r"\S+")
# A word of Thai has about twice as many letters as one of Chinese has characters.
_LETTER_SIZE = 0.5
# The mean size of what stands between spaces, in Chinese characters.
_SURELY_WORDS = 3
_SURELY_PHRASES = 4.5
_FEWEST_SPELLED_OUT = 8


class _Shapes(dict[int, str]):
    """For `str.translate`, the class of each character.

    C and L are characters and letters of scripts without spaces, w any other letter or digit,
    m a combining mark, and a dot is punctuation.
    """

    def __missing__(self, code: int) -> str:
        character = chr(code)
        kind = unicodedata.category(character)[0]
        if character.isspace():
            shape = " "
        elif kind == "M":
            shape = "m"
        elif kind not in "LN":
            shape = "."
        elif is_unspaced(character):
            shape = "L" if unicodedata.east_asian_width(character) == "N" else "C"
        else:
            shape = "w"
        self[code] = shape
        return shape


_SHAPES = _Shapes()


def _shape(text: str) -> str | None:
    """None if the text has nothing of a script without spaces."""
    if text.isascii() or not _MAY_BE_UNSPACED.search(text):
        return None
    shape = text.translate(_SHAPES)
    return shape if "C" in shape or "L" in shape else None


def _is_segmented(shape: str) -> bool | None:
    """None if the text is too short to tell."""
    chunks = len(_FROM_UNSPACED_TO_SPACE.findall(shape))
    characters, letters = shape.count("C"), shape.count("L")
    if characters + letters == chunks >= _FEWEST_SPELLED_OUT:
        return False  # A space follows every character.
    mean_size = (characters + _LETTER_SIZE * letters) / chunks
    if chunks == 1:
        return None if mean_size <= _SURELY_WORDS else False
    if mean_size <= _SURELY_WORDS:
        return True
    return None if mean_size <= _SURELY_PHRASES else False


def are_segmented(texts: Iterable[str]) -> bool:
    """Whether texts that are to be compared all have spaces between their words."""
    verdicts = {_is_segmented(shape) for shape in map(_shape, texts) if shape}
    return True in verdicts and False not in verdicts


def count_words(text: str) -> int:
    """The length that a budget in words limits."""
    shape = _shape(text)
    if shape is None or _is_segmented(shape):
        return len(text.split())
    return len(_COUNTED_WORD.findall(shape))


def first_words(text: str, most: int, segmented: bool) -> tuple[str, int]:
    """The start of a text, and how many words it has."""
    shape = _shape(text)
    if shape is None:
        words = text.split()[:most]
        return " ".join(words), len(words)
    pattern = _SPACED_CHUNK if segmented else _COUNTED_WORD
    ends = [word.end() for word in pattern.finditer(shape)][:most]
    return text[: max(ends, default=0)], len(ends)
