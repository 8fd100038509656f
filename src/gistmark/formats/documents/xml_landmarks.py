"""Finds a document's title, its abstract, and the parts that are no part of its text."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal

from gistmark.formats.documents import xml_vocabulary as known
from gistmark.formats.documents.xml_flat import lowered
from gistmark.text.document import Markup

Landmark = Literal["title", "abstract", "hidden", "content"]
_CHROME_ROLES = (
    "navigation",
    "banner",
    "contentinfo",
    "complementary",
    "search",
    "doc-bibliography",
)
_CHROME = re.compile(
    r"nav|navbar|navigation|menu|sidebar|footer|breadcrumbs?|references|bibliography"
)
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none")
_LONGEST_CELL = 400
_TITLE_HEADINGS = 20


class Elements:
    """Markup, with the means to ask about its tree."""

    def __init__(self, text: str, markup: Sequence[Markup], dialect: known.Dialect) -> None:
        self.text, self.markup, self.dialect = text, markup, dialect
        self.names = [known.local(each.tag) for each in markup]
        self.mixed = [False] * len(markup)
        """Whether each element has words of its own, outside its children."""
        self._named: defaultdict[str, list[int]] = defaultdict(list)
        self._ends = list(range(1, len(markup) + 1))
        read = [each.span.start for each in markup]
        for place, (_, (start, end), _, parent, _) in enumerate(markup):
            self._named[self.names[place]].append(place)
            if parent >= 0:
                self.mixed[parent] |= bool(text[read[parent] : start].strip())
                read[parent] = end
        for place in reversed(range(len(markup))):
            _, (_, end), _, parent, _ = markup[place]
            self.mixed[place] |= bool(text[read[place] : end].strip())
            if parent >= 0:
                self._ends[parent] = max(self._ends[parent], self._ends[place])

    def named(self, *names: str) -> list[int]:
        return sorted(place for name in names for place in self._named.get(name, ()))

    def inside(self, place: int) -> range:
        return range(place + 1, self._ends[place])

    def ancestors(self, place: int) -> Iterator[int]:
        while (place := self.markup[place].parent) >= 0:
            yield place

    def path(self, place: int) -> list[str]:
        """The names of the ancestors, from the parent up."""
        return [self.names[each] for each in self.ancestors(place)]

    def get(self, place: int, key: str) -> str | None:
        return lowered(self.markup[place].attributes).get(key)

    def words(self, place: int) -> str:
        return " ".join(self.markup[place].span.of(self.text).split())

    def holds(self, place: int, *names: str) -> bool:
        inside = self.inside(place)
        lists = (self._named.get(name, ()) for name in names)
        return any(bisect_left(own, inside.start) < bisect_left(own, inside.stop) for own in lists)

    def holds_blocks(self, place: int) -> bool:
        return self.holds(place, *known.PARAGRAPHS, "l", "lg")

    def is_second_break(self, place: int) -> bool:
        """Two `br` in a row end a paragraph."""
        if not self.names[place] == self.names[place - 1] == "br":
            return False
        return not self.text[
            self.markup[place - 1].span.end : self.markup[place].span.start
        ].strip()

    def is_layout(self, row: int) -> bool:
        """Whether a row of an HTML table only lays out the page."""
        if self.dialect != "html" or self.holds(row, "th"):
            return False
        spans = (self.markup[each].span for each in self.inside(row))
        return self.holds(row, "h1", "h2", "h3", "table") or any(
            end - start > _LONGEST_CELL for start, end in spans
        )


def find_landmarks(elements: Elements) -> dict[int, Landmark]:
    """By the element's place. The title, abstract and content are shown whatever is around them."""
    found: dict[int, Landmark] = dict.fromkeys(
        elements.named(*known.HIDDEN[elements.dialect]), "hidden"
    )
    finder = {"tei": _tei, "jats": _jats, "html": _html, "xml": _any}[elements.dialect]
    titles, abstracts = finder(elements, found)
    for place in abstracts[:1]:
        found[place] = "abstract"
    for place in islice(filter(elements.words, titles), 1):
        found[place] = "title"
    return found


