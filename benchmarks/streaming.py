"""`summarize` on a corpus against sumy, `evaluate` on marks, and the memory of an export."""

from __future__ import annotations

import json
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import gistmark
from benchmarks import sumy_peer
from benchmarks.texts import aclsum_papers, generated_pairs, realsumm_documents
from benchmarks.timing import SHARED, command, header, row, timed
from gistmark.formats.documents.plain import text_document
from gistmark.gold.topic import Summary

ARTICLES = 500
SUMY_TEXTS = 70
MARKED = 100
EXPORTED = (500, 5000)


def articles(count: int) -> list[str]:
    """No two are equal."""
    texts = [text for text, _ in generated_pairs(70, 600)]
    if SHARED.is_dir():
        texts = realsumm_documents()
    return [f"No{number} {texts[number % len(texts)]}" for number in range(count)]


def summarising(folder: Path) -> None:
    columns = ("Texts", "`summarize`, from file to file", "sumy's LexRank", "Ratio")
    header("Three sentences of each text, texts a second on one core", *columns)
    corpora = {"News articles": articles(ARTICLES)}
    if SHARED.is_dir():
        papers = (" ".join(paper["sentences"]["introduction"]) for paper in aclsum_papers())
        corpora["Introductions of papers"] = list(papers)
    corpus, out = folder / "articles.jsonl", folder / "summaries.jsonl"
    for name, texts in corpora.items():
        corpus.write_text("\n".join(json.dumps({"document": text}) for text in texts))
        seconds, _ = timed(lambda: gistmark.summarize(corpus, sentences=3, out=out, jobs=1), 3, 20)
        peer_seconds, _ = timed(partial(_by_sumy, texts[:SUMY_TEXTS]), 3)
        ours, theirs = len(texts) / seconds, SUMY_TEXTS / peer_seconds
        row(name, ours, theirs, ours / theirs)


def _by_sumy(texts: list[str]) -> list[list[str]]:
    return [sumy_peer.from_text("LexRank", text, 3) for text in texts]


def marked_project(path: Path, count: int, with_references: bool = False) -> Path:
    """A fifth of the sentences are marked, at random."""
    rng = np.random.default_rng(0)
    topics = []
    for number, text in enumerate(articles(count)):
        document = text_document(f"article{number}", text)
        marks = tuple(gistmark.Mark(span) for span in document.sentences if rng.random() < 0.2)
        marking = gistmark.Marking(document.name, "owner", marks, finished=True)
        references = (Summary("A", text[:350]),) if with_references else ()
        topics.append(
            gistmark.Topic(document.name, (document,), markings=(marking,), references=references)
        )
    gistmark.import_files(gistmark.init(path), topics)
    return path


def evaluating(folder: Path) -> None:
    header(
        "`evaluate` on marks, 1,000 random draws of 100 words", "Project", "Milliseconds a topic"
    )
    for name, with_references in (("Marks", False), ("Marks and a reference", True)):
        project = marked_project(folder / f"{name}.gistmark", MARKED, with_references)
        seconds, _ = timed(lambda: gistmark.evaluate(project, words=100), 2, 20)  # noqa: B023
        row(name, 1000 * seconds / MARKED)


def exporting(folder: Path) -> None:
    header("`export` as JSON Lines", "Topics", "Project MB", "Seconds", "Peak MB")
    for count in EXPORTED:
        project = marked_project(folder / f"{count}.gistmark", count)
        megabytes = project.stat().st_size / 2**20
        row(count, megabytes, *command("export", project, folder / f"{count}.jsonl"))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        for measure in (summarising, evaluating, exporting):
            measure(Path(name))
