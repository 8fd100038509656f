"""Help pages: plain argument names, and options under headings."""

from __future__ import annotations

from typing import Any

from typer.core import TyperArgument, TyperCommand


class Command(TyperCommand):
    """Groups options by their `rich_help_panel`, without the time that loading Rich takes."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = [each for each in self.params if isinstance(each, TyperArgument)]
        return ["[OPTIONS]", *map(_name, arguments)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for each in self.get_params(ctx):
            if isinstance(each, TyperArgument):
                sections["Arguments"].append((_name(each), each.help or ""))
            elif row := each.get_help_record(ctx):
                heading = getattr(each, "rich_help_panel", None) or "Options"
                sections.setdefault(heading, []).append(row)
        for heading, rows in sections.items():
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)


def _name(argument: TyperArgument) -> str:
    name = str(argument.name).upper() + "..." * (argument.nargs == -1)
    return name if argument.required else f"[{name}]"
