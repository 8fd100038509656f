"""Documents and markings as JSON-ready data. Projects store this, so its shape must not change."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain, pairwise
from typing import Any, get_args

from gistmark.errors import InputError
from gistmark.formats.documents.limits import check_length
from gistmark.gold.marks import Mark, Marking, check_marking
from gistmark.text.document import Block, BlockKind, Document, Link, Markup, Span, Style, TaggedWord

Data = Mapping[str, Any]
_LISTS = ("sentences", "blocks", "markup", "words", "pos", "links", "facts")


def document_to_data(document: Document) -> dict[str, Any]:
    """Sentences and tagged words are flat lists of offsets. Empty fields are left out."""
    optional = {
        "blocks": [[*span, *rest] for span, *rest in document.blocks],
        "markup": [
            [tag, *span, [list(pair) for pair in attributes], parent, style]
            for tag, span, attributes, parent, style in document.markup
        ],
        "words": list(chain.from_iterable(word.span for word in document.tags)),
        "pos": [word.pos for word in document.tags],
        "links": _links_to_data(document.links),
        "language": document.language,
        "facts": [list(fact) for fact in document.facts],
    }
    return {
        "name": document.name,
        "text": document.text,
        "sentences": list(chain.from_iterable(document.sentences)),
        **{key: value for key, value in optional.items() if value not in ([], None)},
    }


def document_from_data(data: Data) -> Document:
    """For data that gistmark stored itself. Anything else goes through `checked_document`."""
    return Document(
        data["name"],
        data["text"],
        tuple(_spans(data["sentences"])),
        tuple(Block(Span(start, end), *rest) for start, end, *rest in data.get("blocks", ())),
        tuple(
            Markup(tag, Span(start, end), _pairs(attributes), parent, style)
            for tag, start, end, attributes, parent, style in data.get("markup", ())
        ),
        tuple(map(_word, zip(_spans(data.get("words", ())), data.get("pos", ()), strict=True))),
        _links(data.get("links", ())),
        data.get("language"),
        _pairs(data.get("facts", ())),
    )


def marking_to_data(marking: Marking) -> dict[str, Any]:
    return {
        "annotator": marking.annotator,
        "marks": [[*span, *rest] for span, *rest in marking.marks],
        "links": _links_to_data(marking.links),
        "finished": marking.finished,
        "predicted": marking.predicted,
    }


def checked_marking(data: Any, document: Document) -> Marking:
    with _refusing("marking"):
        marks = tuple(Mark(Span(start, end), *rest) for start, end, *rest in data["marks"])
        links, flags = _links(data["links"]), (data["finished"], data["predicted"])
        _check_types([data["annotator"]], str)
        _check_types(flags, bool)
        _check_types((name for mark in marks for name in mark[2:] if name is not None), str)
        _check_types(chain.from_iterable(mark.span for mark in marks), int)
        _check_types(_numbers_of(links), int)
        marking = Marking(document.name, data["annotator"], marks, links, *flags)
        check_marking(document, marking)
    return marking


def checked_document(data: Any) -> Document:
    """`document_from_data`, refusing whatever a Document must not be."""
    with _refusing("document"):
        document = document_from_data(data)
        _check_types((data.get(key, []) for key in _LISTS), list)
        pairs = chain(document.facts, *(each.attributes for each in document.markup))
        _check_types([document.name, document.text, *chain.from_iterable(pairs)], str)
        _check_types([] if document.language is None else [document.language], str)
        _check_types([word.pos for word in document.tags], str)
        _check_types([each.tag for each in document.markup], str)
        _check_types([each.parent for each in document.markup], int)
        _check_types(chain.from_iterable(block[2:] for block in document.blocks), int)
        _check_types(_numbers_of(document.links), int)
        check_length(len(document.text))
        _check_structure(document)
        check_marking(document, Marking(document.name, "", links=document.links))
    return document


def _check_structure(document: Document) -> None:
    length, blocks = len(document.text), [block.span for block in document.blocks]
    _check_spans("sentences", document.sentences, length, apart=True)
    _check_spans("blocks", blocks, length, apart=True)
    _check_spans("words", [word.span for word in document.tags], length)
    _check_spans("markup", [each.span for each in document.markup], length)
    if any(block.kind not in get_args(BlockKind) for block in document.blocks):
        raise InputError("a block is of an unknown kind")
    for sentence, place in zip(document.sentences, document.sentence_blocks(), strict=True):
        if blocks and not _holds(blocks[place], sentence):
            raise InputError(f"the sentence at {sentence.start} does not lie inside one block")
    for place, (tag, span, _, parent, style) in enumerate(document.markup):
        if style not in (None, *get_args(Style)):
            raise InputError(f"<{tag}> has an unknown style")
        if parent != -1 and not (
            0 <= parent < place and _holds(document.markup[parent].span, span)
        ):
            raise InputError(f"<{tag}> at {span.start} does not lie inside its parent")


def _holds(outer: Span, inner: Span) -> bool:
    return outer.start <= inner.start and inner.end <= outer.end


def _check_spans(name: str, spans: Sequence[Span], length: int, apart: bool = False) -> None:
    _check_types(chain.from_iterable(spans), int)
    if not all(0 <= start <= end <= length for start, end in spans):
        raise InputError(f"the offsets of the {name} reach outside the text")
    if apart and any(second.start < first.end for first, second in pairwise(spans)):
        raise InputError(f"the {name} overlap or are out of order")


def _check_types(values: Iterable[Any], expected: type) -> None:
    for value in values:
        if type(value) is not expected:
            raise TypeError(f"{value!r:.40} is not of type {expected.__name__}")


@contextmanager
def _refusing(what: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"the {what} has no {error}") from None
    except (TypeError, ValueError, AttributeError, OverflowError) as error:
        raise InputError(f"the {what} is not as gistmark writes it ({error})") from None


# Twice as fast as the classes' own constructors, which are written in Python.
_span: Any = partial(tuple.__new__, Span)
_word: Any = partial(tuple.__new__, TaggedWord)


def _spans(offsets: Sequence[int]) -> Iterator[Span]:
    return map(_span, zip(offsets[::2], offsets[1::2], strict=True))


def _pairs(rows: Iterable[Sequence[str]]) -> tuple[tuple[str, str], ...]:
    return tuple((name, value) for name, value in rows)


def _links_to_data(links: Iterable[Link]) -> list[list[Any]]:
    return [[sentence, list(others), *(anchor or ())] for sentence, others, anchor in links]


def _links(rows: Iterable[Sequence[Any]]) -> tuple[Link, ...]:
    return tuple(
        Link(sentence, tuple(others), Span(*anchor) if anchor else None)
        for sentence, others, *anchor in rows
    )


def _numbers_of(links: Iterable[Link]) -> Iterator[int]:
    for link in links:
        yield from (link.sentence, *link.antecedents, *(link.anchor or ()))
