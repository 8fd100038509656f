"""Runs a job over the parts of a corpus: in order, on every core or a cluster, and resumably."""

from __future__ import annotations

import io
import json
import os
import shutil
import time
import zipfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass, field, is_dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, Protocol

import numpy as np
import orjson

from gistmark.errors import InputError, RequestError, blame
from gistmark.formats.files import SAVED_PART, PathLike, drafting
from gistmark.formats.output_kinds import RESULT_KINDS, OutputKind, kind_of_results
from gistmark.formats.overwriting import check_output
from gistmark.formats.records import Part
from gistmark.formats.result_tables import writing_table
from gistmark.runs import workers
from gistmark.text.sentences import given_language, in_language
from gistmark.text.units import whole_number

Output = PathLike | BinaryIO
"""A file to write, or a stream that takes JSON Lines."""

_LOCK = "lock"
# Starting workers takes about this long, so a shorter run does without.
_SECONDS_ALONE = 1.0


@dataclass(frozen=True, slots=True)
class Done:
    """What a job made of one part."""

    records: int
    lines: bytes
    faults: list[InputError]
    arrays: dict[str, Any] = field(default_factory=dict)
    objects: Sequence[Any] = ()
    """For a run with no output file, since these are not saved."""


class Job(Protocol):
    @property
    def signature(self) -> str:
        """Everything but the part that the outcome depends on."""

    def __call__(self, part: Part) -> Done: ...


@dataclass(frozen=True, slots=True)
class _JobInLanguage:
    """Takes the caller's language to the workers."""

    job: Job
    language: str

    @property
    def signature(self) -> str:
        return f"{self.job.signature} {self.language}"

    def __call__(self, part: Part) -> Done:
        with in_language(self.language):
            return self.job(part)


@dataclass(frozen=True, slots=True)
class Run:
    out: Output | None = None
    jobs: int | None = None
    scheduler: str | None = None
    on_bad_record: Callable[[InputError], None] | None = None
    """Given this, a bad record is reported to it and the run goes on."""
    progress: Callable[[int, float | None], None] | None = None
    saved: _SavedParts | None = None
    """Set by `resumable`."""
    ready: workers.WorkerPool | None = None
    """Set by `starting_workers`."""

    def __post_init__(self) -> None:
        if self.jobs is not None:
            whole_number("jobs", self.jobs, 1)

    @contextmanager
    def resumable(self, result: PathLike | None) -> Iterator[Run]:
        """For a file that the caller makes of the parts. They stay beside it until this ends."""
        if result is None:
            yield self
            return
        with _SavedParts(Path(result)) as saved:
            yield replace(self, saved=saved)

    @contextmanager
    def starting_workers(self, warm_up: Callable[[], object]) -> Iterator[Run]:
        """For a caller with long work to do before its first part, while other cores are idle."""
        if self.scheduler or (cores := self._cores()) == 1:
            yield self
            return
        with workers.local(cores) as pool:
            for _ in range(cores):
                pool.start(warm_up)
            yield replace(self, ready=pool)

    @property
    def drafts(self) -> Path | None:
        """Where a resumable result is best drafted: what a kill leaves there is cleared away."""
        return self.saved.folder if self.saved else None

    def forget(self) -> None:
        """Drop the saved parts, after a failure that resuming would only repeat."""
        if self.saved:
            self.saved.clear()

    def alone_unless_asked(self) -> Run:
        """For work that seldom repays being sent to other processes."""
        return replace(self, jobs=self.jobs or 1)

    def for_callers_code(self) -> Run:
        """It may hold a model or a connection, so it stays in this process.

        It may also have changed since a run was killed, so its results are not saved.
        """
        return replace(self, jobs=1, scheduler=None, saved=None)

    def over(self, job: Job, parts: Iterable[Part], sources: list[Path] | None) -> Iterator[Done]:
        """Write each part's lines to `out`, and yield what it made."""
        with ExitStack() as stack:
            saved, records = self.saved, 0
            write: Callable[[bytes], object] | None = None
            if isinstance(self.out, str | os.PathLike):
                check_output(self.out, *RESULT_KINDS, inputs=sources or ())
                saved = stack.enter_context(_SavedParts(Path(self.out)))
                write = stack.enter_context(writing_table(self.out, saved.folder))
            elif self.out is not None:
                write = self.out.write
            for part, done in self._in_order(job, parts, saved, stack):
                for fault in done.faults:
                    if self.on_bad_record is None:
                        raise fault
                    self.on_bad_record(fault)
                if isinstance(self.out, str | os.PathLike) and not records:
                    _check_same_kind(self.out, done.lines)
                if write:
                    write(done.lines)
                records += done.records
                if self.progress:
                    self.progress(records, part.share)
                yield done
            if not records:
                raise InputError("there is no record", sources[0] if sources else None)

    def _cores(self) -> int:
        if self.jobs == 1 or not workers.may_start_processes():
            return 1
        return self.jobs or workers.cores()

    def _in_order(
        self, job: Job, parts: Iterable[Part], saved: _SavedParts | None, stack: ExitStack
    ) -> Iterator[tuple[Part, Done]]:
        pool = stack.enter_context(workers.cluster(self.scheduler)) if self.scheduler else None
        if language := given_language():
            job = _JobInLanguage(job, language)
        started, warm = time.monotonic(), False
        settings = job.signature if saved else ""
        waiting: deque[tuple[Part, str | None, Callable[[], Done]]] = deque()

        def finish() -> tuple[Part, Done]:
            part, unsaved, result = waiting.popleft()
            done = result()
            may_go_better = any(isinstance(fault, RequestError) for fault in done.faults)
            stops_the_run = bool(done.faults) and self.on_bad_record is None
            if saved and unsaved and not (may_go_better or stops_the_run):
                saved.save(unsaved, done)
            return part, done

        for part in parts:
            key = part.digest(settings) if saved else ""
            if saved and (earlier := saved.load(key)):
                waiting.append((part, None, partial(_same, earlier)))
            else:
                # The first part runs here, so that any compiling is done only once.
                worthwhile = self.jobs or self.ready or time.monotonic() - started > _SECONDS_ALONE
                if not pool and warm and worthwhile and (cores := self._cores()) > 1:
                    pool = self.ready or stack.enter_context(workers.local(cores))
                waiting.append((part, key, pool.submit(job, part) if pool else partial(job, part)))
                warm = True
            while len(waiting) > (2 * pool.size() if pool else 0):
                yield finish()
        while waiting:
            yield finish()


