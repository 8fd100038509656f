"""A gold standard as files, for a folder or an archive."""

from __future__ import annotations

import time
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby
from operator import itemgetter
from typing import BinaryIO, NamedTuple

import orjson

from gistmark.errors import InputWarning, blame
from gistmark.extract.golds import GoldChoice
from gistmark.formats import scu
from gistmark.formats.documents.marked_xml import to_marked_xml
from gistmark.formats.documents.tei_export import to_tei
from gistmark.formats.documents.training import training_records
from gistmark.formats.names import safe_name
from gistmark.gold.joining import numbered_names
from gistmark.gold.marks import ADJUDICATOR, Marking
from gistmark.gold.merging import by_document
from gistmark.gold.ratings import Rating
from gistmark.gold.topic import Topic
from gistmark.report.data import spreadsheet
from gistmark.store.exporting.duc_files import File as File
from gistmark.store.exporting.duc_files import annotation_file, pyramid_file, summary_files
from gistmark.store.matches.peers import Peers
from gistmark.store.project import Project
from gistmark.text.document import Document
from gistmark.text.units import unwrapped


class Piece(NamedTuple):
    """What one topic adds to an export: a file, or a stretch of one that all topics share."""

    name: str
    content: bytes
    folder: str = ""


class FileNames:
    """File names that are safe everywhere, and differ even where letter case does not count."""

    def __init__(self) -> None:
        self._used: set[str] = set()

    def __call__(self, folder: str, stem: str, suffix: str) -> str:
        prefix = f"{safe_name(folder)}/" if folder else ""
        for name in numbered_names(safe_name(stem)):
            path = prefix + name + suffix
            if path.casefold() not in self._used:
                break
        self._used.add(path.casefold())
        return path


def with_chosen_marks(topic: Topic, choice: GoldChoice) -> Topic:
    """The topic with one person's marks, or with one gold standard.

    What one person alone has finished needs no adjudication. Any other marked document that has
    had none is left out, since it would pass for an unmarked one.
    """
    if choice.annotator is not None or choice.merge != "adjudicated":
        return replace(topic, markings=choice.markings(topic))
    rulings = []
    authors = {}
    waiting = []
    for document, markings in by_document(topic):
        done = [marking for marking in markings if _is_human_work(marking)]
        deciding = [marking for marking in done if marking.annotator == ADJUDICATOR] or done
        if len(deciding) == 1 and deciding[0].finished:
            authors[document.name] = deciding[0].annotator
            rulings.append(replace(deciding[0], annotator=ADJUDICATOR))
        elif done:
            waiting.append(document.name)
    merged = choice.markings(replace(topic, markings=tuple(rulings)))
    signed = tuple(replace(marking, annotator=authors[marking.document]) for marking in merged)
    if waiting:
        message = f"left out of {topic.name} until finished or adjudicated: {', '.join(waiting)}"
        warnings.warn(message, InputWarning, stacklevel=2)
    documents = tuple(document for document in topic.documents if document.name not in waiting)
    # Labels and links go by a sentence's position, and the files of marks hold neither.
    return replace(topic, documents=documents, markings=signed, labels={}, links=())


def _is_human_work(marking: Marking) -> bool:
    return not marking.predicted and bool(marking.finished or marking.marks or marking.links)


def marked_xml_pieces(topic: Topic) -> Iterator[Piece]:
    return _marked_pieces(topic, to_marked_xml)


def tei_pieces(topic: Topic) -> Iterator[Piece]:
    return _marked_pieces(topic, to_tei)


def _marked_pieces(
    topic: Topic, write: Callable[[Topic, Document, Marking | None], bytes]
) -> Iterator[Piece]:
    """A file for each document and annotator."""
    has_several = len(topic.documents) > 1
    folder = topic.name if has_several else ""
    for number, document in enumerate(topic.documents, 1):
        # The number keeps a topic's documents in order.
        stem = f"{number} {document.name}" if has_several else document.name
        markings = [marking for marking in topic.markings if marking.document == document.name]
        with blame(None, f"document {document.name}"):
            if not markings:
                yield Piece(stem, write(topic, document, None), folder)
            for marking in markings:
                yield Piece(f"{stem}.{marking.annotator}", write(topic, document, marking), folder)


def as_xml_files(pieces: Iterable[Piece]) -> Iterator[File]:
    """Names are settled last, since those of two topics may clash."""
    unique = FileNames()
    return ((unique(piece.folder, piece.name, ".xml"), piece.content) for piece in pieces)


def training_pieces(topic: Topic) -> Iterator[Piece]:
    for record in training_records(topic):
        yield Piece("gold.jsonl", orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))


def duc_files(project: Project, topics: Iterable[Topic]) -> Iterator[File]:
    unique = FileNames()
    wanted = set()
    for topic in topics:
        wanted.add(topic.name)
        if topic.labels:
            yield unique("scu", topic.name, ".scu"), scu_bytes(topic)
        yield from summary_files(topic)
    for pyramid in project.pyramids():
        if pyramid.topic in wanted:
            _, content = pyramid_file(pyramid)
            yield unique("pyramids", pyramid.topic, ".pyr"), content
    left_out: list[tuple[str, str]] = []
    for peer in Peers(project).finished(left_out=lambda *note: left_out.append(note)):
        if peer.topic in wanted:
            name, content = annotation_file(peer)
            yield unique("annotations", name.removesuffix(".pan"), ".pan"), content
    if notes := "".join(f"{note}\n" for topic, note in left_out if topic in wanted):
        yield "README.txt", notes.encode()
    if ratings := [rating for rating in project.ratings() if rating.topic in wanted]:
        yield "ratings.csv", spreadsheet(Rating._fields, ratings)


def scu_bytes(topic: Topic) -> bytes:
    return scu.to_bytes(replace(topic, documents=tuple(map(_as_lines, topic.documents))))


def _as_lines(document: Document) -> Document:
    """A `.scu` file knows no paragraphs, and has each sentence on one line."""
    if not document.blocks:
        return document
    return Document.from_sentences(document.name, map(unwrapped, document.sentence_texts))


def write_zip(target: BinaryIO, files: Iterable[File]) -> None:
    """Pieces that follow each other under one name are one file."""
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, namesakes in groupby(files, key=itemgetter(0)):
            pieces = (content for _, content in namesakes)
            start, more = next(pieces), next(pieces, None)
            if more is None:
                archive.writestr(name, start)
                continue
            member = zipfile.ZipInfo(name, time.localtime()[:6])
            member.compress_type = zipfile.ZIP_DEFLATED
            # Its size is not known yet, and may pass 2 GB.
            with archive.open(member, "w", force_zip64=True) as file:
                file.writelines(chain([start, more], pieces))
