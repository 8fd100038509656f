"""Reading saved by dimming, against the important sentences that are missed."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

import numpy as np

import gistmark
from benchmarks.timing import SHARED, header, row
from gistmark.arrays import Flags
from gistmark.gold.topic import Topic
from gistmark.suggest.combination import DEFAULT, method_from
from gistmark.suggest.method import DIM, HIGHLIGHT, Method
from gistmark.suggest.ranking import is_prose
from gistmark.suggest.source import Source
from gistmark.text.document import Document
from gistmark.text.sentences import split_sentences
from gistmark.text.terms import Terms

PLOT = Path(__file__).parents[1] / "docs" / "images" / "dimming.png"
_ALIGNED_COSINE = 0.35


class Case(NamedTuple):
    source: Source
    important: dict[str, Flags]
    """By whose judgement."""


class Figures(NamedTuple):
    saved: float
    """The share of the words that is dimmed."""
    missed: float
    """The share of the important sentences that is dimmed."""
    highlighted: float
    precision: float
    """The share of the highlighted sentences that is important."""
    chance: float
    """The share of all sentences that is important."""


def aclsum(file: Path) -> list[Case]:
    cases = []
    for topic in gistmark.topics(file):
        important = np.zeros(len(topic.units), np.bool_)
        for mark in topic.markings[0].marks:
            important[topic.documents[0].sentences_in(mark.span)] = True
        cases.append(Case(Source(topic), {"people": important}))
    return cases


def oposum(folder: Path, domain: str) -> list[Case]:
    """A topic per product, and a document per review."""
    lines = (folder / "salience" / f"{domain}.sal").read_text("utf-8").splitlines()
    labels = {name: list(map(int, votes)) for name, *votes in map(str.split, lines)}
    products: dict[str, list[Document]] = {}
    for file in sorted((folder / "aspects").glob(f"{domain}-*.asp")):
        for review in file.read_text("utf-8").strip().split("\n\n")[1:]:
            name, *segments = (line.split("\t")[0] for line in review.strip().split("\n"))
            document = Document.from_sentences(name, segments)
            products.setdefault(name.split("-")[0], []).append(document)
    cases = []
    for product, reviews in products.items():
        source = Source(Topic(product, tuple(reviews)))
        votes = np.array([labels[f"{u.document}-{u.index:04}"] for u in source.units], np.bool_)
        important = {f"annotator {number + 1}": own for number, own in enumerate(votes.T)}
        cases.append(Case(source, {**important, "majority": votes.sum(axis=1) >= 2}))
    return cases


def plos(files: list[Path]) -> list[Case]:
    """Important is what the aligner ties to the abstract or, as a check, what is like it."""
    cases = []
    for topic in gistmark.topics(files):
        source, abstract = Source(topic), split_sentences(topic.documents[0].abstract)
        vectors = Terms([*source.texts, *abstract], source.language).vectors
        cosines = (vectors[: len(source)] @ vectors[len(source) :].T).toarray()
        cosines[~is_prose(source)] = 0
        alike = cosines.max(axis=1) >= _ALIGNED_COSINE
        aligned = method_from("align").suggest(source).verdicts == HIGHLIGHT
        cases.append(Case(source, {"aligner": aligned, "cosine": alike}))
    return cases


def parts(shared: Path, tuning: bool) -> dict[str, list[Case]]:
    """The part of each set that the defaults were chosen on, or the other part."""
    articles = sorted((shared / "plos-jats").glob("*.xml"))
    return {
        "ACLSum": aclsum(shared / "aclsum" / ("train.jsonl" if tuning else "val.jsonl")),
        "OpoSum": oposum(shared / "oposum", "tv" if tuning else "boots"),
        "PLOS": plos(articles[0 if tuning else 1 :: 2]),
    }


def figures(method: Method, cases: list[Case]) -> dict[str, Figures]:
    verdicts = np.concatenate([method.suggest(case.source).verdicts for case in cases])
    words = np.concatenate([case.source.units.words for case in cases])
    dimmed, lit = verdicts == DIM, verdicts == HIGHLIGHT
    found = {}
    for judge in cases[0].important:
        important = np.concatenate([case.important[judge] for case in cases])
        found[judge] = Figures(
            words[dimmed].sum() / words.sum(),
            dimmed[important].mean(),
            lit.mean(),
            important[lit].sum() / max(lit.sum(), 1),
            important.mean(),
        )
    return found


def plot(sets: dict[str, list[Case]]) -> None:
    from matplotlib.figure import Figure

    figure = Figure((9, 3.4), layout="constrained")
    shares = np.linspace(0, 1, 21)
    curves = {
        "default, varying dim, long=0": [
            method_from(DEFAULT, {"dim": share, "long": 0}) for share in shares
        ],
        "default, varying dim": [method_from(DEFAULT, {"dim": share}) for share in shares],
        "terms alone": [method_from("terms", {"dim": share}) for share in shares],
    }
    for axes, (name, cases) in zip(figure.subplots(1, 3, sharey=True), sets.items(), strict=True):
        judge = "majority" if name == "OpoSum" else next(iter(cases[0].important))
        for label, methods in curves.items():
            points = np.array([figures(method, cases)[judge][:2] for method in methods])
            axes.plot(*(100 * points.T), label=label)
        saved, missed, *_ = figures(DEFAULT, cases)[judge]
        axes.plot(100 * saved, 100 * missed, "ko", label="default", clip_on=False)
        axes.plot([0, 100], [0, 100], ":", color="grey", label="chance")
        axes.axhline(5, color="grey", linewidth=0.6)
        axes.set(title=f"{name} ({judge})", xlabel="Words dimmed (%)", xlim=(0, 70), ylim=(0, 50))
    figure.axes[0].set_ylabel("Important sentences dimmed (%)")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=5)
    PLOT.parent.mkdir(exist_ok=True)
    figure.savefig(PLOT, dpi=110)


def main() -> None:
    if not SHARED.is_dir():
        return
    tuning, held_out = parts(SHARED, True), parts(SHARED, False)
    every_article = {"PLOS": tuning["PLOS"] + held_out["PLOS"]}
    header(
        "The default combination",
        *("Set", "Part", "Important by", "Words dimmed", "Important dimmed", "Highlighted"),
        *("Important among highlighted", "Important among all"),
    )
    for part, sets in (("held out", held_out), ("tuning", tuning), ("all 12", every_article)):
        for name, cases in sets.items():
            for judge, found in figures(DEFAULT, cases).items():
                row(name, part, judge, *(f"{share:.1%}" for share in found))
    plot(held_out)
