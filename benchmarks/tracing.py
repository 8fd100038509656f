"""Tracing peers to their sources: how often it is right, and how long it takes."""

from __future__ import annotations

import warnings
from collections import Counter
from pathlib import Path

import gistmark
from benchmarks.edited_peers import Line, accuracy, edited_peers
from benchmarks.texts import news_records, realsumm_systems
from benchmarks.timing import SHARED, command, header, row, timed
from gistmark.gold.topic import Topic
from gistmark.measure.tracing import Trace, Tracer
from gistmark.text.document import Document
from gistmark.text.sentences import split_sentences
from gistmark.text.units import Units


def trace_all(topic: Topic, peers: list[list[Line]]) -> list[Trace]:
    tracer = Tracer(topic.units)
    return [trace for peer in peers for trace in tracer.trace([line.text for line in peer])]


def realsumm_kinds() -> Counter[str]:
    """How the sentences of the extractive systems' summaries trace to their articles."""
    systems = [texts for name, texts in realsumm_systems().items() if name.startswith("ext_")]
    kinds: Counter[str] = Counter()
    for record, *summaries in zip(news_records(), *systems, strict=True):
        tracer = Tracer(Units.of([Document.from_sentences("article", record["document"])]))
        for summary in summaries:
            kinds.update(trace.kind for trace in tracer.trace(split_sentences(summary)))
    return kinds


def official_overlap(scu: Path) -> Counter[tuple[str, str]]:
    """Pairs of a sentence and a peer or an SCU: ours, the official ones, and those in both."""
    official, counts = gistmark.read(scu), Counter()
    ours = gistmark.label(official, peers=scu.parents[1] / "peers").topic
    for name, values in (
        ("peer", lambda label: label.peers),
        ("SCU", lambda label: [each.uid for each in label.scus]),
    ):
        found, wanted = (
            {(topic.units[at].text, v) for at, label in topic.labels.items() for v in values(label)}
            for topic in (ours, official)
        )
        for side, pairs in (("ours", found), ("official", wanted), ("both", found & wanted)):
            counts[name, side] = len(pairs)
    return counts


def main() -> None:
    if not SHARED.is_dir():
        return
    header("Tracing 60 edited peers to 1,000 sentences", "Seed", "Traced %", "Precision", "ms")
    for seed in range(1, 6):
        topic, peers = edited_peers(seed)
        seconds, traces = timed(lambda topic=topic, peers=peers: trace_all(topic, peers))
        traced, precision = accuracy(topic, [line for peer in peers for line in peer], traces)
        row(seed, f"{100 * traced:.1f}", f"{precision:.3f}", 1000 * seconds)

    header("REALSumm's extractive summaries", "Match", "Sentences", "%")
    kinds = realsumm_kinds()
    for kind, count in kinds.most_common():
        row(kind, count, f"{100 * count / kinds.total():.2f}")

    header("Masked DUC against the official labels", "Set", "Pairs", "Official", "Found %", "Ours")
    for year in ("2006", "2007-update"):
        files = sorted((SHARED / "duc-masked" / year / "scu").glob("*.scu"))
        with warnings.catch_warnings(action="ignore", category=gistmark.InputWarning):
            counts = sum(map(official_overlap, files), Counter())
        for name in ("peer", "SCU"):
            share = f"{100 * counts[name, 'both'] / counts[name, 'official']:.1f}"
            row(year, f"sentence and {name}", counts[name, "official"], share, counts[name, "ours"])

    header("The whole command", "Command", "Seconds", "Peak MB")
    year = SHARED / "duc-masked" / "2006"
    arguments = "label", year / "scu" / "D0601a.scu", "--peers", year / "peers"
    row("`label`, 22 of 462 peers", *min(command(*arguments) for _ in range(3)))