Candidates = tuple[list[int], list[int]]
"""For the title and for the abstract, the best first."""


def _tei(elements: Elements, found: dict[int, Landmark]) -> Candidates:
    titles = [
        place
        for place in elements.named("title")
        if elements.path(place)[:2] == ["titlestmt", "filedesc"]
    ]
    titles.sort(key=lambda place: elements.get(place, "type") not in (None, "main"))
    abstracts = []
    for place in elements.named("abstract", "div", "div1"):
        kind = elements.get(place, "type") or elements.names[place]
        # A bare list in `abstract` is an agenda or a table of contents.
        if kind == "abstract" and (elements.mixed[place] or elements.holds_blocks(place)):
            abstracts.append(place)
        elif kind in ("titlepage", "contents", "toc", "references", "bibliography"):
            found[place] = "hidden"
    found.update(dict.fromkeys(abstracts, "hidden"))
    return titles, abstracts


def _jats(elements: Elements, found: dict[int, Landmark]) -> Candidates:
    meta = ["article-meta", "front", "article"]
    for place in elements.named("app-group", "app", "fn-group"):
        if elements.path(place) == ["back", "article"]:
            found[place] = "content"
    for place in elements.named("label"):
        if elements.path(place)[0] == "disp-formula":
            del found[place]
    titles = [at for at in elements.named("article-title") if elements.path(at)[1:] == meta]
    abstracts = [at for at in elements.named("abstract") if elements.path(at) == meta]
    real = [at for at in abstracts if not elements.get(at, "abstract-type")]
    return titles, real or [
        at
        for at in abstracts
        if elements.get(at, "abstract-type") in ("structured", "main", "author")
    ]


def _html(elements: Elements, found: dict[int, Landmark]) -> Candidates:
    abstracts, mains = [], []
    for place, each in enumerate(elements.markup):
        name, given = elements.names[place], lowered(each.attributes)
        labels = f"{given.get('id', '')} {given.get('class', '')}".lower().split()
        small = 2 * (each.span.end - each.span.start) < len(elements.text)
        if (
            "hidden" in given
            or given.get("role") in _CHROME_ROLES
            or _NOT_DISPLAYED.search(given.get("style", ""))
            or (name == "header" and not {"article", "main", "section"} & set(elements.path(place)))
            or (small and name in known.CONTAINERS and any(map(_CHROME.fullmatch, labels)))
        ):
            found[place] = "hidden"
        elif name == "main" or given.get("role") == "main":
            mains.append(place)
        elif "abstract" in labels and name in ("div", "section", "p", "blockquote"):
            abstracts.append(place)
    if mains := [place for place in mains if elements.words(place)]:
        found.update(dict.fromkeys(elements.named("body"), "hidden"))
        found.update(dict.fromkeys(mains, "content"))
    titles = [place for place in elements.named("title") if "svg" not in elements.path(place)]
    found.update(dict.fromkeys(titles, "hidden"))
    # A page's title often has the site's name added, so the heading that it holds is better.
    full, headings = elements.words(titles[0]) if titles else "", elements.named("h1")
    same = [place for place in headings[:_TITLE_HEADINGS] if elements.words(place) in full]
    same.sort(key=lambda place: -len(elements.words(place)))
    return [*same, *titles, *(headings if len(headings) == 1 else [])], abstracts


def _any(elements: Elements, found: dict[int, Landmark]) -> Candidates:
    titles = []
    for place in elements.named("title", "headline"):
        parent = elements.markup[place].parent
        if parent < 0 or elements.mixed[parent]:
            continue
        if elements.names[parent] == "head":
            found[parent] = "hidden"
        if parent == 0 or (parent in found and elements.markup[parent].parent == 0):
            titles.append(place)
    return titles, elements.named("abstract")
