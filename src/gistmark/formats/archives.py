"""A ZIP file, such as the workbench exports, as a passing folder."""

from __future__ import annotations

import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gistmark.errors import InputError, blame

MOST_UNPACKED, MOST_FILES = 2**30, 100_000


@contextmanager
def unpacked(archive: Path) -> Iterator[Path]:
    """Errors inside the block name files by their place in the archive."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name, archive.stem)
        with blame(archive):
            _unpack(archive, folder)
        try:
            yield folder
        except InputError as error:
            inside = (error.file or str(folder)).replace(str(folder), str(archive))
            raise InputError(error.cause, inside, error.place) from None


def _unpack(archive: Path, folder: Path) -> None:
    try:
        with zipfile.ZipFile(archive) as opened:
            members = [m for m in opened.infolist() if not m.filename.startswith("__MACOSX/")]
            # zipfile never reads past a member's declared size, nor writes outside the folder.
            if len(members) > MOST_FILES or sum(m.file_size for m in members) > MOST_UNPACKED:
                raise InputError(f"it holds more than the limit of {MOST_FILES:,} files or 1 GB")
            folder.mkdir()
            opened.extractall(folder, members)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise InputError(f"this ZIP file cannot be unpacked ({error})") from None
