"""Shows extracts: their text, and the counts of the paper's Table 2."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import asdict

from gistmark.cli import output
from gistmark.cli.output import Cell
from gistmark.extract.result import Extract
from gistmark.measure.pyramid import mean_score

_NAMES = {"unique": "MUSW", "total": "MSW"}
_COUNTS = {
    "Words": "words",
    "Total weight": "total_weight",
    "Total SCUs": "total_scus",
    "Unique weight": "unique_weight",
    "Unique SCUs": "unique_scus",
    "Redundant SCUs": "redundant_scus",
}


def show_extracts(extracts: Sequence[Extract], *, text: bool, json: bool) -> None:
    groups = [[extract, *extract.alternatives] for extract in extracts]
    if json:
        output.json_lines(
            _record(each, rank) for group in groups for rank, each in enumerate(group)
        )
        return
    if any(extract.value is None for extract in extracts):
        # A baseline's draws make one row of means.
        rows = [(group[0].topic, group) for group in groups]
    else:
        rows = [
            (f"{each.topic} #{rank}" if len(group) > 1 else each.topic, [each])
            for group in groups
            for rank, each in enumerate(group, 1)
        ]
    for name, group in rows if text else ():
        show_text(group[0], name + (f" (first of {len(group):,} draws)" if len(group) > 1 else ""))
    _show_table(rows, total=len(rows) == len(extracts) > 1)
    output.footnotes(f"{each.topic}: {each.reason}" for each in extracts if each.reason)
    output.footnotes(f"{e.topic}: labels are predicted" for e in extracts if e.predicted)
    output.footnotes(
        f"{e.topic}: cohesion, by {e.links} links, cost {e.cohesion_cost:g} in weight"
        for e in extracts
        if e.links
    )
    output.footnotes(
        f"{e.topic}: people's labels alone give {e.labelled_value:g}; counting predicted SCUs by "
        f"their probability, this extract's unique weight is {e.expected_weight:.1f}"
        for e in extracts
        if e.labelled_value is not None
    )
    output.footnotes(each.signature for each in extracts)


def show_text(extract: Extract, name: str) -> None:
    method = _NAMES.get(extract.method, extract.method)
    proof = ", proven optimal" if extract.optimal else ""
    output.heading(f"{name}: {method} within {extract.budget}{proof}")
    guessed = {extract.gold.units[each.place] for each in extract.predictions}
    for unit in extract.sentences:
        flag = ", predicted" * (unit in guessed)
        output.paragraph(f"{unit.text} [{unit.document}:{unit.index}{flag}]", "  - ")
    if not extract.sentences:
        output.paragraph(f"(empty: {extract.reason})", "  ")
    print()


def _show_table(rows: list[tuple[str, list[Extract]]], total: bool) -> None:
    scored = any(group[0].pyramid for _, group in rows)
    # The ideas of a ROUGE objective are n-grams, so its score takes the place of the SCU counts.
    by_rouge = any(group[0].method.startswith("rouge") for _, group in rows)
    columns = {"Words": "words"} if by_rouge else _COUNTS
    counts = [_mean_counts(group, columns.values()) for _, group in rows]
    scores = [
        [group[0].score] * by_rouge + (_mean_scores(group) if scored else []) for _, group in rows
    ]
    lines: list[list[Cell]] = [
        [name, *counted, *own, _proof(group[0])]
        for (name, group), counted, own in zip(rows, counts, scores, strict=True)
    ]
    if total:
        sums = [sum(column) for column in zip(*counts, strict=True)]
        means = [mean_score(column) for column in zip(*scores, strict=True)]
        proven = sum(group[0].optimal for _, group in rows)
        lines.append(["Total", *sums, *means, f"{proven} of {len(rows)}"])
    header = ["Topic", "Sentences", *columns, *["Score"] * by_rouge]
    header += ["Modified", "Kennedy"] * scored + ["Optimal"]
    output.table(header, lines, decimals=4 if by_rouge else 3)
    if total and (scored or by_rouge):
        print("The last row's scores are means.")


def _mean_counts(group: list[Extract], keys: Collection[str]) -> list[float]:
    each = [[len(one.indices), *(getattr(one, key) for key in keys)] for one in group]
    if len(each) == 1:
        return each[0]
    return [sum(column) / len(each) for column in zip(*each, strict=True)]


def _mean_scores(group: list[Extract]) -> list[float | None]:
    scores = [each.pyramid for each in group if each.pyramid]
    return [mean_score(s.modified for s in scores), mean_score(s.kennedy for s in scores)]


def _proof(extract: Extract) -> str:
    if extract.optimal:
        return "yes"
    return "no" if extract.bound is None else f"no (bound {extract.bound:g})"


def _record(extract: Extract, rank: int) -> dict[str, object]:
    keys = ["topic", "method", *_COUNTS.values(), "optimal", "value", "bound", "score"]
    keys += ["predicted", "links", "cohesion_cost", "engine", "reason"]
    record: dict[str, object] = {key: getattr(extract, key) for key in keys}
    record |= {"rank": rank, "budget": {extract.budget.measure: extract.budget.limit}}
    if extract.labelled_value is not None:
        record |= {key: getattr(extract, key) for key in ("labelled_value", "expected_weight")}
        record["predictions"] = [each._asdict() for each in extract.predictions]
    if extract.pyramid:
        record["pyramid"] = asdict(extract.pyramid)
    return record | {
        "indices": extract.indices,
        "sentences": [
            {"document": unit.document, "index": unit.index, "text": unit.text}
            for unit in extract.sentences
        ],
        "signature": extract.signature,
    }
