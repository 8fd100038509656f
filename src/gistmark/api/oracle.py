"""`gistmark.oracle`."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, get_args, overload

from gistmark.api.sources import Sources, for_topic, is_one, load
from gistmark.errors import InputError, blame, one_of
from gistmark.extract.baselines import Baseline, random_extract
from gistmark.extract.oracle import Objective, best_extract
from gistmark.extract.result import Extract
from gistmark.gold.model import Gold
from gistmark.gold.pyramid import Pyramid
from gistmark.gold.topic import Topic
from gistmark.measure.pyramid import score_extract
from gistmark.text.units import Budget, whole_number


@overload
def oracle(source: Topic | Gold, **options: Any) -> Extract: ...
@overload
def oracle(source: list[Any], **options: Any) -> list[Extract]: ...
@overload
def oracle(source: Sources, **options: Any) -> Any: ...
def oracle(
    source: Sources | Gold,
    *,
    words: int | None = None,
    characters: int | None = None,
    sentences: int | None = None,
    objective: Objective = "unique",
    cohesive: bool = False,
    best: int = 1,
    ties: bool = False,
    time_limit: float | None = None,
    baseline: Baseline | None = None,
    seed: int = 0,
    draws: int = 1,
    pyramids: Sources | None = None,
    jackknife: bool = False,
    **rouge: Any,
) -> Any:
    """The best extract of a topic, a Gold or a file; for a folder or a list, one per topic.

    With a ROUGE objective the source is a corpus, as a file or as records, or one record.

    Args:
        words, characters, sentences: the budget; give exactly one.
        objective: `unique` counts each SCU once (MUSW), `total` every occurrence (MSW).
            `rouge-1` and `rouge-2` maximise recall, and `rouge-1+2` the mean of the two F.
        cohesive: choose a sentence only together with its antecedents.
        best, ties: also put the next best or the tied extracts in `alternatives`.
        time_limit: seconds per topic, after which the best extract so far is returned.
        baseline: instead draw labelled sentences at random, `draws` times, from `seed`.
        pyramids: score each extract against its topic's pyramid, with `jackknife` or without.
        rouge: for a ROUGE objective: `greedy`, `text`, and as `gistmark.rouge` takes them,
            `profile`, `stem`, `stop_words`, the columns, `out`, `jobs` and `scheduler`.
    """
    budget = Budget.from_options(words, characters, sentences)
    one_of("objective", objective, _OBJECTIVES)
    _check_search(best, ties, time_limit)
    if objective.startswith("rouge"):
        from gistmark.api.rouge_oracle import label_corpus

        if cohesive or ties or best != 1 or baseline or pyramids or jackknife or draws != 1:
            raise InputError("a corpus has no links, baselines, pyramids or lists of extracts")
        return label_corpus(source, objective, budget, time_limit, **rouge)
    if rouge:
        raise InputError(f"{next(iter(rouge))} is an option only with a ROUGE objective")
    if baseline is not None:
        one_of("baseline", baseline, get_args(Baseline))
        if cohesive or ties or best != 1:
            raise InputError("a random baseline cannot be cohesive, ranked or tied")
    elif draws != 1:
        raise InputError("draws apply only to a random baseline")
    if jackknife and pyramids is None:
        raise InputError("jackknifing needs pyramids to score against")
    known = [] if pyramids is None else [(each.topic, each) for each in load(pyramids, Pyramid)]

    def run(topic: Topic | Gold) -> Extract:
        gold = topic if isinstance(topic, Gold) else topic.scu_gold()
        if baseline is None:
            extract = best_extract(
                gold, budget, objective,
                cohesive=cohesive, best=best, ties=ties, time_limit=time_limit,
            )  # fmt: skip
        elif isinstance(topic, Topic):
            extract = random_extract(
                topic, budget, baseline, whole_number("seed", seed), whole_number("draws", draws, 1)
            )
        else:
            raise InputError("a random baseline needs an SCU-labelled topic")
        if pyramids is None:
            return extract
        return _scored(extract, gold, for_topic(gold.topic, known, "pyramid"), jackknife)

    if isinstance(source, Topic | Gold):
        return run(source)
    extracts = []
    for topic in list(load(source, Topic)):
        with blame(topic.file):
            extracts.append(run(topic))
    return extracts[0] if is_one(source) else extracts


_OBJECTIVES = (*get_args(Objective), "rouge-1", "rouge-2", "rouge-1+2")


def _check_search(best: int, ties: bool, time_limit: float | None) -> None:
    if whole_number("best", best, 1) > 1 and ties:
        raise InputError("ask for the best few extracts or for all ties, not both")
    if time_limit is not None and not time_limit >= 0:
        raise InputError(f"the time limit must be 0 seconds or more, not {time_limit}")


def _scored(extract: Extract, gold: Gold, pyramid: Pyramid, jackknife: bool) -> Extract:
    return replace(
        extract,
        pyramid=score_extract(pyramid, gold, extract.indices, jackknife, extract.method),
        alternatives=tuple(
            _scored(each, gold, pyramid, jackknife) for each in extract.alternatives
        ),
    )
