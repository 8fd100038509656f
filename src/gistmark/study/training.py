"""Training on topics, and cross-validation that never tests a topic it has trained on."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gistmark.arrays import Flags, Floats, Ints
from gistmark.errors import InputError, blame
from gistmark.extract.golds import GoldChoice
from gistmark.gold.topic import Topic, is_duc_name, topic_key
from gistmark.measure.bootstrap import RunningMeans, fewest_for
from gistmark.signature import sign
from gistmark.study.training_results import Training, Validation
from gistmark.suggest.learning.features import layout
from gistmark.suggest.learning.model import LEARNERS, TrainedModel, features
from gistmark.suggest.learning.policy import keyword_yields
from gistmark.suggest.source import Source


class Examples(NamedTuple):
    """One topic, a value per unit."""

    rows: Floats
    yields: Floats
    teaches: Flags
    """Whether its yield is known."""
    judged: Flags
    positive: Flags
    lead: Floats
    """The baseline's score: the earlier in its document, the higher."""
    predicted: bool


def train_on(
    topics: Sequence[Topic], method: str, choice: GoldChoice, *, folds: int, seed: int
) -> Training:
    """Fit a model to all the topics that teach anything, and cross-validate it."""
    used_topics = []
    examples = []
    settings: dict[str, object] = {}
    for topic in topics:
        with blame(topic.file):
            of_topic = examples_of(topic, method, choice)
        if of_topic and (of_topic.teaches.any() or of_topic.judged.any()):
            used_topics.append(topic)
            examples.append(of_topic)
            settings |= {key: value for key, value in choice.settings(topic).items() if value}
    predicted = any(topic.predicted for topic in examples)
    settings |= {"gold": choice.gold, "predicted": predicted or None, "topics": len(used_topics)}
    files = {topic.file for topic in topics if topic.file}
    with blame(files.pop() if len(files) == 1 else None):
        model = fit(method, examples, sign("train", method=method, **settings))
    validation = cross_validate(method, examples, families(used_topics), folds, seed)
    positive = sum(int(topic.positive.sum()) for topic in examples)
    judged = sum(int(topic.judged.sum()) for topic in examples)
    return Training(
        model=model,
        topics=len(used_topics),
        positive=positive,
        negative=judged - positive,
        unlabelled=sum(len(topic.rows) for topic in examples) - judged,
        predicted=predicted,
        validation=validation,
        signature=sign("train", method=method, **settings, folds=validation.folds, seed=seed),
    )


def examples_of(topic: Topic, method: str, choice: GoldChoice) -> Examples | None:
    source = Source(topic, choice.unit)
    gold = choice.of(topic)
    if not len(source):
        return None
    carried = gold.carries.sizes
    worths = gold.first_worths.values[gold.carries.values]
    weights = np.bincount(np.repeat(np.arange(len(source)), carried), worths, len(source))
    positive = carried > 0
    if gold.source == "scus":
        # Some official files count a sentence's SCUs without listing them.
        positive[[unit for unit, label in topic.labels.items() if label.positive]] = True
    yields = np.where(positive & (weights <= 0), 1.0, weights)
    teaches = gold.judged
    if method == "opp":
        yields, teaches = keyword_yields(source)
    positions = layout(source)
    lead = np.where(positions.heading, 0, 1 / (1 + positions.number))
    rows = features(method, source)
    return Examples(rows, yields, teaches, gold.judged, positive, lead, gold.predicted)


def fit(method: str, examples: Sequence[Examples], signature: str = "") -> TrainedModel:
    yields = np.concatenate([np.zeros(0), *(topic.yields[topic.teaches] for topic in examples)])
    if method == "opp":
        if not yields.any():
            raise InputError(
                "opp needs titles, abstracts or reference summaries that share words with the "
                "text; spp learns positions from marks or SCU labels"
            )
    elif not yields.any():
        raise InputError("there is no positive example: nothing is marked or has an SCU")
    elif yields.all():
        raise InputError(
            "there is no negative example: unmarked text counts as one only in a finished "
            "document, and a sentence with no SCU only if a peer used it"
        )
    rows = np.concatenate([topic.rows[topic.teaches] for topic in examples])
    return TrainedModel.fit(method, rows, yields, signature)


