"""Gives a record for each system or query, where one record holds several."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import chain

from gistmark.errors import InputError
from gistmark.formats import layouts
from gistmark.formats.columns import Columns, column_named, layout_of, usual_column
from gistmark.formats.json_values import structured
from gistmark.formats.layouts import CorpusLayout
from gistmark.formats.records import Part, Record, Row, first_record
from gistmark.formats.table import column_key
from gistmark.formats.texts import are_strings

Spread = Callable[[Record], Iterable[Record]]
_FEWEST_WORDS = 3
_SAMPLE = 20
_LONGEST_SUMMARY = 4  # references
_SYSTEM_SCORES = "system_scores"


def spread(parts: Iterable[Part], columns: Columns, with_peers: bool = False) -> Iterator[Part]:
    """One file's parts. `with_peers` also spreads the systems of a corpus of documents."""
    parts = iter(parts)
    head = next(parts, None)
    if head is None:
        return
    spread_record = _spreader(head, columns, with_peers)
    if spread_record is None:
        yield from chain([head], parts)
        return
    first = 0
    for part in chain([head], parts):
        numbered = list(_spread_rows(part, spread_record))
        rows = [row for _, row in numbered]
        yield replace(part, numbers=[number for number, _ in numbered], rows=rows, first=first)
        first += len(rows)


def _spread_rows(part: Part, spread_record: Spread) -> Iterator[tuple[int, Row]]:
    for index, number in enumerate(part.numbers):
        try:
            record = part.record(index)
            rows: list[Row] = list(spread_record(record))
        except InputError as error:
            rows = [part.fault(index, error)]
        for row in rows:
            # A record with no id goes by its position, which its systems must share.
            if isinstance(row, dict) and "system" in row and not usual_column("id", list(row)):
                row["id"] = part.first + index
            yield number, row


def _spreader(part: Part, columns: Columns, with_peers: bool) -> Spread | None:
    record = first_record(part)
    if record is None:
        return None
    layout = layout_of(record)
    if layout.queries:
        return partial(_by_query, layout)
    if columns.role == "references" or (columns.role == "document" and not with_peers):
        return None
    if columns.outputs:
        return partial(_by_column, columns.outputs)
    if columns.role != "document" and columns.text:
        return None
    if layout.outputs and layout.outputs in map(column_key, record):
        return partial(_by_system, layout)
    outputs = output_columns(part, columns, needs_id=not with_peers)
    return partial(_by_column, outputs) if outputs else None


def _by_query(layout: CorpusLayout, record: Record) -> Iterator[Record]:
    shared = {name: value for name, value in record.items() if name not in layout.queries}
    queries = [query for name in layout.queries for query in structured(record.get(name)) or ()]
    for query in queries or [{}]:
        if not isinstance(query, Mapping):
            raise InputError(f"a query must be an object, not {query!r:.40}")
        yield {**shared, **query}


def _by_system(layout: CorpusLayout, record: Record) -> Iterator[Record]:
    outputs_column = column_named(str(layout.outputs), list(record))
    outputs = _by_name(record[outputs_column])
    if not isinstance(outputs, Mapping):
        raise InputError(f"{outputs_column} must be an object with a summary for each system")
    shared = {name: value for name, value in record.items() if name != outputs_column}
    beside = {name: _by_name(record.get(name)) for name in layout.beside_outputs}
    for system, summary in outputs.items():
        # Parquet gives every record the systems of all the others, as nulls.
        if summary is not None:
            entries = {
                name: by_system.get(system)
                for name, by_system in beside.items()
                if isinstance(by_system, Mapping)
            }
            yield {**shared, **entries, "system": system, "candidate": summary}


def _by_name(cell: object) -> object:
    """The systems of a list are named by their positions, from 0."""
    value = structured(cell)
    if isinstance(value, list):
        return {str(position): entry for position, entry in enumerate(value)}
    return value


def _by_column(outputs: Sequence[str], record: Record) -> Iterator[Record]:
    named = [column_named(name, list(record)) for name in outputs]
    scores = {
        column: owner
        for column, owner in _owners(tuple(named), tuple(record)).items()
        if not is_prose(_flat(record[column]))
    }
    shared = {name: record[name] for name in record if name not in named and name not in scores}
    for system in named:
        summary = record[system]
        is_missing = summary is None or summary != summary
        row = {**shared, "system": system, "candidate": "" if is_missing else summary}
        if scores:
            # In an object, so that `bart_id` cannot pass for the record's id.
            row[_SYSTEM_SCORES] = {
                score: record[column]
                for column, (owner, score) in scores.items()
                if owner == system
            }
        yield row


@lru_cache(maxsize=16)
def _owners(systems: tuple[str, ...], names: tuple[str, ...]) -> dict[str, tuple[str, str]]:
    """The columns named as `bart_fluency` or `fluency_bart`, each with its system and its score."""
    owners: dict[str, tuple[str, str]] = {}
    # The longest name goes first, so that `bart_large_fluency` is not `bart`'s.
    for system in sorted(systems, key=lambda name: -len(column_key(name))):
        prefix, suffix = f"{column_key(system)}_", f"_{column_key(system)}"
        for name in names:
            key = column_key(name)
            score = key.removeprefix(prefix) if key.startswith(prefix) else key.removesuffix(suffix)
            if score != key and name not in systems:
                owners.setdefault(name, (system, score))
    return owners


def output_columns(part: Part, columns: Columns, needs_id: bool) -> tuple[str, ...]:
    """The columns of a wide table. They count only where every other role is plain."""
    names = first_record(part) or {}
    as_documents = replace(columns, role="document", text=None, needs_references=True)
    if replace(as_documents, role="candidate").fits(names):
        return ()
    has_documents = as_documents.fits(names)
    as_references = replace(as_documents, role="references")
    if not has_documents and not (needs_id and as_references.fits(names)):
        return ()
    fields = (as_documents if has_documents else as_references).find(names)
    if fields.system or (needs_id and not fields.id):
        return ()
    taken = {field.column for field in (fields.text, *fields.references, fields.scus) if field}
    free = [
        name
        for name in names
        if name not in taken and not re.fullmatch(layouts.NO_SYSTEM, column_key(name))
    ]
    sample = [first_record(replace(part, rows=[row])) or {} for row in part.rows[:_SAMPLE]]
    outputs = tuple(name for name in free if _holds_summaries(name, fields.text.column, sample))
    if not has_documents and _may_hold_documents(outputs, fields.text.column, sample):
        return ()
    return outputs


def _may_hold_documents(columns: Sequence[str], references: str, records: Sequence[Record]) -> bool:
    """A lone column of prose may be the documents, as may one far longer than the references."""

    def length(column: str) -> int:
        return sum(len(_flat(record.get(column))) for record in records)

    return len(columns) < 2 or max(map(length, columns)) > _LONGEST_SUMMARY * length(references)


def _holds_summaries(column: str, document_column: str, records: Sequence[Record]) -> bool:
    texts = [(_flat(record.get(column)), _flat(record.get(document_column))) for record in records]
    is_copy = all(len(text) == len(document) for text, document in texts)
    return not is_copy and any(is_prose(text) for text, _ in texts)


def _flat(value: object) -> str:
    if isinstance(value, list) and are_strings(value):
        return " ".join(value)
    return value if isinstance(value, str) else ""


def is_prose(text: str) -> bool:
    worded = sum(any(map(str.isalpha, word)) for word in text.split()) >= _FEWEST_WORDS
    unspaced = len(text) > 10 and not text[:10].isascii() and " " not in text
    return (worded or unspaced) and not text.startswith(("{", "[{"))
