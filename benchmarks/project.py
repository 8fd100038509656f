"""Import, export and edits through the project file."""

from __future__ import annotations

import tempfile
import time
from pathlib import Path

import numpy as np

import gistmark
from benchmarks import texts
from benchmarks.timing import SHARED, command, header, row


def long_document(sentences: int) -> str:
    """Paragraphs of five sentences, none like another."""
    lines = [
        a.replace(".", "").capitalize() + " today." for a, _ in texts.generated_pairs(sentences, 18)
    ]
    return "\n\n".join(" ".join(lines[start : start + 5]) for start in range(0, sentences, 5))


def main() -> None:
    header("Project commands", "Command", "Seconds", "Peak MB")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "long.txt").write_text(long_document(5000))
        sources = {"5,000 sentences of text": folder / "long.txt"}
        if SHARED.is_dir():
            sources |= {
                "12 JATS articles": SHARED / "plos-jats",
                "DUC 2006": SHARED / "duc-masked/2006",
            }
        for number, (label, source) in enumerate(sources.items()):
            project = gistmark.init(folder / f"{number}.gistmark")
            row(f"`import`, {label}", *command("import", project, source))
            row(f"`export`, {label}", *command("export", project, folder / f"out{number}"))
            row(f"`check`, {label}", *command("check", project))
        header(
            "One durable edit from Python, milliseconds",
            "Marks before",
            "Median",
            "95th percentile",
        )
        with gistmark.Project(folder / "0.gistmark") as opened:
            marker, times = opened.marker(1, "a"), []
            for sentence in range(1100):
                start = time.perf_counter()
                marker.mark(sentence)
                times.append(1000 * (time.perf_counter() - start))
        for first in (0, 1000):
            row(f"{first:,}", *np.percentile(times[first : first + 100], [50, 95]).tolist())