def families(topics: Sequence[Topic]) -> Ints:
    """A number per topic, the same for annotations of one topic, update sets, and shared texts."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    first_with_key: dict[Hashable, int] = {}
    pairs = []
    for number, topic in enumerate(topics):
        for document_set in (topic, *topic.known):
            for key in _family_keys(document_set):
                pairs.append((number, first_with_key.setdefault(key, number)))
    rows, columns = np.array(pairs).T
    graph = coo_array((np.ones(len(pairs)), (rows, columns)), shape=(len(topics),) * 2)
    _, components = connected_components(graph, directed=False)
    return components.astype(np.int64)


def _family_keys(topic: Topic) -> Iterator[Hashable]:
    """Its name without any update set, and each of its texts."""
    name = topic_key(topic.name)
    yield name.partition("-")[0] if is_duc_name(name) else name
    for document in topic.documents:
        if document.sentences:
            yield hash(tuple(document.text.split()))


def deal(family: Ints, folds: int, seed: int) -> Ints:
    """Each topic's fold. There are no more folds than families."""
    distinct, numbers = np.unique(family, return_inverse=True)
    return np.random.default_rng(seed).permutation(len(distinct))[numbers] % folds


def ranking_quality(scores: Floats, positive: Flags) -> tuple[float, float]:
    """AUC, and precision at the number of positives. Ties count as a random order would."""
    _, level = np.unique(-scores, return_inverse=True)
    sizes = np.bincount(level)
    hits = np.bincount(level, positive)
    wanted = positive.sum()
    misses = sizes - hits
    auc = misses @ (hits.cumsum() - hits / 2) / (wanted * misses.sum())
    taken = np.clip(wanted - (sizes.cumsum() - sizes), 0, sizes)
    return float(auc), float(taken @ (hits / sizes) / wanted)


def cross_validate(
    method: str, examples: Sequence[Examples], family: Ints, folds: int, seed: int
) -> Validation:
    if not folds:
        return Validation(reason="cross-validation was turned off")
    fold_of = deal(family, folds, seed)
    folds = int(fold_of.max()) + 1
    if folds < 2:
        return Validation(reason="cross-validation needs at least two unrelated topics")
    testable = np.array([0 < topic.positive.sum() < topic.judged.sum() for topic in examples])
    if not testable.any():
        return Validation(reason="no topic has both positive and negative labels to test on")
    figures: dict[int, list[list[float]]] = {}
    for fold in np.unique(fold_of[testable]):
        others = [examples[index] for index in np.flatnonzero(fold_of != fold).tolist()]
        try:
            model = fit(method, others)
        except InputError as error:
            return Validation(reason=f"once a fold is held out, {error}")
        for index in np.flatnonzero((fold_of == fold) & testable).tolist():
            figures.setdefault(family[index], []).append(_test(model, examples[index]))
    # Related topics are not independent, so each family counts once.
    means = RunningMeans(6)
    means.add(np.array([np.mean(figures[number], axis=0) for number in sorted(figures)]))
    auc, precision, lead_auc, lead_precision, chance, gain = means.estimates(1000, 0.95, seed)
    reason = None
    if gain.low is None:
        reason = f"an interval needs {fewest_for(0.95)} unrelated topics to test on"
    return Validation(
        folds=folds,
        tested_topics=int(testable.sum()),
        auc=auc.mean,
        precision=precision.mean,
        lead_auc=lead_auc.mean,
        lead_precision=lead_precision.mean,
        chance_precision=chance.mean,
        auc_gain_low=gain.low,
        auc_gain_high=gain.high,
        reason=reason,
    )


def _test(model: TrainedModel, topic: Examples) -> list[float]:
    positive = topic.positive[topic.judged]
    scores = LEARNERS[model.method].score(model.tables, topic.rows[topic.judged])
    auc, precision = ranking_quality(scores, positive)
    lead_auc, lead_precision = ranking_quality(topic.lead[topic.judged], positive)
    chance_precision = float(positive.mean())
    return [auc, precision, lead_auc, lead_precision, chance_precision, auc - lead_auc]
