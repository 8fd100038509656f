"""What callers may name as a source: one or many, as paths or as objects."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, TypeGuard

from gistmark.formats.files import PathLike, files_under

if TYPE_CHECKING:
    from gistmark.gold.pyramid import PeerAnnotation, Pyramid
    from gistmark.gold.topic import Topic
    from gistmark.store.project import Project
    from gistmark.text.document import Document


class Frame(Protocol):
    """A data frame or a table, as pandas, Polars and Arrow have them."""

    @property
    def columns(self) -> Any: ...


Paths: TypeAlias = PathLike | Sequence[PathLike]
"""Files, folders or projects."""
Records: TypeAlias = Mapping[str, Any] | Iterable[Mapping[str, Any]] | Frame
"""One record, a dict of columns, a list or a dataset of records, or a data frame."""
Corpus: TypeAlias = Paths | Records
ColumnNames: TypeAlias = str | Sequence[str] | None

# These are quoted, so that naming a type does not load the store.
OneTopicSource: TypeAlias = "Topic | Document | Project | PathLike"
TopicSource: TypeAlias = "OneTopicSource | Iterable[OneTopicSource] | Records"
"""Whatever gives topics or documents."""
OneAnnotatedSource: TypeAlias = "Topic | Pyramid | PeerAnnotation | Project | PathLike"
AnnotatedSource: TypeAlias = "OneAnnotatedSource | Iterable[OneAnnotatedSource]"
"""Whatever gives labelled topics, pyramids or annotated peers."""


def is_path(source: object) -> TypeGuard[PathLike]:
    return isinstance(source, str | os.PathLike)


def listed(sources: object) -> list[Any]:
    """One source, or any iterable of them, as a list."""
    if isinstance(sources, Iterable) and not is_path(sources):
        return list(sources)
    return [sources]


def only(sources: object) -> Any:
    """A list of one, as the commands pass it, stands for that one."""
    if isinstance(sources, list | tuple) and len(sources) == 1:
        return sources[0]
    return sources


def as_paths(source: object) -> list[Path] | None:
    """The paths, if that is what the source is."""
    given: Sequence[Any] = source if isinstance(source, list | tuple) else [source]
    if given and all(map(is_path, given)):
        return list(map(Path, given))
    return None


def files_in(paths: Iterable[Path]) -> list[Path]:
    """Files as they are named, and all those of each folder."""
    files = []
    for path in paths:
        files += files_under(path) if path.is_dir() else [path]
    return files


def is_open_project(source: object) -> TypeGuard[Project]:
    """Without loading the store, which is slow. Until that is loaded, nothing is a project."""
    store = sys.modules.get("gistmark.store.project")
    return isinstance(source, getattr(store, "Project", ()))


def open_project(path: PathLike) -> Project:
    from gistmark.store.project import Project

    return Project(path)
