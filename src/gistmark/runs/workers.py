"""Where parts run: in processes on this machine, or on a Dask cluster."""

from __future__ import annotations

import gc
import os
import signal
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import Any, NamedTuple

from gistmark.errors import InputError, InputWarning, missing_extra
from gistmark.version import __version__

_STOPPED = "a worker was killed, perhaps for want of memory; run the command again to resume"
_SECONDS_UNTIL_NOTICE = 5


class WorkerPool(NamedTuple):
    start: Callable[..., Any]
    size: Callable[[], int]
    causes: Mapping[type[BaseException], str]
    """What to say of each error that is the pool's own."""
    wait: Callable[[Any], None] = lambda _: None

    def submit(self, job: Callable[[Any], Any], part: Any) -> Callable[[], Any]:
        """Start a part, and give the function that waits for it."""
        with _explained(self.causes):
            return partial(self._result, self.start(_work, job, part, __version__))

    def _result(self, future: Any) -> Any:
        with _explained(self.causes):
            self.wait(future)
            return future.result()


@contextmanager
def _explained(causes: Mapping[type[BaseException], str]) -> Iterator[None]:
    try:
        yield
    except tuple(causes) as error:
        cause = next(text for kind, text in causes.items() if isinstance(error, kind))
        raise InputError(cause.replace("{error}", str(error))) from None


@cache
def cores() -> int:
    """Those that this process may use, which in a container can be fewer than the machine has."""
    from loky import cpu_count

    return int(cpu_count())


def may_start_processes() -> bool:
    """A daemon process, such as a DataLoader's worker or Dask's, may have no children."""
    from multiprocessing import current_process

    return not current_process().daemon


def _work(job: Callable[[Any], Any], part: Any, version: str) -> Any:
    if version != __version__:
        raise InputError(f"a worker has gistmark {__version__}, and this machine has {version}")
    return job(part)


@contextmanager
def local(size: int) -> Iterator[WorkerPool]:
    from multiprocessing import Pipe

    from loky import BrokenProcessPool, ProcessPoolExecutor

    # Every system closes a process's end of a pipe when it dies, however it dies.
    lifeline, held_end = Pipe(duplex=False)
    # Unlike the standard pool, loky's does not run the caller's script again in each worker.
    executor = ProcessPoolExecutor(size, initializer=_start_worker, initargs=(lifeline,))
    try:
        yield WorkerPool(_shielded(executor.submit), lambda: size, {BrokenProcessPool: _STOPPED})
    finally:
        executor.shutdown(kill_workers=True)
        held_end.close()
        lifeline.close()


def _shielded(submit: Callable[..., Any]) -> Callable[..., Any]:
    """Workers start in `submit`, and inherit its deafness to Ctrl-C until `_follow` takes over."""
    if not hasattr(signal, "pthread_sigmask"):
        return submit
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Starting it later would unblock the signal.

    def shielded(*arguments: object) -> Any:
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return submit(*arguments)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    return shielded


def _start_worker(lifeline: Any) -> None:
    _follow(lifeline)
    # As in a command's own process: parts make many objects and few cycles.
    gc.set_threshold(20_000)


def _follow(lifeline: Any) -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[WorkerPool]:
    with missing_extra("dask", "a scheduler"):
        from distributed import Client, KilledWorker
        from distributed.client import ClosedClientError
        from distributed.comm import CommClosedError
    try:
        client = Client(address, set_as_default=False, timeout=10)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
    lost = f"the Dask scheduler at {address} has gone; run the command again to resume"
    causes = {
        KilledWorker: _STOPPED,
        ModuleNotFoundError: "every Dask worker needs gistmark installed: {error}",
        **dict.fromkeys((CancelledError, ClosedClientError, CommClosedError), lost),
    }

    def threads() -> int:
        with _explained({OSError: lost, RuntimeError: lost}):
            return int(sum(client.nthreads().values()))

    def wait(future: Any) -> None:
        """A cluster that grows on demand starts with no worker, so that is not an error."""
        while not future.done():
            with suppress(TimeoutError):
                future.exception(timeout=_SECONDS_UNTIL_NOTICE)
            if not future.done() and not threads():
                notice = f"the Dask scheduler at {address} has no worker; waiting for one"
                warnings.warn(notice, InputWarning, stacklevel=1)
                return

    with client:
        yield WorkerPool(
            partial(client.submit, pure=False), lambda: max(threads(), 1), causes, wait
        )
