"""α against the krippendorff package, its memory on distinct values, and the whole command."""

from __future__ import annotations

import tempfile
import tracemalloc
from pathlib import Path

import krippendorff
import numpy as np

import gistmark
from benchmarks.timing import command, header, row, timed

LEVELS = ("nominal", "ordinal", "interval", "ratio")
SHAPES = (
    (2, 10, 2), (4, 12, 5), (3, 100, 5), (3, 1000, 2), (3, 30, 0), (3, 100, 0), (5, 10_000, 5),
    (10, 1000, 100), (100, 100, 5), (1000, 1000, 2), (300, 3000, 10), (2, 1_000_000, 2),
)  # fmt: skip
"""Annotators, items and distinct values, where 0 means real numbers."""


def _matrix(annotators: int, items: int, kinds: int, missing: float = 0.1) -> np.ndarray:
    rng = np.random.default_rng(0)
    values = 0.6 * rng.random(items) + 0.4 * rng.random((annotators, items))
    values = np.floor(values * kinds) + 1 if kinds else values
    return np.where(rng.random(values.shape) < missing, np.nan, values)


def _times(matrix: np.ndarray, level: str) -> tuple[float, float]:
    ours, found = timed(lambda: gistmark.agree(matrix, level, rows="annotators").alpha, 500, 0.2)
    theirs, expected = timed(
        lambda: krippendorff.alpha(matrix, level_of_measurement=level), 500, 0.2
    )
    np.testing.assert_allclose(found, expected, atol=1e-9)
    return ours, theirs


def against_the_package() -> None:
    columns = ("Annotators", "Items", "Distinct values", "Nominal, ms", *map(str.title, LEVELS))
    header("α on an array: times faster than krippendorff", *columns)
    for annotators, items, kinds in SHAPES:
        matrix = _matrix(annotators, items, kinds)
        times = [_times(matrix, level) for level in LEVELS]
        ratios = [theirs / ours for ours, theirs in times]
        row(f"{annotators:,}", f"{items:,}", kinds or "all", times[0][0] * 1000, *ratios)


def distinct_values() -> None:
    header("α on distinct real values", "Level", "Values", "Seconds", "Peak bytes a value")
    for level in LEVELS[1:]:
        for size in (100_000, 1_000_000):
            matrix = _matrix(4, size // 4, 0, missing=0).T
            seconds, _ = timed(lambda: gistmark.agree(matrix, level), 3)  # noqa: B023
            tracemalloc.start()
            gistmark.agree(matrix, level)
            row(level, f"{size:,}", seconds, tracemalloc.get_traced_memory()[1] / size)
            tracemalloc.stop()


def whole_command() -> None:
    columns = ("Rows", "Annotators", "Distinct values", "Seconds", "Peak MB")
    header("`gistmark agree --level interval`, with intervals, tests and pairs", *columns)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for shape in ((4, 25, 5), (4, 250_000, 5), (4, 250_000, 0), (500, 2000, 5)):
            cells = np.ndenumerate(_matrix(*shape, missing=0))
            lines = (f"i{item},a{who},{value}\n" for (who, item), value in cells)
            path.write_text("item,annotator,value\n" + "".join(lines))
            figures = command("agree", path, "--level", "interval")
            row(f"{shape[0] * shape[1]:,}", shape[0], shape[2] or "all", *figures)


def main() -> None:
    against_the_package()
    distinct_values()
    whole_command()
