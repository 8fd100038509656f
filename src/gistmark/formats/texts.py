"""What a record's values mean as texts: a string, or a list of sentences, without separators."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from typing import Any

from gistmark.errors import InputError
from gistmark.formats.records import plain_value
from gistmark.text.separators import may_hold_separators, without_separators

Text = str | list[str]
_WHOLE_SENTENCE = re.compile(r"\s\S|\w[。！？]|\w{4}[.!?]$")


def checked_text(value: Any, name: str) -> Text:
    if not isinstance(value, str | list):
        value = plain_value(value)
    if isinstance(value, str):
        return without_separators(value)
    if isinstance(value, list):
        if are_strings(value):
            return _given_sentences(value)
        value = plain_value(value)
        if are_token_lists(value):
            return _given_sentences([" ".join(tokens) for tokens in value])
    shown = "empty (null)" if value is None else f"{value!r:.40}"
    raise InputError(f"{name} must be a string or a list of sentences, and is {shown}")


def are_strings(values: Iterable[object]) -> bool:
    return all(map(isinstance, values, repeat(str)))


def _given_sentences(sentences: list[str]) -> list[str]:
    """Each stays one sentence, so that indices still count into the list."""
    if not may_hold_separators("".join(sentences)):
        return sentences
    cleaned = map(without_separators, sentences)
    return [text.strip() if isinstance(text, str) else " ".join(text) for text in cleaned]


def are_token_lists(value: Sequence[Any]) -> bool:
    """Whether these are sentences cut into words, rather than sections cut into sentences."""
    if not all(isinstance(tokens, list) for tokens in value):
        return False
    tokens = [token for sentence in value for token in sentence]
    if len(tokens) <= len(value) or not are_strings(tokens):
        return False
    sample = tokens[:200]
    return 4 * sum(bool(_WHOLE_SENTENCE.search(token)) for token in sample) < len(sample)


def checked_texts(value: Any, name: str) -> list[Text]:
    """A list of texts. A string is one."""
    value = plain_value(value)
    if not isinstance(value, list):
        return [checked_text(value, name)]
    return [checked_text(text, f"each of {name}") for text in value]


def checked_references(value: Any, name: str) -> list[Text]:
    """As `checked_texts`, but a blank reference beside others is no reference."""
    value = plain_value(value)
    if isinstance(value, list):
        value = [text for text in value if text is not None]
    texts = checked_texts(value, name)
    return [text for text in texts if not is_blank(text)] or texts[:1]


def is_blank(text: Text) -> bool:
    return not (text if isinstance(text, str) else "".join(text)).strip()


def sections_of(value: Any, name: str) -> list[tuple[str, Text]]:
    """A document's sections under their headings. Most documents are one section, with none."""
    if isinstance(value, Mapping):
        given = [(str(heading), text) for heading, text in value.items() if text is not None]
    elif _is_nested(value) and not are_token_lists(value):
        given = [("", section) for section in value]
    else:
        return [("", checked_text(value, name))]
    return [(heading, checked_text(text, f"each section of {name}")) for heading, text in given]


def _is_nested(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(section, list) for section in value)


def sentences_of(text: Text) -> list[str]:
    from gistmark.text.sentences import split_sentences

    return split_sentences(text) if isinstance(text, str) else text


def as_lines(text: Text) -> str:
    return text if isinstance(text, str) else "\n".join(text)
