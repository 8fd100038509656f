"""What holds for all the files that one command or public function reads and writes."""

from __future__ import annotations

import os
import warnings
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from pathlib import Path

from gistmark.errors import InputError, InputWarning
from gistmark.formats.spellings import Spellings

_MOST_NOTICES = 3


@dataclass(slots=True)
class Call:
    encoding: str | None = None
    """Of the files that are not UTF-8, where the caller has named it."""
    inputs: set[tuple[int, int]] = field(default_factory=set)
    """The device and inode of each file that was read, which are the same under all its names."""
    guessed: set[str] = field(default_factory=set)
    """The files whose encoding had to be guessed."""
    output: Path | None = None
    """The file that it is going to write, with links resolved."""
    systems: Spellings = field(default_factory=lambda: Spellings("system"))
    ids: Spellings = field(default_factory=lambda: Spellings("id"))

    def add_input(self, status: os.stat_result) -> None:
        # Some network drives give every file the inode 0.
        if status.st_ino:
            self.inputs.add((status.st_dev, status.st_ino))

    def has_input(self, status: os.stat_result) -> bool:
        return (status.st_dev, status.st_ino) in self.inputs

    def has_output(self, path: Path) -> bool:
        return (
            self.output is not None
            and self.output.name == path.name
            and self.output == path.resolve()
        )

    def report_guess(self, file: str, encoding: str) -> None:
        if file in self.guessed:
            return
        self.guessed.add(file)
        if len(self.guessed) <= _MOST_NOTICES:
            _warn(f"{file} is not UTF-8, and was read as {encoding}; `encoding` names another")


_CURRENT: ContextVar[Call | None] = ContextVar("call", default=None)


def current_call() -> Call:
    return _CURRENT.get() or Call()


class OneCall:
    """Makes a call the current one. Inside another call, it is a part of that one.

    A class, since a generator would take as long as the quickest public functions.
    """

    def __init__(self, encoding: str | None = None, out: object = None) -> None:
        self._outer = _CURRENT.get()
        self._call = replace(self._outer) if self._outer else Call()
        if encoding is not None:
            _check_encoding(encoding)
            self._call.encoding = encoding
        if out is not None and isinstance(out, str | os.PathLike):
            self._call.output = Path(out).resolve()

    def __enter__(self) -> None:
        self._token = _CURRENT.set(self._call)

    def __exit__(self, error: object, *_: object) -> None:
        _CURRENT.reset(self._token)
        unreported = len(self._call.guessed) - _MOST_NOTICES
        if unreported > 0 and not (self._outer or error):
            verb = "is" if unreported == 1 else "are"
            _warn(f"{unreported:,} more of the files {verb} not UTF-8")


def _check_encoding(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, TypeError, ValueError):
        cause = f"`encoding` takes a name such as cp1252, gbk or utf-16, not {encoding!r}"
        raise InputError(cause) from None


def _warn(message: str) -> None:
    warnings.warn(message, InputWarning, stacklevel=2)
