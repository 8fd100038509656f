"""Public functions take loaded objects, files and folders alike."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

from gistmark.errors import InputError
from gistmark.formats.files import PathLike, find_files
from gistmark.formats.lines import CORPUS_SUFFIXES, kind_of
from gistmark.formats.recognise import DESCRIPTIONS, SUFFIXES, Annotated, read
from gistmark.gold.topic import topic_key

Kind = TypeVar("Kind", bound=Annotated)
Sources = Annotated | PathLike | Iterable[Annotated | PathLike]


def is_one(sources: object) -> bool:
    """Whether this is one object or one file, rather than a folder or a list."""
    if isinstance(sources, str | os.PathLike):
        return not Path(sources).is_dir()
    return not isinstance(sources, Iterable)


def load(sources: Sources, *kinds: type[Kind]) -> Iterator[Kind]:
    """Everything named, in order. Folders are searched for the given kinds of file."""
    several = isinstance(sources, Iterable) and not isinstance(sources, str)
    for source in sources if several else [sources]:  # type: ignore[union-attr]
        found: Iterable[object] = [source]
        if isinstance(source, str | os.PathLike):
            if kind_of(source) in CORPUS_SUFFIXES:
                wanted = " or ".join(DESCRIPTIONS[kind] for kind in kinds)
                raise InputError(
                    f"this is a corpus, which takes a ROUGE objective, not {wanted}", source
                )
            found = map(read, find_files([source], [SUFFIXES[kind] for kind in kinds]))
        for content in found:
            if not isinstance(content, kinds):
                given = DESCRIPTIONS.get(type(content), f"a {type(content).__name__}")
                wanted = " or ".join(DESCRIPTIONS[kind] for kind in kinds)
                raise InputError(f"this is {given}, not {wanted}", getattr(content, "file", None))
            yield content


def for_topic(name: str, candidates: Sequence[tuple[str, Kind]], what: str) -> Kind:
    """The one candidate that belongs to a topic, however each spells the topic's name."""
    matches = [each for own, each in candidates if own == name] or [
        each for own, each in candidates if topic_key(own) == topic_key(name)
    ]
    if not matches:
        raise InputError(f"no {what} was given for topic {name}")
    if any(other != matches[0] for other in matches[1:]):
        files = " and ".join(str(match.file) for match in matches)
        raise InputError(f"topic {name} has more than one {what}: {files}")
    return matches[0]
