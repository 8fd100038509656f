"""The start page: progress, uploads and downloads."""

from __future__ import annotations

import io
import shutil
import tempfile
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.responses import Response

import gistmark
from gistmark.errors import InputError, blame
from gistmark.store.entries import MARKS
from gistmark.store.project import Project
from gistmark.study.workbench.overview import overview
from gistmark.study.workbench.settings import shared_settings
from gistmark.web.access import open_subjects
from gistmark.web.context import Anyone, Owner, attachment, data
from gistmark.web.guard import LARGEST_UPLOAD, UPLOAD_PATH

router = APIRouter()
_MOST_FILES = 20_000


@router.get("/")
def start_page(visit: Anyone) -> Response:
    settings = shared_settings(visit.project)
    return visit.page("start", "Documents", settings=settings, largestUpload=LARGEST_UPLOAD)


@router.get("/api/overview")
def list_documents(
    visit: Anyone, search: str = "", first: Annotated[int, Query(ge=0)] = 0
) -> Response:
    only = open_subjects(visit.project, visit.person, MARKS)
    return data(overview(visit.project, visit.person.name, search, first, only))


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
    genre: str = "",
) -> Response:
    async with request.form(max_files=_MOST_FILES) as form:
        files = [each for each in form.getlist("files") if isinstance(each, UploadFile)]
        options = {"topic": topic.strip() or None, "genre": genre.strip() or None}
        return data(await run_in_threadpool(_import, visit.project, files, role, options))


def _import(project: Project, files: list[UploadFile], role: str, options: dict[str, Any]) -> Any:
    with tempfile.TemporaryDirectory() as name:
        folder, tops = Path(name), dict[Path, None]()
        try:
            for number, file in enumerate(files):
                parts = PurePosixPath(
                    (file.filename or "").replace("\\", "/").replace("\0", "")
                ).parts
                parts = tuple(p.replace(":", "_") for p in parts if p.strip("./")) or (
                    f"file {number}",
                )
                path = folder.joinpath(*parts)
                tops[folder / parts[0]] = None
                with blame(path):
                    path.parent.mkdir(parents=True, exist_ok=True)
                    with path.open("xb") as copy:
                        shutil.copyfileobj(file.file, copy)
            given = {"paths": tops} if role == "documents" else {"paths": [], role: tops}
            report = gistmark.import_files(project, **given, **options)
        except InputError as error:
            raise InputError(str(error).replace(f"{folder}/", "")) from None
        skipped = [(str(Path(file).relative_to(folder)), why) for file, why in report.skipped]
    return {"added": report.added, "skipped": skipped}


@router.get("/api/export")
def download(visit: Owner, format: str, merge: str = "") -> Response:
    from gistmark.api.exporting import export_files
    from gistmark.study.exports import write_zip

    files = export_files(visit.project, format, None, merge or None, None)
    if format == "jsonl":
        return attachment(b"".join(content for _, content in files), "gold.jsonl")
    write_zip(archive := io.BytesIO(), files)
    return attachment(archive.getvalue(), f"gold-{format}.zip")


@router.get("/api/backup")
def download_backup(visit: Owner) -> Response:
    with tempfile.TemporaryDirectory() as folder:
        return attachment(gistmark.backup(visit.project, folder).read_bytes(), "backup.gistmark")
