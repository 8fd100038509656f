"""Rating studies as raters see them, with no word of any system, and as their owner does."""

from __future__ import annotations

from hashlib import sha256
from typing import Any

from gistmark.gold.ratings import Rating
from gistmark.store import entries as kinds
from gistmark.store.project import Project
from gistmark.store.ratings import imported_ratings
from gistmark.store.studies import Study, studies
from gistmark.store.team import invited, open_subjects
from gistmark.study.exports import spreadsheet
from gistmark.study.rating_table import COLUMNS, RatingTable, rating_table

Data = dict[str, Any]


def tasks(project: Project, rater: str) -> list[Data]:
    """Even a study's name is left out, since it may say what is being compared."""
    return [
        {
            "number": study.number,
            "size": study.size,
            "done": len(study.finished(project, rater)),
            "closed": study.closed,
        }
        for study in studies(project).values()
        if rater in study.raters
    ]


def blind_view(project: Project, study: Study, rater: str) -> Data:
    """Topics in the rater's own order, and within each, its summaries in the rater's own order."""

    def lot(what: object) -> bytes:
        return sha256(f"{study.contents}\n{rater}\n{what}".encode()).digest()

    items = sorted(study.items(project), key=lambda item: (lot(item.topic), lot(item.key)))
    about = "SELECT coalesce(nullif(title, ''), name), query FROM topics WHERE id = ?"
    return {
        "questions": study.questions,
        "scale": study.scale,
        "closed": study.closed,
        "topics": {
            topic: project.database.rows(about, topic)[0]
            for topic in dict.fromkeys(item.topic for item in items)
        },
        "items": [
            {"key": item.key, "topic": item.topic, "text": project.database.kept(item.text)}
            for item in items
        ],
    }


def documents(project: Project, topic: int) -> list[Data]:
    """For an update, those that its reader already knows come last."""
    own = project.topic(topic)
    return [
        {
            "title": document.title or document.name,
            "known": each is not own,
            "paragraphs": [
                block.span.of(document.text) for block in document.blocks if block.kind != "title"
            ]
            or [document.text],
        }
        for each in (own, *own.known)
        for document in each.documents
    ]


def overview(project: Project) -> Data:
    return {
        "studies": [_progress(project, study) for study in studies(project).values()],
        "imported": bool(project.sheets.of_kind(kinds.RATINGS)),
    }


def _progress(project: Project, study: Study) -> Data:
    return {
        "number": study.number,
        "name": study.name,
        "size": study.size,
        "scale": study.scale,
        "closed": study.closed,
        "raters": [(rater, len(study.finished(project, rater))) for rater in study.raters],
    }


def _ratings(project: Project, study: Study | None) -> list[Rating]:
    if study is None:
        return imported_ratings(project)
    with project.database.reading():
        return [rating for _, rating in study.ratings(project)]


def table(project: Project, study: Study | None) -> RatingTable:
    """Of a study, or else of the imported ratings."""
    if study is None:
        return rating_table(_ratings(project, None))
    systems = project.database.kept(study.contents)["systems"]
    return rating_table(_ratings(project, study), systems, [each.name for each in study.questions])


def _exposed(project: Project, study: Study) -> list[str]:
    """Invited raters whose other work shows them some of these summaries with their authors."""
    rated = {(item.topic, item.author) for item in study.items(project)}
    rows = project.database.rows("SELECT id, kind, topic, author FROM summaries")
    used = [
        (number, kind, topic) for number, kind, topic, author in rows if (topic, author) in rated
    ]
    telling = {
        kinds.PEER: {number for number, kind, _ in used if kind == "peer"},
        kinds.PYRAMID: {topic for _, kind, topic in used if kind == "reference"},
    }

    def sees(rater: str, kind: str) -> bool:
        allowed = open_subjects(project, rater, kind)
        return bool(telling[kind] if allowed is None else telling[kind] & allowed)

    raters = [each for each in invited(project) if each in study.raters]
    return [rater for rater in raters if any(sees(rater, kind) for kind in telling)]


def results(project: Project, study: Study | None) -> Data:
    found: Data = {"table": table(project, study), "study": None}
    if study:
        contents = project.database.kept(study.contents)
        facts = {key: contents[key] for key in ("notes", "seed", "budget")}
        found["study"] = _progress(project, study) | facts | {"exposed": _exposed(project, study)}
    return found


def table_csv(project: Project, study: Study | None) -> bytes:
    return spreadsheet(COLUMNS, table(project, study).records())


def ratings_csv(project: Project, study: Study | None) -> bytes:
    return spreadsheet(("topic", "system", "rater", "question", "value"), _ratings(project, study))


def summaries_csv(project: Project, study: Study) -> bytes:
    rows = (
        (
            item.topic_name,
            item.system,
            item.author,
            project.database.kept(item.text),
            item.signature,
        )
        for item in study.items(project)
    )
    return spreadsheet(("topic", "system", "author", "text", "signature"), rows)
