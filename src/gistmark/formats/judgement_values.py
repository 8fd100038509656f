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
from gistmark.formats.texts import are_strings
from gistmark.measure.agreement.judgements import Level, numbered

_MISSING = {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "null", "\\n"}
_MISSING_AMONG_NUMBERS = {"none", "nil", "missing", "-", "--", "–", "—", "?", ".", "*"}
_TRUTH = {"true": "1", "false": "0"}
_NUMBER = re.compile(r"[+-]?(\d++[.,]?\d*|[.,]\d+)(e[+-]?\d{1,3})?")
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_WRITTEN_WITH = {
    point: re.compile(
        rf"[+-]?(\d*|[1-9]\d{{0,2}}([{comma} '’]\d{{3}})+)([{point}]\d*)?(e[+-]?\d+)?%?"
    )
    for point, comma in ((".", ","), (",", "."))
}
Fault = Callable[[int, str], InputError]
"""Makes the error for a cell, from its index and the cause."""


class Scale(NamedTuple):
    level: Level | None = None
    """None stands for every level that the values allow."""
    order: Sequence[str] = ()
    """Of categories, from the lowest."""
    missing: Sequence[str] = ()
    """More spellings of a missing value."""
    decimal: str | None = None


class Values(NamedTuple):
    level: Level
    numbers: Floats
    """Of each cell: its number, its category's or its set's, or NaN if it is missing."""
    sets: Sequence[frozenset[Hashable]] = ()


def label(cell: object) -> str:
    """One spelling, whatever the letter case and white space."""
    text = str(cell)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-")
    return " ".join(text.casefold().split())


def is_number(cell: object) -> bool:
    return not math.isnan(rough_number(cell))


def is_word(cell: str) -> bool:
    text = _text(cell)
    return text.isalpha() and text not in _MISSING and text not in _MISSING_AMONG_NUMBERS


def rough_number(cell: object) -> float:
    """For a look at one cell, without the others that would settle its decimal mark."""
    text = _text(cell)
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else math.nan


def read_levels(
    cells: Sequence[Any] | Floats, scale: Scale, separator: str, fault: Fault
) -> list[Values]:
    """The cells at the scale's level or, if it has none, at each level that they allow."""
    if isinstance(cells, np.ndarray):
        if scale == Scale(scale.level) and scale.level != "masi":
            check_numbers(cells, scale.level, fault)
            levels = [scale.level] if scale.level else levels_allowed(cells)
            return [Values(level, cells) for level in levels]
        cells = cells.tolist()
    codes, distinct = numbered(cells if are_strings(cells) else list(map(_hashable, cells)))

    def fault_of_code(code: int, cause: str) -> InputError:
        return fault(int(np.argmax(codes == code)), cause)

    def read_at(level: Level) -> Values:
        numbers, sets = read_values(distinct, scale._replace(level=level), separator, fault_of_code)
        return Values(level, numbers[codes], sets)

    if scale.level:
        return [read_at(scale.level)]
    categories = read_at("nominal")
    try:
        numbers = read_at("interval").numbers
    except InputError as error:
        # A stray word among numbers, or a doubtful decimal mark, should not pass unnoticed.
        counts = np.bincount(codes)
        numeric = counts[list(map(is_number, distinct))].sum()
        if 2 * numeric > np.count_nonzero(~np.isnan(categories.numbers)):
            warnings.warn(f"only the nominal level is shown: {error}", InputWarning, stacklevel=2)
        return [categories]
    return [categories, *(Values(level, numbers) for level in levels_allowed(numbers)[1:])]


def levels_allowed(numbers: Floats) -> list[Level]:
    """Two distinct values give the same α at every level."""
    lowest = np.fmin.reduce(numbers, axis=None, initial=math.inf)
    highest = np.fmax.reduce(numbers, axis=None, initial=-math.inf)
    if not ((lowest < numbers) & (numbers < highest)).any():
        return ["nominal"]
    if lowest < 0:
        return ["nominal", "ordinal", "interval"]
    return ["nominal", "ordinal", "interval", "ratio"]


def _hashable(cell: object) -> object:
    if not isinstance(cell, list | tuple | set | dict):
        return cell
    try:
        return frozenset(cell.items() if isinstance(cell, dict) else cell)
    except TypeError:
        raise InputError(f"a value cannot be nested, as {str(cell)[:40]} is") from None


