"""What an oracle is asked for."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, get_args

from gistmark.errors import InputError, one_of
from gistmark.extract.baselines import Baseline
from gistmark.extract.oracle import Objective, best_extract
from gistmark.extract.result import Extract
from gistmark.gold.model import Gold
from gistmark.solve.limits import Limits
from gistmark.text.units import NO_BUDGET, Budget, whole_number

if TYPE_CHECKING:
    from gistmark.measure.rouge.scorer import Scorer

RougeObjective = Literal["rouge-1", "rouge-2", "rouge-1+2"]
_OBJECTIVES = (*get_args(Objective), *get_args(RougeObjective))


def oracle_budget(
    objective: str, words: int | None, characters: int | None, sentences: int | None
) -> Budget:
    """Only F falls as an extract grows, so only F can do without a budget."""
    if objective == "rouge-1+2" and words is None and characters is None and sentences is None:
        return NO_BUDGET
    return Budget.from_options(words, characters, sentences)


@dataclass(frozen=True, slots=True)
class OracleSearch:
    objective: Objective | RougeObjective
    budget: Budget
    cohesive: bool = False
    best: int = 1
    ties: bool = False
    time_limit: float | None = None
    effort: float | None = None
    readable: bool = False
    """Whether to give, of the extracts that tie for best, the one that reads best."""

    def __post_init__(self) -> None:
        one_of("objective", self.objective, _OBJECTIVES)
        if whole_number("best", self.best, 1) > 1 and self.ties:
            raise InputError("ask for the best few extracts or for all ties, not both")
        if self.readable and self.best > 1:
            raise InputError("`readable` chooses among ties, so it does not go with `best`")
        self.limits.check()

    @property
    def limits(self) -> Limits:
        return Limits(self.time_limit, self.effort)

    @property
    def by_rouge(self) -> bool:
        return self.objective.startswith("rouge")

    @property
    def ranked(self) -> bool:
        """Whether more than one extract is wanted."""
        return self.ties or self.best != 1

    def best_of(self, gold: Gold, settings: Mapping[str, object]) -> Extract:
        """`settings` say in the signature what the Gold was made from."""
        return best_extract(
            gold,
            self.budget,
            "total" if self.objective == "total" else "unique",
            cohesive=self.cohesive,
            readable=self.readable,
            best=self.best,
            ties=self.ties,
            time_limit=self.time_limit,
            effort=self.effort,
            name=self.objective,
            settings=settings,
        )


@dataclass(frozen=True, slots=True)
class RougeOptions:
    """What only a ROUGE objective uses."""

    greedy: bool = False
    profile: str = "default"
    stem: bool | None = None
    stop_words: bool | Collection[str] = False
    language: str | None = None
    segmented: bool | None = None

    def scorer(self) -> Scorer:
        from gistmark.measure.rouge.scorer import Scorer

        return Scorer.from_options(
            profile=self.profile,
            stem=self.stem,
            stop_words=self.stop_words,
            combine="pooled",
            language=self.language,
            segmented=self.segmented,
        )


@dataclass(frozen=True, slots=True)
class Draws:
    """Random extracts, in place of a search."""

    baseline: Baseline
    seed: int
    count: int

    @classmethod
    def from_options(cls, baseline: Baseline | None, seed: int, draws: int) -> Draws | None:
        if baseline is None:
            if draws != 1:
                raise InputError("draws apply only to a random baseline")
            return None
        one_of("baseline", baseline, get_args(Baseline))
        return cls(baseline, whole_number("seed", seed), whole_number("draws", draws, 1))


@dataclass(frozen=True, slots=True)
class Predicting:
    """How to predict the SCUs of the sentences that nobody labelled."""

    threshold: float
    model: str | None

    @classmethod
    def from_options(
        cls, predicted: bool, threshold: float, model: str | None, *, for_scus: bool
    ) -> Predicting | None:
        if not (predicted or model):
            return None
        if not (for_scus and 0 < threshold <= 1):
            raise InputError(
                "predicted labels need an SCU objective, and a threshold above 0, up to 1"
            )
        return cls(threshold, model)
