"""The laboratory: methods side by side on one text."""

from __future__ import annotations

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, Field
from starlette.responses import Response

from gistmark.study.workbench.laboratory import compare
from gistmark.web.access import require_suggestions
from gistmark.web.context import Anyone, data

router = APIRouter()


class Experiment(BaseModel):
    columns: Annotated[list[dict[str, Any]], Field(max_length=8)]
    percent: Annotated[float, Field(ge=1, le=100)]


@router.get("/laboratory")
def laboratory_page(visit: Anyone, document: int | None = None) -> Response:
    return visit.page("laboratory", "Laboratory", document=document)


@router.post("/api/documents/{document}/laboratory")
def run_experiment(visit: Anyone, document: int, asked: Experiment) -> Response:
    require_suggestions(visit.project, visit.person, document)
    only = None if visit.person.owner else visit.person.name
    return data(compare(visit.project, visit.reading(document), only, asked.columns, asked.percent))
