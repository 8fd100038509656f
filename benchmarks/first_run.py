"""A first run, which compiles, beside a later one."""

import json
import os
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.timing import SHARED, command, header, row
from gistmark.sources.demo import FOLDER


def _without_scus(file: Path) -> Path:
    lines = (FOLDER / "outputs.jsonl").read_text(encoding="utf-8").splitlines()
    kept = ("id", "system", "candidate", "references", "document")
    records = [{name: record[name] for name in kept} for record in map(json.loads, lines)]
    file.write_text("\n".join(map(json.dumps, records)))
    return file


def main() -> None:
    with TemporaryDirectory() as folder:
        _time_first_runs(Path(folder))


def _time_first_runs(folder: Path) -> None:
    header("A first run with an empty cache", "Command", "First, s", "Later, s", "Ratio")
    runs = {
        "`rouge`": ("rouge", FOLDER / "pairs.jsonl"),
        "`demo`": ("demo",),
        "`evaluate`, summaries and references": ("evaluate", FOLDER / "pairs.jsonl"),
        "`evaluate`, with sources": ("evaluate", _without_scus(folder / "outputs.jsonl")),
        "`evaluate`, with sources and SCUs": ("evaluate", FOLDER / "outputs.jsonl"),
    }
    year = SHARED / "duc-masked" / "2006"
    if year.is_dir():
        runs["`evaluate`, masked DUC 2006"] = ("evaluate", year)
    for name, arguments in runs.items():
        with TemporaryDirectory() as cache, patch.dict(os.environ, NUMBA_CACHE_DIR=cache):
            first, _ = command(*arguments)
            later, _ = command(*arguments)
        row(name, first, later, first / later)
