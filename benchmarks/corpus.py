"""Whole commands on corpora of growing size: time, and whether memory stays flat."""

from __future__ import annotations

import itertools
import json
import tempfile
from collections.abc import Iterable
from pathlib import Path

from benchmarks import texts
from benchmarks.timing import SHARED, command, header, row


def _save(path: Path, records: Iterable[dict], count: int) -> Path:
    with path.open("w") as file:
        for number, record in zip(range(count), itertools.cycle(records)):
            print(json.dumps({"id": number, **record}), file=file)
    return path


def main() -> None:
    header("Corpus commands, on both cores", "Command", "Records", "Seconds", "Peak MB a process")
    # No text repeats within one part of a corpus, and nothing is kept from part to part.
    pairs = [{"candidate": a, "references": [b]} for a, b in texts.generated_pairs(50_000, 50)]
    with tempfile.TemporaryDirectory() as folder:
        corpus, out = Path(folder, "corpus.jsonl"), ("--out", Path(folder, "out.jsonl"))
        command("rouge", _save(corpus, pairs, 10))
        for count in (10, 100_000, 1_000_000):
            _save(corpus, pairs, count)
            row("`rouge`", f"{count:,}", *command("rouge", corpus))
            google = ("rouge", corpus, "--profile", "google")
            row("`rouge --profile google`", f"{count:,}", *command(*google))
            row("`rouge --profile google --out`", f"{count:,}", *command(*google, *out))
        out = ("--out", Path(folder, "labels.jsonl"))
        for count in (10, 10_000, 100_000) if SHARED.is_dir() else ():
            oracle = (
                "oracle",
                _save(corpus, texts.news_records(), count),
                "--objective",
                "rouge-1+2",
            )
            row(
                "`oracle --sentences 3 --out`",
                f"{count:,}",
                *command(*oracle, "--sentences", 3, *out),
            )
