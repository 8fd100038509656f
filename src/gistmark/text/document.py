"""A document is its text, unchanged, and spans of it."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Literal, NamedTuple

_START, _END = itemgetter(0), itemgetter(1)
DATE_IN_NAME = re.compile(r"(?<!\d)((?:19|20)\d\d)([01]\d)([0-3]\d)\.")


class Span(NamedTuple):
    """A range of a text, in code points."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


BlockKind = Literal[
    "title", "heading", "paragraph", "item", "quote", "caption", "note", "table", "code", "abstract"
]  # fmt: skip
Style = Literal["italic", "bold", "underline", "sup", "sub", "code", "link", "formula"]


class Block(NamedTuple):
    """A stretch that a reader sees as one paragraph. Blocks are in order and never overlap."""

    span: Span
    kind: BlockKind = "paragraph"
    level: int = 0
    """From 1, the rank of a heading or the depth of a list item."""
    number: int = 0
    """From 1, an item's place in a numbered list."""


class Markup(NamedTuple):
    """An element of the source, which export puts back."""

    tag: str
    span: Span
    attributes: tuple[tuple[str, str], ...] = ()
    parent: int = -1
    """Its place in `Document.markup`, where parents come first."""
    style: Style | None = None


class TaggedWord(NamedTuple):
    span: Span
    pos: str
    """As the source has it: a universal or a Penn tag."""


class Link(NamedTuple):
    """A sentence cannot be understood without at least one of its antecedent sentences."""

    sentence: int
    antecedents: tuple[int, ...]
    anchor: Span | None = None
    """The anaphor or the clause that has the need, if that is less than the sentence."""


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    text: str = field(repr=False)
    sentences: tuple[Span, ...] = field(repr=False)
    """In order, each inside one block. An abstract has none, so that it is never extracted."""
    blocks: tuple[Block, ...] = field(default=(), repr=False)
    """Text outside every block, such as a header or a list's bullet, is kept but not shown."""
    markup: tuple[Markup, ...] = field(default=(), repr=False)
    tags: tuple[TaggedWord, ...] = field(default=(), repr=False)
    links: tuple[Link, ...] = field(default=(), repr=False)
    """Those that came with the source, as its coreference."""
    language: str | None = None
    """A two-letter code, where the source gives one."""
    facts: tuple[tuple[str, str], ...] = field(default=(), repr=False)
    """Names and values, such as `format`, `date` and `genre`."""

    @property
    def paragraphs(self) -> tuple[Block, ...]:
        """The blocks or, where none are known, one for each sentence."""
        return self.blocks or tuple(map(Block, self.sentences))

    @property
    def title(self) -> str:
        return self._text_of("title")

    @property
    def abstract(self) -> str:
        return self._text_of("abstract")

    @property
    def date(self) -> str:
        """As the source gives it, or as a name such as NYT19991025.0311 does; or empty."""
        named = DATE_IN_NAME.search(self.name)
        return dict(self.facts).get("date") or ("-".join(named.groups()) if named else "")

    def _text_of(self, kind: BlockKind) -> str:
        texts = (block.span.of(self.text) for block in self.blocks if block.kind == kind)
        return " ".join(" ".join(texts).split())

    def sentences_in(self, span: Span) -> range:
        """The sentences that share a character with a span."""
        first = bisect_right(self.sentences, span.start, key=_END)
        return range(first, bisect_left(self.sentences, span.end, key=_START))

    def sentence_blocks(self) -> list[int]:
        """Each sentence's place in `paragraphs`."""
        starts = [block.span.start for block in self.paragraphs]
        return [max(bisect_right(starts, span.start) - 1, 0) for span in self.sentences]

    @classmethod
    def from_sentences(cls, name: str, sentences: Iterable[str]) -> Document:
        """A document whose text is the given sentences, one a line."""
        lines = list(sentences)
        spans = []
        start = 0
        for line in lines:
            spans.append(Span(start, start + len(line)))
            start += len(line) + 1
        return cls(name, "\n".join(lines), tuple(spans))

    @property
    def sentence_texts(self) -> list[str]:
        return [span.of(self.text) for span in self.sentences]
