"""JSON text, and the lists that a table's cells hold, parsed within bounds."""

from __future__ import annotations

import ast
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import orjson

from gistmark.errors import InputError

MOST_VALUES = 10_000_000
"""Each takes some 30 times more memory than its text."""
_MOST_IN_CELL = 200_000
_SPACE = re.compile(r"\s*")
_LIST_START = re.compile(r"""\[\s*["'\[\]]""")
_STRING = r"""'(?:[^'\\]|\\.)*+'?|"(?:[^"\\]|\\.)*+"?"""
_BEFORE_NEXT = re.compile(rf"""({_STRING}|\])(\s+(?=["'\[]))?""", re.DOTALL)


def parse_json(text: str) -> Any:
    if len(text) > MOST_VALUES:
        _check_count(text, MOST_VALUES, "this JSON")
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        pass
    # Python's own writer also gives NaN and half a surrogate pair, which only its reader takes.
    with _explained():
        return json.loads(text.lstrip("\ufeff"))


def json_records(text: str) -> Iterator[Any]:
    """The items of a list, or objects that follow one another as `jq` prints them."""
    _check_count(text, MOST_VALUES, "this JSON")
    decoder, place = json.JSONDecoder(), 0
    while (space := _SPACE.match(text, place)) and space.end() < len(text):
        with _explained():
            value, place = decoder.raw_decode(text, space.end())
        yield from value if isinstance(value, list) else [value]


def cell_value(text: str) -> Any:
    """A list of texts, as JSON, pandas or NumPy writes it, or else the text itself."""
    if not (text.endswith("]") and _LIST_START.match(text)):
        return text
    with suppress(orjson.JSONDecodeError):
        _check_count(text, MOST_VALUES, "a cell")
        return orjson.loads(text)
    # NumPy writes no commas, and Python would join the strings into one.
    listed = _BEFORE_NEXT.sub(lambda found: found[1] + ", " * bool(found[2]), text)
    _check_count(listed, _MOST_IN_CELL, "a cell")
    try:
        with warnings.catch_warnings(action="ignore"):
            value = ast.literal_eval(listed)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return text
    return value if isinstance(value, list) else text


def _check_count(text: str, most: int, what: str) -> None:
    if len(text) > most and sum(map(text.count, ",[{")) > most:
        cause = f"{what} holds more than the limit of {most:,} values"
        raise InputError(f"{cause}; save it as JSON Lines, with a small record a line")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON ({error.msg}, column {error.colno})"
        raise InputError(cause, place=f"line {error.lineno}") from None
    except (RecursionError, ValueError):
        raise InputError("this JSON is nested too deeply, or holds an endless number") from None
