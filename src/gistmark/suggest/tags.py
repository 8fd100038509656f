"""Selects or rejects units by their markup: a tag, a style, a kind of block, or a section."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from gistmark.arrays import Flags, Ints
from gistmark.suggest.method import Method, Suggestion, parameter, verdicts
from gistmark.suggest.ranking import is_prose, quoted
from gistmark.suggest.source import Source
from gistmark.text.document import Document, Span

_SECTION = "section:"
_NUMBERING = re.compile(r"^(?:\d[\d.]*|[ivx]+\.|[a-z]\.[\d.]*)\)?\s+")
_SIDE_SECTIONS = (
    "methods", "method", "methodology", "materials and methods", "material and methods",
    "methods and materials", "patients and methods", "subjects and methods", "online methods",
    "experimental procedures", "experimental section", "experimental setup",
    "supporting information", "supplementary material", "supplementary information", "appendix",
    "acknowledgments", "acknowledgements", "author contributions", "funding",
    "competing interests", "data availability", "references", "bibliography",
)  # fmt: skip
_DIMMED = ("caption", "table", "note", *(_SECTION + each for each in _SIDE_SECTIONS))


def _key(tag: str) -> str:
    """One spelling, whatever the case, the namespace, or a heading's number."""
    tag = " ".join(tag.casefold().split())
    if tag.startswith(_SECTION):
        heading = tag.removeprefix(_SECTION).strip(" .:").replace("&", "and")
        return _SECTION + _NUMBERING.sub("", heading)
    return tag.strip("</>").rpartition("}")[2]


def _stretches(document: Document) -> dict[str, list[Span]]:
    named = defaultdict(list)
    for markup in document.markup:
        for name in filter(None, (markup.tag, markup.style)):
            named[name].append(markup.span)
    for block in document.paragraphs:
        named[block.kind].append(block.span)
    # Going backwards, these are the headings that could end a section.
    later: list[tuple[int, int]] = []
    for block in reversed(document.paragraphs):
        if block.kind == "heading":
            while later and later[-1][0] > block.level:
                later.pop()
            end = later[-1][1] if later else len(document.text)
            named[_SECTION + block.span.of(document.text)].append(Span(block.span.start, end))
            later.append((block.level, block.span.start))
    return named


def _index(source: Source) -> dict[str, Ints]:
    """Per tag, the units that share a character with it."""
    edges = np.array([unit.span for unit in source.units], np.int64).reshape(-1, 2)
    owners = source.owners
    found: dict[str, set[int]] = defaultdict(set)
    for number, document in enumerate(source.topic.documents):
        offset, stop = owners.searchsorted([number, number + 1])
        starts, ends = np.ascontiguousarray(edges[offset:stop].T)
        for name, spans in _stretches(document).items():
            low, high = np.array(spans).T
            firsts, lasts = ends.searchsorted(low, "right"), starts.searchsorted(high)
            found[_key(name)].update(*map(range, firsts + offset, lasts + offset))
    return {tag: np.array(sorted(units), np.int64) for tag, units in found.items() if units}


def _tagged(source: Source) -> dict[str, Ints]:
    return source.remember("tags", lambda: _index(source))


def tags_in(source: Source) -> list[tuple[str, int]]:
    """Each tag that the lists can name, with the number of units that have it, commonest first."""
    counts = ((tag, len(units)) for tag, units in _tagged(source).items())
    return sorted(counts, key=lambda each: (-each[1], each[0]))


@dataclass(frozen=True)
class Tags(Method):
    """Goes by formatting and structure, such as bold text, captions or a methods section."""

    name = "tags"
    title = "Formatting and sections"

    highlight: tuple[str, ...] = parameter(
        "list",
        ("bold", "section:conclusion", "section:conclusions"),
        "Highlight sentences with one of these: a tag of the source, a style such as italic, "
        "a kind of block such as quote, or a heading, as in section:Conclusion.",
    )
    dim: tuple[str, ...] = parameter(
        "list", _DIMMED, "Dim sentences with one of these. This list wins over the other."
    )

    def suggest(self, source: Source) -> Suggestion:
        index, prose = _tagged(source), is_prose(source)
        wanted, unwanted = (
            [tag for tag in map(_key, tags) if tag in index] for tags in (self.highlight, self.dim)
        )

        def having(tags: list[str]) -> Flags:
            flags = np.zeros(len(source), np.bool_)
            for tag in tags:
                flags[index[tag]] = True
            return flags

        def reason(unit: int) -> str:
            own = [tag for tag in (unwanted if dim[unit] else wanted) if unit in index[tag]]
            sections = [tag.removeprefix(_SECTION) for tag in own if tag.startswith(_SECTION)]
            if sections:
                return f"is in the section {quoted(sections)}"
            return f"is marked {quoted(own)}" if own else "is ordinary text"

        dim = having(unwanted)
        highlight = having(wanted) & ~dim & prose
        scores = highlight.astype(np.float64) - dim
        return Suggestion(scores, verdicts(highlight, dim & prose), reason)
