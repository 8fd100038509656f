"""Training a model on marks or SCU labels."""

from __future__ import annotations

from typing import Literal

from gistmark.api.public import public
from gistmark.errors import InputError, one_of
from gistmark.extract.golds import GoldChoice, Merge
from gistmark.formats.files import PathLike, write_bytes
from gistmark.formats.output_kinds import OutputKind
from gistmark.formats.overwriting import check_output
from gistmark.sources.arguments import TopicSource
from gistmark.sources.topics import judged_topics, topics
from gistmark.study.training import train_on
from gistmark.study.training_results import Training
from gistmark.suggest.learning.model import LEARNERS
from gistmark.text.units import UnitKind, whole_number


@public
def train(
    source: TopicSource,
    method: str = "bayes",
    *,
    out: PathLike | None = None,
    folds: int = 5,
    seed: int = 0,
    gold: Literal["scus", "marks"] | None = None,
    unit: UnitKind = "sentences",
    annotator: str | None = None,
    merge: Merge = "majority",
    encoding: str | None = None,
) -> Training:
    """Fit `opp`, `spp`, `bayes` or `svm`, and cross-validate it by topic unless `folds` is 0."""
    one_of("method", method, LEARNERS)
    seed = whole_number("seed", seed)
    folds = whole_number("folds", folds)
    if folds == 1:
        raise InputError("folds must be 2 or more, or 0 for no cross-validation")
    choice = GoldChoice(gold, unit, annotator, merge, update=False)
    # OPP learns from titles and abstracts, so its topics need no judgements.
    if method == "opp" and not annotator:
        given = topics(source)
    else:
        advice = "to learn from reference summaries, make marks with `gistmark align --marks`"
        given = list(judged_topics(source, None, None, annotator, advice=advice))
    if out:
        check_output(out, OutputKind.MODEL, inputs={topic.file for topic in given if topic.file})
    training = train_on(given, method, choice, folds=folds, seed=seed)
    if out:
        write_bytes(out, training.model.to_json().encode())
    return training
