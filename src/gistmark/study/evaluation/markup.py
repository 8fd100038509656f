"""HTML and SVG in which every string is escaped unless it was built here."""

from __future__ import annotations

from html import escape


class Markup(str):
    __slots__ = ()


def tag(name: str, /, *children: str, **attributes: object) -> Markup:
    """In attributes' names, `class_` gives class and `aria_label` aria-label."""
    spelled = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(_spell(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    inside = "".join(each if isinstance(each, Markup) else escape(each) for each in children)
    return Markup(f"<{name}{spelled}>{inside}</{name}>")


def _spell(value: object) -> str:
    return f"{value:.1f}" if isinstance(value, float) else str(value)
