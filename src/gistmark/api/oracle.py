"""`gistmark.oracle`."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any, Literal, get_args, overload

from gistmark.api.sources import Sources, for_topic, is_corpus, is_one, judged_topics, load
from gistmark.errors import InputError, blame, one_of
from gistmark.extract.baselines import Baseline, random_extract
from gistmark.extract.golds import GoldChoice, Links, Merge
from gistmark.extract.oracle import Objective, best_extract
from gistmark.extract.result import Extract
from gistmark.gold.model import Gold
from gistmark.gold.pyramid import Pyramid
from gistmark.gold.topic import Topic
from gistmark.measure.pyramid import score_extract
from gistmark.text.units import Budget, UnitKind, whole_number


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
    links: Links = "any",
    best: int = 1,
    ties: bool = False,
    time_limit: float | None = None,
    baseline: Baseline | None = None,
    seed: int = 0,
    draws: int = 1,
    pyramids: Sources | None = None,
    jackknife: bool = False,
    predicted: bool = False,
    model: str | None = None,
    threshold: float = 0.5,
    topic: str | None = None,
    gold: Literal["scus", "marks"] | None = None,
    unit: UnitKind = "sentences",
    annotator: str | None = None,
    merge: Merge = "majority",
    known: Sources | None = None,
    update: bool = True,
    **rouge: Any,
) -> Any:
    """The best extract of a topic, a Gold or a file; for a project, folder or list, one each.

    With a ROUGE objective the source can be a corpus, as a file or as records, or one record.

    Args:
        words, characters, sentences: the budget; give exactly one.
        objective: `unique` counts each SCU once (MUSW), `total` every occurrence (MSW).
            `rouge-1` and `rouge-2` maximise recall, and `rouge-1+2` the mean of the two F.
        cohesive: choose a sentence only together with its antecedents.
        links: `marked`, `proposed`, or by default `any`: proposed ones where none is marked.
        best, ties: also put the next best or the tied extracts in `alternatives`.
        time_limit: seconds per topic, after which the best extract so far is returned.
        baseline: instead draw labelled sentences at random, `draws` times, from `seed`.
        pyramids: score each extract against its topic's pyramid, with `jackknife` or without.
        predicted: also count the SCUs that `gistmark.match` finds in unlabelled sentences, with
            at least the probability `threshold`, and with an entailment `model` if one is named.
        topic: only this topic of a project or folder.
        gold: `scus` or `marks`, where a topic has both.
        unit, annotator, merge: for marks, what to choose among, and whose marks count.
        known, update: earlier documents; with `update`, ideas that they carry weigh nothing.
        rouge: for a ROUGE objective: `greedy`, `text`, and as `gistmark.rouge` takes them,
            `profile`, `stem`, `stop_words`, the columns, `out`, `jobs` and `scheduler`.
    """
    budget = Budget.from_options(words, characters, sentences)
    one_of("objective", objective, _OBJECTIVES)
    _check_search(best, ties, time_limit)
    choice = GoldChoice(gold, unit, annotator, merge, update, links if cohesive else "marked")
    by_rouge = objective.startswith("rouge")
    if (predicted := predicted or bool(model)) and (by_rouge or baseline or not 0 < threshold <= 1):
        raise InputError("predicted labels need an SCU objective, and a threshold above 0, up to 1")
    if by_rouge and is_corpus(source):
        from gistmark.api.rouge_oracle import label_corpus

        if ties or best != 1 or baseline or pyramids or jackknife or draws != 1:
            raise InputError("a corpus has no baselines, pyramids or lists of extracts")
        if topic or known or choice != GoldChoice(links=choice.links) or links == "marked":
            raise InputError("a corpus has no topics, marks or units other than sentences")
        return label_corpus(source, objective, budget, time_limit, cohesive, **rouge)
    for name in rouge.keys() - ({"profile", "stem", "stop_words", "greedy"} if by_rouge else set()):
        raise InputError(
            f"{name} is an option only for a ROUGE objective{' on a corpus' * by_rouge}"
        )
    if baseline is not None:
        one_of("baseline", baseline, get_args(Baseline))
        if cohesive or ties or best != 1 or by_rouge:
            raise InputError("a random baseline has no objective, and cannot be cohesive or ranked")
        seed, draws = whole_number("seed", seed), whole_number("draws", draws, 1)
    elif draws != 1:
        raise InputError("draws apply only to a random baseline")
    if jackknife and pyramids is None:
        raise InputError("jackknifing needs pyramids to score against")
    against = [] if pyramids is None else [(each.topic, each) for each in load(pyramids, Pyramid)]
    search: dict[str, Any] = {
        "cohesive": cohesive,
        "best": best,
        "ties": ties,
        "time_limit": time_limit,
    }

    def with_predictions(own: Topic) -> Extract:
        from gistmark.extract.predicted import best_with, predict
        from gistmark.suggest.matching.matcher import Matcher

        if (labels := choice.of(own)).source != "scus":
            raise InputError("only SCU labels can be predicted, not marks")
        matcher, pyramid = (
            Matcher(model),
            for_topic(own.name, against, "pyramid") if against else None,
        )
        settings = {"predicted": threshold, "model": model}
        find = partial(
            best_extract, budget=budget, objective=objective, settings=settings, **search
        )
        return best_with(labels, predict(own, pyramid, matcher, threshold), find)

    def run(own: Topic | Gold) -> Extract:
        if isinstance(own, Gold):
            if baseline or by_rouge or predicted:
                raise InputError(
                    "baselines, predictions and ROUGE objectives need a topic, not a Gold"
                )
            extract = best_extract(own, budget, objective, **search)
        elif baseline:
            extract = random_extract(own, choice.of(own), budget, baseline, seed, draws)
        elif by_rouge:
            from gistmark.extract.topic_rouge import best_by_rouge

            extract = best_by_rouge(own, choice, objective, budget, search, **rouge)
        elif predicted:
            extract = with_predictions(own)
        else:
            settings = choice.settings(own)
            extract = best_extract(choice.of(own), budget, objective, settings=settings, **search)
        if pyramids is None:
            return extract
        labels = own if isinstance(own, Gold) else extract.gold if predicted else own.scu_gold()
        return _scored(extract, labels, for_topic(labels.topic, against, "pyramid"), jackknife)

    if isinstance(source, Gold) or (
        isinstance(source, Topic) and not (known or by_rouge or annotator)
    ):
        return run(source)
    extracts = []
    for each in judged_topics(source, topic, known, annotator, references=by_rouge):
        with blame(each.file):
            extracts.append(run(each))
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
