"""Public functions take loaded objects, files, folders and projects alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from gistmark.errors import InputError
from gistmark.formats import annotated, registry
from gistmark.formats.annotated import DESCRIPTIONS, Annotated
from gistmark.formats.containers import is_corpus_file
from gistmark.formats.files import PathLike, files_under
from gistmark.gold.joining import join_topics, joined
from gistmark.gold.pyramid import PeerAnnotation, Pyramid
from gistmark.gold.topic import Topic, topic_key
from gistmark.sources import nist_folders
from gistmark.sources.arguments import (
    AnnotatedSource,
    is_open_project,
    is_path,
    listed,
    only,
    open_project,
)
from gistmark.sources.material import gather, without_references_beside
from gistmark.sources.record_topics import listed_sources
from gistmark.store.database import is_project
from gistmark.text.document import Document

if TYPE_CHECKING:
    from gistmark.store.project import Project

Kind = TypeVar("Kind", bound=Annotated)
_HOLDS: dict[type, str] = {Topic: "labels", Pyramid: "pyramid", PeerAnnotation: "peer"}
_SUFFIXES: dict[type, str] = {Topic: ".scu", Pyramid: ".pyr", PeerAnnotation: ".pan"}


def load_one(path: PathLike) -> Annotated:
    """A pyramid or an annotated peer as such, and anything else as its one topic."""
    if _is_annotated(Path(path)):
        return _read_annotated(Path(path))
    topics = list(load_topics(path))
    if len(topics) != 1:
        raise InputError(f"this holds {len(topics)} topics; use gistmark.topics", path)
    return topics[0]


def is_one(sources: object) -> bool:
    """Whether this is one object or file, rather than a folder, a project, a corpus or a list."""
    if is_path(sources):
        path = Path(sources)
        if path.is_dir() or is_project(path):
            return False
        return not (is_corpus_file(path) or registry.holds(path) == "archive")
    return not (isinstance(sources, Iterable) or is_open_project(sources))


def _is_annotated(path: Path) -> bool:
    return not is_project(path) and registry.holds(path) in registry.ANNOTATED


def _read_annotated(path: Path) -> Annotated:
    """A file of any other format goes to the XML reader, which says what it lacks."""
    file_format = registry.format_of(path)
    if file_format and file_format.holds in registry.ANNOTATED:
        content: Annotated = file_format.read(path)
        return content
    return annotated.read(path)


def files_holding(folder: Path, kinds: Sequence[type]) -> list[Path]:
    """The files anywhere in a folder that hold topics with labels, pyramids or annotated peers."""
    files = files_under(folder)
    wanted = [_HOLDS[kind] for kind in kinds]
    counted = nist_folders.outside(files, nist_folders.reruns(files))
    chosen = [file for file in counted if registry.holds(file) in wanted]
    if not chosen:
        suffixes = " or ".join(_SUFFIXES[kind] for kind in kinds)
        raise InputError(f"this folder holds no {suffixes} file", folder)
    return chosen


def load(sources: AnnotatedSource, *kinds: type[Kind]) -> Iterator[Kind]:
    """Everything named, in order. Folders, archives and projects are searched for these kinds."""
    for source in listed(sources):
        for content in _contents(source, kinds):
            if not isinstance(content, kinds):
                given = DESCRIPTIONS.get(type(content), f"a {type(content).__name__}")
                wanted = " or ".join(DESCRIPTIONS[kind] for kind in kinds)
                raise InputError(f"this is {given}, not {wanted}", getattr(content, "file", None))
            yield content


def _contents(source: object, kinds: Sequence[type]) -> Iterable[object]:
    if is_open_project(source):
        return _from_project(source, kinds)
    if not is_path(source):
        return [source]
    path = Path(source)
    if path.is_dir():
        return map(_read_annotated, files_holding(path, kinds))
    if is_project(path):
        with open_project(path) as project:
            return list(_from_project(project, kinds))
    if registry.holds(path) == "archive":
        material = gather([path], documents=False)
        collections = [topic for topic in material.topics if topic.documents]
        contents = [*collections, *material.pyramids, *material.peers]
        return [content for content in contents if isinstance(content, tuple(kinds))]
    return [_read_annotated(path)]


def load_some(sources: AnnotatedSource, *kinds: type[Kind]) -> list[Kind]:
    """As `load`, where finding nothing is an error."""
    contents = list(load(sources, *kinds))
    if not contents:
        wanted = " or ".join(DESCRIPTIONS[kind] for kind in kinds)
        raise InputError(f"this holds nothing that is {wanted}", _file_of(sources))
    return contents


def _file_of(sources: object) -> PathLike | None:
    source = only(sources)
    if is_open_project(source):
        return source.path
    return source if is_path(source) else None


def _from_project(project: Project, kinds: Sequence[type]) -> Iterator[Annotated]:
    if Topic in kinds:
        yield from (topic for topic in project.topics() if topic.documents)
    if Pyramid in kinds:
        yield from project.pyramids()
    if PeerAnnotation in kinds:
        yield from project.peer_annotations()


def load_topics(sources: object) -> Iterator[Topic]:
    """The topics of projects, `.scu` files, documents, corpora and folders of them.

    Documents that name the same topic are joined, as are annotators' copies of one document.
    """
    pieces: list[Topic] = []
    for source in without_references_beside(listed_sources(sources)):
        if isinstance(source, Document):
            pieces.append(Topic(source.name, (source,), title=source.title))
        elif is_path(source) and _holds_documents(Path(source)):
            gathered = [topic for topic in gather([source]).topics if topic.documents]
            if not gathered:
                raise InputError("this holds no .scu file and no document", source)
            pieces += gathered
        else:
            yield from join_topics(pieces)
            pieces = []
            yield from load(source, Topic)
    yield from join_topics(pieces)


def _holds_documents(path: Path) -> bool:
    if path.is_dir():
        return not any(file.suffix.lower() == ".scu" for file in files_under(path))
    return not (_is_annotated(path) or is_project(path))


def topics(source: object) -> list[Topic]:
    """Every topic of a project, a corpus, a folder or a list of files."""
    return list(load_topics(source))


def load_documents(sources: object) -> Topic:
    """All the documents, as one topic."""
    given = listed_sources(sources)
    return as_one_topic(topics(given), given)


def as_one_topic(pieces: Sequence[Topic], sources: Sequence[object]) -> Topic:
    """Several pieces that came from one folder are named after it."""
    if not pieces:
        raise InputError("there is no document", _file_of(sources))
    source = only(sources)
    if len(pieces) > 1 and is_path(source) and Path(source).is_dir():
        return joined(pieces, Path(source).resolve().name)
    return joined(pieces, pieces[0].name)


def topics_named(source: object, name: str | None) -> list[Topic]:
    """All the topics, or the one of this name. Those of a project may have no documents."""
    source = only(source)
    if is_open_project(source):
        return [source.topic(name)] if name else list(source.topics())
    if is_path(source) and is_project(source):
        with open_project(source) as project:
            return topics_named(project, name)
    loaded = topics(source)
    if name:
        return [for_topic(name, [(topic.name, topic) for topic in loaded], "document")]
    return loaded


class UnreadTopic(NamedTuple):
    name: str
    file: str | None
    read: Callable[[], Topic]


@contextmanager
def unread_topics(source: object, name: str | None) -> Iterator[list[UnreadTopic]]:
    """As `topics_named`, but a project's stay in its file until they are wanted."""
    source = only(source)
    if is_path(source) and is_project(source):
        with open_project(source) as project, unread_topics(project, name) as unread:
            yield unread
    elif is_open_project(source) and not name:
        from gistmark.store.texts import topic_headers

        file = str(source.path)
        yield [
            UnreadTopic(header.name, file, partial(source.topic, header.id))
            for header in topic_headers(source)
        ]
    else:
        yield list(map(_already_read, topics_named(source, name)))


