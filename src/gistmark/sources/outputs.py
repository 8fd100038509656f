"""Systems' outputs, with their references, sources and scores, gathered by topic."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple

from gistmark.errors import InputError
from gistmark.formats import layouts
from gistmark.formats.call import current_call
from gistmark.formats.columns import (
    Columns,
    Field,
    Fields,
    MissingColumnError,
    layout_of,
    usual_column,
)
from gistmark.formats.records import Part, Record
from gistmark.formats.score_cells import cell_named, holds_a_score, other_cells, score_in
from gistmark.formats.scu_records import scus_of
from gistmark.formats.spreading import is_prose
from gistmark.formats.table import column_key
from gistmark.formats.texts import (
    Text,
    as_lines,
    checked_text,
    is_blank,
    sections_of,
    sentences_of,
)
from gistmark.gold.topic import Topic
from gistmark.measure.cases import Case, Entry, Who
from gistmark.measure.shelf import Shelf

UNNAMED_SYSTEM = "system"
_RECORDS_SEARCHED_FOR_SCORES = 2000
_Texts = Iterable[str | Sequence[str]]


@dataclass(frozen=True)
class OutputColumns:
    """The columns that the user named."""

    texts: Columns = field(default_factory=lambda: Columns("candidate"))
    document: str | None = None
    metric: Sequence[str] = ()
    human: Sequence[str] = ()

    def __post_init__(self) -> None:
        for name in self.metric:
            if name in self.human:
                raise InputError(f"{name} is named both as a metric and as people's score")

    def scores(self, layout_human: Sequence[str] = ()) -> dict[str, str]:
        """By the measure's name, its column. A known layout says which columns are people's."""
        human = self.human or [name for name in layout_human if name not in self.metric]
        return {
            **{f"human:{name}": name for name in human},
            **{f"metric:{name}": name for name in self.metric},
        }


@dataclass
class Outputs:
    cases: dict[str, Case] = field(default_factory=dict)
    """By id."""
    score_columns: dict[str, None] = field(default_factory=dict)
    """The names of the measures whose column was found, in order."""
    unused_columns: dict[str, None] = field(default_factory=dict)
    """Those that hold numbers, and that nobody named."""
    bad_records: int = 0
    shelf: Shelf = field(default_factory=Shelf)
    """It holds the cases' texts."""


class _Roles(NamedTuple):
    """Where records with one set of columns hold each thing."""

    fields: Fields
    document: Field | None
    shared: tuple[str, ...]
    """The columns that describe the topic."""
    others: tuple[str, ...]
    scores: dict[str, str]


