"""ROUGE-1, 2 and L against rouge-score-rs, from strings to scores, on one core."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np
from rouge_score_rs.rouge_scorer import RougeScorer

import gistmark
from benchmarks import texts
from benchmarks.timing import SHARED, header, row, timed
from gistmark.rouge_score import rouge_scorer

_TYPES = ["rouge1", "rouge2", "rougeL"]


def _compare(name: str, candidates: list[str], references: list[str], stem: bool) -> None:
    peer = RougeScorer(_TYPES, use_stemmer=stem)
    options = {"stem": stem, "jobs": 1}
    ours, scores = timed(
        lambda: gistmark.rouge(candidates, references, profile="google", **options)
    )
    theirs, expected = timed(lambda: peer.score_batch(references, candidates))
    found = np.array(list(scores.values())).transpose(2, 0, 1)
    np.testing.assert_allclose(found, [list(each.values()) for each in expected], atol=1e-9)
    default, _ = timed(lambda: gistmark.rouge(candidates, references, **options))
    rates = [len(candidates) / seconds for seconds in (ours, theirs, default)]
    row(name, "yes" if stem else "no", *rates[:2], theirs / ours, rates[2])


def _timed_afresh(work: Callable) -> float:
    """Other words push out the remembered stems, so that no run gains from the one before."""
    others = " ".join(f"word{number}" for number in range(300_000))
    for profile in ("default", "google"):
        gistmark.rouge(others, "word", measures="rouge-1", profile=profile, stem=True)
    return timed(work, 1)[0]


def _against_peer(name: str, pairs: int, ours: Callable, theirs: Callable, target: int) -> None:
    """Each side's best of five runs, taken in turn so that both meet the same machine."""
    runs = [(_timed_afresh(ours), _timed_afresh(theirs)) for _ in range(5)]
    our_seconds, their_seconds = map(min, zip(*runs, strict=True))
    row(name, pairs / our_seconds, pairs / their_seconds, their_seconds / our_seconds, target)


def _default_profile(name: str, pairs: list[tuple[str, str]]) -> None:
    peer = RougeScorer(_TYPES, use_stemmer=True)
    candidates, references = map(list, zip(*pairs, strict=True))
    _against_peer(
        f"Default profile: {name}",
        len(pairs),
        lambda: gistmark.rouge(candidates, references, jobs=1)["rouge-l"].f,
        lambda: peer.score_batch(references, candidates),
        target=2,
    )


def _one_by_one(name: str, pairs: list[tuple[str, str]], stem: bool) -> None:
    peer = RougeScorer(_TYPES, use_stemmer=stem)
    stand_in = rouge_scorer.RougeScorer(_TYPES, use_stemmer=stem)

    def by_function() -> None:
        for candidate, reference in pairs:
            _ = gistmark.rouge(candidate, reference, profile="google", stem=stem)["rouge-l"].f

    def by_scorer(scorer) -> None:
        for candidate, reference in pairs:
            _ = scorer.score(reference, candidate)["rougeL"].fmeasure

    for way, ours in (("`rouge`", by_function), ("`rouge_score`", partial(by_scorer, stand_in))):
        work = f"One pair a call, {way}, {'stemmed' if stem else 'unstemmed'}: {name}"
        _against_peer(work, len(pairs), ours, partial(by_scorer, peer), target=2 if stem else 1)


def _rose_records() -> list[dict]:
    """No profiling is done on these."""
    files = (SHARED / "rose" / f"{name}.jsonl" for name in ("twelve-systems", "language-models"))
    return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]


def _reviews() -> list[str]:
    """The words of those of boots. Those of televisions serve for profiling."""
    files = sorted(SHARED.glob("oposum/aspects/boots-*.asp"))
    lines = (line for file in files for line in file.read_text(encoding="utf-8").splitlines())
    return " ".join(line.partition("\t")[0] for line in lines if "\t" in line).split()


def _cut(words: list[str], size: int) -> list[str]:
    return [" ".join(words[start : start + size]) for start in range(0, len(words), size)]


def _defaults(sets: dict[str, list[tuple[str, str]]]) -> None:
    columns = ("Work", "gistmark", "rouge-score-rs", "Ratio", "Target")
    header("ROUGE as most people call it, pairs a second", *columns)
    summaries = {"generated, 50 words": sets["Generated, 50 words"][:4000]}
    long_texts = {"generated, 700 words": list(texts.generated_pairs(200, 700))}
    if SHARED.is_dir():
        summaries["REALSumm summaries"] = sets["REALSumm summaries"]
        news = texts.realsumm_documents()
        long_texts["REALSumm articles"] = list(pairwise(news))
        papers = [topic.documents[0] for topic in gistmark.topics(SHARED / "plos-jats")]
        words = " ".join(text for paper in papers for text in paper.sentence_texts).split()
        long_texts["PLOS papers, 700 words"] = list(pairwise(_cut(words, 700)))
        rose = _rose_records()
        summaries["RoSE summaries"] = [
            (output, record["reference"])
            for record in rose
            for output in record["system_outputs"].values()
        ]
        sources = " ".join(dict.fromkeys(record["source"] for record in rose)).split()
        long_texts["RoSE articles, 700 words"] = list(pairwise(_cut(sources, 700)))
        reviews = _reviews()
        summaries["OpoSum reviews, 60 words"] = list(pairwise(_cut(reviews, 60)))
        long_texts["OpoSum reviews, 700 words"] = list(pairwise(_cut(reviews, 700)))
    for name, pairs in (summaries | long_texts).items():
        _default_profile(name, pairs)
    for name, pairs in summaries.items():
        for stem in (True, False):
            _one_by_one(name, pairs, stem)


def main() -> None:
    columns = ("Texts", "Stemmed", "`google`", "rouge-score-rs", "Ratio", "Default profile")
    header("ROUGE-1, 2 and L, pairs a second", *columns)
    gistmark.rouge("warm", "up")
    sets = {
        f"Generated, {words:,} words": list(texts.generated_pairs(count, words))
        for count, words in ((20_000, 50), (500, 1000), (20, 10_000))
    }
    if SHARED.is_dir():
        references = [" ".join(each) for each in texts.realsumm_references()]
        systems = texts.realsumm_systems().values()
        sets["REALSumm summaries"] = [
            p for own in systems for p in zip(own, references, strict=True)
        ]
        papers = [
            " ".join(each["document"] + each["references"][0]) for each in texts.paper_records()
        ]
        sets["ACLSum papers, 1,000 words"] = list(zip(papers[::2], papers[1::2], strict=True))
    for name, pairs in sets.items():
        for stem in (False, True):
            _compare(name, *map(list, zip(*pairs, strict=True)), stem)
    _defaults(sets)
