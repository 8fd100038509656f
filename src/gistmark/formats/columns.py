"""Which fields of a record hold the text to judge, its references and its names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from gistmark.errors import InputError
from gistmark.formats import layouts
from gistmark.formats.json_values import structured
from gistmark.formats.layouts import CorpusLayout, ReferenceLists
from gistmark.formats.records import Part, Record
from gistmark.formats.table import column_key
from gistmark.formats.texts import (
    Text,
    are_strings,
    are_token_lists,
    checked_references,
    checked_text,
    is_blank,
    sections_of,
    sentences_of,
)
from gistmark.text.separators import without_separators

Role = Literal["candidate", "document", "text", "references"]
"""`text` is a candidate to match with SCUs, with no document beside it to claim that name.
With `references`, they are all that is wanted."""
JOINED_TEXT, JOINED_REFERENCES = "text of the first file", "references of the other files"
"""The columns of a record that was put together from files side by side."""


class MissingColumnError(InputError):
    """No column has the role at all, so the data may be of another kind."""


class Example(NamedTuple):
    id: Any
    system: str | None
    text: Text
    references: str | list[Text]


class Field(NamedTuple):
    column: str
    inside: tuple[str, ...] = ()
    """Keys that lead on into the column's objects."""

    def of(self, record: Record) -> Any:
        value = record[self.column]
        for key in self.inside:
            value = _member(structured(value), key)
        return value


def _member(value: Any, key: str) -> Any:
    if isinstance(value, list):
        return [_member(item, key) for item in value]
    if not isinstance(value, Mapping):
        return value
    if key not in value:
        raise InputError(f"expected an object with {key}, not one with {listing(list(value))}")
    return value[key]


class Fields(NamedTuple):
    """Where a record holds each thing."""

    text: Field
    references: tuple[Field, ...]
    reference_lists: ReferenceLists | None
    """None, if a list of strings there could be either."""
    id: str | None
    system: str | None
    scus: Field | None

    def id_of(self, record: Record, position: int) -> Any:
        """A record with no id takes its position in the corpus."""
        given = None if self.id is None else record[self.id]
        if isinstance(given, str):
            given = given.strip() or None
        return position if given is None or given != given else given

    def system_of(self, record: Record) -> str | None:
        given = None if self.system is None else record[self.system]
        if given is None or given != given:
            return None
        return " ".join(str(given).split()) or None

    def references_of(self, record: Record) -> dict[str, Text]:
        """By author or aspect where the record names them, and otherwise numbered."""
        texts: list[Text] = []
        for field in self.references:
            given = field.of(record)
            if isinstance(given, Mapping):
                named = {str(k): checked_text(v, str(k)) for k, v in given.items() if v is not None}
                return {author: text for author, text in named.items() if not is_blank(text)}
            if given is not None and given == given:
                texts += self._texts(given, field.column, record)
        texts = [text for text in texts if not is_blank(text)] or texts[:1]
        return {f"reference{number}": text for number, text in enumerate(texts, 1)}

    def _texts(self, given: Any, column: str, record: Record) -> list[Text]:
        if not isinstance(given, list) or self.reference_lists == "references":
            return checked_references(given, column)
        is_flat = are_strings(given)
        if not is_flat and not are_token_lists(given):
            return checked_references(given, column)
        if self.reference_lists or not is_flat or len(given) < 2:
            return [checked_text(given, column)] if given else []
        # SciTLDR's name for alternative summaries. Beside given sentences it is in doubt again.
        if column_key(column) == "target" and isinstance(self.text.of(record), str):
            return checked_references(given, column)
        raise InputError(
            f"is the list in {column} the sentences of one reference, or several references? "
            "Give `reference_lists=sentences` or `reference_lists=references`"
        )


@dataclass(frozen=True)
class Columns:
    """The names that the user gave. Any that is missing is looked for in the known layouts."""

    role: Role
    text: str | None = None
    references: tuple[str, ...] = ()
    id: str | None = None
    system: str | None = None
    needs_references: bool = True
    reference_lists: ReferenceLists | None = None
    outputs: tuple[str, ...] = ()
    """Several columns of candidates, each named after its system."""

    def find(self, names: Record | Sequence[str]) -> Fields:
        """In a record, or among the names of a header."""
        # ACLSum's highlights are labels, where CNN/Daily Mail's are a summary.
        if isinstance(names, Mapping) and isinstance(names.get("highlights"), Mapping):
            names = [name for name in names if name != "highlights"]
        return _find(self, tuple(names))

    def fits(self, names: Record | Sequence[str]) -> bool:
        try:
            self.find(names)
        except InputError:
            return False
        return True

    def examples(self, part: Part) -> list[Example | InputError]:
        examples: list[Example | InputError] = []
        names, fields = None, None
        for index in range(len(part.rows)):
            try:
                record = part.record(index)
                if fields is None or tuple(record) != names:
                    fields, names = self.find(record), tuple(record)
                examples.append(self._example(record, fields, part.first + index))
            except InputError as error:
                examples.append(part.fault(index, error))
        return examples

    def _example(self, record: Record, fields: Fields, position: int) -> Example:
        text = fields.text.of(record)
        if type(text) is str:
            text = without_separators(text)
        elif self.role == "document":
            sections = sections_of(text, fields.text.column)
            text = [sentence for _, section in sections for sentence in sentences_of(section)]
        else:
            text = checked_text(text, fields.text.column)
        references = list(fields.references_of(record).values())
        if self.needs_references and not references:
            raise InputError("the record has no reference")
        return Example(fields.id_of(record, position), fields.system_of(record), text, references)


