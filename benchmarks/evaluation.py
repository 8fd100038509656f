"""`evaluate` on a large file against rouge-score, and correlations' intervals against nlpstats."""

from __future__ import annotations

import json
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.texts import (
    generated_pairs,
    realsumm_documents,
    realsumm_references,
    realsumm_systems,
)
from benchmarks.timing import SHARED, command, header, row, timed
from gistmark.measure.bootstrap import Resampling
from gistmark.measure.correlation import correlation_intervals

TOPICS = 10_000
SYSTEMS = 10


def _articles() -> list[tuple[str, str, list[str]]]:
    """Each is a source, a reference and the systems' summaries."""
    if not SHARED.is_dir():
        pairs = generated_pairs(100, 600)
        return [
            (text, other[:350], [text[: 300 + n] for n in range(SYSTEMS)]) for text, other in pairs
        ]
    outputs = zip(*list(realsumm_systems().values())[:SYSTEMS], strict=True)
    references = map(" ".join, realsumm_references())
    return list(zip(realsumm_documents(), references, map(list, outputs), strict=True))


def write_outputs(path: Path, topics: int, repeats: int = 1) -> list[tuple[str, str]]:
    """A record for each summary, in which no two texts are equal. Gives a tenth of the pairs.

    `repeats` makes every text that many times as long.
    """

    def text(topic: int, words: str) -> str:
        return " ".join([f"No{topic} {words}"] * repeats)

    articles = _articles()
    pairs = []
    with path.open("w", encoding="utf-8") as file:
        for topic in range(topics):
            source, reference, summaries = articles[topic % len(articles)]
            shared = {"document": text(topic, source), "reference": text(topic, reference)}
            for system, summary in enumerate(summaries):
                candidate = text(topic, summary)
                record = {"id": topic, "system": f"s{system}", "candidate": candidate, **shared}
                print(json.dumps(record), file=file)
                if system == topic % SYSTEMS:
                    pairs.append((shared["reference"], candidate))
    return pairs


def large_file() -> None:
    from rouge_score.rouge_scorer import RougeScorer

    header(f"{TOPICS:,} topics by {SYSTEMS} systems, with sources", "Work", "Seconds", "Peak MB")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "outputs.jsonl")
        write_outputs(path, 20)
        command("evaluate", path, "--json")  # So that the kernels are compiled.
        pairs = write_outputs(path, TOPICS)
        row("`evaluate`, one core", *command("evaluate", path, "--json", "--jobs", 1))
        row("`evaluate`", *command("evaluate", path, "--json"))
    for stem in (True, False):
        scorer = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=stem)
        seconds, _ = timed(lambda: [scorer.score(*pair) for pair in pairs], 1)  # noqa: B023
        row(f"rouge-score, a tenth of the pairs, {'stemmed' if stem else 'unstemmed'}", seconds, "")


def memory() -> None:
    header(f"Peak MB on one core, 1,000 topics by {SYSTEMS} systems", "File MB", "JSON", "HTML")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "outputs.jsonl")
        for repeats in (1, 10):
            write_outputs(path, 1000, repeats)
            evaluate = ("evaluate", path, "--sentences", 3, "--jobs", 1)
            _, as_json = command(*evaluate, "--json")
            _, as_page = command(*evaluate, "--out", path.with_suffix(".html"))
            row(path.stat().st_size / 2**20, as_json, as_page)


def intervals() -> None:
    from nlpstats.correlations import bootstrap

    header(
        "Pearson's interval, 12 systems by 50 topics, 300 resamples",
        *("Level", "Ours", "nlpstats", "Times faster"),
    )
    rng = np.random.default_rng(0)
    human = rng.normal(size=(12, 1)) * 0.3 + rng.normal(size=(12, 50))
    metric = human + rng.normal(size=human.shape) * 1.5
    for level, their_level in (("system", "system"), ("summary", "input")):
        ours = partial(correlation_intervals, metric, human, level, Resampling(300))
        theirs = partial(bootstrap, metric, human, their_level, "pearson", "both", n_resamples=300)
        our_seconds, ends = timed(ours)
        their_seconds, result = timed(theirs, 1)
        shown = [f"{low:.3f} to {high:.3f}" for low, high in (ends[0], result[:2])]
        row(level, *shown, their_seconds / our_seconds)


def main() -> None:
    intervals()
    large_file()
    memory()
