"""ROUGE oracles against a greedy script on rouge-score-rs, and against HiGHS and CP-SAT."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Iterator
from functools import partial

import numpy as np
from rouge_score_rs.rouge_scorer import RougeScorer
from rouge_score_rs.tokenizers import DefaultTokenizer

import gistmark
from benchmarks import texts
from benchmarks.coverage import COLUMNS, Case, compare
from benchmarks.timing import SHARED, header, row, timed
from gistmark.arrays import float_rows, int_rows
from gistmark.solve.problem import Problem


def _greedy(scorer: RougeScorer, record: dict) -> list[int]:
    sentences, reference = record["document"], " ".join(record["references"][0])
    chosen, best = [], 0.0
    for _ in range(3):
        options = [sorted([*chosen, i]) for i in range(len(sentences)) if i not in chosen]
        summaries = [" ".join(sentences[i] for i in option) for option in options]
        scores = scorer.score_batch([reference] * len(options), summaries)
        values = [each["rouge1"].fmeasure + each["rouge2"].fmeasure for each in scores]
        if not values or max(values) <= best:
            break
        best = max(values)
        chosen = options[values.index(best)]
    return chosen


def _three_sentences(name: str, records: list[dict], stem: bool) -> None:
    scorer = RougeScorer(["rouge1", "rouge2"], use_stemmer=stem)
    oracle = partial(
        gistmark.oracle, records, objective="rouge-1+2", sentences=3, stem=stem, jobs=1
    )
    runs = [
        lambda: [_greedy(scorer, record) for record in records],
        partial(oracle, profile="google"),
        partial(oracle, profile="google", greedy=True),
        oracle,
        partial(oracle, greedy=True),
    ]
    peer, exact, greedy, *default = (len(records) / timed(run)[0] for run in runs)
    row(name, "yes" if stem else "no", peer, exact, exact / peer, greedy, greedy / peer, *default)


def _bigram_problem(record: dict, words: int) -> Problem:
    """The peers' model, made with the fastest other tokeniser."""
    tokenise = DefaultTokenizer(use_stemmer=True).tokenize

    def bigrams(sentence: str) -> Iterator[tuple[str, str]]:
        return itertools.pairwise(tokenise(sentence))

    counts = [Counter(g for line in each for g in bigrams(line)) for each in record["references"]]
    ideas = {gram: place for place, gram in enumerate(dict.fromkeys(itertools.chain(*counts)))}
    worths = [
        [sum(own[gram] > k for own in counts) for k in range(1 + max(own[gram] for own in counts))]
        for gram in ideas
    ]
    sentences = record["document"]
    carries = [[ideas[gram] for gram in bigrams(line) if gram in ideas] for line in sentences]
    costs = np.array([len(line.split()) for line in sentences])
    return Problem(costs, words, int_rows(carries), float_rows(worths))


def _bound_case(record: dict) -> Case:
    record = record | {"document": list(dict.fromkeys(record["document"]))}
    total = _bigram_problem(record, 250).worths.values.sum()
    options = {"objective": "rouge-2", "words": 250, "profile": "google", "stem": True}
    return (
        lambda: gistmark.oracle(record, **options).score * total,
        lambda: _bigram_problem(record, 250),
    )


def _topics(records: list[dict], summaries: list[list[list[str]]]) -> Iterator[dict]:
    """Articles joined to 300 to 900 sentences, with four references of about 250 words."""
    rng = np.random.default_rng(7)
    for size in np.linspace(300, 900, 8):
        order = rng.permutation(len(records))
        used = order[: np.cumsum([len(records[i]["document"]) for i in order]).searchsorted(size)]
        references = []
        for _ in range(4):
            lines = [x for i in used[:8] for x in summaries[i][rng.integers(len(summaries[i]))]]
            lines = [lines[i] for i in rng.permutation(len(lines))]
            references.append(lines[: np.cumsum([len(x.split()) for x in lines]).searchsorted(250)])
        yield {
            "document": [x for i in used for x in records[i]["document"]],
            "references": references,
        }


def main() -> None:
    if not SHARED.is_dir():
        return
    news, papers = texts.news_records(), texts.paper_records()
    for objective in ("rouge-2", "rouge-1+2"):
        gistmark.oracle(news[0], objective=objective, sentences=3)
    columns = ("Articles", "Stemmed", "Greedy peer", "Exact", "Ratio", "Greedy", "Ratio")
    header("Best three sentences, articles a second", *columns, "Exact, default", "Greedy, default")
    for name, records in (("REALSumm", news), ("ACLSum", papers)):
        for stem in (False, True):
            _three_sentences(name, records, stem)
    header("ROUGE-2 recall bound at 250 words, milliseconds per topic", *COLUMNS)
    abstractive = [own for name, own in texts.realsumm_systems().items() if name.startswith("abs")]
    by_system = [[texts.split_sentences(own[i]) for own in abstractive] for i in range(len(news))]
    for name, records, summaries in (
        ("News, people's references", news, [each["references"] for each in news]),
        ("News, systems' references", news, by_system),
        ("Papers and their abstracts", papers, [each["references"] for each in papers]),
    ):
        compare(name, [_bound_case(topic) for topic in _topics(records, summaries)])
