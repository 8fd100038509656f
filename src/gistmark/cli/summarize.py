"""`gistmark summarize`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import gistmark
from gistmark.cli import options, output
from gistmark.cli.options import Characters, Json, Sentences, Words
from gistmark.errors import InputError


def summarize(
    documents: Annotated[list[Path], Argument(help="Documents, folders of them, or a project.")],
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
    settings: Annotated[
        list[str] | None,
        Option("--set", metavar="NAME=VALUE", help="Set a parameter of the method."),
    ] = None,
    query: Annotated[
        str | None, Option(metavar="TEXT", help="What the summary should be about.")
    ] = None,
    known: options.Known = None,
    topic: options.TopicName = None,
    unit: options.UnitKind = "sentences",
    language: Annotated[
        str | None, Option(metavar="CODE", help="Such as en or de; by default it is detected.")
    ] = None,
    genre: Annotated[str | None, Option(metavar="NAME", help="news or science.")] = None,
    reasons: Annotated[
        bool, Option("--reasons", help="Say where each sentence is from and why it was chosen.")
    ] = False,
    json: Json = False,
) -> None:
    """Summarise one or many documents."""
    kind: Any = unit.lower()
    summary = gistmark.summarize(
        documents,
        words=words,
        characters=characters,
        sentences=sentences,
        method=method and method.lower(),
        settings=dict(map(_setting, settings or ())),
        query=query,
        known=known,
        topic=topic,
        unit=kind,
        language=language,
        genre=genre and genre.lower(),
    )
    if summary.reason:
        output.note(summary.reason)
    if json:
        output.json_lines(asdict(s) | {"signature": summary.signature} for s in summary.sentences)
    elif reasons:
        for each in summary.sentences:
            output.paragraph(each.text, "- ")
            output.paragraph(f"[{each.document}:{each.index}] {each.reason}", "    ")
        output.footnotes([f"{summary.words} words", summary.signature])
    else:
        # Unwrapped, a sentence a line: the form that `label` and `rouge` read.
        output.footnotes(each.text for each in summary.sentences)


def _setting(typed: str) -> tuple[str, str]:
    name, equals, value = typed.partition("=")
    if not equals or not name.strip():
        raise InputError(f"--set takes NAME=VALUE, not {typed!r}")
    return name.strip(), value
