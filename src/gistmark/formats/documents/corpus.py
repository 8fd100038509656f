"""Documents from a corpus of records: JSON Lines, JSON, CSV or Parquet."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from gistmark.errors import InputError
from gistmark.formats.columns import Columns, Fields, checked_text, references_of
from gistmark.formats.documents.building import NotADocument, storable
from gistmark.formats.documents.outline import Draft
from gistmark.formats.documents.plain import text_document
from gistmark.formats.documents.training import LOSSLESS, topic_from_record
from gistmark.formats.records import Record, read_parts
from gistmark.formats.table import column_key
from gistmark.gold.marks import Mark, Marking
from gistmark.gold.topic import Summary, Topic
from gistmark.text.document import Document, Span
from gistmark.text.sentences import split_sentences

_SEVERAL = ("documents", "articles", "docs")


def read_corpus(path: Path, columns: Columns | None = None) -> Iterator[Topic]:
    """Neighbouring records of one document, each with an annotator's work, become one Topic."""
    columns = replace(columns or Columns("document"), needs_references=False)
    topics = _topics(path, columns)
    for _, same in groupby(topics, lambda topic: (topic.name, topic.documents, topic.references)):
        first, *rest = same
        more = tuple(marking for topic in rest for marking in topic.markings)
        yield replace(first, markings=first.markings + more) if more else first


def _topics(path: Path, columns: Columns) -> Iterator[Topic]:
    number, stem = 0, Path(path.name.removesuffix(".gz")).stem
    for part in read_parts(path, columns.fits):
        for place in range(len(part.rows)):
            number += 1
            try:
                record = part.record(place)
                if record.get(LOSSLESS) is not None:
                    yield topic_from_record(record, path)
                else:
                    # ACLSum's highlights are labels, where CNN/Daily Mail's are a summary.
                    labelled = isinstance(record.get("highlights"), Mapping)
                    found = columns.find(k for k in record if not (labelled and k == "highlights"))
                    yield from _record_topics(record, found, f"{stem}-{number}", path)
            except InputError as error:
                if number == 1 and _holds_no_documents(path, columns, error):
                    raise NotADocument(error.cause.partition(";")[0]) from None
                raise part.fault(place, error) from None
    if not number:
        raise NotADocument("the file holds no record")


def _holds_no_documents(path: Path, columns: Columns, error: InputError) -> bool:
    """Whether the file is other data, rather than a corpus whose first record is faulty."""
    for part in islice(read_parts(path, columns.fits), 2):
        for place in range(len(part.rows)):
            with suppress(InputError):
                if columns.fits(list(part.record(place))):
                    return False
    return error.cause.startswith(("no column holds", "a record must"))


def _record_topics(record: Record, found: Fields, spare: str, path: Path) -> Iterator[Topic]:
    about = {column_key(key): _name(value) for key, value in record.items()}
    name = (_name(record[found.id]) if found.id else "") or spare
    given, references = record[found.text], tuple(_references(record, found))
    texts = {name: given}
    if column_key(found.text) in _SEVERAL and isinstance(given, list) and given:
        texts = {f"{name}-{number}": text for number, text in enumerate(given, 1)}
    facts = (("format", "corpus"), *((k, about[k]) for k in ("date", "url") if about.get(k)))
    for own_name, text in texts.items():
        document = replace(_document(own_name, text, found.text), facts=facts)
        if not document.sentences:
            raise InputError(f"{found.text} is empty")
        yield Topic(
            about.get("topic") or about.get("topic_id") or name,
            (document,),
            file=str(path),
            title=about.get("title", ""),
            query=about.get("query", ""),
            genre=about.get("genre", ""),
            references=references,
            markings=tuple(_markings(record, given, document)),
        )


def _name(value: Any) -> str:
    plain = isinstance(value, str | int | float) and value == value
    return storable(str(value)).strip() if plain else ""


def _document(name: str, given: Any, field: str) -> Document:
    """From a string, a list of sentences, a list of such lists, or either kind by section."""
    if isinstance(given, str):
        return text_document(name, storable(given))
    if isinstance(given, Mapping):
        sections = [(str(key), value) for key, value in given.items() if value is not None]
    elif isinstance(given, list) and all(isinstance(each, list) for each in given):
        sections = [("", each) for each in given]
    else:
        sections = [("", given)]
    draft, sentences = Draft(), list[Span]()
    for heading, section in sections:
        draft.write(storable(heading))
        draft.close("heading", 1)
        text = checked_text(section, field)
        for place, sentence in enumerate(split_sentences(text) if isinstance(text, str) else text):
            draft.write(" " * bool(place))
            sentences.append(draft.write(storable(sentence).strip()))
        draft.close()
    return draft.document(name, (), sentences=sentences)


def _references(record: Record, found: Fields) -> Iterator[Summary]:
    first = record[found.references[0]] if len(found.references) == 1 else ""
    if isinstance(first, Mapping):
        texts = {str(k): checked_text(v, str(k)) for k, v in first.items() if v is not None}
    else:
        given = references_of(record, found) if first is not None and first == first else []
        listed = [given] if isinstance(given, str) else given
        texts = {f"reference{number}": text for number, text in enumerate(listed, 1)}
    for author, text in texts.items():
        if lines := (text if isinstance(text, str) else "\n".join(text)).strip():
            yield Summary(storable(author), storable(lines))


def _markings(record: Record, given: Any, document: Document) -> Iterator[Marking]:
    """Labels that name no annotator are left out, since most corpora's were made by a program."""
    highlights, annotator = record.get("highlights"), _name(record.get("annotator"))
    if isinstance(highlights, Mapping) and isinstance(given, Mapping):
        aspects: dict[Span, list[str]] = {}
        for aspect, by_section in highlights.items():
            if not isinstance(by_section, Mapping):
                raise InputError(f"the highlights for {aspect} must be given by section")
            labels = [label for key in given for label in _list(by_section.get(key))]
            for span in _chosen(labels, document, f"the highlights for {aspect}"):
                aspects.setdefault(span, []).append(str(aspect))
        marks = tuple(Mark(span, aspect="+".join(aspects[span])) for span in sorted(aspects))
        yield Marking(document.name, annotator or "highlights", marks)
    elif annotator and record.get("labels") is not None:
        labels = _list(record["labels"])
        marks = tuple(map(Mark, _chosen(labels, document, "labels")))
        predicted = _name(record.get("predicted")).lower() in ("true", "1")
        yield Marking(document.name, annotator, marks, (), None not in labels, predicted)


def _list(labels: Any) -> list[Any]:
    """A table's cell holds a list as text, such as `[1, 0]`."""
    if isinstance(labels, str):
        known = {"0": 0, "1": 1, "null": None, "None": None}
        return [known.get(label, label) for label in re.findall(r"[^\s,;\[\]]+", labels)]
    return labels if isinstance(labels, list) else []


def _chosen(labels: list[Any], document: Document, what: str) -> list[Span]:
    count = len(document.sentences)
    if len(labels) != count or any(label not in (0, 1, None) for label in labels):
        raise InputError(f"{what} must be a 0 or 1 for each of the {count} sentences")
    return [span for span, label in zip(document.sentences, labels, strict=True) if label]
