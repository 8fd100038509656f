"""Text for the benchmarks: the shared corpora, and seeded text in which no two texts are alike."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import cache

import numpy as np

from benchmarks.timing import SHARED
from gistmark.text.sentences import split_sentences
from gistmark.text.word_lists import english_list

REALSUMM = SHARED / "realsumm"


def _lines(path) -> list[str]:
    return path.read_text(encoding="utf-8").rstrip("\n").split("\n")


def realsumm_references() -> list[list[str]]:
    tagged = _lines(REALSUMM / "references.txt")
    return [[each.strip() for each in re.findall("<t>(.*?)</t>", line)] for line in tagged]


def realsumm_systems() -> dict[str, list[str]]:
    return {file.stem: _lines(file) for file in sorted(REALSUMM.glob("summaries/*"))}


def realsumm_documents() -> list[str]:
    return _lines(REALSUMM / "documents.txt")


def news_records() -> list[dict]:
    pairs = zip(realsumm_documents(), realsumm_references(), strict=True)
    return [{"document": split_sentences(text), "references": [own]} for text, own in pairs]


def aclsum_papers(split: str = "*") -> list[dict]:
    return [json.loads(x) for f in sorted(SHARED.glob(f"aclsum/{split}.jsonl")) for x in _lines(f)]


def paper_records() -> list[dict]:
    """Introductions and conclusions, with the abstract as the reference."""
    sections = [paper["sentences"] for paper in aclsum_papers()]
    return [
        {"document": own["introduction"] + own["conclusion"], "references": [own["abstract"]]}
        for own in sections
    ]


@cache
def _vocabulary() -> np.ndarray:
    rng = np.random.default_rng(0)
    common = sorted(filter(str.isalpha, english_list("smart-stop-words")), key=len)[26:176]
    roots = sorted(set(filter(str.isalpha, english_list("wordnet-exceptions")[1::2])))
    endings = ("", "s", "ed", "ing", "er", "ly", "ness", "ation", "al", "ment", "ive", "ful")
    rare = rng.permutation([root + ending for root in roots for ending in endings])
    return np.array([*common, *rare], object)


def generated_pairs(count: int, words: int, seed: int = 1) -> Iterator[tuple[str, str]]:
    """Zipf-spread words from some 40,000. A candidate copies runs from its reference."""
    rng, vocabulary = np.random.default_rng(seed), _vocabulary()
    odds = np.cumsum(1 / np.arange(2, len(vocabulary) + 2) ** 1.1)
    for _ in range(count):
        size = int(words * rng.uniform(0.7, 1.3)) // 4 * 4 + 4
        drawn = vocabulary[odds.searchsorted(rng.random((2, size)) * odds[-1])]
        copied = np.repeat(rng.random(size // 4) < 0.3, 4)
        drawn[0, copied] = np.roll(drawn[1], rng.integers(size))[copied]
        stops = rng.random((2, size)) < 1 / 18
        drawn[stops] += "."
        yield " ".join(drawn[0]), " ".join(drawn[1])
