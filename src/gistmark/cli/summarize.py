"""`gistmark summarize`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

import gistmark
from gistmark.cli import options, output
from gistmark.cli.options import Characters, Json, Sentences, Words

if TYPE_CHECKING:
    from gistmark.api.summarize import MadeSummary


def summarize(
    documents: Annotated[
        list[Path], Argument(help="Documents, folders of them, a project, or a corpus.")
    ],
    words: Words = None,
    characters: Characters = None,
    sentences: Sentences = None,
    method: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="One of `gistmark methods`, or a combination such as terms:2,position. "
            "For several documents the default is coverage.",
        ),
    ] = None,
    settings: options.Settings = None,
    query: Annotated[
        str | None, Option(metavar="TEXT", help="What the summary should be about.")
    ] = None,
    known: options.Known = None,
    topic: options.TopicName = None,
    unit: options.UnitKind = "sentences",
    language: options.Language = None,
    genre: Annotated[str | None, Option(metavar="NAME", help="news or science.")] = None,
    reasons: Annotated[
        bool, Option("--reasons", help="Say where each sentence is from and why it was chosen.")
    ] = False,
    json: Json = False,
) -> None:
    """Summarise documents together, or each record of a corpus."""
    kind: Any = unit.lower()
    made = gistmark.summarize(
        documents,
        words=words,
        characters=characters,
        sentences=sentences,
        method=method and method.lower(),
        settings=options.settings_from(settings),
        query=query,
        known=known,
        topic=topic,
        unit=kind,
        language=language,
        genre=genre and genre.lower(),
    )
    summaries = made if isinstance(made, list) else [made]
    for summary in summaries:
        named = len(summaries) > 1
        if summary.reason:
            output.note(f"{summary.topic}: " * named + summary.reason)
        if named and not json:
            output.heading(summary.topic)
        _show(summary, reasons, json)
        if named and not json:
            print()


def _show(summary: MadeSummary, reasons: bool, json: bool) -> None:
    if json:
        shared = {"topic": summary.topic, "signature": summary.signature}
        output.json_lines(asdict(each) | shared for each in summary.sentences)
    elif reasons:
        for each in summary.sentences:
            output.paragraph(each.text, "- ")
            output.paragraph(f"[{each.document}:{each.index}] {each.reason}", "    ")
        output.footnotes([f"{summary.words} words", summary.signature])
    else:
        # Unwrapped, a sentence a line: the form that `label` and `rouge` read.
        output.footnotes(each.text for each in summary.sentences)