def read_values(
    cells: Sequence[Any], scale: Scale, separator: str, fault: Fault
) -> tuple[Floats, list[frozenset[Hashable]]]:
    """Each cell's number, NaN if it is missing, and any sets that the numbers stand for."""
    missing = _MISSING.union(map(_text, scale.missing))
    order = {_category(_text(name)): float(rank) for rank, name in enumerate(scale.order)}
    missing -= order.keys()
    if scale.level == "masi":
        sets = [_members(cell, missing) for cell in cells]
        return _numbered(sets), [members for members in dict.fromkeys(sets) if members is not None]
    texts = list(map(_text, cells))
    if scale.missing:
        absent = set(map(_category, missing))
        texts = ["" if _category(text) in absent else text for text in texts]
    if order:
        for index, text in enumerate(texts):
            if text not in missing and _category(text) not in order:
                raise fault(index, f'"{cells[index]}" is not in the order given')
        return np.array([order.get(_category(text), math.nan) for text in texts]), []
    if scale.level == "nominal":
        return _categories(texts, missing, warn=not scale.missing), []
    missing |= _MISSING_AMONG_NUMBERS
    numbers = _numbers(
        ["nan" if text in missing else text for text in texts], scale, separator, fault
    )
    check_numbers(numbers, scale.level, fault)
    return numbers, []


def check_numbers(numbers: Floats, level: Level | None, fault: Fault) -> None:
    if np.isinf(numbers).any():
        raise fault(int(np.isinf(numbers).argmax()), "a value is infinite")
    if level == "ratio" and (numbers < 0).any():
        index = int((numbers < 0).argmax())
        raise fault(index, f"the ratio level takes no negative value, such as {numbers[index]:g}")


def _text(cell: object) -> str:
    """One spelling in every container: a file of text has no booleans and no sets."""
    if isinstance(cell, frozenset):
        return "|".join(sorted(map(label, cell))) or "{}"
    text = "" if cell is None else label(cell)
    return _TRUTH.get(text, text)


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
        cause = f'"{min(doubtful)}" counts as a category; if it means no judgement, use `missing`'
        warnings.warn(cause, InputWarning, stacklevel=2)
    return _numbered(keys)


def _numbered(keys: Sequence[Hashable]) -> Floats:
    codes: dict[Hashable, int] = {}
    return np.array(
        [math.nan if key is None else codes.setdefault(key, len(codes)) for key in keys], float
    )


def _members(cell: object, missing: set[str]) -> frozenset[Hashable] | None:
    if isinstance(cell, frozenset):
        # Spelt as the members of a text are, since a form gives a single choice as plain text.
        return frozenset(_category(label(member)) for member in cell)
    text = label(cell)
    if cell is None or text in missing:
        return None
    members = (part.strip(" '\"") for part in re.split(r"[,;|]", text.strip("[]{}()")))
    return frozenset(_category(member) for member in members if member)


def _numbers(texts: list[str], scale: Scale, separator: str, fault: Fault) -> Floats:
    joined = "".join(texts)
    # Semicolons suggest decimal commas, and `float` would take 1_000 for a number.
    expects_points = scale.decimal == "." if scale.decimal else separator != ";"
    if expects_points and "_" not in joined:
        with suppress(ValueError):
            return np.array(list(map(float, texts)))
    point = scale.decimal or _decimal_mark(texts, fault)
    plain = str.maketrans({**dict.fromkeys(".,'’ %"), point: "."})
    numbers = []
    for index, text in enumerate(texts):
        if text != "nan" and not _is_written_with(point, text):
            cause = f'"{text[:40]}" is not a number with "{point}" as its decimal mark'
            raise fault(index, f"{cause}; for words, give `level=nominal`, `order` or `missing`")
        number = float(text.translate(plain))
        numbers.append(number / 100 if text.endswith("%") else number)
    return np.array(numbers)


def _is_written_with(point: str, text: str) -> bool:
    mantissa = text.partition("e")[0]
    return bool(_WRITTEN_WITH[point].fullmatch(text) and re.search(r"\d", mantissa))


def _decimal_mark(texts: list[str], fault: Fault) -> str:
    """The mark of the first number that can be read in only one way."""
    doubtful = None
    for index, text in enumerate(texts):
        if "." in text or "," in text:
            fits = [point for point, form in _WRITTEN_WITH.items() if form.fullmatch(text)]
            if len(fits) == 1:
                return fits[0]
            if fits and doubtful is None:
                doubtful = index
    if doubtful is not None:
        cause = (
            f'"{texts[doubtful]}" could hold thousands or decimals; give the mark with `decimal`'
        )
        raise fault(doubtful, cause)
    return "."
