"""Reports as HTML, from templates that escape every value."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from gistmark.report.svg import draw
from gistmark.report.table import Block, Bullets, Heading, Line, Paragraph, Table


@cache
def templates(package: str = "gistmark.report") -> Environment:
    """The templates in a package's `templates` folder, which may use those of this package."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package), PackageLoader("gistmark.report")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        # A command renders a template once, so optimising it costs more than it saves.
        optimized=False,
    )
    environment.globals["draw"] = draw
    environment.tests.update(
        table=lambda block: isinstance(block, Table),
        heading=lambda block: isinstance(block, Heading),
        paragraph=lambda block: isinstance(block, Paragraph),
        line=lambda block: isinstance(block, Line),
        bullets=lambda block: isinstance(block, Bullets),
    )
    return environment


def to_html(blocks: Iterable[Block]) -> str:
    """A part of a page, such as a notebook shows."""
    return templates().get_template("fragment.html.jinja").render(blocks=blocks)


def to_page(
    package: str, template: str, *, style: str, script: str, **values: object
) -> Iterator[bytes]:
    """A whole page in pieces, from a template that extends `page.html.jinja`.

    Its policy lets it fetch nothing, and run no style or script but these.
    """
    style = files("gistmark.report").joinpath("templates/page.css").read_text("utf-8") + style
    policy = (
        f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}; "
        "base-uri 'none'; form-action 'none'"
    )
    ours = {"policy": Markup(policy), "style": Markup(style), "script": Markup(script)}
    pieces = templates(package).get_template(template).generate(**ours, **values)
    return (piece.encode(errors="replace") for piece in pieces)


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def embedded(json_text: str) -> Markup:
    """JSON for a script element, which no text within it can end."""
    return Markup(json_text.replace("<", "\\u003c"))
