"""`gistmark stats`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import gistmark
from gistmark.cli import output
from gistmark.cli.options import Json
from gistmark.cli.output import Cell


def stats(
    paths: Annotated[list[Path], Argument(help="SCU-labelled files (.scu), or folders of them.")],
    plot: Annotated[
        Path | None, Option(metavar="FILE", help="Save the plot as .png, .svg or .pdf.")
    ] = None,
    all_annotations: Annotated[
        bool, Option("--all-annotations", help="Count second annotations of a topic too.")
    ] = False,
    json: Json = False,
) -> None:
    """Count positive, negative and unlabelled sentences."""
    found = gistmark.stats(paths, plot=plot, all_annotations=all_annotations)
    for name in found.left_out:
        output.note(f"left out {name}, a further annotation of a topic (see --all-annotations)")
    if json:
        output.json_lines([asdict(found)])
        return
    rows = [(s.name, s.topics, s.positive, s.negative, s.unlabelled) for s in found.sets]
    if len(rows) > 1:
        topics = sum(each.topics for each in found.sets)
        rows.append(("Total", topics, found.positive, found.negative, found.unlabelled))
    header = ["Set", "Topics", "Positive", "Negative", "Unlabelled", "% labelled"]
    output.table(header, [[*row, _percent(sum(row[2:4]), sum(row[2:]))] for row in rows], 1)
    print()
    uses: list[list[Cell]] = [
        [use.peers, use.sentences, 100 * use.positive_rate, "#" * round(30 * use.positive_rate)]
        for use in found.by_peers
    ]
    output.table(["Peers", "Sentences", "% positive", ""], uses, 1)
    print()
    if (rate := found.positive_rate_unlabelled) is None:
        print(f"No estimate for unlabelled sentences: {found.reason}.")
    else:
        print(
            f"Estimate: {rate:.2%} of the unlabelled sentences, "
            f"about {rate * found.unlabelled:,.0f}, would be positive."
        )
    print(found.signature)


def _percent(part: int, whole: int) -> float | None:
    return 100 * part / whole if whole else None
