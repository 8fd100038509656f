"""Text that comes with its dependency parse."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


class Word(NamedTuple):
    form: str
    pos: str
    """The universal part of speech."""
    tag: str
    """The treebank's own."""
    head: int
    """A place in the sentence, or -1 for none."""
    relation: str


class Element(NamedTuple):
    head: str
    modifier: str
    relation: str


class ParsedText(list[str]):
    """A list of sentences that also knows its Basic Elements."""

    def __init__(self, sentences: Iterable[str], elements: Iterable[Element]) -> None:
        super().__init__(sentences)
        self.elements = tuple(elements)

    def __repr__(self) -> str:
        return f"ParsedText({list(self)}, {self.elements})"
