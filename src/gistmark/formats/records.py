"""Corpora of records (JSON Lines, JSON, CSV, Parquet), cut into independent parts."""

from __future__ import annotations

import ast
import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any

import orjson

from gistmark.errors import InputError, blame
from gistmark.formats.files import PathLike, read_text
from gistmark.formats.lines import BLOCK, Lines, kind_of
from gistmark.formats.table import read_table

Record = Mapping[str, Any]
Row = Record | str | InputError
"""A record, a line of JSON that is still to be parsed, or what is wrong with the row."""
IsHeader = Callable[[list[str]], bool]


class ModelRow(dict[str, Any]):
    """A pair whose candidate is one of the references, and was left out of them already."""


@dataclass(frozen=True, slots=True)
class Part:
    file: str | None
    unit: str
    numbers: Sequence[int]
    """The line or row of each record, for messages."""
    rows: Sequence[Row]
    first: int
    """How many records come before."""
    share: float | None = None
    """How much of the input ends with this part."""

    def record(self, place: int) -> Record:
        row = self.rows[place]
        if isinstance(row, InputError):
            raise row
        record = _parse(row) if isinstance(row, str) else row
        if type(record) is not dict and not isinstance(record, Mapping):
            raise InputError(f"a record must be an object with named fields, not {str(row)[:40]}")
        return record

    def fault(self, place: int, error: InputError) -> InputError:
        where = f"{self.unit} {self.numbers[place]}"
        return error if error.file else InputError(error.cause, self.file, where)

    def failed(self, place: int, error: InputError, keys: Iterable[str]) -> dict[str, Any]:
        """The output for a bad record, which keeps its place and, if it can be read, its id."""
        identifier = None
        with suppress(InputError):
            identifier = self.record(place).get("id", self.first + place)
        return {"id": identifier, **dict.fromkeys(keys), "reason": str(error)}

    def digest(self, settings: str) -> str:
        content = (settings, self.file, self.first, list(self.numbers), self.rows)
        try:
            data = orjson.dumps(content, default=repr, option=orjson.OPT_PASSTHROUGH_SUBCLASS)
        except TypeError:
            data = ascii(content).encode()
        return hashlib.sha256(data).hexdigest()


def _parse(text: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        pass
    # Python's own writer also gives NaN and half a surrogate pair, which only its reader takes.
    try:
        return json.loads(text.lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON ({error.msg}, column {error.colno})"
        raise InputError(cause, place=f"line {error.lineno}") from None
    except (RecursionError, ValueError):
        raise InputError("this JSON is nested too deeply, or holds an endless number") from None


def read_parts(path: PathLike, is_header: IsHeader) -> Iterator[Part]:
    kind = kind_of(path)
    if kind == ".parquet":
        return in_parts(_parquet_rows(path), path, "row")
    if kind in (".csv", ".tsv"):
        lines = Lines(path)
        return in_parts(_table_rows(lines, is_header), path, "line", lambda: lines.share)
    if kind == ".json" and not _is_json_lines(path):
        with blame(path):
            whole = _parse(read_text(path))
        return in_parts(listed(whole if isinstance(whole, list) else [whole]), path, "record")
    return _json_parts(Lines(path))


def listed(records: Iterable[Any]) -> Iterator[tuple[int, Row]]:
    for number, record in enumerate(records, 1):
        yield number, orjson.dumps(record).decode() if isinstance(record, str) else record


def _is_json_lines(path: PathLike) -> bool:
    first = next(filter(str.strip, Lines(path)), "{}").strip()
    return first.startswith("{") and first.endswith("}")


def _json_parts(lines: Lines) -> Iterator[Part]:
    line, first = 1, 0
    for block in lines.blocks():
        numbers: Sequence[int] = range(line, line + len(block))
        rows = list(filter(str.strip, block))
        if len(rows) < len(block):
            numbers = [number for number, row in zip(numbers, block, strict=True) if row.strip()]
        if rows:
            yield Part(str(lines.path), "line", numbers, rows, first, lines.share)
        line, first = line + len(block), first + len(rows)


def in_parts(
    rows: Iterable[tuple[int, Row]],
    file: PathLike | None,
    unit: str,
    share: Callable[[], float | None] = lambda: None,
) -> Iterator[Part]:
    numbers: list[int] = []
    held: list[Row] = []
    size = first = 0
    for entry in chain(rows, [None]):
        if entry:
            numbers.append(entry[0])
            held.append(entry[1])
            size += 100 + (_size(entry[1].values()) if isinstance(entry[1], Mapping) else 0)
        if held and (size >= BLOCK or not entry):
            yield Part(str(file) if file else None, unit, numbers, held, first, share())
            numbers, held, size, first = [], [], 0, first + len(held)


def _size(values: Iterable[Any]) -> int:
    size = 0
    for value in values:
        if isinstance(value, str):
            size += len(value)
        elif isinstance(value, list):
            size += sum(map(len, value)) if set(map(type, value)) == {str} else _size(value)
    return size


def _table_rows(lines: Lines, is_header: IsHeader) -> Iterator[tuple[int, Row]]:
    header, _, rows = read_table(lines, lines.path, is_header)
    if twice := [name for name in header if name and header.count(name) > 1]:
        raise InputError(f"two columns are named {twice[0]}", lines.path, "the header")
    for number, cells in rows:
        if len(cells) < len(header) or any(map(str.strip, cells[len(header) :])):
            yield number, InputError(f"the row has {len(cells)} cells and the header {len(header)}")
        else:
            yield number, dict(zip(header, map(_cell, cells), strict=False))


def _cell(text: str) -> Any:
    """A list of texts, as JSON or as pandas writes it, or else the text itself."""
    if not (text.startswith(('["', "['", "[[", "[]")) and text.endswith("]")):
        return text
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError:
        try:
            value = ast.literal_eval(text)
        except (ValueError, SyntaxError, RecursionError, MemoryError):
            return text
    return value if isinstance(value, list) else text


def _parquet_rows(path: PathLike) -> Iterator[tuple[int, Row]]:
    import pyarrow
    from pyarrow import parquet

    try:
        with blame(path), parquet.ParquetFile(path, buffer_size=BLOCK, pre_buffer=False) as file:
            batches = file.iter_batches(256, use_threads=False)
            yield from enumerate(chain.from_iterable(each.to_pylist() for each in batches), 1)
    except pyarrow.ArrowException as error:
        raise InputError(f"this is not a sound Parquet file ({error})", path) from None
