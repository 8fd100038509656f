"""Files with a text a line. Their names say which hold references, sources and summaries."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from gistmark.errors import InputError
from gistmark.formats import registry
from gistmark.formats.containers import LINES, container_of
from gistmark.formats.containers.parallel import parallel_parts
from gistmark.formats.duc_names import short_summary_name
from gistmark.formats.lines import Lines
from gistmark.formats.records import Part, Record, Row
from gistmark.store.database import is_project

_REFERENCES = re.compile(r"(?<![a-z])(refs?|references?|targets?|tgt|gold|abstracts)(?![a-z])")
_NUMBER = re.compile(r"\d+")
_SOURCES = re.compile(r"(?<![a-z])(src|sources?|documents|articles)(?![a-z])")


class LineFiles(NamedTuple):
    references: list[Path]
    sources: list[Path]
    systems: list[Path]

    @classmethod
    def among(cls, paths: Sequence[Path]) -> LineFiles:
        files = cls([], [], [])
        for path in filter(is_line_file, paths):
            if _REFERENCES.search(path.name.lower()):
                files.references.append(path)
            elif _SOURCES.search(path.name.lower()):
                files.sources.append(path)
            else:
                files.systems.append(path)
        _refuse_several(files.sources, "sources")
        # `ref1.txt` and `ref2.txt` belong together, but `gold.txt` and `bart.target` may not.
        by_name = {_NUMBER.sub("", path.name): path for path in files.references}
        _refuse_several(list(by_name.values()), "references")
        return files

    def topic_parts(self) -> Iterator[Part]:
        """A record for each line of the references, with that of the source."""

        def as_topic(texts: list[str]) -> Record:
            if self.sources:
                return {"document": texts[0], "references": texts[1:]}
            return {"references": texts}

        for part, lines in _side_by_side([*self.sources, *self.references]):
            yield replace(part, rows=list(map(as_topic, lines)))


def _refuse_several(files: Sequence[Path], what: str) -> None:
    if len(files) > 1:
        cause = f"its name says that it holds the {what}, and so does that of {files[0].name}"
        raise InputError(f"{cause}; rename one", files[1])


def is_line_file(path: Path) -> bool:
    if not path.is_file() or is_project(path) or container_of(path) not in (None, LINES):
        return False
    return registry.format_of(path) in (None, registry.TEXT, LINES) and not short_summary_name(path)


def system_parts(path: Path) -> Iterator[Part]:
    for part, lines in _side_by_side([path]):
        rows: list[Row] = [{"candidate": texts[0]} for texts in lines]
        yield replace(part, rows=rows)


def _side_by_side(paths: Sequence[Path]) -> Iterator[tuple[Part, list[list[str]]]]:
    """Each part, with each of its lines as every file has it."""
    is_empty = True
    for part in parallel_parts(list(map(Lines, paths)), "first"):
        is_empty = False
        yield part, [[record["first"], *record["references"]] for record in part.records()]
    if is_empty:
        raise InputError("the file is empty", paths[0])
