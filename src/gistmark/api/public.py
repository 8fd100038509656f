"""What all the public functions have in common."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection, Mapping
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from gistmark.errors import InputError
from gistmark.formats.call import OneCall
from gistmark.text.sentences import in_language

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


class UnknownKeywordError(InputError, TypeError):
    """It is a TypeError too, as Python's own error for this is."""


def public(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
    """Refuse unknown keywords, and put `encoding` and `language` in force for the whole call.

    The call also remembers which files it has read, so that it never writes over one.
    """
    keywords = set(inspect.signature(function).parameters)

    @wraps(function)
    def call(*arguments: Parameters.args, **options: Parameters.kwargs) -> Result:
        _check_keywords(function.__name__, options, keywords)
        given: Mapping[str, Any] = options
        with OneCall(given.get("encoding"), given.get("out")):
            if given.get("language") is None:
                return function(*arguments, **options)
            with in_language(given["language"]):
                return function(*arguments, **options)

    return call


def _check_keywords(function: str, given: Collection[str], known: Collection[str]) -> None:
    for keyword in given:
        if keyword not in known:
            from difflib import get_close_matches

            nearest = get_close_matches(keyword, sorted(known), n=1, cutoff=0)
            hint = f"; the nearest is `{nearest[0]}`" if nearest else ""
            raise UnknownKeywordError(f"{function} has no option {keyword!r}{hint}")