def _check_same_kind(out: PathLike, lines: bytes) -> None:
    """The first record shows which kind of results these are, long before the run ends."""
    kind = kind_of_results(json.loads(lines.partition(b"\n")[0])) if lines else None
    # A bad record does not show whether the others will have marks.
    if kind and not (kind is OutputKind.ALIGNMENT and b'"indices":null' in lines):
        check_output(out, kind)


def _same(done: Done) -> Done:
    return done


class _SavedParts:
    """Finished parts, named by a digest of their input and settings, kept until the run ends."""

    def __init__(self, out: Path) -> None:
        from filelock import FileLock, Timeout

        with blame(out):
            self.folder = Path(f"{out.resolve()}.parts")
            self.folder.mkdir(exist_ok=True)
            self._lock = FileLock(self.folder / _LOCK, blocking=False, thread_local=False)
            try:
                self._lock.acquire()
            except Timeout:
                raise InputError("another run is writing this file") from None
            except NotImplementedError:  # Some network file systems have no locks.
                pass

    def __enter__(self) -> _SavedParts:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if not error:
            self.clear()
        with suppress(OSError):  # Windows cannot, and there releasing removes it.
            (self.folder / _LOCK).unlink()
        self._lock.release()
        with suppress(OSError):
            self.folder.rmdir()

    def clear(self) -> None:
        for path in self.folder.iterdir():
            if path.name == _LOCK or not SAVED_PART.fullmatch(path.name):
                continue
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()

    def save(self, key: str, done: Done) -> None:
        facts = json.dumps([done.records, [fault.args for fault in done.faults]], default=str)
        data, lines = io.BytesIO(), np.frombuffer(done.lines, np.uint8)
        np.savez(data, facts=facts, lines=lines, **done.arrays)
        # A part that a power cut has damaged fails its checksum, and is made again.
        with drafting(self.folder / f"{key}.npz") as draft:
            draft.write_bytes(data.getvalue())

    def load(self, key: str) -> Done | None:
        try:
            with (self.folder / f"{key}.npz").open("rb") as file:
                arrays = dict(np.load(file, allow_pickle=False))
            records, faults = json.loads(arrays.pop("facts").item())
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
            return None
        lines = arrays.pop("lines").tobytes()
        return Done(records, lines, [InputError(*fault) for fault in faults], arrays)


def json_line(record: object) -> bytes:
    try:
        return orjson.dumps(record, default=str, option=orjson.OPT_APPEND_NEWLINE)
    except TypeError:  # Half a surrogate pair, or a number past 64 bits.
        record = asdict(record) if is_dataclass(record) else record  # type: ignore[arg-type]
        return json.dumps(record, default=str, separators=(",", ":")).encode() + b"\n"


def parsed_line(line: bytes) -> Any:
    try:
        return orjson.loads(line)
    except orjson.JSONDecodeError:  # Half a surrogate pair.
        return json.loads(line)
