"""`gistmark methods`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import gistmark
from gistmark.cli import output
from gistmark.cli.options import Json

if TYPE_CHECKING:
    from gistmark.suggest.method import Parameter


def methods(
    name: Annotated[str | None, Argument(help="Describe this method in full.")] = None,
    genre: Annotated[str, Option(metavar="NAME", help="Show the defaults for this genre.")] = "",
    json: Json = False,
) -> None:
    """List the methods that suggest and summarise, and their parameters."""
    found = gistmark.methods(name and name.lower(), genre=genre.lower())
    if json:
        output.json_lines(
            {
                "name": each.name,
                "title": each.title,
                "description": each.description,
                "parameters": [own._asdict() for own in each.parameters],
            }
            for each in found
        )
    elif name is None:
        for each in found:
            output.heading(f"{each.name}: {each.title}")
            output.paragraph(", ".join(own.name for own in each.parameters) or "-", "    ")
        print("\nFor what the parameters mean, run `gistmark methods NAME`.")
    else:
        output.heading(f"{found[0].name}: {found[0].title}")
        output.paragraph(" ".join(found[0].description.split()))
        for own in found[0].parameters:
            print()
            output.heading(f"{own.name} ({_range(own)})")
            output.paragraph(own.help, "    ")
            output.paragraph(_default(own), "    Default: ")


def _range(own: Parameter) -> str:
    if own.low is not None:
        return f"{own.kind} from {own.low:g} to {own.high:g}"
    return ", ".join(own.choices) or own.kind


def _default(own: Parameter) -> str:
    if own.kind == "flag":
        return "yes" if own.default else "no"
    shown = ", ".join(own.default) if isinstance(own.default, tuple) else own.default
    return "none" if shown in (None, "") else str(shown)
