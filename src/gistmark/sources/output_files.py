"""Reads outputs from one table or from several files, telling what each file holds."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from gistmark.errors import InputError
from gistmark.formats.columns import usual_column
from gistmark.formats.records import first_record
from gistmark.formats.score_cells import cell_named
from gistmark.formats.spreading import spread
from gistmark.measure.cases import Who
from gistmark.sources.arguments import as_paths
from gistmark.sources.line_files import LineFiles, system_parts
from gistmark.sources.outputs import (
    UNNAMED_SYSTEM,
    OutputColumns,
    OutputReader,
    Outputs,
    as_references,
)
from gistmark.sources.records import corpus_parts, record_parts
from gistmark.sources.score_tables import ScoreTable, read_score_table, system_column

_Holds = Literal["outputs", "topics", "summaries", "scores", "scus"]
"""`summaries` have a column of that name alone, and so could be outputs or references."""
_NO_LINES_OF_REFERENCES = (
    "this is read as a text a line, but no such file holds the references; give one with a name "
    "such as references.txt"
)


def read_outputs(
    source: object,
    columns: OutputColumns,
    on_bad_record: Callable[[InputError], None] | None = None,
    adds_systems: bool = False,
) -> tuple[Outputs, list[ScoreTable]]:
    """The outputs by topic, and any files among them that hold only scores.

    Where the caller `adds_systems` of its own, the files need hold none.
    """
    reader = OutputReader(columns, on_bad_record)
    paths = as_paths(source)
    if paths is None or (len(paths) == 1 and not (adds_systems and _is_corpus(paths[0], columns))):
        reader.add_outputs(corpus_parts(source, columns.texts))
        return reader.outputs, []

    line_files = LineFiles.among(paths) if len(paths) > 1 else LineFiles([], [], [])
    tables = [path for path in paths if not any(path in files for files in line_files)]
    holds = _contents(tables, columns, bool(line_files.references))
    systems_tables = [path for path in tables if holds[path] == "outputs"]
    systems_files = [path for path in paths if path in (*systems_tables, *line_files.systems)]
    if not (systems_files or adds_systems):
        raise InputError("no file has a column of candidates; name it with `candidate_column`")
    _add_topics(reader, holds, line_files, columns)
    names = _system_names(systems_files)
    _add_systems(reader, systems_tables, line_files.systems, names, columns)
    outputs = reader.outputs
    if systems_files:
        outputs.cases = {key: case for key, case in outputs.cases.items() if case.entries}
    if len(systems_files) > 1:
        _join_shards(outputs, list(names.values()))
    for path in tables:
        if holds[path] == "scus":
            reader.add_scus(record_parts(path, lambda names: len(names) > 1))
    scored = [path for path in tables if holds[path] == "scores"]
    return outputs, [read_score_table(path, columns, of_people=False) for path in scored]


def _add_topics(
    reader: OutputReader,
    tables: Mapping[Path, _Holds],
    line_files: LineFiles,
    columns: OutputColumns,
) -> None:
    for path, holds in tables.items():
        has_texts = holds in ("outputs", "topics")
        if line_files.references and has_texts and _has_references(path, columns):
            cause = f"its name says that it holds the references, but {path.name} has those"
            raise InputError(f"{cause}; rename it", line_files.references[0])
        if holds == "topics":
            reader.add_topics(record_parts(path, as_references(columns.texts).fits))
    if line_files.references:
        reader.add_topics(line_files.topic_parts())
    elif line_files.sources:
        raise InputError(_NO_LINES_OF_REFERENCES, line_files.sources[0])


def _add_systems(
    reader: OutputReader,
    tables: Sequence[Path],
    line_files: Sequence[Path],
    names: Mapping[Path, str],
    columns: OutputColumns,
) -> None:
    described = list(reader.outputs.cases)
    # A file with references goes first, so that files without them can join its topics.
    for path in sorted(tables, key=lambda path: not _has_references(path, columns)):
        if not described and not _has_references(path, columns):
            described = list(reader.outputs.cases)
        reader.add_outputs(corpus_parts(path, columns.texts), names[path], described)
    for path in line_files:
        if not reader.outputs.cases:
            raise InputError(_NO_LINES_OF_REFERENCES, path)
        reader.add_lines(system_parts(path), names[path])


def _is_corpus(path: Path, columns: OutputColumns) -> bool:
    """Whether a file has documents and references, but no system's summaries."""
    return path.is_file() and _content(path, columns) == "topics"


def _contents(
    paths: Sequence[Path], columns: OutputColumns, has_other_references: bool
) -> dict[Path, _Holds]:
    holds = {path: _content(path, columns) for path in paths}
    in_doubt = [path for path in paths if holds[path] == "summaries"]
    have_references = has_other_references or any(
        _has_references(path, columns) for path in paths if holds[path] in ("outputs", "topics")
    )
    for path in in_doubt:
        # With no other references, the first file holds the candidates, as it does for `rouge`.
        holds[path] = "outputs" if have_references or path == paths[0] else "topics"
    return holds


def _content(path: Path, columns: OutputColumns) -> _Holds:
    texts = columns.texts
    head = next(record_parts(path, lambda names: len(names) > 1))
    names = list(first_record(head) or ())
    if all(cell_named(name, tuple(names)) for name in texts.outputs):
        spread_names = list(first_record(next(spread([head], texts))) or ())
        if replace(texts, references=(), needs_references=False).fits(spread_names):
            return "outputs"
    if texts.fits(names):
        return "outputs"
    if usual_column("scus", names) and not as_references(texts).fits(names):
        return "scus"
    has_summary = bool(cell_named("summary", tuple(names)))
    if system_column(names, columns):
        return "outputs" if has_summary and not cell_named("question", tuple(names)) else "scores"
    if has_summary and not usual_column("document", names):
        return "summaries"
    return "topics"


def _has_references(path: Path, columns: OutputColumns) -> bool:
    names = list(first_record(next(record_parts(path, lambda names: len(names) > 1))) or ())
    is_summary_alone = cell_named("summary", tuple(names)) and not (
        columns.texts.fits(names) or usual_column("document", names)
    )
    return as_references(columns.texts).fits(names) and not is_summary_alone


def _system_names(files: Sequence[Path]) -> dict[Path, str]:
    """Each file's name without its endings, or its folder's where the files are named alike."""
    if len(files) == 1:
        return {files[0]: UNNAMED_SYSTEM}
    names = [Path(path.name.removesuffix(".gz")).stem for path in files]
    if len(set(names)) < len(names):
        names = [path.absolute().parent.name for path in files]
    if len(set(names)) < len(names):
        names = list(map(str, files))
    return dict(zip(files, names, strict=True))


def _join_shards(outputs: Outputs, file_names: Sequence[str]) -> None:
    """Files that name no system and share no topic are parts of one system's output."""
    cases = outputs.cases.values()
    if all(len(case.entries) == 1 for case in cases) and all(
        who.name in file_names for case in cases for who in case.entries
    ):
        for case in cases:
            (entry,) = case.entries.values()
            case.entries = {Who(UNNAMED_SYSTEM, "system"): entry}
