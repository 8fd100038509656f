"""NIST's rating tables: columns separated by white space, under a drawn header."""

from __future__ import annotations

import re

from gistmark.errors import InputError
from gistmark.formats.files import PathLike, read_text
from gistmark.gold.ratings import READABILITY_PARTS, Rating

_ROW = re.compile(r"\s*D\d{4}", re.IGNORECASE)


def is_rating_table(head: str) -> bool:
    return bool(re.search(r"(?i)^\|.*Assessor.*\n\|.*Summari[sz]er", head, re.MULTILINE))


def read_ratings(path: PathLike) -> list[Rating]:
    lines = read_text(path).splitlines()
    header = " ".join(line for line in lines if not _ROW.match(line)).lower()
    columns = 6 if "question" in header else 5
    kind = "overall responsiveness" if "overall" in header else "responsiveness"
    ratings: list[Rating] = []
    for number, line in enumerate(lines, 1):
        if not line.strip() or not (ratings or _ROW.match(line)):
            continue
        cells = line.split()
        if len(cells) == columns and cells[-1] == "-1":
            continue  # NIST's sign for a summary that was not rated.
        if len(cells) != columns or not re.fullmatch(r"\d{1,3}([.,]\d+)?", cells[-1]):
            cause = f"expected {columns} columns, the last of them a score"
            raise InputError(cause, path, f"line {number}")
        topic, _, assessor, summary, *asked, score = cells
        names = {str(place): name for place, name in enumerate(READABILITY_PARTS, 1)}
        question = names.get(asked[0], f"question {asked[0]}") if asked else kind
        value = float(score.replace(",", "."))
        ratings.append(
            Rating(topic, summary, assessor, question, int(value) if value.is_integer() else value)
        )
    return ratings
