"""The aligners against ACLSum's highlights, on other kinds of text, and on long documents.

`python -m benchmarks.alignment fit` fits the default aligner's weights and rewrites their module.
"""

from __future__ import annotations

import json
import sys
import time
import tracemalloc
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

import gistmark
from benchmarks.project import long_document
from benchmarks.timing import SHARED, header, row
from gistmark.arrays import Flags
from gistmark.formats.documents.reading import text_document
from gistmark.formats.files import read_text
from gistmark.suggest.aligned import ALIGNERS, Aligned
from gistmark.suggest.alignment import weights
from gistmark.suggest.alignment.evidence import Evidence
from gistmark.suggest.alignment.likeness import chances
from gistmark.suggest.alignment.pairing import Pairing
from gistmark.suggest.source import Source
from gistmark.text.document import Document

SECTIONS = ("abstract", "introduction", "conclusion")


class Case(NamedTuple):
    paper: int
    source: Source
    summary: str
    gold: Flags


def aclsum(split: str) -> list[Case]:
    cases = []
    for number, line in enumerate(read_text(SHARED / f"aclsum/{split}.jsonl").splitlines()):
        paper = json.loads(line)
        sentences = [each for section in SECTIONS for each in paper["sentences"][section]]
        source = Source.of(Document.from_sentences(paper["id"], sentences))
        for aspect, summary in paper["summary"].items():
            gold = [each for section in SECTIONS for each in paper["highlights"][aspect][section]]
            cases.append(Case(number, source, summary, np.array(gold, bool)))
    return cases


def fit(cases: Sequence[Case], cues: bool, strength: float = 1.0) -> dict[str, float]:
    """Logistic regression with a ridge penalty, by Newton's method."""
    found = []
    for _, source, summary, gold in cases:
        evidence = Evidence(Pairing(source.terms, [summary]), source.texts)
        if evidence.is_paper:
            found.append((evidence.of(0), gold))
    names = [name for name in found[0][0] if cues or ":" not in name]
    x = np.concatenate([np.column_stack([pieces[name] for name in names]) for pieces, _ in found])
    y = np.concatenate([gold for _, gold in found])
    fitted, ridge = np.zeros(len(names)), np.diag([strength * (name != "base") for name in names])
    for _ in range(12):
        p = 1 / (1 + np.exp(-x @ fitted))
        fitted += np.linalg.solve((x.T * p * (1 - p)) @ x + ridge, x.T @ (y - p) - ridge @ fitted)
    return dict(zip(names, fitted.round(2).tolist(), strict=True))


def write_weights() -> None:
    cases = aclsum("train")
    text = '"""Fitted to ACLSum\'s training papers by `python -m benchmarks.alignment fit`."""\n'
    for name, cues in (("ANY_TEXT", False), ("PAPERS", True)):
        lines = "".join(f'    "{key}": {value},\n' for key, value in fit(cases, cues).items())
        text += f"\n{name} = {{\n{lines}}}\n"
    Path(weights.__file__).write_text(text)


def figures(cases: Sequence[Case], choose: Callable[[Case], Flags]) -> list[float]:
    """Precision, recall and F over all sentences, and the mean of the summaries' own F."""
    counts = [
        ((own := choose(case)) @ (1.0 * case.gold), own.sum(), case.gold.sum()) for case in cases
    ]
    hits, chosen, gold = np.array(counts).T
    pooled = hits.sum() / np.array([chosen.sum(), gold.sum(), (chosen + gold).sum() / 2])
    return [*pooled.tolist(), float(np.mean(2 * hits / np.maximum(chosen + gold, 1)))]


def _by(aligner: str) -> Callable[[Case], Flags]:
    return lambda case: Aligned(case.summary, aligner).align(case.source).chosen


def _weighted(folds: Sequence[dict[str, float]]) -> Callable[[Case], Flags]:
    def choose(case: Case) -> Flags:
        pairing = Aligned(case.summary).align(case.source).pairing
        fitted = folds[case.paper % len(folds)]
        return chances(pairing, case.source.texts, fitted) >= Aligned().threshold

    return choose


def _quality() -> None:
    train, val = aclsum("train"), aclsum("val")
    folds = [fit([case for case in train if case.paper % 5 != fold], True) for fold in range(5)]
    rows = {f"`{aligner}`, validation": figures(val, _by(aligner)) for aligner in ALIGNERS}
    rows["`likeness` without cues, validation"] = figures(val, _weighted([weights.ANY_TEXT]))
    rows["`likeness`, five folds of the training papers"] = figures(train, _weighted(folds))
    header("Against ACLSum's highlights", "Aligner", "Precision", "Recall", "F", "Mean F")
    for label, own in rows.items():
        row(label, *(f"{figure:.3f}" for figure in own))


def _other_texts() -> None:
    articles, highlights = (
        read_text(SHARED / f"realsumm/{name}.txt").splitlines()
        for name in ("documents", "references")
    )
    corpora = {
        "PLOS": [(Source(topic), "") for topic in gistmark.topics(SHARED / "plos-jats")],
        "REALSumm": [
            (Source.of(text_document("news", article)), summary)
            for article, summary in zip(articles, highlights, strict=True)
        ],
    }
    header("Other texts", "Texts", "Aligner", "Sentences aligned", "At most", "Summary matched")
    for label, pairs in corpora.items():
        for aligner in ALIGNERS:
            found = [Aligned(summary, aligner).align(source) for source, summary in pairs]
            shares = [each.chosen.mean() for each in found]
            matched = np.mean([each.matched or 0 for each in found])
            row(
                label,
                f"`{aligner}`",
                *(f"{x:.0%}" for x in (np.mean(shares), max(shares), matched)),
            )


def _speed() -> None:
    header("Aligning ten sentences", "Aligner", "Sentences", "First, ms", "Changed, ms", "Peak MB")
    for size in (1000, 10_000):
        document = text_document("long", long_document(size))
        summary = " ".join(document.sentence_texts[:: size // 10])
        for aligner in ALIGNERS:
            source, times = Source.of(document), [time.process_time()]
            for changes in ({}, {"threshold": 0.4, "tolerance": 0.05, "near": 5}):
                Aligned(summary, aligner, **changes).suggest(source)
                times.append(time.process_time())
            tracemalloc.start()
            Aligned(summary, aligner).suggest(Source.of(document))
            peak = tracemalloc.get_traced_memory()[1] / 1e6
            tracemalloc.stop()
            row(f"`{aligner}`", f"{size:,}", *(1000 * np.diff(times)).tolist(), peak)


def main() -> None:
    if SHARED.is_dir():
        _quality()
        _other_texts()
    _speed()


if __name__ == "__main__":
    write_weights() if sys.argv[1:] == ["fit"] else main()