class OutputReader:
    """Records of one id are one topic; with no ids, those with the same references are."""

    def __init__(
        self, columns: OutputColumns, on_bad_record: Callable[[InputError], None] | None
    ) -> None:
        self.outputs = Outputs()
        self._columns = columns
        self._on_bad_record = on_bad_record
        self._roles: dict[tuple[Columns, tuple[str, ...]], _Roles] = {}
        self._last_shared: tuple[str, list[Any]] | None = None

    def add_outputs(
        self, parts: Iterable[Part], system: str = UNNAMED_SYSTEM, positions: Sequence[str] = ()
    ) -> None:
        """`system` wrote the records that name none.

        `positions` are the ids of topics that another file has described. A record with no id
        belongs to the one at its position.
        """
        columns = replace(self._columns.texts, needs_references=False)
        if positions:
            columns = replace(columns, references=())
        count = 0
        joined_file = None
        for part in parts:
            for index in range(len(part.rows)):
                with self._placed(part, index):
                    record = part.record(index)
                    roles = self._roles_in(record, columns, is_joined=bool(positions))
                    fields = roles.fields
                    name = key = _id_of(record, fields, part.first + index)
                    if positions and not fields.id:
                        key = _key_at(positions, count)
                        joined_file = part.file
                    elif not fields.id:
                        key = _key_without_id(record, roles) or name
                    elif positions and not fields.references and key not in self.outputs.cases:
                        raise InputError(f"the references' file has no record with the id {key}")
                    entry = self._entry(record, roles)
                    author = current_call().systems.first(fields.system_of(record) or system)
                    _add_entry(self._case(key, name, record, roles), _system(author), entry)
                    entry.shelve(self.outputs.shelf)
                count += 1
        if joined_file and count < len(positions):
            cause = f"it has {count} records, and the references' file {len(positions)}"
            raise InputError(f"{cause}; without ids, they must be equally many", joined_file)

    def add_lines(self, parts: Iterable[Part], system: str) -> None:
        """A summary for each topic in turn, from records with no column but `candidate`."""
        plain = OutputReader(OutputColumns(), self._on_bad_record)
        plain.outputs = self.outputs
        plain.add_outputs(parts, system, positions=list(self.outputs.cases))

    def add_topics(self, parts: Iterable[Part]) -> None:
        """From a file of references and sources, with no outputs."""
        columns = as_references(self._columns.texts)
        known = list(self.outputs.cases)
        for part in parts:
            for index in range(len(part.rows)):
                with self._placed(part, index):
                    record = part.record(index)
                    roles = self._roles_in(record, columns, is_joined=True)
                    position = part.first + index
                    key = _id_of(record, roles.fields, position)
                    if known and not roles.fields.id:
                        key = _key_at(known, position)
                    described = self._described(key, record, roles)
                    case = self.outputs.cases.setdefault(key, described)
                    _add_references(case, described)
                    case.shelve(self.outputs.shelf)

    def add_scus(self, parts: Iterable[Part]) -> None:
        """From a file of SCUs alone, as `draft` writes, for the topics that are known already."""
        cases = {case.topic.name: case for case in self.outputs.cases.values()}
        file = None
        is_used = False
        for part in parts:
            file = part.file
            for index in range(len(part.rows)):
                with self._placed(part, index):
                    record = part.record(index)
                    column = usual_column("scus", list(record)) or "scus"
                    fields = Columns("document", column, needs_references=False).find(record)
                    case = cases.get(_id_of(record, fields, part.first + index))
                    if case:
                        is_used = True
                        _add_scus(case, record, fields._replace(scus=fields.text))
        if not is_used:
            raise InputError("none of its ids is that of a summary", file)

    @contextmanager
    def _placed(self, part: Part, index: int) -> Iterator[None]:
        """Give a fault its place, and go on if the caller wants to."""
        try:
            yield
        except InputError as error:
            fault = part.fault(index, error)
            if self._on_bad_record is None:
                raise fault from None
            self.outputs.bad_records += 1
            self._on_bad_record(fault)

    def _entry(self, record: Record, roles: _Roles) -> Entry:
        text = roles.fields.text
        entry = Entry([checked_text(text.of(record), text.column)])
        if not roles.others:
            return entry
        entry.columns = cells = other_cells(record, roles.others)
        names = tuple(cells)
        used = set()
        for measure, column in roles.scores.items():
            cell = cell_named(column, names)
            if cell is None:
                continue
            used.add(cell)
            self.outputs.score_columns[measure] = None
            score = score_in(cells[cell], cell)
            if score is not None:
                entry.given[measure] = score
        if len(self.outputs.cases) < _RECORDS_SEARCHED_FOR_SCORES:
            for name in names:
                is_new = name not in used and name not in self.outputs.unused_columns
                if is_new and holds_a_score(cells[name]) and is_score_column(name):
                    self.outputs.unused_columns[name] = None
        return entry

    def _case(self, key: str, name: str, record: Record, roles: _Roles) -> Case:
        # The systems of one topic mostly come in a row, and repeat its long texts.
        shared = [record[column] for column in roles.shared]
        if self._last_shared == (key, shared):
            return self.outputs.cases[key]
        described = self._described(name, record, roles)
        case = self.outputs.cases.get(key)
        if case:
            _merge(case, described)
        elif roles.fields.references and not described.references:
            raise InputError("the record has no reference")
        else:
            case = self.outputs.cases[key] = described
        case.shelve(self.outputs.shelf)
        self._last_shared = (key, shared)
        return case

    def _described(self, name: str, record: Record, roles: _Roles) -> Case:
        references = roles.fields.references_of(record).values()
        case = Case(Topic(name, ()))
        case.references = {str(number): text for number, text in enumerate(references, 1)}
        case.columns = {column: record[column] for column in roles.others}
        if roles.document:
            source = _source_in(record, roles.document)
            # A column named `source` may only say which newspaper the article is from.
            if not is_blank(source) and (
                self._columns.document or is_prose(as_lines(source)[:200])
            ):
                case.given_source = source
        _set_scus(case, record, roles.fields)
        return case

    def _roles_in(self, record: Record, columns: Columns, is_joined: bool) -> _Roles:
        key = (columns, tuple(record))
        if key not in self._roles:
            self._roles[key] = self._find_roles(record, columns, is_joined)
        return self._roles[key]

    def _find_roles(self, record: Record, columns: Columns, is_joined: bool) -> _Roles:
        if is_joined and not columns.fits(record):
            # Beside a file of references, `summary` is the candidate.
            columns = replace(columns, text=columns.text or cell_named("summary", tuple(record)))
        fields = columns.find(record)
        taken = {column.column for column in (fields.text, *fields.references)}
        document = self._document_field(record, taken, is_joined)
        if not (is_joined or fields.references or document or fields.scus):
            # With nothing to compare the summaries with, this asks for the references.
            replace(columns, needs_references=True).find(record)
        weights = next((name for name in record if column_key(name) == "weights"), None)
        if document:
            taken.add(document.column)
        others = [
            name for name in record if name not in {*taken, fields.id, fields.system, weights}
        ]
        scores = self._columns.scores(layout_of(record).human)
        shared = [column.column for column in (*fields.references, document, fields.scus) if column]
        return _Roles(fields, document, tuple(shared), tuple(others), scores)

    def _document_field(self, record: Record, taken: set[str], is_joined: bool) -> Field | None:
        declared = layout_of(record).document
        # A known layout is told by all its columns, so none is hidden from the search.
        names = [name for name in record if declared or name not in taken]
        columns = Columns("document", self._columns.document, needs_references=False)
        if is_joined and not columns.fits(names):
            return None
        try:
            return columns.find(names).text
        except MissingColumnError:
            return None


