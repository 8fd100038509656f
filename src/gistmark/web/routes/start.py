"""The start page: progress, uploads and downloads."""

from __future__ import annotations

import os
import tempfile
from typing import Any, Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.responses import Response

import gistmark
from gistmark.store.checklists import has_sample
from gistmark.tasks.marks.settings import shared_settings
from gistmark.tasks.visit import Anyone, Owner, attachment, data, large_attachment
from gistmark.web.guard import LARGEST_UPLOAD, UPLOAD_PATH
from gistmark.web.uploads import files_in, on_disk

router = APIRouter()
_MOST_FILES = 20_000


@router.get("/")
def start_page(visit: Anyone) -> Response:
    settings = shared_settings(visit.project)
    return visit.page(
        "start",
        "Documents",
        settings=settings,
        largestUpload=LARGEST_UPLOAD,
        hasSample=has_sample(visit.project),
    )


class TopicFacts(BaseModel):
    query: str
    genre: str


@router.post("/api/topics/{topic}")
def describe_topic(visit: Owner, topic: int, facts: TopicFacts) -> Response:
    visit.project.describe(topic, facts.query, facts.genre, visit.person.name)
    return data({})


@router.post(UPLOAD_PATH)
async def upload(
    visit: Owner,
    request: Request,
    role: Literal["documents", "references", "peers"] = "documents",
    topic: str = "",
    new: bool = False,
    genre: str = "",
    language: str = "",
) -> Response:
    """A topic that is named must exist, unless it is said to be `new`."""

    def add(files: list[UploadFile]) -> dict[str, Any]:
        if topic and not new:
            visit.project.topic_id(topic)
        with on_disk(files) as uploaded:
            report = gistmark.import_files(
                visit.project,
                uploaded.paths if role == "documents" else [],
                references=uploaded.paths if role == "references" else [],
                peers=uploaded.paths if role == "peers" else [],
                topic=topic.strip() or None,
                genre=genre.strip() or None,
                language=language.strip() or None,
            )
        skipped = [
            (file.removeprefix(f"{uploaded.folder}{os.sep}"), why) for file, why in report.skipped
        ]
        return {"added": report.added, "skipped": skipped}

    async with request.form(max_files=_MOST_FILES) as form:
        return data(await run_in_threadpool(add, files_in(form)))


@router.get("/api/export")
def download(visit: Owner, format: str, merge: str = "") -> Response:
    from gistmark.runs.runner import Run
    from gistmark.store.exporting.exports import write_zip
    from gistmark.study.exporting import Export

    files = Export(visit.project, format, merge=merge or None).files(Run(jobs=1))
    if format == "jsonl":
        contents = (content for _, content in files)
        return large_attachment(lambda file: file.writelines(contents), "gold.jsonl")
    return large_attachment(lambda file: write_zip(file, files), f"gold-{format}.zip")


@router.get("/api/backup")
def download_backup(visit: Owner) -> Response:
    with tempfile.TemporaryDirectory() as folder:
        return attachment(gistmark.backup(visit.project, folder).read_bytes(), "backup.gistmark")
