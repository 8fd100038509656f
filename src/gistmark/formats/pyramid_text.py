"""Lays references out as a pyramid's text, under headers that a `.pyr` file is split at."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from gistmark.errors import InputError
from gistmark.formats.reference_headers import find_references
from gistmark.gold.pyramid import Pyramid, Reference
from gistmark.gold.topic import Summary

_RULE = "-" * 10
_NO_LIMIT = 0
"""In DUC's names the number is the task's length limit."""
_PATTERN = rf"{_RULE}\n.+\.M\.\d+\..+\n{_RULE}\n"
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_MOST_PADDING = 10_000


def with_references(pyramid: Pyramid, added: Sequence[Summary]) -> Pyramid:
    """Append references. Every offset keeps its meaning."""
    parts = [
        part
        for scu in pyramid.scus
        for contributor in scu.contributors
        for part in contributor.parts
    ]
    # A part that runs past the end must not come to lie in a new reference.
    overrun = max((part.span.end for part in parts), default=0) - len(pyramid.text)
    text = pyramid.text + "\n" * min(overrun, _MOST_PADDING)
    starts = [reference.header.start for reference in pyramid.references]
    for author, body in added:
        text += "\n\n" if text else ""
        starts.append(len(text))
        name = f"{_field(pyramid.topic)}.M.{_NO_LIMIT}.X.{_field(author)}"
        text += f"{_RULE}\n{name}\n{_RULE}\n" + _NOT_XML.sub(" ", "\n".join(body.splitlines()))
    authors = [reference.author for reference in pyramid.references]
    authors += [summary.author for summary in added]
    for pattern in (_widened(pyramid.header_pattern), None):
        references = find_references(text, pattern)
        if _start_at(references, starts):
            pairs = zip(references, authors, strict=True)
            named = tuple(reference._replace(author=author) for reference, author in pairs)
            return replace(pyramid, text=text, references=named, header_pattern=pattern)
    raise InputError(f"a reference of {pyramid.topic} holds lines that read as another's header")


def _widened(pattern: str | None) -> str:
    """So that it also finds the headers that are written here."""
    if not pattern:
        return _PATTERN
    return pattern if _PATTERN in pattern else f"(?:{pattern})|{_PATTERN}"


def _start_at(references: Sequence[Reference], starts: Sequence[int]) -> bool:
    if len(references) != len(starts):
        return False
    pairs = zip(references, starts, strict=True)
    return all(reference.header.start <= start < reference.header.end for reference, start in pairs)


def _field(name: str) -> str:
    """Dots part the fields of a header."""
    return re.sub(r"[.\n]", "_", _NOT_XML.sub(" ", name))