def column_named(name: str, names: Sequence[str]) -> str:
    if name in names:
        return name
    for column in names:
        if column_key(column) == column_key(name):
            return column
    raise InputError(f"there is no column {name}, only {listing(names)}")


def usual_column(role: str, names: Sequence[str], tiers: int | None = None) -> str | None:
    """The column with a usual name for the role. Two for a text are a question to the user."""
    for tier in layouts.USUAL_NAMES[role][:tiers]:
        matches = [name for name in names if re.fullmatch(tier, column_key(name))]
        if len(matches) > 1 and role in ("candidate", "document", "reference"):
            choices = " or ".join(matches)
            raise InputError(f"the {role} could be in {choices}; name it with `{role}_column`")
        if matches:
            return matches[0]
    return None


def layout_of(names: Iterable[str]) -> CorpusLayout:
    return layouts.layout_of({column_key(name) for name in names})


def listing(names: Sequence[str]) -> str:
    return ", ".join(f"{name!s:.40}" for name in names[:12]) or "none"


class _Search:
    """Hands out a record's columns to their roles, each column at most once."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names
        self.free = [name for name in names if name]
        self.layout = layout_of(names)

    def named(self, name: str | None, *declared: str | None) -> Field | None:
        """The user's column, or a path into one. It has the shape that the layout declares."""
        if name is None:
            return None
        whole = any(column_key(column) == column_key(name) for column in self.names)
        head, *inside = [name] if whole else name.split(".")
        column = column_named(head, self.names)
        if column not in self.free and not inside:
            raise InputError(f"the column {column} is named for two roles, and can have only one")
        for path in filter(None, declared):
            if not inside and path.split(".")[0] == column_key(column):
                inside = path.split(".")[1:]
        return self._take(column, inside)

    def declared(self, path: str | None) -> Field | None:
        head, *inside = (path or "").split(".")
        column = next((name for name in self.free if head and column_key(name) == head), None)
        return self._take(column, inside)

    def usual(self, role: str, tiers: int | None = None) -> Field | None:
        return self._take(usual_column(role, self.free, tiers))

    def references(self) -> tuple[Field, ...]:
        if declared := self.declared(self.layout.references):
            return (declared,)
        pattern = re.compile(layouts.NUMBERED_REFERENCE)
        numbered = [name for name in self.free if pattern.fullmatch(column_key(name))]
        first = self.usual("reference", tiers=1 if numbered else None)
        return tuple(filter(None, (first, *map(self._take, numbered))))

    def _take(self, column: str | None, inside: Sequence[str] = ()) -> Field | None:
        if column in self.free:
            self.free.remove(column)
        return None if column is None else Field(column, tuple(inside))


@lru_cache(maxsize=256)
def _find(columns: Columns, names: tuple[str, ...]) -> Fields:
    if JOINED_TEXT in names:
        columns = replace(
            columns, text=JOINED_TEXT, references=(JOINED_REFERENCES,), reference_lists="references"
        )
    search = _Search(names)
    layout = search.layout
    role = "document" if columns.role == "document" else "candidate"
    declared_text = layout.document if role == "document" else layout.candidate
    text = search.named(columns.text, declared_text)
    references = tuple(
        filter(None, (search.named(name, layout.references) for name in columns.references))
    )
    identifier = search.named(columns.id)
    system = search.named(columns.system)

    text = text or search.declared(declared_text)
    if columns.role == "text":
        text = text or search.declared("text") or search.usual(role)
    references = references or search.references()
    if columns.role == "references":
        references = references or tuple(filter(None, [search.declared("text")]))
        if not references:
            cause = f"no column holds the reference, among {listing(names)}"
            raise MissingColumnError(f"{cause}; name it with `reference_column`")
        text = references[0]
    text = text or search.usual(role)
    identifier = identifier or search.declared(layout.id) or search.usual("id")
    system = system or search.declared(layout.system) or search.usual("system")
    scus = search.declared(layout.scus) or search.usual("scus")
    if not text or (columns.needs_references and not references):
        lacking = "reference" if text else role
        cause = f"no column holds the {lacking}, among {listing(names)}"
        option = "text" if columns.role == "text" and not text else lacking
        raise MissingColumnError(f"{cause}; name it with `{option}_column`")
    return Fields(
        text,
        references,
        columns.reference_lists or _reference_lists(references, layout),
        identifier.column if identifier else None,
        system.column if system else None,
        scus,
    )


def _reference_lists(references: Sequence[Field], layout: CorpusLayout) -> ReferenceLists | None:
    if len(references) != 1:
        return "sentences"
    key = column_key(references[0].column)
    if layout.reference_lists and key == str(layout.references).split(".")[0]:
        return layout.reference_lists
    by_name = layouts.LISTS_BY_NAME.items()
    return next((lists for pattern, lists in by_name if re.fullmatch(pattern, key)), None)
