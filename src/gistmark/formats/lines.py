"""Streams a text file as lines, in bounded memory."""

from __future__ import annotations

import gzip
import os
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain
from pathlib import Path

from gistmark.errors import InputError, blame
from gistmark.formats.files import PathLike, decode_blocks

CORPUS_SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".parquet")
BLOCK = 2**20
LONGEST_LINE = 64 * 2**20
MOST_EXPANSION = 500
"""Prose packs to about a third, and a corpus that repeats its documents to a hundredth."""
_ANY_EXPANSION_BELOW = 64 * 2**20


def kind_of(path: PathLike) -> str:
    """The suffix in lower case, not counting `.gz`."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


def is_corpus_file(path: Path) -> bool:
    return str(path) == "-" or kind_of(path) in CORPUS_SUFFIXES or path.is_fifo()


def check_expansion(packed: int, unpacked: int) -> None:
    if unpacked > max(_ANY_EXPANSION_BELOW, packed * MOST_EXPANSION):
        raise InputError(
            f"the file unpacks to more than the limit of {MOST_EXPANSION} times its size; "
            "if it is genuine, save it uncompressed, as JSON Lines or CSV"
        )


class Lines:
    """The lines of a file, gzipped or not, or of standard input (`-`), without their line ends."""

    def __init__(self, path: PathLike) -> None:
        self.path = path
        self.share: float | None = None
        """How much of the file has been read, where its size is known."""

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self.blocks())

    def pieces(self) -> Iterator[str]:
        """The text, cut anywhere."""
        return decode_blocks(self._bytes(), self.path)

    def blocks(self, pieces: Iterable[str] | None = None) -> Iterator[list[str]]:
        rest, count = "", 0
        for text in self.pieces() if pieces is None else pieces:
            if "\r" in text or rest.endswith("\r"):
                # A last \r is held back, since its \n may come in the next block.
                text, held = rest + text, "\r" * text.endswith("\r")
                text = text.removesuffix(held).replace("\r\n", "\n").replace("\r", "\n") + held
                rest = ""
            lines = text.split("\n")
            lines[0] = rest + lines[0]
            if max(len(lines[0]), len(rest := lines.pop())) > LONGEST_LINE:
                cause = f"a line is longer than the limit of {LONGEST_LINE:,} characters"
                raise InputError(cause, self.path, f"line {count + 1}")
            count += len(lines)
            if lines:
                yield lines
        if rest:
            yield [rest.removesuffix("\r")]

    def _bytes(self) -> Iterator[bytes]:
        with blame(self.path), ExitStack() as stack:
            piped = str(self.path) == "-"
            raw = sys.stdin.buffer if piped else stack.enter_context(Path(self.path).open("rb"))
            size = 0 if piped else os.fstat(raw.fileno()).st_size
            zipped = str(self.path).lower().endswith(".gz")
            file = stack.enter_context(gzip.GzipFile(fileobj=raw)) if zipped else raw
            try:
                for block in iter(partial(file.read, BLOCK), b""):
                    self.share = raw.tell() / size if size else None
                    if zipped and size:
                        check_expansion(raw.tell(), file.tell())
                    yield block
            except (EOFError, zlib.error):
                raise InputError("the gzip data is damaged or cut short") from None
