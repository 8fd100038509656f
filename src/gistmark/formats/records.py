"""Records, in parts that can be worked on independently. Every container gives these."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import orjson

from gistmark.errors import InputError
from gistmark.formats.files import PathLike
from gistmark.formats.json_values import parse_json
from gistmark.formats.lines import BLOCK
from gistmark.text.parsed import ParsedText

Record = Mapping[str, Any]
Row = Record | str | InputError
"""A record, a line of JSON that is still to be parsed, or what is wrong with the row."""
IsHeader = Callable[[list[str]], bool]
Used = TypeVar("Used")
_SMALLEST_PIECE = 32_000
_SIZE_OF_ANY_ROW = 100


class NotARecordError(InputError):
    """A row is sound JSON of another kind."""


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

    def record(self, index: int) -> Record:
        row = self.rows[index]
        if isinstance(row, InputError):
            raise row
        record = parse_json(row) if isinstance(row, str) else row
        if type(record) is not dict and not isinstance(record, Mapping):
            cause = f"a record must be an object with named fields, not {str(row)[:40]}"
            raise NotARecordError(cause)
        return record

    def records(self) -> Iterator[Record]:
        """For a part whose rows are known to be sound."""
        return map(self.record, range(len(self.rows)))

    def fault(self, index: int, error: InputError) -> InputError:
        where = f"{self.unit} {self.numbers[index]}"
        return error if error.file else type(error)(error.cause, self.file, where)

    def failed(self, index: int, error: InputError, keys: Iterable[str]) -> dict[str, Any]:
        """The output for a bad record, which keeps its place and, if it can be read, its id."""
        identifier = None
        with suppress(InputError):
            identifier = self.record(index).get("id", self.first + index)
        return {"id": identifier, **dict.fromkeys(keys), "reason": str(error)}

    def digest(self, settings: str) -> str:
        content = (settings, self.file, self.first, list(self.numbers), self.rows)
        try:
            data = orjson.dumps(content, default=repr, option=orjson.OPT_PASSTHROUGH_SUBCLASS)
        except TypeError:
            data = ascii(content).encode()
        return hashlib.sha256(data).hexdigest()


def plain_value(value: Any) -> Any:
    """Arrays, series and tuples as lists, and every kind of missing value as None."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if value == value else None
    if isinstance(value, ParsedText):
        return value
    if isinstance(value, list | tuple):
        return [item if type(item) is str else plain_value(item) for item in value]
    if isinstance(value, Mapping):
        return {key: plain_value(item) for key, item in value.items()}
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    for conversion in ("tolist", "to_list", "to_pylist", "as_py"):
        if hasattr(value, conversion):
            return plain_value(getattr(value, conversion)())
    return value


def first_record(part: Part) -> Record | None:
    """The first that can be read, which shows the layout."""
    for index in range(len(part.rows)):
        with suppress(InputError):
            return part.record(index)
    return None


def numbered_rows(parts: Iterable[Part]) -> Iterator[tuple[int, Record | InputError]]:
    """Each record, or what is wrong with it, with its line or row."""
    for part in parts:
        for index, number in enumerate(part.numbers):
            try:
                yield number, part.record(index)
            except InputError as error:
                yield number, part.fault(index, error)


def read_records(parts: Iterable[Part], use: Callable[[Record], Used]) -> Iterator[Used]:
    """What `use` makes of each record. The first fault stops it, and names the record's place."""
    for part in parts:
        for index in range(len(part.rows)):
            try:
                yield use(part.record(index))
            except InputError as error:
                raise part.fault(index, error) from None


def in_parts(
    rows: Iterable[tuple[int, Row]],
    file: PathLike | None,
    unit: str,
    share: Callable[[], float | None] = lambda: None,
) -> Iterator[Part]:
    numbers: list[int] = []
    held: list[Row] = []
    size = first = 0
    file_name = str(file) if file else None
    for number, row in rows:
        numbers.append(number)
        held.append(row)
        size += _SIZE_OF_ANY_ROW
        if isinstance(row, Mapping):
            size += _size(row.values())
        if size >= BLOCK:
            yield Part(file_name, unit, numbers, held, first, share())
            first += len(held)
            numbers, held, size = [], [], 0
    if held:
        yield Part(file_name, unit, numbers, held, first, share())


def subdivided(parts: Iterable[Part], pieces: int) -> Iterator[Part]:
    """Each part in up to this many pieces. A small part gets fewer."""
    share_before = 0.0
    for part in parts:
        count = len(part.rows)
        wanted = min(pieces, 1 + _size(part.rows) // _SMALLEST_PIECE)
        step = max(math.ceil(count / wanted), 1)
        for start in range(0, count, step):
            end = min(start + step, count)
            share = None
            if part.share is not None:
                share = share_before + (part.share - share_before) * end / count
            numbers, rows = part.numbers[start:end], part.rows[start:end]
            yield replace(part, numbers=numbers, rows=rows, first=part.first + start, share=share)
        share_before = part.share or 0.0


def _size(values: Iterable[Any], depth: int = 4) -> int:
    """Roughly, in characters. What is nested deeper than `depth` does not count."""
    if depth == 0:
        return 0
    size = 0
    for value in values:
        if isinstance(value, str):
            size += len(value)
        elif isinstance(value, list):
            is_flat = set(map(type, value)) == {str}
            size += sum(map(len, value)) if is_flat else _size(value, depth - 1)
        elif isinstance(value, dict):
            size += _size(value.values(), depth - 1)
    return size
