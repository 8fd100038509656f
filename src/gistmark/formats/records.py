"""Corpora of records (JSON Lines, JSON, CSV, Parquet), cut into independent parts."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from typing import Any, TypeVar

import orjson

from gistmark.errors import InputError, blame
from gistmark.formats.files import PathLike, check_size
from gistmark.formats.json_values import cell_value, json_records, parse_json
from gistmark.formats.lines import BLOCK, Lines, kind_of
from gistmark.formats.table import check_width, read_table, repeated_name

Record = Mapping[str, Any]
Row = Record | str | InputError
"""A record, a line of JSON that is still to be parsed, or what is wrong with the row."""
IsHeader = Callable[[list[str]], bool]
Used = TypeVar("Used")
# By whether the name ends in .json. In other files, an unfinished first line is one bad record.
_WHOLE_JSON = {
    False: re.compile(r"\s*+(\[\s*+[{\]]|\{ *[\r\n])"),
    True: re.compile(r"\s*+(\[|(?=\{)[^\r\n]*[^\s}][ \t]*+[\r\n])"),
}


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
        record = parse_json(row) if isinstance(row, str) else row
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


def read_parts(path: PathLike, is_header: IsHeader) -> Iterator[Part]:
    kind = kind_of(path)
    if kind == ".parquet":
        from gistmark.formats.parquet import parquet_rows

        return in_parts(enumerate(parquet_rows(path), 1), path, "row")
    if kind in (".csv", ".tsv"):
        lines = Lines(path)
        return in_parts(_table_rows(lines, is_header), path, "line", lambda: lines.share)
    return json_parts(path)


def listed(records: Iterable[Any]) -> Iterator[tuple[int, Row]]:
    for number, record in enumerate(records, 1):
        yield number, orjson.dumps(record).decode() if isinstance(record, str) else record


def read_records(parts: Iterable[Part], use: Callable[[Record], Used]) -> Iterator[Used]:
    """What `use` makes of each record. The first fault stops it, and names the record's place."""
    for part in parts:
        for place in range(len(part.rows)):
            try:
                yield use(part.record(place))
            except InputError as error:
                raise part.fault(place, error) from None


def json_parts(path: PathLike) -> Iterator[Part]:
    """JSON Lines, or JSON that is read whole. The content tells which, whatever the name."""
    lines = Lines(path)
    pieces = lines.pieces()
    head = next(pieces, "")
    if not _WHOLE_JSON[kind_of(path) == ".json"].match(head):
        yield from _line_parts(lines, chain([head], pieces))
        return
    held, size = [head], len(head)
    for piece in pieces:
        check_size(size := size + len(piece), path)
        held.append(piece)
    with blame(path):
        yield from in_parts(listed(json_records("".join(held))), path, "record")


def _line_parts(lines: Lines, pieces: Iterable[str]) -> Iterator[Part]:
    line, first = 1, 0
    for block in lines.blocks(pieces):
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


def _size(values: Iterable[Any], depth: int = 4) -> int:
    size = 0
    for value in values if depth else ():
        if isinstance(value, str):
            size += len(value)
        elif isinstance(value, list):
            size += (
                sum(map(len, value)) if set(map(type, value)) == {str} else _size(value, depth - 1)
            )
        elif isinstance(value, dict):
            size += _size(value.values(), depth - 1)
    return size


def _table_rows(lines: Lines, is_header: IsHeader) -> Iterator[tuple[int, Row]]:
    header, _, rows = read_table(lines, lines.path, is_header)
    if twice := repeated_name(header):
        raise InputError(f"two columns are named {twice}", lines.path, "the header")
    for number, cells in rows:
        try:
            check_width(cells, len(header))
            yield number, dict(zip(header, map(cell_value, cells), strict=False))
        except InputError as error:
            yield number, error
