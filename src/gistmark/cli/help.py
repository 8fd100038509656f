"""What all commands share: their help pages, `--encoding`, and how options are checked."""

from __future__ import annotations

from collections import Counter
from functools import cache
from typing import Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperOption

from gistmark.cli.flags import flag_of, use_flags_of
from gistmark.errors import InputError
from gistmark.formats.call import OneCall

_READ_NO_TEXT_FILE = {
    "demo",
    "methods",
    "serve",
    "invite",
    "insights",
    "backup",
    "check",
    "remove",
    "rename",
    "move",
    "merge",
    "reclassify",
    "removed",
    "restore",
    "empty-bin",
}


class Command(TyperCommand):
    """Groups options by their `rich_help_panel`, without the time that loading Rich takes."""

    def __init__(self, name: str | None, **settings: Any) -> None:
        super().__init__(name, **settings)
        if name not in _READ_NO_TEXT_FILE:
            self.params.append(_encoding_option())

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(args=list(args))
        for option, times in Counter(given).items():
            if times > 1 and isinstance(option, TyperOption) and _keeps_one_value(option):
                flags = " or ".join([flag_of(option), *option.secondary_opts])
                raise InputError(f"{flags} was given {times} times, but takes one value")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        use_flags_of(option for option in self.params if isinstance(option, TyperOption))
        with OneCall(ctx.params.pop("encoding", None), ctx.params.get("out")):
            return super().invoke(ctx)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = [param for param in self.params if isinstance(param, TyperArgument)]
        return ["[OPTIONS]", *map(_name, arguments)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for param in self.get_params(ctx):
            if isinstance(param, TyperArgument):
                sections["Arguments"].append((_name(param), param.help or ""))
            elif row := param.get_help_record(ctx):
                heading = getattr(param, "rich_help_panel", None) or "Options"
                sections.setdefault(heading, []).append(row)
        for heading, rows in sections.items():
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)


@cache
def _encoding_option() -> Any:
    """Typer makes options only from the signature of a command."""
    help_text = "Of files that are not UTF-8, such as cp1252 or gbk; by default it is detected."
    option = typer.Option(None, metavar="NAME", help=help_text)

    def command(encoding: str | None = option) -> None: ...

    app = typer.Typer(add_completion=False)
    app.command()(command)
    return typer.main.get_command(app).params[0]


def _keeps_one_value(option: TyperOption) -> bool:
    if option.is_flag:
        return bool(option.secondary_opts)
    return not option.multiple


def _name(argument: TyperArgument) -> str:
    name = str(argument.name).upper()
    if argument.nargs == -1:
        name += "..."
    return name if argument.required else f"[{name}]"
