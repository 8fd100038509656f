"""ROUGE-1, 2 and L against rouge-score-rs, from strings to scores, on one core."""

from __future__ import annotations

import numpy as np
from rouge_score_rs.rouge_scorer import RougeScorer

import gistmark
from benchmarks import texts
from benchmarks.timing import SHARED, header, row, timed


def _compare(name: str, candidates: list[str], references: list[str], stem: bool) -> None:
    peer = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=stem)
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


def _one_by_one(pairs: list[tuple[str, str]], stem: bool) -> None:
    peer = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=stem)
    ours, _ = timed(lambda: [gistmark.rouge(*each, profile="google", stem=stem) for each in pairs])
    theirs, _ = timed(lambda: [peer.score(reference, candidate) for candidate, reference in pairs])
    default, _ = timed(lambda: [gistmark.rouge(*each, stem=stem) for each in pairs])
    rates = [len(pairs) / seconds for seconds in (ours, theirs, default)]
    row("One pair a call, 50 words", "yes" if stem else "no", *rates[:2], theirs / ours, rates[2])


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
    for stem in (False, True):
        _one_by_one(sets["Generated, 50 words"][:2000], stem)
