"""`gistmark.export`."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from gistmark.api.public import public
from gistmark.errors import InputError
from gistmark.formats.files import PathLike
from gistmark.runs.runner import Run
from gistmark.sources.arguments import TopicSource
from gistmark.study.exporting import Export, format_suggested_by


@public
def export(
    source: TopicSource,
    out: PathLike,
    *,
    format: str | None = None,
    annotator: str | None = None,
    merge: str | None = None,
    topic: str | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_bad_record: Callable[[InputError], None] | None = None,
    progress: Callable[[int, float | None], None] | None = None,
) -> list[Path]:
    """Write a project, or any documents, as files. Gives their paths.

    Args:
        out: a new folder, a `.zip`, for one document an `.xml` file, or a table of records
            such as `.jsonl`, `.csv` or `.parquet`. A killed run resumes.
        format: `xml` (marked XML), `tei`, `jsonl`, `duc`, or `questions` (a project's open
            checklist questions, as a `.csv` for a crowd); by default as `out` suggests.
            SCUs, outputs and judgements go out as `table`, `realsumm`, `rose` or `nuggetizer`.
        annotator, merge: write only this person's marks, or one merged gold standard.
        jobs, scheduler: how many cores to use, or the address of a Dask scheduler.
        on_bad_record: is told of each topic that cannot be exported, which is then left out.
        progress: is told how many topics are written, and what share that is.
    """
    target = Path(out)
    wanted = Export(source, format or format_suggested_by(target), annotator, merge, topic)
    run = Run(None, jobs, scheduler, on_bad_record=on_bad_record, progress=progress)
    return wanted.write(target, run)
