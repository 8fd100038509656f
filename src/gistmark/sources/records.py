"""Turns files, folders, pipes and Python's objects into records."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import get_args

from gistmark.errors import InputError, one_of
from gistmark.formats import containers
from gistmark.formats.columns import Columns, Role
from gistmark.formats.containers import container_of, is_corpus_file, read_parts
from gistmark.formats.containers.objects import object_rows
from gistmark.formats.containers.parallel import parallel_parts, references_beside
from gistmark.formats.containers.realsumm import is_realsumm, realsumm_parts
from gistmark.formats.files import files_under
from gistmark.formats.layouts import ReferenceLists
from gistmark.formats.lines import Lines, kind_of
from gistmark.formats.records import IsHeader, Part, first_record, in_parts
from gistmark.formats.spreading import spread
from gistmark.gold.model import Gold
from gistmark.gold.topic import Topic
from gistmark.sources.arguments import ColumnNames, as_paths, is_open_project, is_path
from gistmark.sources.side_by_side import holds_one_side, with_references
from gistmark.text.document import Document

_Corpus = Callable[[], Iterator[Part]]
_ABOUT_A_DATASET = ("dataset_info.json", "dataset_infos.json", "dataset_dict.json", "state.json")


def named_columns(
    role: Role,
    text: ColumnNames = None,
    references: ColumnNames = None,
    identifier: str | None = None,
    system: str | None = None,
    reference_lists: ReferenceLists | None = None,
) -> Columns:
    """Several columns of text are as many systems."""
    if reference_lists is not None:
        one_of("`reference_lists`", reference_lists, get_args(ReferenceLists))
    texts = listed_names(text)
    return Columns(
        role,
        text=texts[0] if len(texts) == 1 else None,
        references=listed_names(references),
        id=identifier,
        system=system,
        reference_lists=reference_lists,
        outputs=texts if len(texts) > 1 else (),
    )


def listed_names(names: ColumnNames) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(dict.fromkeys(names or ()))


def is_corpus(source: object, lines: bool | None = None) -> bool:
    """Whether this is records, or files of them, rather than topics or documents.

    The two are read in different ways, so a mixture is refused. `lines` says whether text files
    hold a document a line, where the caller knows.
    """
    paths = as_paths(source)
    if paths is None:
        first = source[0] if isinstance(source, list | tuple) and source else source
        return not (
            is_path(first) or is_open_project(first) or isinstance(first, Topic | Gold | Document)
        )
    is_text = container_of(paths[0]) in (None, containers.LINES) and not paths[0].is_dir()
    if is_text and lines is not None:
        return lines
    if container_of(paths[0]) is containers.LINES:
        return True
    corpora, others = [], []
    for path in paths:
        if path.is_dir():
            corpora += _corpus_files_in(path)
            # A folder of records may also hold notes and scripts.
            others += [file for file in files_under(path) if file.suffix in (".scu", ".gistmark")]
        elif is_corpus_file(path):
            corpora.append(path)
        elif path.exists():
            others.append(path)
    if corpora and others:
        raise InputError(f"this is no corpus, but {corpora[0]} is; give only one kind", others[0])
    return bool(corpora)


def record_parts(source: object, is_header: IsHeader) -> Iterator[Part]:
    """The records as they stand, whatever they mean."""
    paths = as_paths(source)
    if paths is None:
        return _object_parts(source)
    return _in_sequence([partial(_file_parts, file, is_header) for file in _corpus_files(paths)])


def corpus_parts(source: object, columns: Columns, lines: bool | None = None) -> Iterator[Part]:
    """A record for each text, with its references."""
    paths = as_paths(source)
    if paths is None:
        return spread(_object_parts(source), columns)
    if len(paths) == 1 and is_realsumm(paths[0]):
        return spread(realsumm_parts(paths[0]), columns)
    if columns.role == "document" and (lines or container_of(paths[0]) is containers.LINES):
        return _in_sequence(_documents_a_line(paths, columns))
    first, *others = _corpus_files(paths)
    if others and len(paths) > 1 and columns.needs_references:
        return _joined_or_in_sequence(first, others, columns)
    return _in_sequence([partial(_spread_file, file, columns) for file in (first, *others)])


def _object_parts(source: object) -> Iterator[Part]:
    yield from in_parts(enumerate(object_rows(source), 1), None, "record")


def _file_parts(file: Path | Lines, is_header: IsHeader) -> Iterator[Part]:
    parts = read_parts(file, is_header)
    first = next(parts, None)
    if first is None:
        raise InputError("the file holds no record", file.path if isinstance(file, Lines) else file)
    yield from chain([first], parts)


def _spread_file(file: Path | Lines, columns: Columns) -> Iterator[Part]:
    return spread(_file_parts(file, partial(_is_header, columns)), columns)


def _is_header(columns: Columns, names: list[str]) -> bool:
    """A wide table, or one that holds only one side, is told by whichever role it has."""
    as_documents = replace(columns, role="document", text=None)
    as_texts = replace(columns, role="text", needs_references=False, references=())
    return len(names) > 1 and any(roles.fits(names) for roles in (columns, as_documents, as_texts))


def _joined_or_in_sequence(first: Path, others: list[Path], columns: Columns) -> Iterator[Part]:
    """A first file with no references of its own takes them from the others."""
    parts = _spread_file(first, columns)
    head = next(parts)
    if holds_one_side(list(first_record(head) or ()), columns):
        yield from with_references(chain([head], parts), others, columns)
        return
    later = [partial(_spread_file, file, columns) for file in others]
    yield from _in_sequence([partial(chain, [head], parts), *later])


def _documents_a_line(paths: list[Path], columns: Columns) -> list[_Corpus]:
    """A file of documents and its files of references, or several files of documents."""

    def parts_of(*files: Path | None) -> _Corpus:
        return partial(parallel_parts, [Lines(file) for file in files if file], "document")

    if not columns.needs_references:
        beside = set(map(references_beside, paths))
        return [parts_of(path) for path in paths if path not in beside]
    if len(paths) > 1 and not all(map(references_beside, paths)):
        return [parts_of(*paths)]
    for path in paths:
        if not references_beside(path):
            cause = "this has a document a line; name the file with their references after it"
            raise InputError(cause, path)
    return [parts_of(path, references_beside(path)) for path in paths]


def _in_sequence(corpora: Sequence[_Corpus]) -> Iterator[Part]:
    records_before = 0
    for done, corpus in enumerate(corpora):
        for part in corpus():
            share = part.share and (done + part.share) / len(corpora)
            yield replace(part, first=records_before, share=share)
            records_before += len(part.rows)


def _corpus_files(paths: Iterable[Path]) -> list[Path]:
    """Files as they are named, and each folder's files of records."""
    files = []
    for path in paths:
        inside = _corpus_files_in(path) if path.is_dir() else [path]
        if not inside:
            raise InputError("this folder holds no file of records, such as .jsonl or .csv", path)
        files += inside
    return files


def _corpus_files_in(folder: Path) -> list[Path]:
    if is_realsumm(folder):
        return [folder]
    return [
        file
        for file in files_under(folder)
        if kind_of(file) and file.name not in _ABOUT_A_DATASET and is_corpus_file(file)
    ]
