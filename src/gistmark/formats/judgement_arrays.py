"""Judgements as Python holds them: data frames, rows of cells and arrays."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gistmark.errors import InputError
from gistmark.formats.judgement_values import Scale, read_values
from gistmark.gold.ratings import Rating
from gistmark.measure.agreement.judgements import Level


def frame_columns(frame: Any) -> dict[Any, Any]:
    if hasattr(frame, "to_pydict"):
        return dict(frame.to_pydict())
    return {name: frame[name].to_list() for name in frame.columns}


def listed(source: Iterable[Any]) -> Any:
    """Rows of cells as an array, a lone path as itself, and anything else as a list."""
    given = list(source)
    if not given:
        raise InputError("there are no judgements")
    if isinstance(given[0], Rating) or not isinstance(given[0], list | tuple | np.ndarray):
        return given[0] if len(given) == 1 and isinstance(given[0], str | os.PathLike) else given
    try:
        if (matrix := np.array(given)).ndim == 2 and matrix.dtype.kind in "biuf":
            return matrix
    except ValueError:
        pass  # Sets or ragged rows, which are told apart below.
    if not all(
        isinstance(row, list | tuple | np.ndarray) and len(row) == len(given[0]) for row in given
    ):
        raise InputError("the rows differ in length; put None where a value is missing")
    cells = np.fromiter((cell for row in given for cell in row), object).reshape(len(given), -1)
    if cells.shape[1] == 3 and all(isinstance(cell, str) for cell in cells[:, 1]):
        names = set(cells[:, 1])
        if names.isdisjoint(map(str, cells[:, ::2].flat)) and len(names) < len(cells):
            raise InputError(
                "these look like records; give each as a dict of item, annotator and value"
            )
    return cells


def by_annotator(array: NDArray[Any], rows: str | None) -> NDArray[Any]:
    if array.ndim != 2:
        raise InputError(f"an array of judgements has 2 dimensions, not {array.ndim}")
    if type(array) is not np.ndarray and np.ma.is_masked(array):
        blank: Any = np.nan if array.dtype.kind in "biuf" else None
        array = np.where(np.ma.getmask(array), blank, array)
    if rows is None and array.shape[0] < array.shape[1]:
        raise InputError(
            f"this array has {array.shape[0]} rows and {array.shape[1]} columns; "
            'say which way it lies, with rows="annotators" or rows="items"'
        )
    array = np.asarray(array.view(np.uint8) if array.dtype.kind == "b" else array)
    return array if rows == "annotators" else array.T


@lru_cache(16)
def meaning(level: Level, order: tuple[str, ...], words: tuple[str, ...]) -> tuple[float, ...]:
    numbers, _ = read_values(words, Scale(level, order), ",", lambda _, cause: InputError(cause))
    return tuple(numbers.tolist())
