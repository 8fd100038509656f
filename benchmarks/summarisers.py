"""ROUGE of every summariser on news, papers and reviews, beside sumy's."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import gistmark
from benchmarks import sumy_peer
from benchmarks.texts import aclsum_papers, news_records
from benchmarks.timing import SHARED, header, row
from gistmark.gold.topic import Summary, Topic
from gistmark.text.document import Block, Document

_NAMES = ("coverage", "lead", "lexrank", "textrank", "terms", "cues", "title", "position", "length")
METHODS = {
    "with no `--method`": {},
    **{f"`{name}`": {"method": name} for name in _NAMES},
    "`terms`, Luhn's weighting": {"method": "terms", "settings": {"weighting": "luhn"}},
    "`cues,title,position`": {"method": "cues,title,position"},
    "`align` (sees the references)": {"method": "align"},
}


class Case(NamedTuple):
    topic: Topic
    references: list[str]
    words: int


def news(part: slice) -> list[Case]:
    return [
        Case(
            Topic("news", (Document.from_sentences("news", record["document"]),)),
            ["\n".join(record["references"][0])],
            70,
        )
        for record in news_records()[part]
    ]


def papers(split: str) -> list[Case]:
    """The title, introduction and conclusion, against the three aspects' summaries joined."""
    cases = []
    for paper in aclsum_papers(split):
        first, last = (paper["sentences"][name] for name in ("introduction", "conclusion"))
        document = Document.from_sentences("paper", [paper["title"], *first, *last])
        title, *spans = document.sentences
        parts = filter(None, (spans[: len(first)], spans[len(first) :]))
        blocks = (Block(title, "title"), *(Block(p[0]._replace(end=p[-1].end)) for p in parts))
        topic = Topic("paper", (replace(document, blocks=blocks),), title=paper["title"])
        cases.append(Case(topic, ["\n".join(paper["summary"].values())], 100))
    return cases


def reviews(domain: str) -> list[Case]:
    products = defaultdict(list)
    for file in sorted(SHARED.glob(f"oposum/aspects/{domain}-*.asp")):
        for review in file.read_text(encoding="utf-8").strip().split("\n\n")[1:]:
            name, *lines = review.strip().split("\n")
            segments = [line.split("\t")[0] for line in lines]
            products[name.split("-")[0]].append(Document.from_sentences(name, segments))
    cases = []
    for product, own in products.items():
        files = sorted(SHARED.glob(f"oposum/summaries/{domain}/all/*.{product}.*"))
        references = [file.read_text(encoding="utf-8") for file in files]
        cases.append(Case(Topic(product, tuple(own)), references, 100))
    return cases


def tuning_sets() -> list[list[Case]]:
    return [news(slice(30)), papers("train"), reviews("tv")]


def held_out_sets() -> list[list[Case]]:
    return [news(slice(30, None)), papers("val"), reviews("boots")]


def ours(case: Case, **options) -> str:
    topic = case.topic
    if options.get("method") == "align":
        topic = replace(topic, references=tuple(Summary("", each) for each in case.references))
    return gistmark.summarize(topic, words=case.words, **options).text


def theirs(name: str, case: Case) -> str:
    documents = [each.sentence_texts[bool(each.title) :] for each in case.topic.documents]
    return "\n".join(sumy_peer.within(name, documents, case.words))


def scores(summarise: Callable[[Case], str], cases: list[Case]) -> tuple[float, float]:
    measures = ["rouge-1", "rouge-2"]
    references = [case.references for case in cases]
    found = gistmark.rouge(list(map(summarise, cases)), references, measures=measures, jobs=1)
    return found["rouge-1"].f.mean(), found["rouge-2"].f.mean()


def _spell(pair: tuple[float, float]) -> str:
    return "{:.3f} / {:.3f}".format(*pair)


def main(part: Callable[[], list[list[Case]]] = held_out_sets) -> None:
    """To try a change of defaults, give it `tuning_sets`."""
    if not SHARED.is_dir():
        return
    sets = part()
    header("Summarisers: ROUGE-1 F / ROUGE-2 F", "Method", "REALSumm", "ACLSum", "OpoSum")
    for name, options in METHODS.items():
        row(name, *(_spell(scores(partial(ours, **options), cases)) for cases in sets))
    cells = []
    for cases in sets:
        rivals = {name: scores(partial(theirs, name), cases) for name in sumy_peer.CLASSES}
        best = max(rivals, key=lambda name: rivals[name][1])
        cells.append(f"{_spell(rivals[best])} ({best})")
    row("sumy's best of eight, by ROUGE-2", *cells)
