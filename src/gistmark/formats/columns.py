"""Which fields of a record hold the text to judge, its references and its names."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from gistmark.errors import InputError
from gistmark.formats.records import Part, Record
from gistmark.formats.table import column_key

# Each role's names come in tiers. A later tier is tried only if no earlier name is there.
_CANDIDATE = (
    "candidate|prediction|pred|hypothesis|hyp|generated|generated_summary|predicted_summary"
    "|system_summary|decoded|output|peer"
)
_DOCUMENT = "document|article|doc|dialogue|article_text|report"
_ONE_REFERENCE = "reference|ref|target|gold|gold_summary|reference_summary|highlights"
_LOOSE_REFERENCE = "summary|abstract|abstract_text"
_REFERENCES = (f"references|refs|targets|{_ONE_REFERENCE}", f"summaries|{_LOOSE_REFERENCE}")
_NUMBERED = re.compile(r"(?:reference|ref|summary)_?\d+")
_IDS = ("id", "doc_id|document_id|article_id|paper_id|example_id|uid|guid")
_SYSTEMS = ("system", "system_id|system_name|model|model_id|model_name")
_TEXTS = {
    "candidate": (f"(?:{_CANDIDATE})s?|hypotheses", "summary"),
    "document": (f"(?:{_DOCUMENT})s?", "text|body|content|sentences", "source|src|input"),
}


class Example(NamedTuple):
    id: Any
    system: str | None
    text: Any
    references: Sequence[Any]


class Fields(NamedTuple):
    """The names under which a record holds each thing."""

    text: str
    references: tuple[str, ...]
    one_text: bool
    """Whether a list of strings there is the sentences of one reference."""
    id: str | None
    system: str | None


@dataclass(frozen=True)
class Columns:
    """The names that the user gave. Any that is missing is looked for among the usual ones."""

    role: Literal["candidate", "document"]
    text: str | None = None
    references: tuple[str, ...] = ()
    id: str | None = None
    system: str | None = None
    needs_references: bool = True

    def find(self, names: Iterable[str]) -> Fields:
        return _find(self, tuple(names))

    def find_in(self, record: Record) -> Fields:
        # ACLSum's highlights are labels, where CNN/Daily Mail's are a summary.
        labelled = isinstance(record.get("highlights"), Mapping)
        return self.find(name for name in record if not (labelled and name == "highlights"))

    def fits(self, names: list[str]) -> bool:
        try:
            _find(self, tuple(names))
        except InputError:
            return False
        return True

    def examples(self, part: Part) -> list[Example | InputError]:
        """A record with no id takes its place in the corpus."""
        examples: list[Example | InputError] = []
        names, found = None, None
        for place in range(len(part.rows)):
            try:
                record = part.record(place)
                if found is None or tuple(record) != names:
                    found, names = self.find_in(record), tuple(record)
                examples.append(_example(record, found, part.first + place, self.role))
            except InputError as error:
                examples.append(part.fault(place, error))
        return examples


def _example(record: Record, found: Fields, place: int, role: str) -> Example:
    text = record[found.text]
    if type(text) is not str:
        text = (_document_text if role == "document" else checked_text)(text, found.text)
    given = references_of(record, found)
    if given == []:
        raise InputError("the record has no reference")
    system = None if found.system is None else str(record[found.system])
    return Example(place if found.id is None else record[found.id], system, text, given)


def _document_text(value: Any, name: str) -> Any:
    """Sections, named or in a list, give their sentences in order."""
    if isinstance(value, Mapping):
        sections = [each for each in value.values() if each is not None]
    elif isinstance(value, list) and all(isinstance(each, list) for each in value):
        sections = value
    else:
        return checked_text(value, name)
    from gistmark.text.sentences import split_sentences

    texts = [checked_text(section, f"each section of {name}") for section in sections]
    return [s for text in texts for s in (split_sentences(text) if isinstance(text, str) else text)]


def references_of(record: Record, found: Fields) -> Any:
    """A string, or a list of texts."""
    if len(found.references) != 1:
        filled = [name for name in found.references if record[name] not in (None, "")]
        return [checked_text(record[name], name) for name in filled]
    given = record[found.references[0]]
    if type(given) is not str:
        if isinstance(given, Mapping):  # By aspect or by author.
            return [checked_text(v, str(k)) for k, v in given.items() if v not in (None, "")]
        given = checked_references(given, found.references[0])
        if found.one_text and all(type(each) is str for each in given):
            return [given]
    return given


def checked_text(value: Any, name: str) -> Any:
    """A string, or a list of sentences."""
    if isinstance(value, str):
        return value
    sentences = _listed(value)
    if sentences is None or not all(map(_is_string, sentences)):
        shown = "empty (null)" if value is None or value != value else f"{value!r:.40}"
        raise InputError(f"{name} must be a string or a list of sentences, and is {shown}")
    return sentences


def checked_references(value: Any, name: str) -> Any:
    """A string, or a list of texts."""
    texts = _listed(value)
    if texts is None:
        return checked_text(value, name)
    return [checked_text(text, f"each of {name}") for text in texts]


_is_string: Callable[[Any], bool] = str.__instancecheck__


def _listed(value: Any) -> list[Any] | None:
    if isinstance(value, list):
        return value
    if isinstance(value, tuple) or (hasattr(value, "ndim") and value.ndim):
        return list(value)
    return None


@lru_cache(maxsize=256)
def _find(columns: Columns, names: tuple[str, ...]) -> Fields:
    def named(name: str) -> str:
        same = [each for each in names if each == name]
        same = same or [each for each in names if column_key(each) == column_key(name)]
        if not same:
            raise InputError(f"there is no column {name}, only {_listing(names)}")
        return same[0]

    text, identifier, system = (n and named(n) for n in (columns.text, columns.id, columns.system))
    references = tuple(map(named, columns.references))
    free = [name for name in names if name not in (text, identifier, system, *references)]
    if not references:
        references = tuple(name for name in free if _NUMBERED.fullmatch(column_key(name)))
        first = _usual(free, _REFERENCES[: 1 if references else 2], "reference")
        references = (first, *references) if first else references
    identifier = identifier or _usual(free, _IDS, "id", ambiguous=False)
    system = system or _usual(free, _SYSTEMS, "system", ambiguous=False)
    free = [name for name in free if name not in (identifier, system, *references) and name]
    text = text or _usual(free, _TEXTS[columns.role], columns.role)
    if not text and len(free) == 1 and columns.role == "candidate":
        # A document is scored only when nothing else could be meant.
        text = _usual(free, _TEXTS["document"], columns.role)
    if not text or (columns.needs_references and not references):
        role = "reference" if text else columns.role
        raise InputError(
            f"no column holds the {role}, among {_listing(names)}; name it with --{role}-column"
        )
    key = column_key(references[0]) if references else ""
    one_text = bool(re.fullmatch(f"{_ONE_REFERENCE}|{_LOOSE_REFERENCE}|.*sent.*", key))
    return Fields(text, references, one_text, identifier, system)


def _usual(
    names: Sequence[str], tiers: Iterable[str], role: str, ambiguous: bool = True
) -> str | None:
    for tier in tiers:
        found = [name for name in names if re.fullmatch(tier, column_key(name))]
        if len(found) > 1 and ambiguous:
            raise InputError(
                f"the {role} could be in {' or '.join(found)}; name it with --{role}-column"
            )
        if found:
            return found[0]
    return None


def _listing(names: Sequence[str]) -> str:
    return ", ".join(f"{name!s:.40}" for name in names[:12]) or "none"
