"""Files with a summary a line, or a CoNLL-U document, read side by side."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import compress, repeat, zip_longest
from typing import Any

from gistmark.errors import InputError
from gistmark.formats.conllu import read_conllu
from gistmark.formats.lines import Lines, kind_of
from gistmark.formats.records import Row
from gistmark.formats.summaries import parsed_text

_SENTENCE_TAG = re.compile(r"</?t>|</?s>|<n>|<q>", re.IGNORECASE)


def parallel_rows(files: Sequence[Lines]) -> Iterator[Row]:
    """Candidates in the first file and a reference in each other: a line, or a CoNLL-U document."""
    blanks = 0  # Held back, since blank lines that end the files are no pairs.
    for number, texts in enumerate(zip_longest(*map(_texts, files)), 1):
        filled = [bool(text.strip() if isinstance(text, str) else text) for text in texts]
        if None in texts and any(filled):
            short, long = files[texts.index(None)], files[filled.index(True)]
            cause = f"it ends after {number - 1} summaries, and {long.path} goes on"
            raise InputError(cause, short.path)
        if None not in texts:
            references = list(compress(texts[1:], filled[1:])) or texts[1]
            row = {"candidate": texts[0], "references": references}
            if any(filled):
                yield from repeat({"candidate": "", "references": ""}, blanks)
                yield row
            blanks = 0 if any(filled) else blanks + 1


def _texts(file: Lines) -> Iterator[Any]:
    if kind_of(file.path) == ".conllu":
        return (parsed_text(sentences) for _, sentences in read_conllu(file.path))
    return map(_tagged_sentences, file)


def _tagged_sentences(line: str) -> str | list[str]:
    pieces = _SENTENCE_TAG.split(line)
    return line if len(pieces) == 1 else [piece.strip() for piece in pieces if piece.strip()]
