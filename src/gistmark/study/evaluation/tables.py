"""An evaluation as tables, which every kind of report shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from gistmark.formats.files import natural_order
from gistmark.study.evaluation.model import COMPETING, Kind, Measure, Who
from gistmark.study.evaluation.results import Evaluation, SystemScore

NONE = "n/a"
_SUFFIXES = {"reference": " (reference)", "added": " (added)", "method": " (method)"}


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()
    labels: int = 1
    """How many columns at the left are text. The rest are figures."""


def figure(value: float | None, decimals: int = 4) -> str:
    return NONE if value is None else f"{value:.{decimals}f}"


def percent(value: float | None) -> str:
    return NONE if value is None else f"{value:.0%}"


def label(name: str, kind: str) -> str:
    return name + _SUFFIXES.get(kind, "")


def ranked(found: Evaluation, measure: Measure) -> list[SystemScore]:
    """From the best down. Single references are left to their joint row, where there is one."""
    own = [each for each in found.scores if each.measure == measure.key]
    joint = any(each.kind == "references" for each in own)
    return sorted((s for s in own if not joint or s.kind != "reference"), key=lambda s: -s.mean)


def leading_measure(found: Evaluation, key: str | None = None) -> Measure | None:
    """The one asked for, or else the first on which every added system and method has a score."""
    measures = found.task.measures
    new = {(s.system, s.measure) for s in found.scores if s.kind in ("added", "method")}
    counts = Counter(measure for _, measure in new)
    usual = max(measures.values(), key=lambda m: (m.ranks, counts[m.key]), default=None)
    return measures.get(key or "", usual)


def verdict(found: Evaluation, measure: Measure) -> str | None:
    """Which system really wins."""
    rivals = [each for each in ranked(found, measure) if each.kind in COMPETING]
    tests = [each for each in found.tests if each.measure == measure.key]
    if not tests:
        return None
    best = rivals[0]
    beaten = {each.worse for each in tests if each.better == best.system and each.significant}
    level = [each.system for each in rivals[1:] if each.system not in beaten]
    start = f"On {measure.title}, the highest mean is that of {best.system} ({best.mean:.4f})."
    if not level:
        return f"{start} It is significantly better than every other system."
    if not beaten:
        return f"{start} It is not significantly better than any other system."
    return (
        f"{start} It is significantly better than {len(beaten)} of the other {len(rivals) - 1} "
        f"systems, but not than {', '.join(level)}."
    )


def ranking(found: Evaluation, measure: Measure) -> Table:
    scores, tests = ranked(found, measure), [t for t in found.tests if t.measure == measure.key]
    wins = Counter(each.better for each in tests if each.significant)
    losses = Counter(each.worse for each in tests if each.significant)

    def count(counts: Counter[str]) -> list[str]:
        return [str(counts[s.system]) if tests and s.kind in COMPETING else NONE for s in scores]

    shares = [s.unjudged for s in scores]
    columns = {
        "System": [label(s.system, s.kind) for s in scores],
        "Mean": [figure(s.mean) for s in scores],
        f"{100 * found.confidence:g}% interval": [
            NONE if s.low is None else f"{figure(s.low, 3)} to {figure(s.high, 3)}" for s in scores
        ],
        "Topics": [str(s.topics or NONE) for s in scores],
        "Ceiling": [percent(s.share_of_ceiling) for s in scores],
        "Unjudged": list(map(percent, shares)) if any(shares) else [],
        "Beats": count(wins),
        "Loses": count(losses),
    }
    columns = {name: cells for name, cells in columns.items() if set(cells) - {NONE}}
    notes = [f"{measure.title}: {measure.meaning}"]
    if "Ceiling" in columns and measure.ceiling:
        notes.append(f"Ceiling: the share of {measure.ceiling.name}'s score on the same topics.")
    if any(shares):
        notes.append(
            "Unjudged: the share of its sentences that nobody judged. Above 0%, the score is "
            "only a lower bound, and a loss proves little."
        )
    if tests:
        notes.append(
            f"Beats, loses: significant differences at {1 - found.confidence:g}, by paired "
            f"permutation tests with Holm's correction over {len(tests):,} pairs."
        )
    notes.append(scores[0].signature)
    title = f"Systems by {measure.title}{' (predicted by a model)' * measure.predicted}"
    return Table(title, list(columns), list(zip(*columns.values(), strict=True)), notes)


def family_table(found: Evaluation, family: str, title: str | None = None) -> Table:
    measures = [each for each in found.task.measures.values() if each.family == family]
    cells = {
        (Who(s.system, s.kind), s.measure): s for each in measures for s in ranked(found, each)
    }

    def order(who: Who) -> tuple[object, ...]:
        kind = get_args(Kind).index("system" if who.kind in COMPETING else who.kind)
        means = [-own.mean if (own := cells.get((who, m.key))) else 0 for m in measures]
        return kind, means, natural_order(who.name)

    def cell(score: SystemScore | None) -> str:
        if score is None:
            return NONE
        bound = score.unjudged and score.measure not in ("group-redundancy", "group-cohesion")
        return "≥ " * bool(bound) + figure(score.mean, 2 if "rating:" in score.measure else 4)

    rows = [
        [label(*who), *(cell(cells.get((who, each.key))) for each in measures)]
        for who in sorted({who for who, _ in cells}, key=order)
    ]
    shared = len(measures) > 1 and len({each.meaning for each in measures}) == 1
    notes = [measures[0].meaning] if shared else [f"{m.title}: {m.meaning}" for m in measures]
    if len({s.topics for s in cells.values() if s.topics and s.kind != "reference"}) > 1:
        notes.append("Not every mean is over the same topics; --by MEASURE shows how many.")
    if any(own.startswith("≥") for row in rows for own in row[1:]):
        notes.append("≥: a lower bound, since nobody judged some of its sentences.")
    return Table(title or family, ["System", *(each.title for each in measures)], rows, notes)


def anchor_measure(found: Evaluation) -> str | None:
    """What the other measures are checked against: people's ratings, if there are any."""
    keys = dict.fromkeys(key for each in found.correlations for key in (each.first, each.second))
    return next((key for key in keys if key.startswith("rating:")), next(iter(keys), None))


def correlation_tables(found: Evaluation, anchor: str | None = None) -> Iterator[Table]:
    """Of every pair of measures, or of each with the anchor."""
    measures = found.task.measures
    for level, note in (
        ("system", "Between the entrants' means. References, ceilings and baselines stay out."),
        ("summary", "Between the entrants' summaries of one topic, averaged over the topics."),
    ):
        rows = [
            [
                *(measures[key].title for key in (each.first, each.second) if key != anchor),
                *map(figure, (each.pearson, each.spearman, each.kendall)),
                str(each.systems),
            ]
            for each in found.correlations
            if each.level == level and anchor in (None, each.first, each.second)
        ]
        names = ["Measure"] if anchor else ["Measure", "With"]
        title = f"Correlations{f' with {measures[anchor].title}' if anchor else ''}, {level} level"
        header = [*names, "Pearson", "Spearman", "Kendall", "Systems"]
        if rows:
            yield Table(title, header, rows, [note], len(names))


def omissions(found: Evaluation) -> list[str]:
    def where(topics: Sequence[str]) -> str:
        more = f" and {len(topics) - 3} more" * (len(topics) > 3)
        return f", for {', '.join(topics[:3])}{more}" if topics else ""

    return [f"{each.what}{where(each.topics)}: {each.reason}." for each in found.left_out]
