"""Writes topics in a file format through the corpus runner."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from gistmark.errors import InputError
from gistmark.formats.records import Part, Row
from gistmark.gold.topic import Topic
from gistmark.runs.object_parts import ObjectPart, fingerprint
from gistmark.runs.runner import Done, Run, json_line, parsed_line
from gistmark.sources.topics import UnreadTopic
from gistmark.store.exporting.exports import File, Piece

_CHARACTERS_IN_A_PART = 500_000
_CHARACTERS_OF_ANY_TOPIC = 500


def _as_named(pieces: Iterable[Piece]) -> Iterator[File]:
    return ((piece.name, piece.content) for piece in pieces)


class TopicFormat(NamedTuple):
    """A format in which each topic can be written without the others."""

    write: Callable[[Any], Iterable[Piece]]
    """Workers run it, on what was prepared of one topic."""
    assemble: Callable[[Iterable[Piece]], Iterable[File]] = _as_named
    is_slow: bool = False
    """Whether writing a topic takes longer than sending it to a worker."""


@dataclass(frozen=True)
class _ExportJob:
    write: Callable[[Any], Iterable[Piece]]

    @property
    def signature(self) -> str:
        return fingerprint(self)

    def __call__(self, part: Part) -> Done:
        """A line for each piece, and all their bytes in one array."""
        pieces: list[Piece] = []
        faults = []
        for index in range(len(part.rows)):
            try:
                pieces += self._pieces_of(**part.record(index))
            except InputError as error:
                faults.append(error)
        lines = [json_line([piece.name, piece.folder, len(piece.content)]) for piece in pieces]
        contents = np.frombuffer(b"".join(piece.content for piece in pieces), np.uint8)
        return Done(len(part.rows), b"".join(lines), faults, {"contents": contents})

    def _pieces_of(self, prepared: object, name: str, file: str | None) -> list[Piece]:
        """All or none, so that a topic is never half exported."""
        if prepared is None:
            return []
        try:
            return list(self.write(prepared))
        except InputError as error:
            raise _in_topic(error, name, file) from None


def exported_files(
    topics: Sequence[UnreadTopic],
    prepare: Callable[[Topic], object],
    topic_format: TopicFormat,
    run: Run,
) -> Iterable[File]:
    """`prepare` gives what to write of a topic, or None to leave it out.

    It runs in this process, so it may read the project, which workers cannot.
    """
    if not topics:
        return []
    if not topic_format.is_slow:
        run = run.alone_unless_asked()
    finished_parts = run.over(_ExportJob(topic_format.write), _parts(topics, prepare), None)
    return topic_format.assemble(piece for done in finished_parts for piece in _pieces_in(done))


def _parts(topics: Sequence[UnreadTopic], prepare: Callable[[Topic], object]) -> Iterator[Part]:
    rows: list[Row] = []
    size = 0
    for count, unread in enumerate(topics, 1):
        try:
            topic = unread.read()
            size += _characters_in(topic)
            rows.append({"prepared": prepare(topic), "name": unread.name, "file": unread.file})
        except InputError as error:
            rows.append(_in_topic(error, unread.name, unread.file))
        if size >= _CHARACTERS_IN_A_PART or count == len(topics):
            first = count - len(rows)
            numbers = range(first + 1, count + 1)
            yield ObjectPart(None, "topic", numbers, rows, first, count / len(topics))
            rows, size = [], 0


def _characters_in(topic: Topic) -> int:
    documents = sum(len(document.text) for document in topic.documents)
    summaries = sum(len(summary.text) for summary in (*topic.references, *topic.peers))
    return _CHARACTERS_OF_ANY_TOPIC + documents + summaries


def _in_topic(error: InputError, name: str, file: str | None) -> InputError:
    place = f"topic {name}, {error.place}" if error.place else f"topic {name}"
    return InputError(error.cause, error.file or file, place)


def _pieces_in(done: Done) -> Iterator[Piece]:
    start = 0
    for name, folder, size in map(parsed_line, done.lines.splitlines()):
        yield Piece(name, done.arrays["contents"][start : start + size].tobytes(), folder)
        start += size