def as_references(columns: Columns) -> Columns:
    """For a file that holds no outputs."""
    return replace(columns, role="references", text=None, system=None, outputs=())


def is_score_column(column: str) -> bool:
    """Whether numbers in a column of this name could be scores, rather than ids or dates."""
    key = column_key(column.rpartition(".")[2])
    return not re.fullmatch(rf"{layouts.NO_SYSTEM}|index|idx|year", key)


def _id_of(record: Record, fields: Fields, position: int) -> str:
    return current_call().ids.first(str(fields.id_of(record, position)))


@lru_cache(maxsize=1024)
def _system(name: str) -> Who:
    """All the topics share one object, which is then held and pickled only once."""
    return Who(name, "system")


def _add_entry(case: Case, who: Who, entry: Entry) -> None:
    if who in case.entries:
        raise InputError(
            f"{who.name} has two summaries of {case.topic.name}; each needs its own id"
        )
    case.entries[who] = entry


def _key_without_id(record: Record, roles: _Roles) -> str:
    """What the systems of one topic have in common: the references, or else the source or SCUs."""
    references = roles.fields.references_of(record)
    shared = references or [record[column] for column in roles.shared]
    # A digest, since the texts themselves are not kept in memory.
    return hashlib.sha256(ascii(shared).encode()).hexdigest() if shared else ""


def _key_at(keys: Sequence[str], position: int) -> str:
    if position >= len(keys):
        raise InputError(f"the references' file ends after {len(keys)} records")
    return keys[position]


def _source_in(record: Record, document: Field) -> Text:
    given = document.of(record)
    if given is None or given != given:
        return ""
    sections = [text for _, text in sections_of(given, document.column)]
    if len(sections) == 1:
        return sections[0]
    return [sentence for section in sections for sentence in sentences_of(section)]


def _add_references(case: Case, more: Case) -> None:
    for text in more.references.values():
        if text not in case.references.values():
            case.references = {**case.references, str(len(case.references) + 1): text}
    _merge(case, replace(more, references={}))


def _set_scus(case: Case, record: Record, fields: Fields) -> None:
    scus = scus_of(record, fields)
    case.scus = tuple(scu.label for scu in scus)
    case.weights = tuple(scu.weight for scu in scus)


def _add_scus(case: Case, record: Record, fields: Fields) -> None:
    more = Case(case.topic)
    _set_scus(more, record, fields)
    if not case.scus:
        # These say whether the SCUs are drafts, and how important each is.
        case.columns = {**case.columns, **record}
    _merge(case, more)


def _merge(case: Case, again: Case) -> None:
    """What a later record says of a topic may fill a gap, but never differ."""
    compared: dict[str, tuple[_Texts, _Texts]] = {
        "other references": (case.references.values(), again.references.values()),
        "another source": ([case.source or ""], [again.source or ""]),
        "other SCUs": (["\n".join(case.scus)], ["\n".join(again.scus)]),
    }
    for what, (earlier, later) in compared.items():
        if list(earlier) == list(later):
            continue
        if _words(earlier) and _words(later) and _words(earlier) != _words(later):
            raise InputError(f"id {case.topic.name} has {what} here than in an earlier record")
    case.references = case.references or again.references
    case.given_source = case.given_source or again.given_source
    if not case.scus:
        case.scus, case.weights = again.scus, again.weights


def _words(texts: _Texts) -> list[list[str]]:
    joined = (text if isinstance(text, str) else " ".join(text) for text in texts)
    return sorted(filter(None, map(str.split, joined)))
