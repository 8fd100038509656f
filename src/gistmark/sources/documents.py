"""What to summarise: each record of a corpus, or some documents together."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from gistmark.errors import InputError
from gistmark.formats.columns import MissingColumnError
from gistmark.formats.containers import LINES, STORY, container_of, is_pipe
from gistmark.formats.containers.realsumm import is_realsumm
from gistmark.formats.decoding import decode
from gistmark.formats.documents.plain import text_document
from gistmark.formats.files import files_under, read_text
from gistmark.formats.lines import Lines
from gistmark.formats.texts import checked_text
from gistmark.gold.topic import Topic
from gistmark.sources.arguments import as_paths, is_open_project, is_path, only
from gistmark.sources.records import is_corpus
from gistmark.sources.topics import load_documents, topics_in_turn, topics_named
from gistmark.store.database import is_project
from gistmark.text.document import Document

_MOST_NAMED = 5


def is_each_record(source: object, lines: bool | None) -> bool:
    """A folder is a corpus only if it holds nothing else, since documents often lie beside one."""
    paths = as_paths(source)
    if lines is False and paths and is_pipe(paths[0]):
        return False
    if paths is None or lines is not None:
        return is_corpus(source, lines)
    if len(paths) == 1 and container_of(paths[0]) is STORY:
        return False
    return container_of(paths[0]) is LINES or all(map(_holds_only_records, paths))


def _holds_only_records(path: Path) -> bool:
    if not path.is_dir():
        return container_of(path) is not None
    files = [file for file in files_under(path) if not file.name.lower().startswith("readme")]
    return is_realsumm(path) or (bool(files) and all(map(container_of, files)))


@contextmanager
def hinting_at_piped_text(source: object) -> Iterator[None]:
    """A pipe has no name to tell prose from a table, and is read as a table."""
    try:
        yield
    except MissingColumnError as error:
        if not any(map(is_pipe, as_paths(source) or ())):
            raise
        cause = f"{error.cause}, or if this is one plain text, give `lines=False`"
        raise MissingColumnError(cause, error.file, error.place) from None


def one_topic(source: object, name: str | None, lines: bool | None) -> Topic:
    paths = as_paths(source)
    if lines is False and paths:
        source = list(map(_as_one_document, paths))
    source = only(source)
    if is_open_project(source) or (is_path(source) and is_project(source)):
        return _topic_of_project(source, name)
    if name:
        return topics_named(source, name)[0]
    return load_documents(source)


def _topic_of_project(source: object, name: str | None) -> Topic:
    """A project may be far larger than memory, so no more of it is read than the answer needs."""
    with_documents = (topic for topic in topics_in_turn(source, name) if topic.documents)
    first_topics = list(islice(with_documents, _MOST_NAMED + 1))
    if name and not first_topics:
        raise InputError(f"no document was given for topic {name}")
    _refuse_several(first_topics)
    return load_documents(first_topics or source)


def text_topic(text: str | Sequence[str]) -> Topic:
    """A string, or a list of sentences, as a topic of one document."""
    checked = checked_text(text, "a text")
    if isinstance(checked, str):
        return load_documents(text_document("text", checked))
    return load_documents(Document.from_sentences("text", checked))


def _refuse_several(project_topics: list[Topic]) -> None:
    if len(project_topics) <= 1:
        return
    names = ", ".join(topic.name for topic in project_topics[:_MOST_NAMED])
    count = str(len(project_topics))
    if len(project_topics) > _MOST_NAMED:
        names += ", …"
        count = f"more than {_MOST_NAMED}"
    raise InputError(f"the project has {count} topics; name one of: {names}")


def _as_one_document(path: Path) -> object:
    if is_pipe(path):
        return text_document("text", decode(Lines(path).read_bytes(), path))
    return text_document(path.stem, read_text(path)) if container_of(path) is LINES else path
