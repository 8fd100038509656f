"""`gistmark oracle`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import gistmark
from gistmark.cli.options import Characters, Json, Seed, Sentences, Words


def oracle(
    paths: Annotated[list[Path], Argument(help="SCU-labelled files (.scu), or folders of them.")],
    words: Words = None,
    characters: Characters = None,
    sentences: Sentences = None,
    objective: Annotated[
        str,
        Option(metavar="NAME", help="unique: each SCU counts once (MUSW). total: always (MSW)."),
    ] = "unique",
    cohesive: Annotated[
        bool, Option("--cohesive", help="Take a sentence only with its antecedents.")
    ] = False,
    best: Annotated[int, Option(metavar="K", help="List the K best extracts.")] = 1,
    ties: Annotated[bool, Option("--ties", help="List all extracts that tie for best.")] = False,
    time_limit: Annotated[
        float | None, Option(metavar="SECONDS", help="Per topic; then give the best so far.")
    ] = None,
    baseline: Annotated[
        str | None,
        Option(
            metavar="KIND",
            help="Draw labelled sentences at random instead: uniform, or weighted by peers.",
        ),
    ] = None,
    draws: Annotated[int, Option(metavar="N", help="Baseline draws; the table gives means.")] = 1,
    seed: Seed = 0,
    pyramids: Annotated[
        list[Path] | None, Option(metavar="PATH", help="Add scores against these .pyr files.")
    ] = None,
    jackknife: Annotated[bool, Option("--jackknife", help="Jackknife the pyramid scores.")] = False,
    text: Annotated[bool, Option(help="Print the summaries above the table.")] = True,
    json: Json = False,
) -> None:
    """Find the provably best extract of each topic."""
    from gistmark.cli.extracts import show_extracts

    extracts = gistmark.oracle(
        paths,
        words=words,
        characters=characters,
        sentences=sentences,
        objective=objective.lower(),
        cohesive=cohesive,
        best=best,
        ties=ties,
        time_limit=time_limit,
        baseline=baseline and baseline.lower(),
        draws=draws,
        seed=seed,
        pyramids=pyramids or None,
        jackknife=jackknife,
    )
    show_extracts(extracts, text=text, json=json)
