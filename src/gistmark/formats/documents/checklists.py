"""Gives a corpus's topics the SCUs and answers of their records, and reads tables of SCUs."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from gistmark.errors import InputError
from gistmark.formats.columns import Columns, Field, Fields, layout_of, usual_column
from gistmark.formats.documents.building import storable
from gistmark.formats.json_values import structured
from gistmark.formats.records import Part, Record, read_records
from gistmark.formats.score_cells import other_cells
from gistmark.formats.scu_records import answers_of, rose_scores, scus_of
from gistmark.formats.table import column_key
from gistmark.formats.texts import as_lines, is_blank
from gistmark.gold.checklist import Checklist
from gistmark.gold.joining import joined
from gistmark.gold.marks import IMPORTED
from gistmark.gold.pyramid import Scu
from gistmark.gold.ratings import Rating
from gistmark.gold.topic import Summary, Topic

_ONE_SCU = ("scu", "acu", "nugget")


def with_checklists(topic: Topic, record: Record, fields: Fields) -> Topic:
    """The topic is that of one record, so it has at most one peer."""
    scus = _storable_scus(record, fields)
    if not scus or not topic.peers:
        return replace(topic, scus=scus)
    system, text = topic.peers[0]
    cells = other_cells(record, list(record))
    answers = answers_of(cells, len(scus))
    checklist = Checklist(topic.name, system, text, scus, {IMPORTED: answers})
    ratings = tuple(
        Rating(topic.name, system, IMPORTED, question, value)
        for question, value in rose_scores(cells).items()
    )
    return replace(topic, scus=scus, checklists=(checklist,) if answers else (), ratings=ratings)


def _storable_scus(record: Record, fields: Fields) -> tuple[Scu, ...]:
    return tuple(scu._replace(label=storable(scu.label)) for scu in scus_of(record, fields))


def scu_column(names: Iterable[str]) -> str | None:
    """The column of a table of SCUs. It holds one SCU, or all of a topic's."""
    names = list(names)
    declared = (layout_of(names).scus or "").partition(".")[0]
    columns = [name for name in names if column_key(name) in (*_ONE_SCU, declared or "scus")]
    return columns[0] if columns else usual_column("scus", names)


def scu_topics(parts: Iterable[Part], file: str) -> Iterator[Topic]:
    """From a row for each SCU, or a record for each topic, as `draft` writes them."""
    by_name: dict[str, list[Topic]] = defaultdict(list)
    for piece in read_records(parts, partial(_piece, file)):
        by_name[piece.name].append(piece)
    for name, pieces in by_name.items():
        # The draft of a file of outputs repeats a topic's SCUs for each system.
        repeated = all(piece.scus == pieces[0].scus for piece in pieces)
        scus = pieces[0].scus if repeated else [scu for piece in pieces for scu in piece.scus]
        numbered = tuple(scu._replace(uid=str(number)) for number, scu in enumerate(scus, 1))
        topic = joined([replace(piece, scus=()) for piece in pieces], name)
        yield replace(topic, scus=numbered)


def _piece(file: str, record: Record) -> Topic:
    column = scu_column(record)
    if column is None:
        raise InputError("the record has no SCU")
    fields = Columns("candidate", text=column, needs_references=False).find(record)
    cells = {column_key(name): cell for name, cell in record.items()}
    name = fields.id_of(record, 0) if fields.id else cells.get("topic")
    if name is None or (fields.id and record[fields.id] in (None, "")):
        raise InputError("an SCU needs the id of its topic")
    if not isinstance(structured(record[column]), list):
        scu = {"text": record[column], "importance": cells.get("importance")}
        record = {**record, column: [scu | {"weight": _weight(cells.get("weight"))}]}
        record = {key: cell for key, cell in record.items() if column_key(key) != "importance"}
    references = tuple(
        Summary(storable(author), storable(as_lines(text).strip()))
        for author, text in fields.references_of(record).items()
        if not is_blank(text)
    )
    return Topic(
        storable(str(name)),
        (),
        file=file,
        query=storable(str(cells.get("query") or "")),
        references=references,
        scus=_storable_scus(record, fields._replace(scus=Field(column))),
    )


def _weight(cell: object) -> object:
    """A cell of a text table is a string. What is no number is left for the check to name."""
    try:
        return float(str(cell).replace(",", ".")) if cell not in (None, "") else None
    except ValueError:
        return cell
