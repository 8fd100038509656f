"""`gistmark demo`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import gistmark
from gistmark.cli import output
from gistmark.cli.options import Json
from gistmark.cli.serve import Browser, Port, start

if TYPE_CHECKING:
    from gistmark.api.demo import DemoTopic


def demo(
    copy_to: Annotated[
        Path | None, Option(metavar="FOLDER", help="Also put the corpus's files in a new folder.")
    ] = None,
    serve: Annotated[bool, Option("--serve", help="Open it in the browser workbench.")] = False,
    port: Port = None,
    browser: Browser = True,
    json: Json = False,
) -> None:
    """Show optimal summaries of a small built-in corpus."""
    if serve:
        from gistmark.api.demo import demo_project

        output.note(f"your work on the demo is kept in {(project := demo_project())}")
        start(project, port=port, browser=browser)
        return
    from gistmark.cli.extracts import show_extracts, show_text

    topics = gistmark.demo(copy_to=copy_to)
    if json:
        show_extracts([e for each in topics for e in (each.msw, each.musw)], text=False, json=True)
        return
    output.paragraph(
        "The corpus is invented news, model-labelled with Summary Content Units (SCUs). MSW "
        "maximises the weight of all SCUs, repeats included. MUSW counts each SCU once."
    )
    for each in topics:
        print()
        output.heading(f"{each.topic.name}: {each.title}")
        output.paragraph(each.query, "Query: ")
        print()
        show_text(each.msw, each.topic.name)
        show_text(each.musw, each.topic.name)
        _compare(each)
    print()
    output.paragraph(
        "Pyramid scores are jackknifed. To try the other commands on these files, run "
        "`gistmark demo --copy-to corpus`, then `gistmark oracle corpus --words 50`."
    )


def _compare(shown: DemoTopic) -> None:
    from gistmark.measure.pyramid import mean_score

    draws = [shown.random, *shown.random.alternatives]
    groups = {
        "MSW": [shown.msw.pyramid],
        "MUSW": [shown.musw.pyramid],
        f"References (mean of {len(shown.references)})": shown.references,
        f"Best of {len(shown.peers)} peers": [max(shown.peers, key=lambda s: s.modified or 0)],
        "Coverage (sees no labels)": [shown.automatic_score],
        f"Random (mean of {len(draws):,})": [draw.pyramid for draw in draws],
    }
    keys = ("scus", "repetitions", "modified", "kennedy")
    rows = [
        [name, *(mean_score(getattr(score, key) for score in scores) for key in keys)]
        for name, scores in groups.items()
    ]
    output.table(["Summary", "Unique SCUs", "Repeats", "Modified", "Kennedy"], rows, decimals=2)
