"""Plain text: the file as it stands, with paragraphs, headings and lists found from its layout."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from gistmark.formats.documents.building import build_document
from gistmark.formats.documents.limits import check_lines
from gistmark.formats.documents.outline import block_markup
from gistmark.text.document import Block, Document, Span

_LINE = re.compile(r"([^\n\r\f\u2028\u2029\x85]*)(\r\n|.|$)", re.DOTALL)
LIST_MARKER = re.compile(r"(?:[-*+•◦▪‣·●■]|\(?(\d{1,3})[.)]|\(?[a-z]\))\s+(?=\S)")
_RULE = re.compile(r"(?:[-=*_~#─━] *){3,}")
_HASHES = re.compile(r"(#{1,6})\s+(?=\S)")
_SECTION = re.compile(r"\d+((?:\.\d+)*)\.?\s")
_CLOSE = r"""[\s"'”’»)\]\u200e\u200f]*$"""
_STOP = re.compile(rf"(?:[.!?…。！？؟۔।](?:\[\d+\])*){_CLOSE}")
_PAUSE = re.compile(rf"[,;:،，：；—–-]{_CLOSE}")
_ABBREVIATION = re.compile(r"\b(?:[A-Z]|Mr|Mrs|Ms|Dr|Prof|St|Gen|Sen|Rep|Gov|vs|e\.g|i\.e)\.$")
_OPEN_END = re.compile(r"\b(?:a|an|the|of|and|or|to|in|on|for|with|by|at|from|that|is|was)$")
_INNER_STOP = re.compile(r"[.!?](?<=[a-z]{2}.) +[A-Z]")
_WIDEST_WRAP = 135


class TextLine(NamedTuple):
    span: Span
    words: str
    indent: int

    @property
    def width(self) -> int:
        return self.indent + len(self.words)

    @property
    def stops(self) -> bool:
        return ends_sentence(self.words)


def ends_sentence(words: str) -> bool:
    end = words[-30:]
    return bool(_STOP.search(end)) and not _ABBREVIATION.search(end)


def text_document(name: str, text: str) -> Document:
    """A document whose text is the string as it stands."""
    check_lines(text)
    blocks = text_blocks(text)
    markup = block_markup(blocks)
    return build_document(name, text, blocks, markup=markup, facts=[("format", "text")])


def text_blocks(text: str) -> list[Block]:
    stanzas = list(stanzas_of(text, Span(0, len(text))))
    width = _wrap_width(stanzas)
    blocks = [block for lines in stanzas for block in _blocks(lines, width, len(stanzas) > 1)]
    # Where hardly anything ends like a sentence, as in a list of notes, that marks no heading.
    prose = any(
        block.kind != "heading" and _STOP.search(block.span.of(text)[-30:]) for block in blocks
    )
    for index, block in enumerate(blocks):
        guessed = block.kind == "heading" and not block.level
        if guessed and (not prose or index == len(blocks) - 1):
            blocks[index] = Block(block.span)
        elif block.kind == "heading" and index == 0 and block.level < 2:
            blocks[index] = Block(block.span, "title")
        elif guessed:
            section = _SECTION.match(text, block.span.start)
            subsections = section[1].count(".") if section else 0
            blocks[index] = block._replace(level=1 + subsections)
    return blocks


def stanzas_of(text: str, within: Span) -> Iterator[list[TextLine]]:
    """The runs of lines between blank ones."""
    lines: list[TextLine] = []
    for line_match in _LINE.finditer(text, *within):
        if words := line_match[1].strip():
            lead = line_match[1][: len(line_match[1]) - len(line_match[1].lstrip())]
            start = line_match.start() + len(lead)
            lines.append(TextLine(Span(start, start + len(words)), words, len(lead.expandtabs())))
        if lines and (not words or line_match[2] in ("", "\u2029")):
            yield lines
            lines = []


def _wrap_width(stanzas: Sequence[Sequence[TextLine]]) -> int:
    """The width at which the text was hard-wrapped, or 0."""
    pairs = [pair for lines in stanzas for pair in _neighbours(lines)]
    broken = sorted(
        line.width
        for line, after in pairs
        if not line.stops
        and (_continues(line, after) or (line.width > 55 and after.width < line.width + 20))
    )
    if len(broken) * 4 <= len(pairs):
        return 0
    width = broken[len(broken) * 3 // 4]
    fitting = sum(line.width <= width * 1.3 + 10 for line, _ in pairs)
    return width if width <= _WIDEST_WRAP and fitting >= len(pairs) * 0.8 else 0


def _neighbours(lines: Sequence[TextLine]) -> Iterator[tuple[TextLine, TextLine]]:
    """Each line with the next, unless that is a rule or starts an item."""
    markers = _markers(lines)
    for index, (line, after) in enumerate(pairwise(lines), 1):
        if index not in markers and not _RULE.fullmatch(after.words):
            yield line, after


def _continues(line: TextLine, after: TextLine) -> bool:
    """Whether the words show that a sentence runs on."""
    if line.stops or line.width > _WIDEST_WRAP:
        return False
    return (
        after.words[0].islower() or line.words[-1] == "," or bool(_OPEN_END.search(line.words[-6:]))
    )


def _blocks(lines: Sequence[TextLine], width: int, spaced: bool) -> Iterator[Block]:
    """Headings that are only guessed get level 0."""
    markers, layout = _markers(lines), _StanzaLayout.of(lines, width, spaced)
    indents = sorted({lines[marker_line].indent for marker_line in markers})
    first = 0
    for index, (line, after) in enumerate(zip_longest(lines, lines[1:])):
        if _RULE.fullmatch(line.words):
            first = index + 1
        elif (
            after is None
            or index + 1 in markers
            or _RULE.fullmatch(after.words)
            or any(_HASHES.match(neighbour.words) for neighbour in (line, after))
            or layout.parts(line, after, lines[first] if first in markers else None)
        ):
            yield _block(lines[first : index + 1], after, markers.get(first), indents)
            first = index + 1


class _StanzaLayout(NamedTuple):
    """How a run of lines shows where its paragraphs end."""

    width: int
    margin: int
    spaced: bool
    """Whether the text has blank lines."""
    first_lines_indented: bool
    hanging: bool
    sentence_a_line: bool

    @classmethod
    def of(cls, lines: Sequence[TextLine], width: int, spaced: bool) -> _StanzaLayout:
        margin = min(line.indent for line in lines)
        inset = [line.indent > margin + 1 for line in lines]
        returns = sum(this and not following for this, following in pairwise(inset))
        indented = returns > 1 and returns * 3 >= sum(inset) and any(inset[:3])
        hanging = len(lines) > 2 and all(line.indent > lines[0].indent for line in lines[1:])
        single = (
            spaced and len(lines) > 1 and not any(_INNER_STOP.search(line.words) for line in lines)
        )
        return cls(
            width=width,
            margin=margin,
            spaced=spaced,
            first_lines_indented=indented,
            hanging=hanging,
            sentence_a_line=single,
        )

    def parts(self, line: TextLine, after: TextLine, item: TextLine | None) -> bool:
        """Whether a paragraph ends between two lines. `item` is the start of an open list item."""
        if item and after.indent > item.indent:
            return False
        if self.first_lines_indented and after.indent > self.margin + 1:
            return line.width < self.width * 0.6 or not _continues(line, after)
        if _continues(line, after) or (self.hanging and not _reads_as_heading(line.words)):
            return False
        if after.indent > line.indent + 1 and (line.stops or not self.spaced):
            return True
        if self.width and line.width + len(after.words.split()[0]) + 1 >= self.width * 0.85:
            return False
        return bool(item) or not (self.sentence_a_line and line.stops)


def _markers(lines: Sequence[TextLine]) -> dict[int, re.Match[str]]:
    """The bullets and numbers that start items, unlike a dash or figure that wrapping put first."""
    markers: dict[int, re.Match[str]] = {}
    candidates = {
        index: match for index, line in enumerate(lines) if (match := LIST_MARKER.match(line.words))
    }
    numbers = {int(marker[1]) for marker in candidates.values() if marker[1]}
    for index, marker in candidates.items():
        before = lines[index - 1]
        if marker[1]:
            fits = bool({int(marker[1]) - 1, int(marker[1]) + 1} & numbers)
        else:
            fits = bool(markers) or (len(candidates) > 1 and before.width < 50)
        if fits or not index or before.stops or before.words.endswith(":"):
            markers[index] = marker
    return markers


def _block(
    lines: Sequence[TextLine],
    after: TextLine | None,
    marker: re.Match[str] | None,
    indents: list[int],
) -> Block:
    head = lines[0]
    start, end = head.span.start, lines[-1].span.end
    if hashes := _HASHES.match(head.words):
        return Block(Span(start + hashes.end(), end), "heading", len(hashes[1]))
    alone = len(lines) == 1
    if alone and after and _RULE.fullmatch(after.words) and not head.stops:
        return Block(head.span, "heading", 1 if after.words[0] == "=" else 2)
    if marker:
        depth = indents.index(head.indent) + 1
        return Block(Span(start + marker.end(), end), "item", depth, int(marker[1] or 0))
    return Block(
        Span(start, end), "heading" if alone and _reads_as_heading(head.words) else "paragraph"
    )


def _reads_as_heading(words: str) -> bool:
    if len(words) > 100 or len(words.split()) > 14 or not any(map(str.isalpha, words)):
        return False
    return not (words[0].islower() or _STOP.search(words) or _PAUSE.search(words))
