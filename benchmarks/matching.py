"""SCU matching against REALSumm's labels, and the fitting of its weights.

`python -m benchmarks.matching MODEL...` adds entailment models.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

import gistmark
from benchmarks import texts
from benchmarks.timing import SHARED, header, row, timed
from gistmark.suggest.matching.entailment import entailment_model
from gistmark.suggest.matching.matcher import Matcher, combined_features
from gistmark.suggest.matching.overlap import Overlap, logistic, overlap, probabilities
from gistmark.suggest.matching.words import ScuWords
from gistmark.text.sentences import split_sentences

FOLDS = 10


class Article(NamedTuple):
    scus: list[str]
    summaries: list[str]
    labels: np.ndarray
    """Systems by SCUs."""
    words: ScuWords
    overlap: Overlap


class Answered(NamedTuple):
    """Systems by SCUs: which pairs a model was asked; and its log odds for those."""

    asked: np.ndarray
    odds: np.ndarray


def _cells(name: str) -> list[list[str]]:
    lines = (texts.REALSUMM / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines]


def realsumm() -> list[Article]:
    systems, articles = texts.realsumm_systems(), []
    labels = [_cells(f"labels/{name}.label") for name in systems]
    for at, scus in enumerate(_cells("SCUs.txt")):
        summaries, words = [own[at] for own in systems.values()], ScuWords([[s] for s in scus])
        found = overlap(list(map(split_sentences, summaries)), words)
        people = np.array([own[at] for own in labels], float)
        articles.append(Article(scus, summaries, people, words, found))
    return articles


def _fit(features: Sequence[np.ndarray], labels: Sequence[np.ndarray]) -> list[float]:
    rows = np.concatenate([each.reshape(len(each), -1).T for each in features])
    model = LogisticRegression(C=1, fit_intercept=False, solver="newton-cholesky")
    return model.fit(rows, np.concatenate([each.ravel() for each in labels])).coef_[0].tolist()


def fit_overlap(articles: Sequence[Article]) -> list[float]:
    return _fit([each.overlap.features for each in articles], [each.labels for each in articles])


def by_overlap(article: Article, weights: Sequence[float]) -> np.ndarray:
    return probabilities(article.overlap, article.words, weights)


def answered(article: Article, model: str) -> Answered:
    questions = [Matcher(model).questions(text, article.scus) for text in article.summaries]
    odds = entailment_model(model).log_odds([pair for each in questions for pair in each.pairs])
    return Answered(np.concatenate([each.asked for each in questions]), odds)


def fit_combined(cases: Sequence[tuple[Article, Answered]], weights: list[float]) -> list[float]:
    features = [combined_features(by_overlap(a, weights)[own.asked], own.odds) for a, own in cases]
    return _fit(features, [article.labels[own.asked] for article, own in cases])


def _cross_validated(count: int, trained: Callable) -> list[np.ndarray]:
    """`trained` takes the places of some articles, and gives a predictor for any other."""
    predictors = [trained([at for at in range(count) if at % FOLDS != k]) for k in range(FOLDS)]
    return [predictors[at % FOLDS](at) for at in range(count)]


def held_out(
    articles: Sequence[Article],
    judge: Sequence[Answered] = (),
    teachers: Sequence[Sequence[Answered]] = (),
) -> list[np.ndarray]:
    """Each article's probabilities, from weights fitted on other articles.

    With the answers of a `judge`, the combination is fitted on those of the `teachers`.
    """

    def trained(places: list[int]) -> Callable[[int], np.ndarray]:
        weights = fit_overlap([articles[at] for at in places])
        cases = [(articles[at], own[at]) for own in teachers for at in places]
        combined = fit_combined(cases, weights) if judge else []

        def predict(at: int) -> np.ndarray:
            table = by_overlap(articles[at], weights)
            if judge:
                asked, odds = judge[at]
                table[asked] = logistic(combined_features(table[asked], odds), combined)
            return table

        return predict

    return _cross_validated(len(articles), trained)


def correlations(articles: Sequence[Article], tables: Sequence[np.ndarray]) -> np.ndarray:
    """Per article, Pearson's r with people over the systems."""
    pairs = zip(articles, tables, strict=True)
    return np.array([np.corrcoef(a.labels.mean(1), table.mean(1))[0, 1] for a, table in pairs])


def _interval(values: np.ndarray) -> str:
    means = np.random.default_rng(0).choice(values, (10_000, len(values))).mean(axis=1)
    return "{:.3f} ({:.3f} to {:.3f})".format(values.mean(), *np.quantile(means, [0.025, 0.975]))


def _report(articles: list[Article], results: dict[str, list[np.ndarray]]) -> None:
    labels = np.concatenate([each.labels.ravel() for each in articles])
    people = np.mean([each.labels.mean(1) for each in articles], axis=0)
    base, calibration = correlations(articles, results["Default"]), {}
    columns = ("Per-summary r", "Gain", "System r", "Accuracy", "Brier", "Calibration error")
    header("Matching on REALSumm, cross-validated by article", "Matcher", *columns)
    for name, tables in results.items():
        found, own = np.concatenate([t.ravel() for t in tables]), correlations(articles, tables)
        bins = [np.minimum(found // 0.1, 9) == tenth for tenth in range(10)]
        calibration[name] = [f"{labels[b].mean():.2f} ({b.sum()})" if b.any() else "" for b in bins]
        row(
            name,
            _interval(own),
            _interval(own - base) if name != "Default" else "",
            np.corrcoef(people, np.mean([table.mean(1) for table in tables], axis=0))[0, 1],
            np.mean((found >= 0.5) == labels),
            np.mean((found - labels) ** 2),
            sum(abs((found - labels)[b].sum()) for b in bins) / len(labels),
        )
    header("The share that people found (pairs)", "Probability", *calibration)
    for tenth, cells in enumerate(zip(*calibration.values(), strict=True)):
        row(f"{tenth / 10} to {(tenth + 1) / 10}", *cells)


def _speed(articles: list[Article]) -> None:
    records = [{"text": text, "scus": each.scus} for each in articles for text in each.summaries]
    sentences = [s for text in texts.realsumm_documents() for s in split_sentences(text)][:1000]
    scus = cycle(scu for each in articles for scu in each.scus)
    pyramid = [list(islice(scus, 3)) for _ in range(150)]
    header("Matching by overlap, on one core", "Work", "Seconds")
    row(f"{len(records):,} summaries", timed(lambda: gistmark.match(records, jobs=1))[0])
    table = timed(lambda: Matcher().table(sentences, pyramid))[0]
    row("1,000 sentences by 150 SCUs of three wordings", table)


def main(models: Sequence[str] = ()) -> None:
    if not SHARED.is_dir():
        return
    articles = realsumm()
    answers = {model: [answered(article, model) for article in articles] for model in models}
    results = {"Default": held_out(articles)}
    for model, own in answers.items():
        results[model] = held_out(articles, own, list(answers.values()))
        if others := [theirs for name, theirs in answers.items() if name != model]:
            results[f"{model}, left out of the fit"] = held_out(articles, own, others)
    _report(articles, results)
    _speed(articles)
    weights = fit_overlap(articles)
    print("\nOVERLAP =", tuple(round(weight, 2) for weight in weights))
    if cases := [case for own in answers.values() for case in zip(articles, own, strict=True)]:
        print("COMBINED =", tuple(round(weight, 2) for weight in fit_combined(cases, weights)))
        print(f"The model is asked {np.mean([own.asked.mean() for _, own in cases]):.0%} of pairs.")


if __name__ == "__main__":
    main(sys.argv[1:])
