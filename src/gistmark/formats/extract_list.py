"""Extracts as users give them: a typed list of sentences, or the output of `oracle --json`."""

from __future__ import annotations

import json
import re

from gistmark.errors import InputError
from gistmark.formats.files import PathLike, read_text

SentenceName = int | tuple[str, int]
"""A place among all of a topic's sentences, or a document and an index in it."""


def parse_sentences(typed: str) -> list[SentenceName]:
    """Read `0,4,7` or `APW19990707.0181:3,NYT19991025.0311:0`."""
    names: list[SentenceName] = []
    for item in filter(None, re.split(r"\s*[,;]\s*|(?<=\d)\s+", typed.strip("[]() \t"))):
        found = re.fullmatch(r"(?:(.+):)?(\d{1,18})", item)
        if not found:
            raise InputError(f'"{item}" is not a sentence number, DOCUMENT:NUMBER or a file')
        names.append((found[1], int(found[2])) if found[1] else int(found[2]))
    return names


def read_extracts(path: PathLike) -> list[tuple[str, str, list[SentenceName]]]:
    """The topic, method and sentences of each line."""
    extracts = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
            names: list[SentenceName] = [
                (str(unit["document"]), int(unit["index"])) for unit in record["sentences"]
            ]
            extracts.append((str(record["topic"]), str(record.get("method", number)), names))
        except (ValueError, KeyError, TypeError):
            cause = 'expected JSON with "topic" and "sentences": [{"document", "index"}]'
            raise InputError(cause, path, f"line {number}") from None
    if not extracts:
        raise InputError("the file holds no extract", path)
    return extracts
