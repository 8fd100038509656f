"""Seeded topics of near-duplicate news, with peer lines edited as DUC 2006's were."""

from __future__ import annotations

import random
import re
from functools import cache
from typing import NamedTuple

from benchmarks.texts import news_records
from gistmark.gold.topic import Topic
from gistmark.measure.tracing import Trace
from gistmark.text.document import Document

SHARES = {
    "exact": 63, "start cut": 10, "end cut": 7, "both": 3, "joined": 4, "edited": 12,
    "no source": 1.5,
}  # fmt: skip
_DATELINES = ("PORTHAVEN, Maine (AP) _", "OSLO, Norway (AP) --", "LIMA, May 4 (Xinhua) --")
_OPENERS = ("But", "However,", "Meanwhile,", "And", "In addition,")
_ATTRIBUTIONS = ("officials said", "the report said", "according to police", "he told reporters")
_ASIDES = ("on Monday", "Thursday", "late Friday", ", a former teacher,", ", 43,", "(60 miles)")
_NAMES = ("President Ilse Tarrowby", "the United Nations", "Nuno Vellacourt", "Dunmarrow Electric")


class Line(NamedTuple):
    text: str
    edit: str
    sources: tuple[str, ...]


@cache
def _articles() -> list[list[str]]:
    """REALSumm's sentences, spaced as in print and without their full stops."""
    return [
        [
            re.sub(r" (?=[,;:)%]|'s|n't|'')|(?<=[($]) |(?<=``) ", "", sentence[:-2])
            for sentence in record["document"]
            if sentence.endswith(" .") and 8 <= len(sentence.split()) <= 60
        ]
        for record in news_records()
    ]


def _insert(rng: random.Random, text: str, extra: str, replacing: int = 0) -> str:
    words = text.split()
    place = rng.randrange(1, len(words) - 1)
    words[place : place + replacing] = [extra]
    return " ".join(words).replace(" ,", ",")


def _retold(rng: random.Random, text: str, vocabulary: list[str]) -> str:
    """As a later wire story has it: from one to three words changed or added."""
    for _ in range(rng.randint(1, 3)):
        text = _insert(rng, text, rng.choice(vocabulary), rng.randrange(2))
    return text


def _edited(rng: random.Random, core: str, edit: str) -> tuple[str, str]:
    """A source sentence and the line made from it."""
    source = line = core
    if edit == "edited":
        for way in rng.sample(["aside", "aside", "name", "clause", "spacing"], rng.randint(1, 3)):
            if way == "aside":
                source = _insert(rng, source, rng.choice(_ASIDES))
            elif way == "name":
                line = _insert(rng, line, rng.choice(_NAMES), 1)
            elif way == "clause":
                shorter = re.sub(r", [^,]+,| \(.*?\)", "", line, count=1)
                line = shorter if len(shorter.split()) > 5 else line
            else:
                line = re.sub(r"([,;]|'s|n't)", r" \1", re.sub("``|''", '"', line))
    if edit in ("start cut", "both"):
        source = f"{rng.choice(rng.choice([_DATELINES, _OPENERS]))} {source}"
    if edit in ("end cut", "both"):
        if rng.random() < 0.5:
            words = line.split()
            return f"{source}.", " ".join(words[: rng.randrange(3, len(words))]).capitalize()
        source += f", {rng.choice(_ATTRIBUTIONS)}"
    return f"{source}.", f"{line.capitalize() if edit != 'exact' else line}."


def edited_peers(
    seed: int, sentences: int = 1000, peers: int = 60, lines: int = 10
) -> tuple[Topic, list[list[Line]]]:
    """A third of the sentences retell another one, and some are exact copies."""
    rng = random.Random(seed)
    articles = rng.sample(_articles(), len(_articles()))
    pool = list(dict.fromkeys(sentence for article in articles for sentence in article))
    originals = sentences * 63 // 100
    cores, foreign = pool[:originals], pool[originals:]
    vocabulary = [word for core in cores for word in core.split() if word.isalpha()]
    cores += [_retold(rng, core, vocabulary) for core in rng.choices(cores, k=sentences // 3)]
    edits = rng.choices(list(SHARES), list(SHARES.values()), k=len(cores))
    pairs = [_edited(rng, core, edit) for core, edit in zip(cores, edits, strict=True)]
    texts = [source for source, _ in pairs]

    def line(place: int) -> Line:
        source, text = pairs[place]
        if edits[place] == "joined":
            other = texts[place + 1 if rng.random() < 0.5 else rng.randrange(len(texts))]
            joint = rng.choice([". ", "; ", ", and "])
            return Line(source[:-1] + joint + other, "joined", (source, other))
        if edits[place] != "no source":
            return Line(text, edits[place], (source,))
        if rng.random() < 0.5:
            return Line(f"{rng.choice(foreign)}.", "no source", ())
        # A headline has the story's long words, partly in another order.
        words = [word for word in source.split() if len(word) > 3][:7]
        turn = rng.randrange(len(words) + 1)
        return Line(" ".join(words[turn:] + words[:turn]).upper(), "no source", ())

    summaries = [list(map(line, rng.sample(range(len(texts) - 1), lines))) for _ in range(peers)]
    texts += rng.choices(texts, k=sentences - len(texts))
    documents = tuple(
        Document.from_sentences(f"story{start}", texts[start : start + 40])
        for start in range(0, sentences, 40)
    )
    return Topic("news", documents), summaries


class Accuracy(NamedTuple):
    traced: float
    """The share of the lines with a source that were traced to all their sources, and no other."""
    precision: float
    """The share of the sentences found that are sources."""


def accuracy(topic: Topic, lines: list[Line], traces: list[Trace]) -> Accuracy:
    found = [{topic.units[place].text for place in trace.units} for trace in traces]
    pairs = [(set(line.sources), own) for line, own in zip(lines, found, strict=True)]
    right = [sources == own for sources, own in pairs if sources]
    hits = sum(len(sources & own) for sources, own in pairs)
    return Accuracy(sum(right) / len(right), hits / sum(map(len, found)))
