"""Keeps texts in a temporary file, so that a corpus's figures can be held without its words."""

from __future__ import annotations

import pickle
import tempfile
import threading
import weakref
from collections.abc import ItemsView, Iterator, Mapping, Sequence, ValuesView
from contextlib import suppress
from typing import Any, Generic, TypeVar

from gistmark.errors import InputError

Value = TypeVar("Value")
_BYTES_IN_MEMORY = 8 * 2**20
"""A shelf that stays smaller than this needs no file."""
_SMALLEST_SHELVED = 200
"""In bytes. The note of where a value lies would take as much memory as a smaller one."""


class Shelf:
    """Values go on it once, and are read back any number of times.

    The file has no name, and goes when nothing on the shelf is in use, or when the process dies.
    """

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        self._size = 0
        self._is_at_end = True
        self._lock = threading.Lock()
        self._shared_keys: dict[tuple[str, ...], tuple[str, ...]] = {}
        weakref.finalize(self, _discard, self._file)

    def __reduce__(self) -> tuple[Any, ...]:
        """What lies on it is pickled with whatever holds that, so a copy starts empty."""
        return Shelf, ()

    def put(self, value: Value | Shelved[Value]) -> Value | Shelved[Value]:
        extent = self._write(value)
        return Shelved(self, *extent) if extent else value

    def put_list(self, values: Sequence[Value]) -> Sequence[Value]:
        extent = self._write(values)
        return _ShelvedList(self, *extent, len(values)) if extent else values

    def put_dict(self, values: Mapping[str, Value]) -> Mapping[str, Value]:
        extent = self._write(values) if values else None
        if not extent:
            return values
        keys = tuple(values)
        return _ShelvedDict(self, *extent, self._shared_keys.setdefault(keys, keys))

    def read(self, start: int, size: int) -> Any:
        with self._lock:
            self._is_at_end = False
            try:
                self._file.seek(start)
                return pickle.loads(self._file.read(size))
            except OSError as error:
                raise _explained(error) from None

    def _write(self, value: object) -> tuple[int, int] | None:
        """Its start and size, or None if it is to stay as it is."""
        if isinstance(value, Shelved):
            return None
        try:
            data = pickle.dumps(value)
        except (pickle.PicklingError, TypeError, AttributeError):
            # A column of a caller's records may hold any object.
            return None
        if len(data) < _SMALLEST_SHELVED:
            return None
        with self._lock:
            start = self._size
            try:
                if not self._is_at_end:
                    self._file.seek(start)
                self._file.write(data)
            except OSError as error:
                raise _explained(error) from None
            self._size += len(data)
            self._is_at_end = True
        return start, len(data)


def _discard(file: tempfile.SpooledTemporaryFile[bytes]) -> None:
    # On a full disk, closing fails to write what nobody will read.
    with suppress(OSError):
        file.close()


def _explained(error: OSError) -> InputError:
    cause = f"the texts cannot be kept here ({error.strerror}); name another folder in TMPDIR"
    return InputError(cause, tempfile.gettempdir())


class Shelved(Generic[Value]):
    """Where a value lies."""

    __slots__ = ("_shelf", "_size", "_start")

    def __init__(self, shelf: Shelf, start: int, size: int) -> None:
        self._shelf = shelf
        self._start = start
        self._size = size

    def read(self) -> Value:
        value: Value = self._shelf.read(self._start, self._size)
        return value

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process cannot reach the file, so it gets the value."""
        return unshelved, (self.read(),)

    def __eq__(self, other: object) -> bool:
        return self.read() == unshelved(other)

    def __repr__(self) -> str:
        return repr(self.read())


class _ShelvedList(Shelved[Sequence[Value]], Sequence[Value]):
    __slots__ = ("_length",)

    def __init__(self, shelf: Shelf, start: int, size: int, length: int) -> None:
        super().__init__(shelf, start, size)
        self._length = length

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, index: Any) -> Any:
        return self.read()[index]

    def __iter__(self) -> Iterator[Value]:
        return iter(self.read())


class _ShelvedDict(Shelved[Mapping[str, Value]], Mapping[str, Value]):
    """Its keys stay in memory, so that looking for one reads nothing."""

    __slots__ = ("_keys",)

    def __init__(self, shelf: Shelf, start: int, size: int, keys: tuple[str, ...]) -> None:
        super().__init__(shelf, start, size)
        self._keys = keys

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __getitem__(self, key: str) -> Value:
        return self.read()[key]

    def items(self) -> ItemsView[str, Value]:
        return self.read().items()

    def values(self) -> ValuesView[Value]:
        return self.read().values()


def unshelved(value: Value | Shelved[Value]) -> Value:
    return value.read() if isinstance(value, Shelved) else value
