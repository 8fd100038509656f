"""Exports the topics of any source, as a folder, an archive or one file."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Iterator
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from gistmark.errors import InputError, blame, one_of
from gistmark.extract.golds import GoldChoice, Merge
from gistmark.formats.files import drafting, replacing
from gistmark.formats.overwriting import FORMAT_SUFFIXES, TABLE_SUFFIXES, suffix_of
from gistmark.formats.result_tables import writing_table
from gistmark.gold.topic import Topic
from gistmark.runs.export import TopicFormat, exported_files
from gistmark.runs.runner import Run
from gistmark.sources.arguments import TopicSource
from gistmark.sources.topics import topics_in_turn, unread_topics
from gistmark.store.crowd import questions_file
from gistmark.store.exporting import exports
from gistmark.store.exporting.exports import File
from gistmark.store.opening import opened
from gistmark.store.project import Project, is_project
from gistmark.study.content.exporting import CONTENT_FORMATS, JudgedTopics, realsumm_files

_MARKS_FORMATS = {
    "xml": TopicFormat(exports.marked_xml_pieces, exports.as_xml_files, is_slow=True),
    "tei": TopicFormat(exports.tei_pieces, exports.as_xml_files, is_slow=True),
    "jsonl": TopicFormat(exports.training_pieces),
}
_WRITTEN_WHOLE = ("duc", "questions", "realsumm")
"""Their files depend on all the topics together, so they cannot be made in parts."""
FORMATS = (*_MARKS_FORMATS, *_WRITTEN_WHOLE, *CONTENT_FORMATS)
_SUFFIXES_BESIDE_ZIP = {
    "xml": [".xml"],
    "tei": [".xml"],
    "jsonl": list(TABLE_SUFFIXES),
    "questions": [".csv"],
    "rose": [".jsonl"],
    "nuggetizer": [".jsonl"],
}


class _UnfitRequestError(InputError):
    """Only the last topic shows it, and running the same export again would not mend it."""


@dataclass(frozen=True)
class Export:
    """What to export. `gistmark.export` describes the options."""

    source: TopicSource
    format: str
    annotator: str | None = None
    merge: str | None = None
    topic: str | None = None

    def write(self, target: Path, run: Run) -> list[Path]:
        """Gives the paths written. They appear all together or not at all."""
        _check_target(target, self.format)
        with run.resumable(target) as run, closing(self.files(run)) as files:
            try:
                return _write(files, target, self.format, run.drafts)
            except _UnfitRequestError:
                run.forget()
                raise

    def files(self, run: Run) -> Generator[File, None, None]:
        """A few topics are in memory at a time, so a long file comes in pieces under one name."""
        one_of("format", self.format, FORMATS)
        if self.format in _MARKS_FORMATS:
            files = self._marks_files(run)
        elif self.format in CONTENT_FORMATS:
            files = self._content_files(run)
        else:
            files = self._whole_files(run)
        size = 0
        for name, content in files:
            size += len(content)
            yield name, content
        if not size:
            raise _UnfitRequestError(f"there is nothing to export as {self.format}")

    def _marks_files(self, run: Run) -> Iterator[File]:
        choice = None
        if self.annotator is not None or self.merge is not None:
            choice = GoldChoice(
                annotator=self.annotator, merge=cast(Merge, self.merge or "majority")
            )
        has_marks = False

        def prepare(topic: Topic) -> Topic:
            nonlocal has_marks
            chosen = exports.with_chosen_marks(topic, choice) if choice else topic
            has_marks = has_marks or bool(chosen.markings)
            return chosen

        with unread_topics(self.source, self.topic) as topics:
            yield from exported_files(topics, prepare, _MARKS_FORMATS[self.format], run)
        if self.annotator and not has_marks:
            raise _UnfitRequestError(f"there is no mark by {self.annotator}")

    def _content_files(self, run: Run) -> Iterator[File]:
        with self._project() as project, unread_topics(project, self.topic) as topics:
            prepare = JudgedTopics(project).of
            yield from exported_files(topics, prepare, CONTENT_FORMATS[self.format], run)

    def _whole_files(self, run: Run) -> Iterator[File]:
        if run.scheduler or run.on_bad_record:
            raise InputError(
                f"{self.format} is written as a whole, so it takes no `scheduler` and cannot "
                "go on past a bad topic"
            )
        with self._project() as project:
            if self.format == "questions":
                number = project.topic_id(self.topic) if self.topic else None
                yield "questions.csv", questions_file(project, topic=number)
                return
            write = exports.duc_files if self.format == "duc" else realsumm_files
            yield from write(project, topics_in_turn(project, self.topic, run.progress))

    def _project(self) -> AbstractContextManager[Project]:
        source: Any = self.source
        if isinstance(source, Project) or is_project(source):
            return opened(source)
        if self.format == "questions":
            raise InputError("only a project has questions to export; import the outputs into one")
        if self.format == "duc":
            raise InputError("only a project can be exported in DUC's formats")
        raise InputError(
            f"only a project can be exported as {self.format}; import the files into one"
        )


def format_suggested_by(target: Path) -> str:
    return "jsonl" if _suffix(target) in TABLE_SUFFIXES else "xml"


def _suffix(target: Path) -> str:
    return "" if target.is_dir() else suffix_of(target)


def _check_target(target: Path, format: str) -> None:
    """An export replaces nothing, and its name must not promise another format."""
    with blame(target):
        if target.is_dir() and any(target.iterdir()):
            raise InputError("this folder is not empty; name a new one")
        if target.is_file():
            raise InputError("this file exists already, and is left as it is")
        one_of("format", format, FORMATS)
        suffix = _suffix(target)
        fitting = [".zip", *_SUFFIXES_BESIDE_ZIP.get(format, ())]
        if suffix and suffix not in fitting and target.suffix.lower() in FORMAT_SUFFIXES:
            raise InputError(f"for the format {format}, name a folder or use {', '.join(fitting)}")


def _write(files: Iterable[File], target: Path, format: str, drafts: Path | None) -> list[Path]:
    if _suffix(target) == ".zip":
        with replacing(target, drafts) as archive:
            exports.write_zip(archive, files)
    elif format == "jsonl" and not target.is_dir():
        with writing_table(target, drafts) as write:
            for _, content in files:
                write(content)
    elif _suffix(target) in (".xml", ".csv", ".jsonl"):
        _write_only_file(files, target, drafts)
    else:
        return _write_folder(files, target, drafts)
    return [target]


def _write_only_file(files: Iterable[File], target: Path, drafts: Path | None) -> None:
    names = set()
    with replacing(target, drafts) as file:
        for name, content in files:
            names.add(name)
            file.write(content)
        if len(names) > 1:
            raise _UnfitRequestError(f"there are {len(names)} files to write, so name a folder")


def _write_folder(files: Iterable[File], folder: Path, drafts: Path | None) -> list[Path]:
    written: dict[Path, None] = {}
    with drafting(folder, drafts) as draft:
        for name, content in files:
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            with (draft / name).open("ab") as file:
                file.write(content)
            written[folder / name] = None
    return list(written)
