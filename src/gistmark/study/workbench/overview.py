"""A page of the project's documents, with one annotator's progress."""

from __future__ import annotations

from typing import Any

from gistmark.store.project import Project

PAGE = 100
_FROM = """FROM documents JOIN topics ON topics.id = documents.topic
    LEFT JOIN sheets ON kind = 'marks' AND subject = documents.id
        AND annotator = (SELECT id FROM annotators WHERE name = ?1)
    WHERE instr(lower(documents.name || ' ' || documents.title || ' ' || topics.name), lower(?2))"""
_FINISHED = "EXISTS (SELECT 1 FROM entries WHERE sheet = sheets.id AND key = 'finished')"
_COLUMNS = {
    "id": "documents.id",
    "name": "documents.name",
    "title": "documents.title",
    "sentences": "sentences",
    "words": "words",
    "topic": "topics.id",
    "topicName": "topics.name",
    "topicTitle": "topics.title",
    "query": "query",
    "genre": "genre",
    "marks": "(SELECT count(*) FROM entries WHERE sheet = sheets.id AND key GLOB 'mark:*')",
    "finished": _FINISHED,
}


def overview(project: Project, annotator: str, search: str, first: int) -> dict[str, Any]:
    listing = f"SELECT {', '.join(_COLUMNS.values())} {_FROM} ORDER BY topics.id, documents.id"
    with project.database.reading():
        rows = project.database.rows(f"{listing} LIMIT {PAGE} OFFSET ?3", annotator, search, first)
        totals = f"SELECT count(*), count(DISTINCT topics.id), total({_FINISHED}) {_FROM}"
        ((count, topics, finished),) = project.database.rows(totals, annotator, search)
    documents = [dict(zip(_COLUMNS, row, strict=True)) for row in rows]
    return {
        "documents": documents,
        "count": count,
        "topics": topics,
        "finished": int(finished),
        "page": PAGE,
    }
