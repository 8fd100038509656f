"""Clause-like units, found by punctuation and English connectives."""

import re
from itertools import pairwise

from gistmark.text.document import Span

_AFTER_COMMA = (
    "and|but|or|so|yet|which|who|whom|whose|where|when|as|since|if|until|while|though|including"
    "|making|showing|suggesting|indicating|resulting|leading|saying|he|she|it|they|we|there"
)
_ANYWHERE = "because|although|whereas|unless|even though|so that"
_BREAK = re.compile(
    rf"(?:[;:]|\s(?:--|–|—)|,(?=\s+(?:{_AFTER_COMMA})\s)"
    rf"|(?<!\s)(?=\s+(?:{_ANYWHERE})\s))\s+|[;，：；—]",
)
_OPENER = re.compile(
    r"(?:although|though|while|when|if|because|since|after|before|whereas|unless|once)\s[^,;]+,\s+",
    re.IGNORECASE,
)
_FEWEST_WORDS = 3
_REACH = 200
"""How far from a cut those words are looked for."""


def clause_spans(text: str, sentence: Span) -> list[Span]:
    """Cut a sentence, outside brackets, into pieces of at least three words."""
    start, end = sentence
    places = [found.end() for found in _BREAK.finditer(text, start, end)]
    if opener := _OPENER.match(text, start, end):
        places = sorted({opener.end(), *places})
    cuts, depth, seen = [start], 0, start
    for place in places:
        depth += text.count("(", seen, place) - text.count(")", seen, place)
        seen = place
        if (
            depth <= 0
            and _stands(text[max(cuts[-1], place - _REACH) : place])
            and _stands(text[place : min(place + _REACH, end)])
        ):
            cuts.append(place)
    return [Span(a, a + len(text[a:b].rstrip())) for a, b in pairwise([*cuts, end])]


def _stands(piece: str) -> bool:
    unspaced = len(piece) > 5 and not piece.isascii() and " " not in piece.strip()
    return unspaced or len(piece.split(None, _FEWEST_WORDS)) >= _FEWEST_WORDS
