"""A gold standard as files, for a folder or an archive."""

from __future__ import annotations

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import BinaryIO

from gistmark.errors import blame
from gistmark.formats import ducview, scu
from gistmark.formats.documents.marked_xml import to_marked_xml
from gistmark.formats.documents.tei_export import to_tei
from gistmark.formats.documents.training import training_records
from gistmark.formats.table import with_formula_guard
from gistmark.gold.joining import numbered_names
from gistmark.gold.ratings import Rating
from gistmark.gold.topic import Topic
from gistmark.store.peers import Peers
from gistmark.store.project import Project
from gistmark.study.runner import json_line
from gistmark.text.document import Document
from gistmark.text.units import unwrapped

File = tuple[str, bytes]
FORMATS = ("xml", "tei", "jsonl", "duc")


class _Names:
    """File names that are safe everywhere, and differ even where letter case does not count."""

    def __init__(self) -> None:
        self._used: set[str] = set()

    def __call__(self, folder: str, stem: str, suffix: str) -> str:
        for name in numbered_names(_safe(stem)):
            path = f"{_safe(folder)}/" * bool(folder) + name + suffix
            if path.casefold() not in self._used:
                break
        self._used.add(path.casefold())
        return path


def _safe(name: str) -> str:
    short = re.sub(r"[^\w.() -]", "_", name).encode()[:180].decode(errors="ignore").strip(". ")
    reserved = re.match(
        r"(?i)(con|prn|aux|nul|com\d|lpt\d|readme|licen[cs]e|copying|changelog)\b", short
    )
    return f"_{short}" if reserved or not short else short


def marked_files(topics: Iterable[Topic], tei: bool) -> Iterator[File]:
    """A file for each document and annotator."""
    name, write = _Names(), to_tei if tei else to_marked_xml
    for topic in topics:
        several = len(topic.documents) > 1
        for place, document in enumerate(topic.documents, 1):
            markings = [each for each in topic.markings if each.document == document.name]
            for marking in [*markings, None][: len(markings) or 1]:
                # The number keeps a topic's documents in order.
                stem = (
                    f"{place} " * several
                    + document.name
                    + (f".{marking.annotator}" if marking else "")
                )
                with blame(None, f"document {document.name}"):
                    yield name(topic.name * several, stem, ".xml"), write(topic, document, marking)


def training_lines(topics: Iterable[Topic]) -> Iterator[bytes]:
    return (json_line(record) for topic in topics for record in training_records(topic))


def duc_files(project: Project, topics: Iterable[Topic]) -> Iterator[File]:
    name, wanted = _Names(), set()
    for topic in topics:
        wanted.add(topic.name)
        if topic.labels:
            yield name("scu", topic.name, ".scu"), scu_bytes(topic)
        for folder, summaries in (("models", topic.references), ("peers", topic.peers)):
            for author, text in summaries:
                yield name(folder, _summary_stem(topic.name, author), ""), text.encode()
    for pyramid in project.pyramids():
        if pyramid.topic in wanted:
            yield name("pyramids", pyramid.topic, ".pyr"), ducview.pyramid_to_bytes(pyramid)
    left_out: list[tuple[str, str]] = []
    for peer in Peers(project).finished(left_out=lambda *note: left_out.append(note)):
        if peer.topic in wanted:
            stem = f"{peer.annotator}.{_summary_stem(peer.topic, peer.peer)}"
            yield name("annotations", stem, ".pan"), ducview.peer_to_bytes(peer)
    if notes := "".join(f"{note}\n" for topic, note in left_out if topic in wanted):
        yield "README.txt", notes.encode()
    if ratings := [each for each in project.ratings() if each.topic in wanted]:
        yield "ratings.csv", spreadsheet(Rating._fields, ratings)


def _summary_stem(topic: str, author: str) -> str:
    return f"{topic.replace('.', '_')}.M.0.X.{author.replace('.', '_')}"


def scu_bytes(topic: Topic) -> bytes:
    documents = [
        Document.from_sentences(d.name, map(unwrapped, d.sentence_texts)) if d.blocks else d
        for d in topic.documents
    ]
    return scu.to_bytes(replace(topic, documents=tuple(documents)))


def spreadsheet(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """CSV in which no text can act as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows([*map(with_formula_guard, row)] for row in (header, *rows))
    return text.getvalue().encode("utf-8-sig")


def write_zip(target: BinaryIO, files: Iterable[File]) -> None:
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files:
            archive.writestr(name, data)
