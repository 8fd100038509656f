"""What the commands that run over a corpus share: their options, progress and bad records."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, BinaryIO, cast

from gistmark.cli import output
from gistmark.cli.flags import with_flags
from gistmark.cli.options import under
from gistmark.errors import InputError
from gistmark.report.cells import Cell
from gistmark.text.wording import plural

if TYPE_CHECKING:
    from gistmark.api.corpus_options import ReportingKeywords
    from gistmark.runs.runner import Output

RougeOption = under("ROUGE")
ColumnOption = under("A corpus's columns")
RunOption = under("Corpus runs")

Profile = Annotated[
    str,
    RougeOption(
        metavar="NAME", help="default: any script. nist: ROUGE-1.5.5. google: rouge-score."
    ),
]
Stem = Annotated[bool | None, RougeOption(help="Stemming is on by default, except in google.")]
StopWords = Annotated[bool, RougeOption("--stop-words", help="Drop the language's stop words.")]
StemLanguage = Annotated[
    str | None, RougeOption(metavar="CODE", help="Chooses the stemmer, such as de; by default en.")
]
Segmented = Annotated[
    bool | None,
    RougeOption(help="Whether spaces separate Chinese or Thai words; by default the texts tell."),
]
DocumentColumn = Annotated[str | None, ColumnOption(metavar="NAME", help="The documents' column.")]
ReferenceColumn = Annotated[
    list[str] | None,
    ColumnOption(metavar="NAME", help="The references' column; repeat for several."),
]
ReferenceLists = Annotated[
    str | None,
    ColumnOption(metavar="KIND", help="What a list in that column is: sentences, or references."),
]
CandidateColumn = Annotated[
    list[str] | None,
    ColumnOption(metavar="NAME", help="The candidates' column; repeat for several systems."),
]
LinesOption = Annotated[
    bool | None,
    ColumnOption(help="Whether a text file has a document a line; by default its name tells."),
]
IdColumn = Annotated[
    str | None, ColumnOption(metavar="NAME", help="The column that names a record.")
]
Out = Annotated[
    Path | None,
    RunOption(metavar="FILE", help="Write .jsonl, .csv or .parquet; a killed run resumes."),
]
Jobs = Annotated[int | None, RunOption(metavar="N", help="Cores to use; by default all.")]
Scheduler = Annotated[str | None, RunOption(metavar="ADDRESS", help="Run on this Dask cluster.")]
KeepGoing = Annotated[
    bool, RunOption("--keep-going", help="Report each bad record, give it null figures, and go on.")
]


class _Progress:
    """One line that rewrites itself on a terminal, and a line now and then in a log."""

    def __init__(self, live: bool) -> None:
        self.live = live
        self.shown = False
        self.last = time.monotonic()
        self.started = self.last
        self.share_at_start = self.share = 1.0

    def __call__(self, records: int, share: float | None) -> None:
        now = time.monotonic()
        if share and share < self.share:
            # A pass begins. The reading and compiling before it say nothing of its pace.
            self.started, self.share_at_start = now, share
        self.share = share or self.share
        if now - self.last < self._pause():
            return
        text = f"{records:,} {plural('record', records)}"
        if share:
            text += f", {share:.0%}"
        if share and share > self.share_at_start:
            seconds_left = (now - self.started) * (1 - share) / (share - self.share_at_start)
            text += f", about {seconds_left:,.0f} s left"
        if self.live:
            print(f"\r{text}\x1b[K", end="", file=sys.stderr, flush=True)
        else:
            output.note(text)
        self.last = now
        self.shown = self.live

    def _pause(self) -> float:
        """Seconds between reports. The first waits longer, so that a short run shows none."""
        if not self.live:
            return 5
        return 0.2 if self.shown else 1

    def clear(self) -> None:
        if self.shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
        self.shown = False


class RecordPrinter:
    """Takes JSON Lines as a file would, and shows each batch of records."""

    def __init__(self, show: Callable[[list[dict[str, Any]]], None]) -> None:
        self._show = show

    def write(self, lines: bytes) -> None:
        self._show([json.loads(line) for line in lines.splitlines()])


def as_table(row_of: Callable[[dict[str, Any]], dict[str, Cell]]) -> RecordPrinter:
    from gistmark.runs.tables import table_of

    def show(records: list[dict[str, Any]]) -> None:
        for record in records:
            if record.get("reason"):
                record["reason"] = with_flags(record["reason"])
        output.show(table_of([row_of(record) for record in records]))

    return RecordPrinter(show)


def sink(out: Path | None, as_json: bool, printer: RecordPrinter) -> Output:
    """Where a run's records go: a file, or standard output as JSON Lines or for people."""
    if out:
        return out
    # A run only ever calls `write`.
    return sys.stdout.buffer if as_json else cast("BinaryIO", printer)


@contextmanager
def reporting(
    keep_going: bool, streaming: bool, fate: str = "got no figures and count in no mean"
) -> Iterator[ReportingKeywords]:
    """The options that make a run show its progress and, with `keep_going`, its bad records.

    `fate` says what became of those.
    """
    records_fill_the_screen = streaming and sys.stdout.isatty()
    progress = _Progress(live=sys.stderr.isatty() and not records_fill_the_screen)
    bad_records = 0

    def report(error: InputError) -> None:
        nonlocal bad_records
        bad_records += 1
        progress.clear()
        output.note(str(error))

    try:
        yield {"progress": progress, "on_bad_record": report if keep_going else None}
    finally:
        progress.clear()
    if bad_records:
        noun = "record" if bad_records == 1 else "records"
        output.note(f"{bad_records:,} bad {noun} {fate}")


def choice(typed: str | None) -> Any:
    """One of a few names, in any case. The library checks it, so any `Literal` may take it."""
    return None if typed is None else typed.lower()


def stop_words(drop: bool, stop_list: Path | None) -> bool | list[str]:
    """The words of the user's own list if there is one, else whether to drop the usual ones."""
    if stop_list is None:
        return drop
    from gistmark.formats.files import read_text

    return read_text(stop_list).replace(",", " ").split()
