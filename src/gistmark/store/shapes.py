"""A small language for the form that an entry must have."""

from __future__ import annotations

from typing import Any

NUMBER = (int, float)
TEXT_OR_NONE = (str, type(None))


class Optional(tuple[Any, ...]):
    """The shapes of a field that may be left out."""


def fits(value: Any, shape: Any) -> bool:
    """A shape is a type, a tuple of choices, a list of one shape or several, or a dict of them."""
    if isinstance(shape, type):
        return type(value) is shape
    if isinstance(shape, tuple):
        return any(fits(value, choice) for choice in shape)
    if isinstance(shape, list):
        shapes = shape * len(value) if len(shape) == 1 and type(value) is list else shape
        return type(value) is list and len(value) == len(shapes) and all(map(fits, value, shapes))
    if type(value) is not dict:
        return False
    if str in shape:
        return all(fits(each, shape[str]) for each in value.values())
    return value.keys() <= shape.keys() and all(
        fits(value[key], own) if key in value else isinstance(own, Optional)
        for key, own in shape.items()
    )


MAYBE_TEXT = Optional(TEXT_OR_NONE)
