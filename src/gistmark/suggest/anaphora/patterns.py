"""A notation for patterns over words, compiled to regular expressions over `Words.after`.

A definition is `NAME = pattern`, and goes on over indented lines. Spaces part a pattern's items:

    easy/hard     one word; each alternative is a regular expression, as in `seems?/seemed`
    not?          a plain word, with no slash, that may be absent
    NAME          an earlier definition, which may take `?` or `{1,3}`
    ( a | b c )   a group, which may take the same
    (! a )        what must not come next
    <it>          parts what comes before a word from what comes after it
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

_DEFINITION = re.compile(r"^([A-Z_]+) =(.*(?:\n +.*)*)", re.MULTILINE)
_NAMED = re.compile(r"([A-Z_]+)(\?|\{[\d,]+\})?")
_OPTIONAL = re.compile(r"([a-z',]+)\?")
_OPERATORS = {"(": "(?:", "(!": "(?!", "|": "|", "<it>": "<it>"}


def read_patterns(text: str, classes: Mapping[str, Iterable[str]]) -> dict[str, list[str]]:
    """By name, the expression of each definition. `classes` are names for lists of words."""
    known = {name: [f"(?:{'|'.join(sorted(words))}) "] for name, words in classes.items()}

    def translate(item: str) -> str:
        if item in _OPERATORS or item.startswith(")"):
            return _OPERATORS.get(item, item)
        if named := _NAMED.fullmatch(item):
            return f"(?:{known[named[1]][-1]}){named[2] or ''}"
        if optional := _OPTIONAL.fullmatch(item):
            return f"(?:{optional[1]} )?"
        return f"(?:{item.replace('/', '|')}) "

    for name, pattern in _DEFINITION.findall(text):
        expression = "".join(map(translate, pattern.split()))
        known.setdefault(name, []).append(expression)
    return known
