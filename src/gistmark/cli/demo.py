"""`gistmark demo`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Option

import gistmark
from gistmark.cli import output
from gistmark.cli.options import Json
from gistmark.cli.serve import Browser, Port, start


def demo(
    copy_to: Annotated[
        Path | None, Option(metavar="FOLDER", help="Put the corpus's files in a new folder.")
    ] = None,
    serve: Annotated[bool, Option("--serve", help="Open it in the browser workbench.")] = False,
    port: Port = None,
    browser: Browser = True,
    json: Json = False,
) -> None:
    """Show optimal summaries of a small built-in corpus."""
    if copy_to:
        from gistmark.sources.demo import copy_corpus

        copy_corpus(copy_to)
    if serve:
        from gistmark.api.demo import demo_project

        project = demo_project()
        output.note(f"your work on the demo is kept in {project}")
        start(project, port=port, browser=browser)
    elif json:
        for shown in gistmark.demo():
            output.json_lines([shown.msw.record(), shown.musw.record()])
    elif copy_to:
        output.line(f"Wrote the demo's files. {copy_to / 'README.md'} says what each holds. Try:")
        output.line(f"  gistmark evaluate {copy_to / 'outputs.jsonl'} --human rating")
    else:
        _show_extracts()
        _show_next_step()


def _show_extracts() -> None:
    from gistmark.cli.extracts import show_text

    topics = gistmark.demo()
    output.paragraph(
        "The corpus is invented news, model-labelled with Summary Content Units (SCUs). MSW "
        "maximises the weight of all SCUs, repeats included. MUSW counts each SCU once."
    )
    for shown in topics:
        print()
        output.heading(f"{shown.topic.name}: {shown.title}")
        output.paragraph(shown.query, "Query: ")
        print()
        show_text(shown.msw, shown.topic.name)
        show_text(shown.musw, shown.topic.name)
        output.show(shown.comparison())
    output.paragraph("Pyramid scores are jackknifed.")


def _show_next_step() -> None:
    print()
    output.heading("Next, on your own file")
    output.paragraph(
        "To compare your systems, give a table with a row for each summary and the columns id, "
        "system, candidate and reference, and document if you have it:"
    )
    print("\n  gistmark evaluate outputs.csv --out report.html\n")
    output.paragraph("To see such a file and its report first:")
    print("\n  gistmark demo --copy-to corpus")
    print(f"  gistmark evaluate {Path('corpus', 'outputs.jsonl')} --human rating")
