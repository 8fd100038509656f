"""Turns files, folders, projects and Python's objects into judgements."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gistmark.errors import InputError, blame
from gistmark.formats import containers
from gistmark.formats.files import files_under
from gistmark.formats.judgement_arrays import as_matrix, by_annotator, from_matrix
from gistmark.formats.judgement_cells import Cells
from gistmark.formats.judgement_roles import NamedColumns
from gistmark.formats.judgement_values import Scale
from gistmark.formats.judgements import is_header, judgements_in
from gistmark.formats.lines import Lines, kind_of
from gistmark.formats.records import Part, plain_value, read_records
from gistmark.gold.checklist import Checklist
from gistmark.gold.pyramid import PeerAnnotation
from gistmark.gold.ratings import Rating
from gistmark.gold.topic import Topic
from gistmark.measure.agreement.judgements import Judgements
from gistmark.sources.arguments import is_open_project, is_path, open_project
from gistmark.sources.records import record_parts
from gistmark.sources.topics import load, load_topics
from gistmark.store.database import is_project

_MARKED = (".xml", ".tei")
_PEER = ".pan"


class Annotations(NamedTuple):
    """People's work on topics, which has yet to be set side by side."""

    topics: Iterable[Topic]
    peers: Iterable[PeerAnnotation]
    ratings: Iterable[Rating]
    teams: Mapping[str, str]
    checklists: Iterable[Checklist] = ()


def load_judgements(
    source: Any, named: NamedColumns, scale: Scale
) -> list[Judgements] | Annotations:
    """From a table or an array, the judgements of each measure. From all else, what was marked."""
    is_whole = isinstance(source, np.ndarray | Mapping | str | Rating) or _is_frame(source)
    if isinstance(source, Iterable) and not is_whole:
        source = _listed(source)
    if isinstance(source, np.ndarray):
        return from_matrix(by_annotator(source, named.rows), scale)
    if _holds_annotations(source):
        return _annotations(source)
    with blame(source if is_path(source) else None):
        return judgements_in(_cells(source, named), named, scale)


def _is_frame(source: Any) -> bool:
    # The type is asked, since a lazy frame would work out its columns.
    return hasattr(type(source), "columns")


def _listed(source: Iterable[Any]) -> Any:
    """Rows of cells as an array, a lone path as itself, and anything else as a list."""
    given = list(source)
    if not given:
        raise InputError("there are no judgements")
    if isinstance(given[0], list | tuple | np.ndarray) and not isinstance(given[0], Rating):
        return as_matrix(given)
    return given[0] if len(given) == 1 and is_path(given[0]) else given


def _holds_annotations(source: Any) -> bool:
    if isinstance(source, list):
        return not isinstance(source[0], Mapping)
    if not is_path(source):
        return not (isinstance(source, Mapping) or _is_frame(source))
    path = Path(source)
    if containers.is_pipe(path):
        return False
    return kind_of(path) in (*_MARKED, _PEER) or path.is_dir() or is_project(path)


def _cells(source: Any, named: NamedColumns) -> Cells:
    accepts = partial(is_header, named)
    columns = _as_columns(source) if isinstance(source, Mapping) else None
    if columns:
        return columns
    if not is_path(source):
        return _cells_of_records(record_parts(source, accepts))
    file = Lines(source)
    container = containers.container_in(file)
    # A table is read as cells, since its rows may be short and its header may repeat a name.
    if container in (containers.CSV, containers.WORKBOOK, containers.LINES, None):
        unit = "row" if container is containers.WORKBOOK else "line"
        return Cells.from_table(containers.open_table(file, accepts), unit)
    return _cells_of_records(containers.read_parts(file, accepts))


def _cells_of_records(parts: Iterable[Part]) -> Cells:
    parts = list(parts)
    records = list(read_records(parts, dict))
    if not records:
        raise InputError("there are no judgements")
    columns = _as_columns(records[0]) if len(records) == 1 else None
    if columns:
        return columns
    numbers = [number for part in parts for number in part.numbers]
    return Cells.from_records(records, numbers, parts[0].unit)


def _as_columns(content: Mapping[Any, Any]) -> Cells | None:
    """Among judgements, an object of several lists is never one record."""
    is_split_frame = {"columns", "data"} <= set(content)
    holds_datasets = any(hasattr(value, "column_names") for value in content.values())
    if len(content) < 2 or is_split_frame or holds_datasets:
        return None
    if not all(map(_is_column, content.values())):
        return None
    columns = [plain_value(list(column)) for column in content.values()]
    if len(set(map(len, columns))) > 1:
        raise InputError("the columns differ in length")
    return Cells(list(map(str, content)), columns, range(1, len(columns[0]) + 1), "record")


def _is_column(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | Mapping)


def _annotations(source: Any) -> Annotations:
    if is_path(source) and is_project(source):
        with open_project(source) as project:
            return _annotations(project)
    if is_open_project(source):
        return Annotations(
            topics=list(source.topics()),
            peers=list(source.peer_annotations()),
            ratings=list(source.ratings()),
            teams=source.teams(),
            checklists=source.checklists(),
        )
    marked: list[Any] = []
    peers: list[Any] = []
    ratings = []
    parts = source if isinstance(source, list) else [source]
    for part in parts:
        if isinstance(part, Rating):
            ratings.append(part)
        elif isinstance(part, Topic):
            marked.append(part)
        elif isinstance(part, PeerAnnotation):
            peers.append(part)
        elif is_path(part):
            for file in _annotated_files(Path(part)):
                if kind_of(file) == _PEER:
                    peers.append(file)
                else:
                    marked.append(file)
        else:
            raise InputError(f"a {type(part).__name__} holds no judgements")
    topics = load_topics(marked) if marked else ()
    return Annotations(topics, load(peers, PeerAnnotation), ratings, {})


def _annotated_files(path: Path) -> Sequence[Path]:
    if path.is_dir():
        files = [file for file in files_under(path) if kind_of(file) in (*_MARKED, _PEER)]
        if not files:
            raise InputError("this folder holds no marked .xml or .pan file", path)
        return files
    if containers.is_corpus_file(path) or is_project(path):
        raise InputError("give a table or a project alone, with no other file", path)
    return [path]
