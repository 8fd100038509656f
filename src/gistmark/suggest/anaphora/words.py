"""A document's sentences as words, with the source's parts of speech or else guessed ones."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from gistmark.suggest.anaphora import lexicon
from gistmark.suggest.anaphora.lexicon import Part, guess_part, is_plural, listed, tagged_part
from gistmark.text.document import Document, Span

# Contractions are words of their own, as in treebanks. An address is one word.
_WORD = re.compile(
    r" ?((?-i:[a-zA-Z]++)(?= |[,.](?!\S))"  # Most words are this plain, and so are found sooner.
    r"|(?:https?://|www\.)\S+|[^\W_]+(?=n't\b)|n't\b|'(?:s|ll|d|re|ve|m)\b"
    r"|[^\W_]+(?:(?:[-\u00ad]|[.,:](?=\d))[^\W_]+)*|[^\s_\"“”*])",
    re.IGNORECASE,
)
_REACH = 40
_BEFORE_VERBS = lexicon.MODALS | listed("i you he she we they who n't")
_OBJECT_STARTS = lexicon.POSSESSIVES | listed("the a an him them me us")


@dataclass
class Words:
    forms: list[str]
    lower: list[str]
    parts: list[Part]
    tags: list[str]
    """The source's own, each empty where it has none."""
    cased: bool
    """Whether capitals tell anything, as they do not in a sentence of nothing else."""

    sentence: str
    offset: int
    """Of the sentence in its document."""

    @cached_property
    def starts(self) -> list[int]:
        starts = []
        end = 0
        for form in self.forms:
            start = self.sentence.index(form, end)
            starts.append(self.offset + start)
            end = start + len(form)
        return starts

    def at(self, position: int) -> str:
        return self.lower[position] if 0 <= position < len(self.lower) else ""

    def part(self, position: int) -> Part:
        return self.parts[position] if 0 <= position < len(self.parts) else "mark"

    def span(self, first: int, last: int) -> Span:
        return Span(self.starts[first], self.starts[last] + len(self.forms[last]))

    def before(self, position: int, most: int) -> str:
        """For patterns: a space, then each word and a space. `^` is the sentence's start."""
        if position >= most:
            words = self.lower[position - most : position]
        else:
            words = ["^", *self.lower[:position]]
        return f" {' '.join(words)} "

    def after(self, position: int) -> str:
        """For patterns: each word and a space, and a full stop at the end."""
        return " ".join([*self.lower[position + 1 : position + _REACH], ". "])


def _is_verb_here(lower: list[str], parts: list[Part], position: int) -> bool:
    """Whether its neighbours show that a word which might be a noun is none."""
    before = lower[position - 1] if position else ""
    last = position + 1 == len(lower)
    if before in _BEFORE_VERBS or (before == "it" and is_plural(lower[position])):
        return True
    if not last and lower[position + 1] in _OBJECT_STARTS:
        return before not in lexicon.DETERMINERS and before not in lexicon.PREPOSITIONS - {"to"}
    if last or not position or parts[position - 1] != "noun":
        return False
    return is_plural(lower[position]) and parts[position + 1] in ("adjective", "number")


def words_by_sentence(document: Document) -> Iterator[Words]:
    text = _with_plain_apostrophes(document.text)
    tag_at = {span.start: tag for span, tag in document.tags}
    return (_words_in(text, span, tag_at) for span in document.sentences)


def sentence_words(sentence: str) -> Words:
    return _words_in(_with_plain_apostrophes(sentence), Span(0, len(sentence)), {})


def _with_plain_apostrophes(text: str) -> str:
    return text.replace("’", "'").replace("ʼ", "'")


def _words_in(text: str, span: Span, tag_at: dict[int, str]) -> Words:
    forms = _WORD.findall(text, *span)
    lower = list(map(str.lower, forms))
    parts = list(map(guess_part, lower))
    for position, part in enumerate(parts):
        if part == "noun" and _is_verb_here(lower, parts, position):
            parts[position] = "verb"
    sentence = span.of(text)
    words = Words(
        forms, lower, parts, [""] * len(forms), not sentence.isupper(), sentence, span.start
    )
    if tag_at:
        words.tags = [tag_at.get(start, "") for start in words.starts]
        words.parts = [
            tagged_part(tag) or part for tag, part in zip(words.tags, parts, strict=True)
        ]
    return words
