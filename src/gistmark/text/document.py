"""A document is its text, unchanged, and spans of it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple


class Span(NamedTuple):
    """A range of a text, in code points."""

    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    text: str
    sentences: tuple[Span, ...]

    @classmethod
    def from_sentences(cls, name: str, sentences: Iterable[str]) -> Document:
        """A document whose text is the given sentences, one a line."""
        lines, spans, start = list(sentences), [], 0
        for line in lines:
            spans.append(Span(start, start + len(line)))
            start += len(line) + 1
        return cls(name, "\n".join(lines), tuple(spans))

    @property
    def sentence_texts(self) -> list[str]:
        return [span.of(self.text) for span in self.sentences]
