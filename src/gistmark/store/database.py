"""The SQLite connection: opening, migrating, transactions, and errors in plain words."""

from __future__ import annotations

import hashlib
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import orjson

from gistmark.errors import InputError, blame
from gistmark.formats.files import PathLike, drafting
from gistmark.store import schema

_WAIT_SECONDS = 60
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full, so the change was not saved; earlier work is safe",
    sqlite3.SQLITE_IOERR: "the disk failed or is full, so nothing changed; earlier work is safe",
    sqlite3.SQLITE_BUSY: f"another program has held the project for {_WAIT_SECONDS} s; try again",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only, so the change was not saved",
    sqlite3.SQLITE_CANTOPEN: "the file or its journal cannot be opened; check the folder's rights",
    sqlite3.SQLITE_NOTADB: "this is not a gistmark project",
    sqlite3.SQLITE_CORRUPT: "the file is damaged or cut short; go back to a backup",
}


class StorageError(InputError):
    """The request was sound, but the file could not be read or written."""


def is_project(path: PathLike) -> bool:
    """Whether this is an SQLite file."""
    # Only SQLite may open the file: closing it here would drop this process's locks on it.
    if not Path(path).is_file() or Path(path).stat().st_size < 512:
        return False
    try:
        with closing(
            sqlite3.connect(f"{Path(path).resolve().as_uri()}?mode=ro", 0, uri=True)
        ) as file:
            file.execute("PRAGMA application_id")
    except sqlite3.Error as error:
        return error.sqlite_errorcode != sqlite3.SQLITE_NOTADB
    return True


def to_json(value: object) -> bytes:
    try:
        return orjson.dumps(value, default=list, option=orjson.OPT_SORT_KEYS)
    except TypeError as error:
        raise InputError(f"this cannot be stored: {error}") from None


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


class Database:
    """One connection, which threads take in turn."""

    def __init__(self, path: PathLike, *, new: bool = False) -> None:
        self.path, self._lock = Path(path), threading.RLock()
        if not self.path.is_file():
            raise InputError("there is no project here; make one with `gistmark init`", path)
        with self._explained():
            self._connection = sqlite3.connect(
                f"{self.path.resolve().as_uri()}?mode=rw",
                _WAIT_SECONDS,
                isolation_level=None,
                check_same_thread=False,
                uri=True,
            )
        try:
            self._prepare(new)
        except BaseException:
            self.close()
            raise

    def _prepare(self, new: bool) -> None:
        if not new and self.value("PRAGMA application_id") != schema.APPLICATION_ID:
            raise InputError("this is not a gistmark project", self.path)
        if (version := self.value("PRAGMA user_version")) > len(schema.STEPS):
            cause = f"a newer gistmark wrote this project (format {version}); upgrade to open it"
            raise InputError(cause, self.path)
        # A commit is the journal's removal, and only EXTRA waits until that is on the disk too.
        for setting in (
            "synchronous = EXTRA",
            "fullfsync = ON",
            "foreign_keys = ON",
            "trusted_schema = OFF",
        ):
            self.rows(f"PRAGMA {setting}")
        if version < len(schema.STEPS):
            with self.writing():
                for step in schema.STEPS[self.value("PRAGMA user_version") :]:
                    for statement in step.split(";"):
                        self.rows(statement)
                self.rows(f"PRAGMA user_version = {len(schema.STEPS)}")
                self.rows(f"PRAGMA application_id = {schema.APPLICATION_ID}")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.Error as error:
            cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if cause is None:
                raise
            raise StorageError(cause, self.path) from error
        except (UnicodeEncodeError, OverflowError) as error:
            raise InputError(f"this cannot be stored: {error}") from None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        with self._explained():
            if self._connection.in_transaction:
                yield
                return
            self._connection.execute(begin)
            try:
                yield
                self._connection.execute("COMMIT")
            finally:
                with suppress(sqlite3.Error):
                    self._connection.rollback()

    def reading(self) -> Any:
        """Several reads that see one state."""
        return self._transaction("BEGIN")

    def writing(self) -> Any:
        """Changes that are all on the disk when the block ends, or none of them."""
        return self._transaction("BEGIN IMMEDIATE")

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._explained():
            return self._connection.execute(query, values).fetchall()

    def value(self, query: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = self.rows(query, *values)
        return rows[0][0] if rows else None

    def insert(self, table: str, **values: object) -> int:
        query = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
        with self._explained():
            return self._connection.execute(query, tuple(values.values())).lastrowid or 0

    def keep(self, content: object) -> str:
        """Store something that never changes, once, and give its digest."""
        data = to_json(content)
        self.rows("INSERT OR IGNORE INTO contents VALUES (?, ?)", digest := digest_of(data), data)
        return digest

    def kept(self, digest: str) -> Any:
        data = self.value("SELECT json FROM contents WHERE digest = ?", digest)
        if data is None or digest_of(data) != digest:
            raise StorageError(_CAUSES[sqlite3.SQLITE_CORRUPT], self.path, f"content {digest}")
        return orjson.loads(data)

    def copy_to(self, target: PathLike) -> None:
        with drafting(target) as draft, closing(sqlite3.connect(draft)) as copy:
            try:
                # Holding a read lock keeps the copy from restarting whenever someone writes.
                with self.reading():
                    self.rows("SELECT 1 FROM topics LIMIT 1")
                    self._connection.backup(copy)
            except StorageError as error:
                raise StorageError(error.cause, target) from error


def create(path: PathLike) -> None:
    with blame(path):
        if os.path.lexists(path):
            raise InputError("this file exists already, and is left as it is")
        with drafting(path) as draft:
            draft.touch()
            Database(draft, new=True).close()
