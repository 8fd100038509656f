"""`gistmark invite`."""

from typing import Annotated

from typer import Argument, Option

import gistmark
from gistmark.cli import output
from gistmark.cli.options import Json, ProjectFile


def invite(
    project: ProjectFile,
    name: Annotated[str, Argument(help="The annotator's name.")],
    group: Annotated[
        str | None, Option(metavar="NAME", help="Their group, such as experts or students.")
    ] = None,
    revoke: Annotated[bool, Option("--revoke", help="Void their link; keep their work.")] = False,
    public_url: Annotated[
        str | None, Option(metavar="URL", help="By default, where the project was last served.")
    ] = None,
    json: Json = False,
) -> None:
    """Print an annotator's personal link to the workbench."""
    link = gistmark.invite(project, name, group=group, revoke=revoke, public_url=public_url)
    if json:
        output.json_lines([{"annotator": name, "link": link, "revoked": revoke}])
    elif revoke:
        output.note(f"{name} has no link now; their work is kept")
    else:
        print(link, flush=True)
        output.note(f"send this link to {name} alone; it replaces any earlier one")
