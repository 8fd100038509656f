"""`gistmark score`."""

from dataclasses import fields
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import gistmark
from gistmark.cli import options, output


def score(
    paths: Annotated[list[Path], Argument(help="Marked documents, a project, or a .scu file.")],
    extract: Annotated[
        str | None,
        Option(metavar="UNITS", help="0,4,7 or DOCUMENT:0,DOCUMENT:4, or a file with its text."),
    ] = None,
    text: Annotated[str | None, Option("--text", metavar="TEXT", help="Or its text.")] = None,
    topic: options.TopicName = None,
    unit: options.UnitKind = "sentences",
    annotator: options.Annotator = None,
    merge: options.Merge = "majority",
    gold: options.GoldSource = None,
    known: options.Known = None,
    update: options.Update = True,
    json: options.Json = False,
) -> None:
    """Judge an extract against marks: precision, recall, redundancy and cohesion."""
    choice = {"unit": unit, "annotator": annotator, "merge": merge, "gold": gold, "update": update}
    found = gistmark.score(paths, extract, text=text, topic=topic, known=known, **choice)
    if json:
        record = {each.name: getattr(found, each.name) for each in fields(found)}
        lists = {key: [each._asdict() for each in record[key]] for key in ("redundant", "dangling")}
        output.json_lines([record | lists])
        return
    keys = ("precision", "recall", "weighted_recall", "f", "redundancy", "cohesion")
    output.table(
        [key.replace("_", " ").capitalize() for key in keys],
        [[getattr(found, key) for key in keys]],
    )
    for place, repeats in found.redundant:
        earlier = "an earlier set" if repeats is None else repeats
        output.paragraph(found.texts[place], f"Redundant: {place} repeats {earlier}: ")
    for place, anaphor, antecedents in found.dangling:
        needs = " or ".join(map(str, antecedents[-5:]))
        output.paragraph(
            f'"{anaphor}" in: ' * bool(anaphor) + found.texts[place],
            f"Dangling: {place} needs {needs}: ",
        )
    for line in found.unmatched:
        output.paragraph(line, "Not from the documents: ")
    output.footnotes(
        [
            found.reason and f"n/a: {found.reason}",
            f"Nobody judged {len(found.unjudged)} of the units, so these are lower bounds."
            * bool(found.unjudged),
            "The marks are predicted, not a person's." * found.predicted,
            found.signature,
        ]
    )
