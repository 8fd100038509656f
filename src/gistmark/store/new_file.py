"""Makes a project file appear whole and durably, and never in the place of another."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gistmark.errors import InputError, blame
from gistmark.formats.files import PathLike

_EXISTS = "this file exists already, and is left as it is"


@contextmanager
def new_file(path: PathLike) -> Iterator[Path]:
    """An empty draft, which takes the name `path` when the block ends."""
    target = Path(path)
    with blame(path):
        if os.path.lexists(target):
            raise InputError(_EXISTS)
        # SQLite would take these for the new file's own, and write their pages into it.
        for left in (Path(f"{target}-journal"), Path(f"{target}-wal")):
            if left.exists():
                raise InputError(f"{left.name} is left from an earlier project; use another name")
        draft = target.with_name(f".{target.name[:50]}.{secrets.token_hex(4)}.tmp")
        draft.touch(exist_ok=False)
        try:
            yield draft
            _name(draft, target)
        except InputError as error:
            raise type(error)(error.cause, path, error.place) from None
        finally:
            draft.unlink(missing_ok=True)
    with suppress(OSError):  # Windows and some file systems cannot sync a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _name(draft: Path, target: Path) -> None:
    """Renaming alone would replace a file that appeared in the meantime."""
    try:
        try:
            os.link(draft, target)
        except OSError:  # Either the name is taken, or the file system has no links.
            target.touch(exist_ok=False)
            draft.replace(target)
    except FileExistsError:
        raise InputError(_EXISTS) from None
