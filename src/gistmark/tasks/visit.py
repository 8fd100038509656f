"""What routes are given, and the answers that they give: a page, data or a file."""

from __future__ import annotations

import tempfile
import weakref
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, BinaryIO, NamedTuple
from urllib.parse import quote

import orjson
from fastapi import Depends, Request
from starlette.exceptions import HTTPException
from starlette.responses import Response, StreamingResponse

from gistmark.formats.lines import BLOCK
from gistmark.store.entries import MARKS
from gistmark.store.project import Project
from gistmark.store.sheets import Sheet
from gistmark.study.readings import DocumentReading, Readings
from gistmark.tasks import access
from gistmark.tasks.access import Person, Viewer

NOT_YOURS = "This is not yours to see or change."
_ANY_FILE = "application/octet-stream"


class PageContent(NamedTuple):
    script: str
    title: str
    facts: dict[str, Any]


def require(allowed: object) -> None:
    if not allowed:
        raise HTTPException(403, NOT_YOURS)


@dataclass(frozen=True, slots=True)
class Visit:
    project: Project
    person: Person
    path: str
    readings: Readings
    url: str
    """Where others reach this server."""
    frame: Callable[[Visit, PageContent], Response]
    """The server's way to put the header and the navigation around a page."""

    @property
    def viewer(self) -> Viewer:
        may_read = partial(access.may_read, self.project, self.person)
        return Viewer(self.person.name, self.person.owner, may_read)

    def sheet(self, kind: str, subject: int, annotator: str | None = None) -> Sheet:
        """The visitor's sheet, or the named annotator's. Refuses one that they may not read."""
        sheet = Sheet(kind, subject, self.person.name if annotator is None else annotator)
        require(access.may_read(self.project, self.person, sheet))
        return sheet

    def open_subjects(self, kind: str) -> set[int] | None:
        """None stands for all."""
        return access.open_subjects(self.project, self.person, kind)

    def reading(self, document: int) -> DocumentReading:
        """Refuses a document that is not open to the visitor."""
        return self.readings.of(self.sheet(MARKS, document).subject)

    def gets_suggestions(self, document: int) -> bool:
        return access.gets_suggestions(self.project, self.person, document)

    def aided_reading(self, document: int) -> DocumentReading:
        """Also refuses a document that the visitor is to mark without suggestions."""
        if not self.gets_suggestions(document):
            raise HTTPException(403, "This document is to be marked without suggestions.")
        return self.reading(document)

    def page(self, script: str, title: str, **facts: Any) -> Response:
        """The page that `static/<script>.js` fills. Its style is `static/<script>.css`, if any."""
        return self.frame(self, PageContent(script, title, facts))


def as_json(content: object) -> bytes:
    """Of dataclasses, arrays and plain data. A named tuple becomes a list."""
    options = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
    return orjson.dumps(content, default=list, option=options)


def data(content: object) -> Response:
    return Response(as_json(content), media_type="application/json")


def attachment(content: bytes, name: str) -> Response:
    return Response(content, headers=_download_headers(name), media_type=_ANY_FILE)


def large_attachment(write: Callable[[BinaryIO], object], name: str) -> Response:
    """It is whole on the disk before any is sent, so that a fault can still be the answer."""
    with ExitStack() as stack:
        file = stack.enter_context(tempfile.TemporaryFile())
        write(file)
        headers = _download_headers(name) | {"Content-Length": str(file.tell())}
        file.seek(0)
        stack.pop_all()
    blocks = iter(partial(file.read, BLOCK), b"")
    response = StreamingResponse(blocks, headers=headers, media_type=_ANY_FILE)
    # Unlike a background task, this also runs when the download is broken off.
    weakref.finalize(response, file.close)
    return response


def _download_headers(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{quote(name)}"'}


async def _visit(request: Request) -> Visit:
    server = request.app.state
    return Visit(
        project=server.project,
        person=request.state.person,
        path=request.scope["path"],
        readings=server.readings,
        url=server.url,
        frame=server.frame,
    )


async def _owners_visit(request: Request) -> Visit:
    require(request.state.person.owner)
    return await _visit(request)


Anyone = Annotated[Visit, Depends(_visit)]
Owner = Annotated[Visit, Depends(_owners_visit)]
