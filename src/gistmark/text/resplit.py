"""Gives a document the sentences that another tool found in it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from gistmark.text.document import Document, Span


def resplit(document: Document, sentences: Iterable[str]) -> Document | None:
    """None, unless each sentence is in one block, in order, apart from its white space."""
    text, blocks = document.text, document.paragraphs
    places = [
        (place, number)
        for number, block in enumerate(blocks)
        for place in range(*block.span)
        if not text[place].isspace()
    ]
    squeezed, spans, end = "".join([text[place] for place, _ in places]), [], 0
    for sentence in sentences:
        wanted = "".join(sentence.split())
        start = squeezed.find(wanted, end)
        end = start + len(wanted)
        if start < 0 or not wanted or places[start][1] != places[end - 1][1]:
            return None
        spans.append(Span(places[start][0], places[end - 1][0] + 1))
    return replace(document, sentences=tuple(spans), links=())
