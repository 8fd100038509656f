"""Joins the pieces of a topic that come from separate files."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from gistmark.gold.marks import Marking
from gistmark.gold.topic import Topic
from gistmark.text.document import Document


def stands_alone(topic: Topic) -> bool:
    """Whether this is a document that is its own topic only because no other was named."""
    return len(topic.documents) == 1 and topic.name == topic.documents[0].name


def numbered_names(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name} ({number})" for number in count(2))


def join_topics(pieces: Iterable[Topic]) -> Iterator[Topic]:
    groups: dict[tuple[str, str | None], list[Topic]] = {}
    for piece in pieces:
        own_text = piece.documents[0].text if stands_alone(piece) else None
        groups.setdefault((piece.name, own_text), []).append(piece)
    return (joined(group, name) for (name, _), group in groups.items())


def joined(pieces: Sequence[Topic], name: str) -> Topic:
    """Different documents of one name are both kept, as are different markings by one name."""
    if len(pieces) == 1:
        return pieces[0]
    documents: dict[str, Document] = {}
    markings: dict[tuple[str, str], Marking] = {}
    for piece in pieces:
        names = {}
        for document in piece.documents:
            for free in numbered_names(document.name):
                held = documents.setdefault(free, replace(document, name=free))
                if (held.text, held.sentences) == (document.text, document.sentences):
                    names[document.name] = free
                    break
        for marking in piece.markings:
            for annotator in numbered_names(marking.annotator):
                own = replace(marking, document=names[marking.document], annotator=annotator)
                if markings.setdefault((own.document, annotator), own) == own:
                    break
    first = pieces[0]
    return Topic(
        name,
        tuple(documents.values()),
        first.labels,
        file=first.file,
        title=first.title if len(documents) == 1 or first.query else "",
        query=first.query,
        genre=first.genre,
        references=tuple(dict.fromkeys(each for piece in pieces for each in piece.references)),
        peers=tuple(dict.fromkeys(each for piece in pieces for each in piece.peers)),
        markings=tuple(markings.values()),
    )
