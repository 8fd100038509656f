"""Plain text: the file as it stands, with paragraphs, headings and lists found from its layout."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gistmark.formats.documents.building import build_document, check_length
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
_WIDEST_WRAP = 135
_SHORT_ARTICLE = 1500


class Line(NamedTuple):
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
    check_length(len(text))
    blocks = text_blocks(text)
    markup = block_markup(blocks)
    return build_document(name, text, blocks, markup=markup, facts=[("format", "text")])


def article_lines(text: str) -> list[str]:
    """The lines, if each is a whole lower-cased, tokenised article, as summarisation corpora have."""
    lines = re.split(r"\r\n?|\n", text.strip()) if text.islower() else []
    if len(lines) < 2 or not all(" . " in line for line in lines):
        return []
    return lines if len(text) > _SHORT_ARTICLE * len(lines) else []


def text_blocks(text: str) -> list[Block]:
    stanzas = list(stanzas_of(text, Span(0, len(text))))
    width = _wrap_width(stanzas)
    blocks = [block for lines in stanzas for block in _blocks(lines, width, len(stanzas) > 1)]
    # Where hardly anything ends like a sentence, as in a list of notes, that marks no heading.
    prose = any(b.kind != "heading" and _STOP.search(b.span.of(text)[-30:]) for b in blocks)
    for place, block in enumerate(blocks):
        guessed = block.kind == "heading" and not block.level
        if guessed and (not prose or place == len(blocks) - 1):
            blocks[place] = Block(block.span)
        elif block.kind == "heading" and place == 0 and block.level < 2:
            blocks[place] = Block(block.span, "title")
        elif guessed:
            section = _SECTION.match(text, block.span.start)
            blocks[place] = block._replace(level=1 + (section[1].count(".") if section else 0))
    return blocks


def stanzas_of(text: str, within: Span) -> Iterator[list[Line]]:
    """The runs of lines between blank ones."""
    lines: list[Line] = []
    for found in _LINE.finditer(text, *within):
        if words := found[1].strip():
            lead = found[1][: len(found[1]) - len(found[1].lstrip())]
            start = found.start() + len(lead)
            lines.append(Line(Span(start, start + len(words)), words, len(lead.expandtabs())))
        if lines and (not words or found[2] in ("", "\u2029")):
            yield lines
            lines = []


def _wrap_width(stanzas: Sequence[Sequence[Line]]) -> int:
    """The width at which the text was hard-wrapped, or 0."""
    pairs = [
        (line, after)
        for lines in stanzas
        for line, after in pairwise(lines)
        if not (LIST_MARKER.match(after.words) or _RULE.fullmatch(after.words))
    ]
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


def _continues(line: Line, after: Line) -> bool:
    """Whether the words show that a sentence runs on."""
    if line.stops or line.width > _WIDEST_WRAP:
        return False
    return (
        after.words[0].islower() or line.words[-1] == "," or bool(_OPEN_END.search(line.words[-6:]))
    )


def _blocks(lines: Sequence[Line], width: int, spaced: bool) -> Iterator[Block]:
    """Headings that are only guessed get level 0."""
    markers = _markers(lines)
    ended = [line.stops for line in lines]
    # Between blank lines, short lines that each end a sentence are one paragraph's sentences.
    together = spaced and not any(re.search(r"[a-z]{2}[.!?] +[A-Z]", line.words) for line in lines)
    hanging = len(lines) > 2 and all(line.indent > lines[0].indent for line in lines[1:])
    indents = sorted({lines[place].indent for place in markers})
    first = 0
    for place, line in enumerate(lines):
        after = lines[place + 1] if place + 1 < len(lines) else None
        if _RULE.fullmatch(line.words):
            first = place + 1
            continue
        if after and not (
            place + 1 in markers
            or _RULE.fullmatch(after.words)
            or _HASHES.match(after.words)
            or _HASHES.match(line.words)
        ):
            if _continues(line, after) or (hanging and not _heads(line.words)):
                continue
            if first in markers and after.indent > lines[first].indent:
                continue
            indented = after.indent > line.indent + 1 or (
                ended[place] and first == place and after.indent == line.indent > lines[-1].indent
            )
            room = width * 0.85 - line.width - len(after.words.split(maxsplit=1)[0]) - 1
            if width and room <= 0 and not (indented and (ended[place] or not spaced)):
                continue
            if together and ended[place] and first not in markers and not indented:
                continue
        marker = markers.get(first)
        yield _block(lines[first : place + 1], after, marker, indents)
        first = place + 1


def _markers(lines: Sequence[Line]) -> dict[int, re.Match[str]]:
    """The bullets and numbers that start items, unlike a dash or figure that wrapping put first."""
    markers: dict[int, re.Match[str]] = {}
    found = {place: m for place, line in enumerate(lines) if (m := LIST_MARKER.match(line.words))}
    numbers = {int(marker[1]) for marker in found.values() if marker[1]}
    for place, marker in found.items():
        before = lines[place - 1]
        if marker[1]:
            fits = bool({int(marker[1]) - 1, int(marker[1]) + 1} & numbers)
        else:
            fits = len(found) > 1 and (bool(markers) or before.width < 50)
        if fits or not place or before.stops or before.words.endswith(":"):
            markers[place] = marker
    return markers


def _block(
    lines: Sequence[Line], after: Line | None, marker: re.Match[str] | None, indents: list[int]
) -> Block:
    head, (start, end) = lines[0], Span(lines[0].span.start, lines[-1].span.end)
    if hashes := _HASHES.match(head.words):
        return Block(Span(start + hashes.end(), end), "heading", len(hashes[1]))
    alone = len(lines) == 1
    if alone and after and _RULE.fullmatch(after.words) and not head.stops:
        return Block(head.span, "heading", 1 if after.words[0] == "=" else 2)
    if marker:
        depth = indents.index(head.indent) + 1
        return Block(Span(start + marker.end(), end), "item", depth, int(marker[1] or 0))
    return Block(Span(start, end), "heading" if alone and _heads(head.words) else "paragraph")


def _heads(words: str) -> bool:
    if len(words) > 100 or len(words.split()) > 14 or not any(map(str.isalpha, words)):
        return False
    return not (words[0].islower() or _STOP.search(words) or _PAUSE.search(words))