def _already_read(topic: Topic) -> UnreadTopic:
    return UnreadTopic(topic.name, topic.file, lambda: topic)


def topics_in_turn(
    source: object, name: str | None, progress: Callable[[int, float | None], None] | None = None
) -> Iterator[Topic]:
    with unread_topics(source, name) as unread:
        for count, topic in enumerate(unread, 1):
            yield topic.read()
            if progress:
                progress(count, count / len(unread))


def judged_topics(
    source: object,
    name: str | None,
    known: object,
    annotator: str | None,
    references: bool = False,
    predicted: bool = False,
    advice: str | None = None,
) -> Iterator[Topic]:
    """The topics that have marks or labels, or `references`; it is an error if none has.

    Where labels may be `predicted`, SCUs or references to draft them from are enough. `advice` is
    for the error, where the caller is no oracle.
    """
    loaded = topics_named(source, name) if name else topics(source)
    if references:
        kept = [topic for topic in loaded if topic.references]
        lack = "reference summary"
    elif predicted:
        kept = list(filter(_can_be_labelled, _with_stored_scus(loaded, source)))
        lack = "SCU label, and no document with SCUs or a reference to predict labels from"
    else:
        kept = list(filter(_is_judged, loaded))
        lack = "mark or SCU label (without any, an oracle can still take a ROUGE objective)"
        if any(map(_can_be_labelled, loaded)):
            lack = "mark or SCU label; predict labels with `predicted`, or take a ROUGE objective"
        if advice:
            lack = f"mark or SCU label; {advice}"
    annotators = {marking.annotator for topic in kept for marking in topic.markings}
    if annotator and annotator not in annotators:
        kept = []
        lack = f"mark by {annotator}"
    if not kept:
        raise InputError(f"there is no {lack}", loaded[0].file if loaded else _file_of(source))
    earlier = tuple(load_topics(known)) if known else ()
    return (replace(topic, known=topic.known + earlier) if earlier else topic for topic in kept)


