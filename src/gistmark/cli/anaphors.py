"""`gistmark anaphors`."""

from pathlib import Path
from typing import Annotated

from typer import Argument

import gistmark
from gistmark.cli import output
from gistmark.cli.options import Json


def anaphors(
    document: Annotated[Path, Argument(help="An English document, or a folder of them.")],
    json: Json = False,
) -> None:
    """List pronouns and other words that may point back, with their likely antecedents."""
    for found in gistmark.anaphors(document):
        if found.reason:
            output.note(found.reason)
        elif json:
            output.json_lines(found.records())
        elif not found.anaphors:
            output.paragraph(f"{found.document.name} has no anaphor.")
        else:
            output.heading(found.document.name)
            rows: list[list[output.Cell]] = [
                [
                    each.sentence,
                    " ".join(each.text.split()),
                    each.kind,
                    "yes" if each.referential else "no",
                    " ".join(map(str, each.antecedents)),
                    each.reason,
                ]
                for each in found.anaphors
            ]
            output.table(["Sentence", "Text", "Kind", "Refers", "Antecedents", "Reason"], rows)
