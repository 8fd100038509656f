"""Draws a random sample of the questions in some checklists, and says what it would buy."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from gistmark.arrays import Floats
from gistmark.errors import InputError
from gistmark.gold.checklist import Checklist, Draw
from gistmark.measure.sampling.design import check_share, draw
from gistmark.measure.sampling.estimator import sampling_errors
from gistmark.measure.sampling.pairs import Pairs, PredictedSummary, pairs_of
from gistmark.suggest.matching.matcher import Matcher
from gistmark.suggest.scu_protocols import Judge, Question


class Forecast(NamedTuple):
    share: float
    pairs: int
    summaries: int
    """How many the judges must read."""
    error: float
    """The standard error of a typical system's mean, against judging every pair."""
    unanswered: int
    """Of the pairs."""
    unread: int
    """Of the summaries, those with an unanswered pair."""


def drawn(
    checklists: Sequence[Checklist], share: float, seed: int, predictor: Judge | None = None
) -> list[Checklist]:
    """With their `draws`. With the same seed, a larger share keeps every pair of a smaller one."""
    check_share(share)
    pairs = predicted_pairs(checklists, predictor)
    sample = draw(pairs, share, seed)
    draws = map(Draw, sample.probability.tolist(), pairs.predicted.tolist(), sample.chosen.tolist())
    return [
        replace(checklist, draws=tuple(next(draws) for _ in checklist.scus))
        for checklist in checklists
    ]


def forecast(
    checklists: Sequence[Checklist], shares: Sequence[float], seed: int = 0
) -> list[Forecast]:
    """What judging these shares would cost and buy, going by the answers so far."""
    pairs = predicted_pairs(checklists)
    if not len(pairs):
        return []
    answers = sampled_credits(checklists)
    is_open = np.array(
        [credit is None for checklist in checklists for credit in credits_of(checklist)]
    )
    forecasts = []
    for share in shares:
        chosen = draw(pairs, share, seed).chosen
        errors = sampling_errors(pairs, share, answers)
        forecasts.append(
            Forecast(
                share=share,
                pairs=int(chosen.sum()),
                summaries=len(np.unique(pairs.summary[chosen])),
                error=float(np.sqrt(np.mean(errors**2))),
                unanswered=int(np.sum(chosen & is_open)),
                unread=len(np.unique(pairs.summary[chosen & is_open])),
            )
        )
    return forecasts


def credits_of(checklist: Checklist, strict: bool = False) -> list[float | None]:
    return [checklist.credit(index, strict=strict) for index in range(len(checklist.scus))]


def sampled_credits(checklists: Sequence[Checklist], strict: bool = False) -> Floats:
    """For each pair, NaN unless it was both drawn and answered."""
    rows = (sampled_credits_of(checklist, strict) for checklist in checklists)
    return np.array([credit for row in rows for credit in row], dtype=float)


def sampled_credits_of(checklist: Checklist, strict: bool = False) -> list[float | None]:
    draws = checklist.draws or [None] * len(checklist.scus)
    return [
        checklist.credit(index, strict=strict) if pair and pair.drawn else None
        for index, pair in enumerate(draws)
    ]


def predicted_pairs(checklists: Sequence[Checklist], predictor: Judge | None = None) -> Pairs:
    """A pair that has been through a draw keeps the prediction that it had then."""
    unpredicted = [checklist for checklist in checklists if not is_in_sample(checklist)]
    fresh = iter(predictions(unpredicted, predictor or Matcher()))
    summaries = []
    for checklist in checklists:
        chances = [0.0] * len(checklist.scus) if is_in_sample(checklist) else next(fresh)
        for index, pair in enumerate(checklist.draws or ()):
            if pair:
                chances[index] = pair.prediction
        weights = [scu.weight for scu in checklist.scus]
        summaries.append(PredictedSummary(checklist.topic, checklist.system, weights, chances))
    return pairs_of(summaries)


def is_in_sample(checklist: Checklist) -> bool:
    """Whether each of its pairs had a chance of being drawn."""
    return checklist.draws is not None and None not in checklist.draws


class _Questions(Sequence[Question]):
    """Each is made when a judge comes to it, so that the summaries are not all in memory."""

    def __init__(self, checklists: Sequence[Checklist]) -> None:
        self._checklists = checklists

    def __len__(self) -> int:
        return len(self._checklists)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return _Questions(self._checklists[index])
        checklist = self._checklists[index]
        return Question(checklist.text, [scu.wordings for scu in checklist.scus])


def predictions(checklists: Sequence[Checklist], predictor: Judge) -> list[list[float]]:
    """For each summary and SCU, the probability that the one holds the other."""
    verdicts = predictor.judge(_Questions(checklists))
    chances = []
    for checklist, verdict in zip(checklists, verdicts, strict=True):
        if isinstance(verdict, InputError):
            raise InputError(f"{checklist.system} on {checklist.topic}: {verdict.cause}")
        chances.append(list(verdict.presence))
    return chances