def _can_be_labelled(topic: Topic) -> bool:
    return _is_judged(topic) or bool(topic.documents and (topic.scus or topic.references))


def _with_stored_scus(loaded: Sequence[Topic], sources: object) -> Iterator[Topic]:
    """A project keeps a topic's SCUs apart from it, as its pyramid."""
    projects = [
        source
        for source in (sources if isinstance(sources, list | tuple) else [sources])
        if is_open_project(source) or (is_path(source) and is_project(Path(source)))
    ]
    pyramids = {pyramid.topic: pyramid for pyramid in load(projects, Pyramid)}
    for topic in loaded:
        pyramid = pyramids.get(topic.name)
        # Labels that were traced from annotated peers name their SCUs themselves.
        if pyramid and (pyramid.has_typed_scus or not topic.labels):
            topic = replace(topic, scus=pyramid.scus)
        yield topic


def _is_judged(topic: Topic) -> bool:
    """A .scu file is an answer even with no labels, and so is a Topic that the caller made."""
    return bool(topic.labels or topic.markings) or not topic.file or _is_annotated(Path(topic.file))


def pyramid_finder(sources: AnnotatedSource) -> Callable[[str], Pyramid]:
    """Read the pyramids now, and give a function that finds a topic's by the topic's name."""
    by_topic = [(pyramid.topic, pyramid) for pyramid in load(sources, Pyramid)]
    return partial(for_topic, candidates=by_topic, what="pyramid")


def for_topic(name: str, candidates: Sequence[tuple[str, Kind]], what: str) -> Kind:
    """The one candidate that belongs to a topic, however each spells the topic's name."""
    matches = [content for spelled, content in candidates if spelled == name]
    if not matches:
        key = topic_key(name)
        matches = [content for spelled, content in candidates if topic_key(spelled) == key]
    if not matches:
        raise InputError(f"no {what} was given for topic {name}")
    if any(other != matches[0] for other in matches[1:]):
        files = " and ".join(str(match.file) for match in matches)
        raise InputError(f"topic {name} has more than one {what}: {files}")
    return matches[0]
