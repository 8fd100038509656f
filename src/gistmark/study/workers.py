"""Where parts run: in processes on this machine, or on a Dask cluster."""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, NamedTuple

from gistmark.errors import InputError, missing_extra
from gistmark.version import __version__

_STOPPED = "a worker was killed, perhaps for want of memory; run the command again to resume"


class Pool(NamedTuple):
    start: Callable[..., Any]
    size: Callable[[], int]
    broken: type[BaseException]

    def submit(self, job: Callable[[Any], Any], part: Any) -> Callable[[], Any]:
        """Start a part, and give the function that waits for it."""
        with self._explained():
            return partial(self._result, self.start(_work, job, part, __version__))

    def _result(self, future: Any) -> Any:
        with self._explained():
            return future.result()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except self.broken:
            raise InputError(_STOPPED) from None


@cache
def cores() -> int:
    """Those that this process may use, which in a container can be fewer than the machine has."""
    from loky import cpu_count

    return int(cpu_count())


def _work(job: Callable[[Any], Any], part: Any, version: str) -> Any:
    if version != __version__:
        raise InputError(f"a worker has gistmark {__version__}, and this machine has {version}")
    return job(part)


@contextmanager
def local(size: int) -> Iterator[Pool]:
    # Unlike the standard pool, loky's does not run the caller's script again in each worker.
    from loky import BrokenProcessPool, ProcessPoolExecutor

    executor = ProcessPoolExecutor(size, initializer=_follow, initargs=(os.getpid(),))
    try:
        yield Pool(executor.submit, lambda: size, BrokenProcessPool)
    finally:
        executor.shutdown(kill_workers=True)


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    import signal

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[Pool]:
    with missing_extra("dask", "a scheduler"):
        from distributed import Client, KilledWorker
    try:
        client = Client(address, set_as_default=False, timeout=10)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:

        def size() -> int:
            return max(sum(client.nthreads().values()), 1)

        yield Pool(partial(client.submit, pure=False), size, KilledWorker)
