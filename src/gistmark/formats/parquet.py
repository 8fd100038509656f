"""The rows of a Parquet file, in bounded memory however well it is compressed."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow
from pyarrow import parquet

from gistmark.errors import InputError, blame
from gistmark.formats.files import LARGEST_FILE, PathLike
from gistmark.formats.lines import BLOCK, check_expansion

_BATCH_ROWS = 256
_BATCH_BYTES = 32 * BLOCK
_VALUE_BYTES = 32


def parquet_rows(path: PathLike) -> Iterator[dict[str, Any]]:
    try:
        with blame(path), parquet.ParquetFile(path, buffer_size=BLOCK, pre_buffer=False) as file:
            packed, unpacked = Path(path).stat().st_size, 0
            groups = list(map(file.metadata.row_group, range(file.num_row_groups)))
            check_expansion(packed, sum(group.total_byte_size for group in groups))
            for number, group in enumerate(groups):
                row = _row_bytes(path, file.metadata, number) if group.num_rows else 0
                if row > LARGEST_FILE:
                    limit = f"the limit of {LARGEST_FILE >> 20} MB"
                    raise InputError(f"a row can unpack to more than {limit}")
                size = max(1, min(_BATCH_ROWS, _BATCH_BYTES // max(row, 1)))
                for batch in file.iter_batches(size, [number], use_threads=False):
                    check_expansion(packed, unpacked := unpacked + batch.nbytes)
                    yield from batch.to_pylist()
    except (pyarrow.ArrowException, UnicodeDecodeError, OverflowError) as error:
        raise InputError(f"this is not a sound Parquet file ({error})", path) from None


def _row_bytes(path: PathLike, metadata: Any, number: int) -> int:
    """An estimate for one row group. Its stated size counts a repeated text only once."""
    group, size = metadata.row_group(number), 0
    for chunk in map(group.column, range(group.num_columns)):
        size += max(chunk.total_uncompressed_size, chunk.num_values * _VALUE_BYTES)
        repeats = chunk.has_dictionary_page and chunk.physical_type == "BYTE_ARRAY"
        # With too many values the row is refused in any case.
        if repeats and size <= LARGEST_FILE * group.num_rows:
            size += chunk.num_values * _longest_text(path, metadata, number, chunk.path_in_schema)
    return int(size // group.num_rows)


def _longest_text(path: PathLike, metadata: Any, number: int, column: str) -> int:
    """In a column's dictionary, which comes whole with its first row."""
    with parquet.ParquetFile(
        path, metadata=metadata, read_dictionary=[column], buffer_size=BLOCK, pre_buffer=False
    ) as file:
        arrays = list(next(file.iter_batches(1, [number], [column], use_threads=False)).columns)
    longest = 0
    while arrays:
        array = arrays.pop()
        if isinstance(array, pyarrow.DictionaryArray):
            longest = max([longest, *map(len, array.dictionary.to_pylist())])
        elif isinstance(array, pyarrow.StructArray):
            arrays += map(array.field, range(array.type.num_fields))
        elif hasattr(array, "values"):
            arrays.append(array.values)
    return longest
