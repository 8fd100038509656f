"""Finding paragraphs and sentences. Which stops end a sentence is for `stops` to say."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from gistmark.text.document import Span
from gistmark.text.stops import punctuation

_BULLETS = "•◦▪‣●"
_RARE_BREAKS = "\f\u2029"
# Patterns that start with one fixed character are found many times faster than the others.
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n\s*")
_ITEM_LINE = re.compile(r"\n[^\S\n]*(?:[-*+–]|\d{1,2}[.)])[^\S\n]")
_BULLET = re.compile(f"[{_BULLETS}]")
_RARE_BREAK = re.compile(f"[{_RARE_BREAKS}]")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_COMMON_ENGLISH = frozenset(
    "the The and of to that with this from they which have has it are by be he she his on".split()  # noqa: SIM905
)
_GLANCE = 400
_GIVEN_LANGUAGE: ContextVar[str | None] = ContextVar("language", default=None)


def split_sentences(text: str, language: str | None = None) -> list[str]:
    """By the rules of the language, such as `de`. By default it is the `likely_language`."""
    code = language or likely_language(text)
    return [
        text[start:end]
        for paragraph in paragraph_spans(text)
        for start, end in sentence_spans(text, paragraph, code)
    ]


def sentence_spans(text: str, within: Span, language: str | None = None) -> list[Span]:
    """The sentences of one paragraph, without the white space around them."""
    paragraph = within.of(text).replace("\n", " ")
    ends = list(punctuation(language or likely_language(paragraph)).sentence_ends(paragraph))
    if _has_rare_marks(paragraph):
        ends = sorted(ends + [item.end for item in paragraph_spans(paragraph)])
    spans: list[Span] = []
    start = 0
    for end in [*ends, len(paragraph)]:
        sentence = paragraph[start:end].lstrip()
        if not sentence:
            continue
        first = within.start + end - len(sentence)
        last = first + len(sentence.rstrip())
        # Marks without a word belong to the sentence before them or, failing that, the next.
        if not _LETTER_OR_DIGIT.search(sentence):
            if spans:
                first = spans.pop().start
            elif end < len(paragraph):
                continue
        spans.append(Span(first, last))
        start = end
    return spans


def paragraph_spans(text: str) -> list[Span]:
    """The stretches between blank lines, with each item of a list on its own."""
    breaks = [gap.span() for gap in _BLANK_LINE.finditer(text)]
    items, lines = [], text
    if any(map(text.__contains__, _RARE_BREAKS)):
        breaks += [gap.span() for gap in _RARE_BREAK.finditer(text)]
        lines = _RARE_BREAK.sub("\n", text)
    if any(map(text.__contains__, _BULLETS)):
        items = [bullet.start() for bullet in _BULLET.finditer(text)]
    items += [item.start() for item in _ITEM_LINE.finditer("\n" + lines)]
    # One dash at the start of a line may be where wrapping left it.
    if len(items) > 1:
        breaks += [(item, item) for item in items]
    spans, start = [], 0
    for break_start, break_end in sorted(breaks):
        if break_start > start:
            spans.append(Span(start, break_start))
        start = max(start, break_end)
    return [*spans, Span(start, len(text))]


def paragraph_lines(text: str) -> str:
    """The text with each paragraph on one line."""
    if "\n" not in text and not _has_rare_marks(text):
        return text
    return "\n".join([text[start:end].replace("\n", " ") for start, end in paragraph_spans(text)])


def _has_rare_marks(text: str) -> bool:
    if text.isascii():
        return "\f" in text
    return any(map(text.__contains__, _BULLETS + _RARE_BREAKS))


def given_language() -> str | None:
    return _GIVEN_LANGUAGE.get()


@contextmanager
def in_language(code: str | None) -> Iterator[None]:
    """Take all text that is split meanwhile to be in this language, whatever it declares."""
    if code is not None:
        from gistmark.text.language import language

        code = language(str(code)).code
    token = _GIVEN_LANGUAGE.set(code or given_language())
    try:
        yield
    finally:
        _GIVEN_LANGUAGE.reset(token)


def likely_language(text: str) -> str:
    """The language that was given or else the one that the text shows, or `en` if it shows none."""
    if given := given_language():
        return given
    words = text[:_GLANCE].split()
    # Most text is plainly English, and a proper guess takes longer than finding its sentences.
    if 10 * sum(map(_COMMON_ENGLISH.__contains__, words)) >= len(words):
        return "en"
    from gistmark.text.language import guessed_language

    return guessed_language(text).code
