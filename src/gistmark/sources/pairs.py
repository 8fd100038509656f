"""Candidates with their references, in every form that ROUGE takes them."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from gistmark.errors import InputError, blame
from gistmark.formats.columns import Columns
from gistmark.formats.containers import CSV, JSON, LINES, PIPE, container_in, container_of
from gistmark.formats.containers.parallel import parallel_parts
from gistmark.formats.lines import Lines, kind_of
from gistmark.formats.records import Part, in_parts
from gistmark.formats.texts import checked_references, checked_text
from gistmark.sources.arguments import as_paths
from gistmark.text.separators import any_may_hold_separators, may_hold_separators

_FILE_NAME = re.compile(
    r"\S+\.(?:txt|jsonl?|csv|tsv|target|tgt|source|src|hypo?|refs?|out|pred|candidate|gold|gz)",
    re.IGNORECASE,
)


def one_pair(candidate: str, references: Any) -> tuple[Any, Any]:
    """Strings are always texts. Two that look like file names were probably not meant so."""
    if _is_file_name(candidate) and _is_file_name(references):
        raise InputError(
            "these look like the names of files, and strings are scored as texts; to read "
            f"the files, give Path({candidate!r}) and Path({references!r})"
        )
    return checked_text(candidate, "the candidate"), _references(references, "references")


def is_plain_pair(candidate: object, reference: object) -> bool:
    """A quick test for two strings that `one_pair` would leave as they are."""
    if type(candidate) is not str or type(reference) is not str:
        return False
    is_prose = " " in candidate and candidate[0] not in "/." and candidate[-4:] != ".txt"
    return is_prose and not may_hold_separators(candidate + reference)


def _is_file_name(value: object) -> bool:
    if isinstance(value, list | tuple):
        return bool(value) and all(map(_is_file_name, value))
    if not isinstance(value, str):
        return isinstance(value, os.PathLike)
    if " " not in value and _FILE_NAME.fullmatch(value):
        return True
    # A path may hold spaces, but only one with a folder or a suffix is worth a look at the disk.
    is_pathlike = value.startswith(("/", "./", "../")) or value.endswith(".txt")
    return is_pathlike and os.path.isfile(value)  # noqa: PTH113


def listed_pairs(candidates: Any, references: Any) -> tuple[list[Any], list[Any]]:
    candidates = _entries(candidates, checked_text, "candidates")
    references = _entries(references, _references, "references")
    if len(candidates) != len(references):
        raise InputError(f"there are {len(candidates)} candidates and {len(references)} references")
    return candidates, references


def _references(value: Any, name: str) -> Any:
    texts = checked_references(value, name)
    return texts[0] if len(texts) == 1 and isinstance(texts[0], str) else texts


def _entries(values: Any, check: Callable[[Any, str], Any], name: str) -> list[Any]:
    is_frame = hasattr(values, "columns")
    if is_frame or isinstance(values, str | Mapping | set) or not isinstance(values, Iterable):
        raise InputError(f"{name} must be a list, with an entry for each pair")
    entries = list(values)
    if set(map(type, entries)) <= {str} and not any_may_hold_separators(entries):
        return entries
    return [check(entry, f"{name}[{index}]") for index, entry in enumerate(entries)]


def pair_parts(source: object, columns: Columns, elements: bool) -> Iterator[Part]:
    """From records, parallel files, folders of peers and models, or a ROUGE configuration."""
    from gistmark.sources.records import corpus_parts, is_corpus

    paths = as_paths(source)
    if paths is None:
        return corpus_parts(source, columns)
    parallel_files = _parallel_files(paths) if len(paths) > 1 else None
    if parallel_files:
        return parallel_parts(parallel_files, "candidate")
    if all(map(Path.is_dir, paths)) and len(paths) <= 2:
        from gistmark.formats import summary_folders

        if summary_folders.has_peers_and_models(paths[0]) or not is_corpus(paths):
            rows = summary_folders.folder_rows(paths, elements)
            return in_parts(enumerate(rows, 1), paths[0], "pair")
    if len(paths) == 1 and container_of(paths[0]) in (None, LINES) and _is_file_list(paths[0]):
        return _listed_parts(paths[0])
    if all(path.is_dir() or container_of(path) not in (None, LINES) for path in paths):
        return corpus_parts(paths, columns)
    return _configured_parts(paths)


def _parallel_files(paths: list[Path]) -> list[Lines] | None:
    """Text files are a summary a line. So are several pipes."""
    kinds = [container_of(path) for path in paths]
    if any(map(Path.is_dir, paths)) or not set(kinds) <= {None, LINES, PIPE}:
        return None
    _refuse_projects(paths)
    files = list(map(Lines, paths))
    for file, kind in zip(files, kinds, strict=True):
        if kind is PIPE and _holds_records(file):
            raise InputError(
                "records can come through one pipe only; join them with cat", file.path
            )
    return files


def _holds_records(pipe: Lines) -> bool:
    """Plain sentences can pass for CSV or JSON, so of those only a JSON object counts."""
    return container_in(pipe) not in (CSV, JSON) or pipe.peek().startswith(b'{"')


def _refuse_projects(paths: list[Path]) -> None:
    from gistmark.store.database import is_project

    for path in paths:
        if str(path) != "-":
            with blame(path):
                path.stat()
        if path.is_file() and is_project(path):
            raise InputError("this is a project; `gistmark evaluate` scores its summaries", path)


def _is_file_list(path: Path) -> bool:
    from gistmark.formats.rouge_configuration import is_file_list

    return is_file_list(path)


def _listed_parts(path: Path) -> Iterator[Part]:
    from gistmark.formats.rouge_configuration import configured_rows

    return in_parts(enumerate(configured_rows(path), 1), path, "pair")


def _configured_parts(paths: list[Path]) -> Iterator[Part]:
    _refuse_projects(paths)
    is_text = kind_of(paths[0]) in (".txt", ".conllu") or container_of(paths[0]) is LINES
    if len(paths) > 1 or is_text:
        raise InputError(
            "give corpus files; or a file of candidates and then files of references; or the "
            "folders of peers and models; or a ROUGE configuration",
            paths[0],
        )
    return _listed_parts(paths[0])
