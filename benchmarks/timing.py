"""Timing and printing, shared by the suites."""

from __future__ import annotations

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

SHARED = Path(__file__).parents[2] / "shared" / "data"


def timed(work: Callable[[], Any], repeats: int = 5, budget: float = 2.0) -> tuple[float, Any]:
    """The best of several runs in seconds, and the result. Slow work is run only once."""
    best, began = float("inf"), time.perf_counter()
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        best = min(best, time.perf_counter() - start)
        if time.perf_counter() - began > budget:
            break
    return best, result


def command(*arguments: object) -> tuple[float, float]:
    """Seconds and peak megabytes of one whole run of the command."""
    start = time.perf_counter()
    words = [sys.executable, "-m", "gistmark", *map(str, arguments)]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"failed: {' '.join(words)}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def header(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(_spell, cells)) + " |", flush=True)


def _spell(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:,.0f}" if cell >= 100 else f"{cell:.3g}"
    return str(cell)
