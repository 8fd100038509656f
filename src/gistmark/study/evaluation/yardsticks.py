"""Lead and the exact oracle: the rows between which a system's ROUGE can be placed."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, islice
from statistics import median_low
from typing import TYPE_CHECKING

from gistmark.measure.cases import LEAD, ORACLE, Case, Entry, Who
from gistmark.text.sentences import split_sentences
from gistmark.text.spacing import count_words
from gistmark.text.tokeniser import Text
from gistmark.text.units import Budget

if TYPE_CHECKING:
    from gistmark.extract.rouge_oracle import RougeOracle
    from gistmark.text.tokeniser import Tokeniser

_TOPICS_SAMPLED = 500


def usual_sentences(cases: Sequence[Case]) -> int:
    """How many sentences the middle reference has, in topics spread over the whole task."""
    step = max(len(cases) // _TOPICS_SAMPLED, 1)
    references = (text for case in cases[::step] for text in case.references.values())
    counts = [len(_sentences(text)) for text in references] or [3]
    return max(median_low(counts), 1)


def source_sentences(case: Case) -> Sequence[str]:
    if case.source is None:
        return [unit.text for unit in case.topic.units]
    return _sentences(case.source)


def _all_source_sentences(cases: Sequence[Case]) -> list[Sequence[str]]:
    from gistmark.text.sentence_batches import split_all

    split = iter(split_all([case.source for case in cases if isinstance(case.source, str)]))
    return [
        next(split) if isinstance(case.source, str) else source_sentences(case) for case in cases
    ]


def _sentences(text: Text) -> Sequence[str]:
    return split_sentences(text) if isinstance(text, str) else text


@dataclass(frozen=True)
class Yardsticks:
    oracle: RougeOracle
    lead_row: Who = LEAD
    oracle_row: Who = ORACLE

    @classmethod
    def within(cls, budget: Budget, figure: str, tokeniser: Tokeniser) -> Yardsticks:
        from gistmark.extract.rouge_oracle import RougeOracle

        objective = "rouge-2" if figure == "recall" else "rouge-1+2"
        uncut = replace(tokeniser, limit=None)
        return cls(RougeOracle(uncut, objective, budget))

    def apart_from(self, systems: Container[str]) -> Yardsticks:
        """A user's system that is called Lead or Oracle keeps its name."""

        def row(who: Who) -> Who:
            return who._replace(name=f"Built-in {who.name}") if who.name in systems else who

        return replace(self, lead_row=row(LEAD), oracle_row=row(ORACLE))

    @property
    def note(self) -> str:
        by_recall = self.oracle.objective == "rouge-2"
        aim = "ROUGE-2 recall" if by_recall else "mean of ROUGE-1 and ROUGE-2 F"
        return (
            f"{self.lead_row.name} is the start of the source, up to {self.oracle.budget}. "
            f"{self.oracle_row.name} is the extract within that budget with the highest {aim}."
        )

    def added_to(self, cases: Sequence[Case]) -> tuple[list[Case], int]:
        """Copies of the topics with both rows, and how many oracles are not proven."""
        from gistmark.extract.rouge_oracle import OracleTask

        copies = [replace(case, entries=dict(case.entries)) for case in cases]
        searched = []
        tasks = []
        worded = [case for case in copies if not case.wordless]
        for case, sentences in zip(worded, _all_source_sentences(worded), strict=True):
            if not sentences:
                continue
            case.entries[self.lead_row] = Entry([self._lead(sentences)])
            if case.references:
                searched.append(case)
                tasks.append(OracleTask(sentences, list(case.references.values())))
        choices = self.oracle.choose(tasks) if tasks else []
        for case, task, chosen in zip(searched, tasks, choices, strict=True):
            extract = [task.sentences[index] for index in chosen.indices]
            case.entries[self.oracle_row] = Entry([extract])
        return copies, sum(not chosen.optimal for chosen in choices)

    def _lead(self, sentences: Sequence[str]) -> list[str]:
        """A first sentence that is too long is kept, since an empty Lead would say nothing."""
        budget = self.oracle.budget
        opening = list(islice(filter(str.strip, sentences), budget.limit))
        if budget.measure == "sentences":
            return opening
        size = count_words if budget.measure == "words" else len
        totals = accumulate(size(sentence.strip()) for sentence in opening)
        return opening[: max(sum(total <= budget.limit for total in totals), 1)]
