"""`gistmark.init`, `gistmark.backup` and `gistmark.check`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from gistmark.formats.files import PathLike
from gistmark.store.database import Database
from gistmark.store.integrity import faults_in
from gistmark.store.new_file import new_file
from gistmark.store.project import Project


@contextmanager
def opened(project: Project | PathLike) -> Iterator[Project]:
    """Close only what was opened here."""
    if isinstance(project, Project):
        yield project
    else:
        with Project(project) as own:
            yield own


def init(path: PathLike, *, guidelines: str = "", aspects: Sequence[str] = ()) -> Path:
    """Make a new, empty project file. With `aspects`, marks can have only those."""
    with new_file(path) as draft:
        Database(draft, new=True).close()
        with Project(draft) as project, project.database.writing():
            project.sheets.record("create", {})
            project.configure(guidelines or None, aspects or None)
    return Path(path)


def backup(project: Project | PathLike, target: PathLike) -> Path:
    """Copy a project, even while it is in use. A folder gets a file named by the time."""
    with opened(project) as own:
        copy = Path(target)
        if copy.is_dir():
            copy /= f"{own.path.stem}-{datetime.now():%Y%m%d-%H%M%S}{own.path.suffix}"
        own.database.copy_to(copy)
    return copy


def check(project: Project | PathLike) -> list[str]:
    """Everything that is wrong with a project file; for a sound one, nothing."""
    with opened(project) as own:
        return list(faults_in(own))
