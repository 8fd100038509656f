"""Reads a project's topics, as yet without their SCU labels."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gistmark.errors import InputError
from gistmark.gold.topic import Summary, Topic

if TYPE_CHECKING:
    from gistmark.store.project import Project


def read_topic(project: Project, number: int) -> Topic:
    """Call inside a transaction."""
    rows = project.database.rows
    found = rows("SELECT name, title, query, genre FROM topics WHERE id = ?", number)
    if not found:
        raise InputError(f"there is no topic {number}", project.path)
    name, title, query, genre = found[0]
    documents = project.document_ids(number)
    summaries = rows(
        "SELECT kind, author, text FROM summaries WHERE topic = ? AND text NOT NULL ORDER BY id",
        number,
    )
    return Topic(
        name,
        tuple(map(project.document, documents)),
        file=str(project.path),
        title=title,
        query=query,
        genre=genre,
        references=tuple(Summary(*row[1:]) for row in summaries if row[0] == "reference"),
        peers=tuple(Summary(*row[1:]) for row in summaries if row[0] == "peer"),
        markings=tuple(marking for each in documents for marking in project.markings(each)),
    )
