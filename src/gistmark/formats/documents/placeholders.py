"""What stands in the text for a thing that cannot be shown as text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from gistmark.text.document import Span

IMAGE = "[image]"
FORMULA = "[formula]"
GAP = "[…]"
_ANY = re.compile("|".join(map(re.escape, (IMAGE, FORMULA, GAP))))
_LEADING_IMAGES = re.compile(rf"(?:{re.escape(IMAGE)}\s*)+(?![\sa-z])")


def worded_sentences(text: str, sentences: Iterable[Span]) -> Iterator[Span]:
    """A placeholder is no sentence, and an image beside a sentence is no part of it."""
    for sentence in sentences:
        start, end = sentence
        if not _ANY.search(text, start, end):
            yield sentence
        elif any(map(str.isalpha, _ANY.sub("", text[start:end]))):
            if images := _LEADING_IMAGES.match(text, start, end):
                start = images.end()
            while text.endswith(IMAGE, start, end):
                end = start + len(text[start : end - len(IMAGE)].rstrip())
            yield Span(start, end)
