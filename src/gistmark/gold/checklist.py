"""What judges say of a summary: for each SCU of its topic, whether the summary holds it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from statistics import fmean
from typing import Literal, NamedTuple

from gistmark.gold.marks import ADJUDICATOR
from gistmark.gold.pyramid import Scu

Answer = Literal["present", "partly", "absent"]
CREDIT: dict[Answer, float] = {"present": 1.0, "partly": 0.5, "absent": 0.0}


class Draw(NamedTuple):
    """What a random sample decided for one pair of a summary and an SCU."""

    probability: float
    """The chance that it had of being drawn."""
    prediction: float
    """The predicted probability that the summary holds the SCU, as it was before any judging."""
    drawn: bool


@dataclass(frozen=True, slots=True)
class Checklist:
    topic: str
    system: str
    given_text: str | Callable[[], str] = field(repr=False)
    """The summary, or what reads it where a corpus has too many to hold."""
    scus: tuple[Scu, ...] = field(repr=False)
    answers: Mapping[str, tuple[Answer | None, ...]] = field(default_factory=dict, repr=False)
    """By judge, one for each SCU."""
    draws: tuple[Draw | None, ...] | None = field(default=None, repr=False)
    """None if there is no sample. A pair is None if it came after the sample was drawn."""

    @property
    def text(self) -> str:
        return self.given_text if isinstance(self.given_text, str) else self.given_text()

    @property
    def asked(self) -> list[int]:
        """The SCUs that judges are to answer: those drawn or, without a sample, all."""
        if self.draws is None:
            return list(range(len(self.scus)))
        return [index for index, draw in enumerate(self.draws) if draw and draw.drawn]

    def votes(self, index: int) -> dict[str, Answer]:
        """The judges' answers for one SCU. The adjudicator is not among them."""
        return {
            judge: answer
            for judge, answers in self.answers.items()
            if judge != ADJUDICATOR and (answer := answers[index])
        }

    def is_disputed(self, index: int) -> bool:
        return len(set(self.votes(index).values())) > 1

    def ruling(self, index: int) -> Answer | None:
        return self.answers[ADJUDICATOR][index] if ADJUDICATOR in self.answers else None

    def leading_answers(self, index: int) -> list[Answer]:
        """The adjudicator's answer, or else the commonest. A tie gives several."""
        if ruling := self.ruling(index):
            return [ruling]
        counts = Counter(self.votes(index).values())
        most = max(counts.values(), default=0)
        return [answer for answer, count in counts.items() if count == most]

    def credit(self, index: int, *, strict: bool = False) -> float | None:
        """From 0 to 1, or None if nobody has answered. A tie counts as its mean.

        With `strict`, "partly" counts as absent.
        """
        answers = self.leading_answers(index)
        if not answers:
            return None
        return fmean(answer == "present" if strict else CREDIT[answer] for answer in answers)
