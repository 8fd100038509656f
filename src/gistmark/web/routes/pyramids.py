"""The list of pyramids, and the editor."""

from __future__ import annotations

import re
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field
from starlette.responses import Response

from gistmark.errors import InputError
from gistmark.gold.topic import Summary
from gistmark.store.entries import PYRAMID
from gistmark.store.sheets import Sheet
from gistmark.study.workbench import pyramids
from gistmark.web.access import may_read, require
from gistmark.web.context import Anyone, Owner, Visit, attachment, data

router = APIRouter()


class Adoption(BaseModel):
    annotator: str
    confirmed: bool = False


class Pasted(BaseModel):
    topic: str
    kind: Literal["reference", "peer"]
    author: Annotated[str, Field(max_length=100)]
    text: Annotated[str, Field(max_length=100_000)]


def _sheet(visit: Visit, topic: int, annotator: str | None) -> Sheet:
    """By default the owner works on the pyramid in force, and an annotator on their own."""
    project, person = visit.project, visit.person
    sheet = Sheet(PYRAMID, topic, annotator or person.name)
    require((person.owner or sheet.annotator == person.name) and may_read(project, person, sheet))
    return pyramids.in_force(project, topic) if person.owner and not annotator else sheet


@router.get("/pyramids")
def pyramids_page(visit: Anyone) -> Response:
    names = pyramids.topic_names(visit.project) if visit.person.owner else []
    return visit.page("pyramids", "Pyramids", topics=names)


@router.get("/api/pyramids")
def list_pyramids(
    visit: Anyone, search: str = "", first: Annotated[int, Query(ge=0, lt=2**31)] = 0
) -> Response:
    readable = partial(may_read, visit.project, visit.person)
    return data(pyramids.overview(visit.project, readable, visit.person.name, search, first))


@router.get("/pyramids/{topic}")
def editor_page(visit: Anyone, topic: int, annotator: str | None = None) -> Response:
    project, sheet = visit.project, _sheet(visit, topic, annotator)
    facts = pyramids.topic_facts(project, topic)
    return visit.page(
        "pyramid",
        f"Pyramid of {facts['name']}",
        topic=facts,
        annotator=sheet.annotator,
        inForce=sheet == pyramids.in_force(project, topic),
        lastUid=pyramids.last_uid(project, topic),
    )


@router.get("/api/pyramids/{topic}/text")
def offer_text(visit: Anyone, topic: int, annotator: str | None = None) -> Response:
    return data(pyramids.offered_text(visit.project, _sheet(visit, topic, annotator)))


@router.get("/api/pyramids/{topic}/file")
def download_pyramid(visit: Anyone, topic: int, annotator: str | None = None) -> Response:
    from gistmark.formats.ducview import pyramid_to_bytes

    pyramid = pyramids.pyramid_of(visit.project, _sheet(visit, topic, annotator))
    if not pyramid.text:
        raise InputError("this pyramid has not been begun")
    name = re.sub(r"[^A-Za-z0-9-]+", "_", pyramid.topic).strip("_") or "pyramid"
    return attachment(pyramid_to_bytes(pyramid), f"{name}.pyr")


@router.post("/api/pyramids/{topic}/adopt")
def adopt_pyramid(visit: Owner, topic: int, asked: Adoption) -> Response:
    source = Sheet(PYRAMID, topic, asked.annotator)
    pyramids.adopt(visit.project, source, visit.person.name, asked.confirmed)
    return data({})


@router.post("/api/summaries")
def paste_summary(visit: Owner, sent: Pasted) -> Response:
    summary = Summary(sent.author, sent.text)
    pyramids.add_summary(visit.project, sent.topic, sent.kind, summary, visit.person.name)
    return data({})
