"""The marks with which corpora and models part sentences and documents. They are never words."""

from __future__ import annotations

import re
from collections.abc import Sequence

_SENTENCE_MARK = re.compile(r"</?[stST]>|<[nq]>")
# `<T>` alone is more likely a type parameter, and `<q>` that is closed is HTML's quotation.
_SURE_SENTENCE_MARK = re.compile(r"</?[stS]>|</T>|<n>|<q>(?![^<]*</q>)")
_DOCUMENT_SEPARATOR = re.compile(r"\|{5,}|story_separator_special_tag")
_LINE_BREAK = re.compile(r" ?NEWLINE_CHAR ?")
_TEXTS_AT_ONCE = 256


def may_hold_separators(text: str) -> bool:
    """A quick test that plain text fails. One character is found far sooner than a word."""
    if "<" in text and _SENTENCE_MARK.search(text):
        return True
    if "|" in text and "|||||" in text:
        return True
    return "_" in text and ("NEWLINE_CHAR" in text or "story_separator_special_tag" in text)


def any_may_hold_separators(texts: Sequence[str]) -> bool:
    for start in range(0, len(texts), _TEXTS_AT_ONCE):
        batch = texts[start : start + _TEXTS_AT_ONCE]
        joined = "".join(batch)
        is_suspect = "<" in joined or "|" in joined or "_" in joined
        if is_suspect and any(map(may_hold_separators, batch)):
            return True
    return False


def separate_documents(text: str) -> list[str]:
    """The documents that Multi-News joins into one string."""
    if not may_hold_separators(text):
        return [text]
    documents = _DOCUMENT_SEPARATOR.split(_LINE_BREAK.sub("\n", text))
    if len(documents) == 1:
        return documents
    return [document.strip() for document in documents if document.strip()]


def without_separators(text: str) -> str | list[str]:
    """The sentences, if they are marked. Otherwise the text, with its documents as paragraphs."""
    if not may_hold_separators(text):
        return text
    documents = separate_documents(text)
    if not _SURE_SENTENCE_MARK.search(text):
        return "\n\n".join(documents)
    pieces = (piece for document in documents for piece in _SENTENCE_MARK.split(document))
    return [piece.strip() for piece in pieces if piece.strip()]
