"""The extracts that score best by ROUGE against some references."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from gistmark.arrays import Ints, Ragged, int_rows
from gistmark.errors import InputError
from gistmark.extract import ratio_search
from gistmark.extract.ngram_ideas import BIGRAMS, UNIGRAMS, idea_arrays
from gistmark.signature import sign
from gistmark.solve.problem import Problem
from gistmark.text.document import Document
from gistmark.text.scanner import Tokens
from gistmark.text.tokeniser import Text, Tokeniser
from gistmark.text.units import Budget, Units

ORDERS = {"rouge-1": UNIGRAMS, "rouge-2": BIGRAMS, "rouge-1+2": UNIGRAMS | BIGRAMS}
_SLICE = 4_000_000


class Task(NamedTuple):
    sentences: Sequence[str]
    references: Sequence[Text]


class Chosen(NamedTuple):
    indices: list[int]
    score: float
    bound: float | None
    """No extract scores more. A greedy choice has none."""
    cohesion_cost: float | None = None


def ngram_rows(
    tokens: Tokens, document: int, references: int, objective: str
) -> tuple[Ragged[np.int64], Ragged[np.float64], int]:
    """What a document's sentences carry, what each idea is worth, and the worth of all."""
    starts, carried, rows, worths, total = idea_arrays(
        tokens, document, references, ORDERS[objective]
    )
    return Ragged(starts, carried), Ragged(rows, worths), total


@dataclass(frozen=True)
class RougeOracle:
    tokeniser: Tokeniser
    objective: str
    budget: Budget
    greedy: bool = False
    time_limit: float | None = None
    cohesive: bool = False
    """By proposed links."""

    def __post_init__(self) -> None:
        if self.cohesive and (self.greedy or self.objective == "rouge-1+2"):
            raise InputError("of the ROUGE objectives, only exact recall can be cohesive")

    @cached_property
    def signature(self) -> str:
        return sign(
            "oracle",
            objective=self.objective,
            **{self.budget.measure: self.budget.limit},
            search="greedy" if self.greedy else "exact",
            links="proposed" if self.cohesive else None,
            **self.tokeniser.settings,
            seconds=self.time_limit,
        )

    def choose(self, tasks: Sequence[Task]) -> list[Chosen]:
        choices = self._choose(tasks, [self._costs(task.sentences) for task in tasks])
        for place, (task, choice) in enumerate(zip(tasks, choices, strict=True)):
            # Copies are rarely chosen together, so they are looked for only afterwards.
            if len({_collapsed(task.sentences[i]) for i in choice.indices}) < len(choice.indices):
                costs, first = self._costs(task.sentences), dict[str, int]()
                for index in sorted(range(len(costs)), key=costs.__getitem__):
                    if first.setdefault(_collapsed(task.sentences[index]), index) != index:
                        costs[index] = self._limit + 1
                (choices[place],) = self._choose([task], [costs])
        return choices

    @property
    def _limit(self) -> int:
        return min(self.budget.limit, 2**39)

    def _costs(self, sentences: Sequence[str]) -> list[int]:
        # An empty document is packed as one empty sentence.
        if self.budget.measure == "sentences" or not sentences:
            return [1] * max(len(sentences), 1)
        measure = str.split if self.budget.measure == "words" else str.strip
        return list(map(len, map(measure, sentences)))

    def _choose(self, tasks: Sequence[Task], costs: list[list[int]]) -> list[Chosen]:
        texts = [text for task in tasks for text in (task.sentences, *task.references)]
        tokens = self.tokeniser.tokenise(self.tokeniser.pack(texts))
        counts = [len(task.references) for task in tasks]
        if not self.greedy and self.objective != "rouge-1+2":
            return list(self._by_coverage(tokens, tasks, costs))
        edges = list(accumulate(map(len, costs), initial=0))
        flat = np.fromiter(chain.from_iterable(costs), np.int64, edges[-1])
        chosen, scores, bounds = np.zeros(len(flat), np.bool_), *np.zeros((2, len(tasks)))
        self._search(tokens, np.array(counts, np.int64), flat, chosen, scores, bounds)
        places = chosen.nonzero()[0]
        firsts = places.searchsorted(edges)
        indices = (places - np.repeat(edges[:-1], np.diff(firsts))).tolist()
        return [
            Chosen(indices[start:end], score, None if self.greedy else max(bound, score))
            for (start, end), score, bound in zip(
                pairwise(firsts.tolist()), scores.tolist(), bounds.tolist(), strict=True
            )
        ]

    def _search(self, tokens: Tokens, counts: Ints, costs: Ints, *results: Any) -> None:
        settings = (self._limit, ORDERS[self.objective], not self.greedy)
        batch = ratio_search.begin(tokens, counts, costs, *settings, *results)
        finished, deadline = -1, math.inf
        while finished < len(counts):
            now = ratio_search.advance(batch, _SLICE, time.monotonic() >= deadline)
            if now > finished and self.time_limit is not None:
                deadline = time.monotonic() + self.time_limit
            finished = now

    def _by_coverage(
        self, tokens: Tokens, tasks: Sequence[Task], costs: list[list[int]]
    ) -> Iterator[Chosen]:
        from gistmark.solve.search import solve

        document = 0
        for (sentences, references), own in zip(tasks, costs, strict=True):
            carries, worths, total = ngram_rows(tokens, document, len(references), self.objective)
            problem, total = (
                Problem(np.array(own, np.int64), self._limit, carries, worths),
                total or 1,
            )
            free = None
            if self.cohesive:
                text = Document.from_sentences("", sentences)
                problem = replace(problem, excludes=Units.of([text]).copies)
                free = solve(problem, time_limit=self.time_limit).choices[0].value
                problem = replace(problem, needs=_proposed_needs(text))
            solution = solve(problem, time_limit=self.time_limit)
            units, value = solution.choices[0]
            cost = None if free is None else max(free - value, 0) / total
            yield Chosen(list(units), value / total, min(solution.bound / total, 1.0), cost)
            document += 1 + len(references)


def _proposed_needs(document: Document) -> Ragged[np.int64]:
    from gistmark.suggest.anaphora.finding import proposed_links

    return int_rows([(link.sentence, *link.antecedents) for link in proposed_links(document)])


def _collapsed(sentence: str) -> str:
    return " ".join(sentence.split())
