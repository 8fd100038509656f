"""What the cells of a table of judgements mean: numbers, categories, sets, or nothing."""

from __future__ import annotations

import math
import re
import unicodedata
import warnings
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np

from gistmark.arrays import Floats
from gistmark.errors import InputError, InputWarning
from gistmark.measure.agreement.judgements import Level

_MISSING = {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "\\n"}
_MISSING_AMONG_NUMBERS = {"none", "nil", "missing", "-", "--", "–", "—", "?", ".", "*"}
_NUMBER = re.compile(r"[+-]?(\d++[.,]?\d*|[.,]\d+)(e[+-]?\d{1,3})?")
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_WRITTEN_WITH = {
    point: re.compile(
        rf"[+-]?(\d*|[1-9]\d{{0,2}}([{comma} '’]\d{{3}})+)([{point}]\d*)?(e[+-]?\d+)?%?"
    )
    for point, comma in (".,", ",.")
}
Fault = Callable[[int, str], InputError]
"""Makes the error for a cell, from its place and the cause."""


class Scale(NamedTuple):
    level: Level = "nominal"
    order: Sequence[str] = ()
    """Of categories, from the lowest."""
    missing: Sequence[str] = ()
    """More spellings of a missing value."""
    decimal: str | None = None


def label(cell: object) -> str:
    """One spelling, whatever the letter case and white space."""
    text = str(cell)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-")
    return " ".join(text.casefold().split())


def read_values(
    cells: Sequence[Any], scale: Scale, separator: str, fault: Fault
) -> tuple[Floats, list[frozenset[Hashable]]]:
    """Each cell's number, NaN if it is missing, and any sets that the numbers stand for."""
    missing = _MISSING.union(map(label, scale.missing))
    order = {_category(label(name)): float(place) for place, name in enumerate(scale.order)}
    missing -= order.keys()
    if scale.level == "masi":
        sets = [_members(cell, missing) for cell in cells]
        return _numbered(sets), list(dict.fromkeys(each for each in sets if each is not None))
    texts = ["" if cell is None else label(_plain(cell)) for cell in cells]
    if scale.missing:
        absent = set(map(_category, missing))
        texts = ["" if _category(text) in absent else text for text in texts]
    if order:
        for place, text in enumerate(texts):
            if text not in missing and _category(text) not in order:
                raise fault(place, f'"{cells[place]}" is not in the order given')
        return np.array([order.get(_category(text), math.nan) for text in texts]), []
    if scale.level == "nominal":
        return _categories(texts, missing, warn=not scale.missing), []
    missing |= _MISSING_AMONG_NUMBERS
    numbers = _numbers(
        ["nan" if text in missing else text for text in texts], scale, separator, fault
    )
    check_numbers(numbers, scale.level, fault)
    return numbers, []


def check_numbers(numbers: Floats, level: Level, fault: Fault) -> None:
    for place in np.flatnonzero(np.isinf(numbers))[:1]:
        raise fault(int(place), "a value is infinite")
    for place in np.flatnonzero(numbers < 0)[:1] if level == "ratio" else ():
        raise fault(
            int(place), f"the ratio level takes no negative value, such as {numbers[place]:g}"
        )


def _plain(cell: object) -> object:
    return int(cell) if isinstance(cell, bool | np.bool_) else cell


def _category(text: str) -> Hashable:
    """1, 1.0 and 1,0 are one category."""
    if _NUMBER.fullmatch(text) and not ("," in text and _EITHER.fullmatch(text)):
        return Decimal(text.replace(",", "."))
    return text if text in _MISSING else text.rstrip(".") or text


def _categories(texts: list[str], missing: set[str], warn: bool) -> Floats:
    keys = [None if text in missing else _category(text) for text in texts]
    words = {key for key in keys if isinstance(key, str)}
    doubtful = words & _MISSING_AMONG_NUMBERS
    if words == doubtful and any(isinstance(key, Decimal) for key in keys):
        keys = [None if key in doubtful else key for key in keys]
    elif doubtful and warn:
        cause = f'"{min(doubtful)}" counts as a category; if it means no judgement, use --missing'
        warnings.warn(cause, InputWarning, stacklevel=2)
    return _numbered(keys)


def _numbered(keys: Sequence[Hashable]) -> Floats:
    places: dict[Hashable, int] = {}
    return np.array(
        [math.nan if key is None else places.setdefault(key, len(places)) for key in keys], float
    )


def _members(cell: object, missing: set[str]) -> frozenset[Hashable] | None:
    if isinstance(cell, frozenset):
        return cell
    if cell is None or (text := label(cell)) in missing:
        return None
    members = (each.strip(" '\"") for each in re.split(r"[,;|]", text.strip("[]{}()")))
    return frozenset(_category(each) for each in members if each)


def _numbers(texts: list[str], scale: Scale, separator: str, fault: Fault) -> Floats:
    joined = "".join(texts)
    if "_" not in joined and (scale.decimal or (separator != ";" and ".")) == ".":
        with suppress(ValueError):
            return np.array(list(map(float, texts)))
    point = scale.decimal or _decimal_mark(texts, fault)
    plain = str.maketrans({**dict.fromkeys(".,'’ %"), point: "."})
    numbers = []
    for place, text in enumerate(texts):
        if text != "nan" and not (
            _WRITTEN_WITH[point].fullmatch(text) and re.search(r"\d", text.partition("e")[0])
        ):
            cause = f'"{text[:40]}" is not a number with "{point}" as its decimal mark'
            raise fault(place, f"{cause}; for words, use the nominal level, --order or --missing")
        numbers.append(float(text.translate(plain)) / (100 if text.endswith("%") else 1))
    return np.array(numbers)


def _decimal_mark(texts: list[str], fault: Fault) -> str:
    """The mark of the first number that can be read in only one way."""
    doubtful = None
    for place, text in enumerate(texts):
        if "." in text or "," in text:
            fits = [point for point, form in _WRITTEN_WITH.items() if form.fullmatch(text)]
            if len(fits) == 1:
                return fits[0]
            if fits and doubtful is None:
                doubtful = place
    if doubtful is not None:
        cause = (
            f'"{texts[doubtful]}" could hold thousands or decimals; give the mark with --decimal'
        )
        raise fault(doubtful, cause)
    return "."
