"""Run the command under a cap on memory and CPU time, to test that a refusal is cheap."""

import os
import re
import subprocess
import sys

import pytest

from tests.conftest import Run

MEMORY_BYTES = 2 << 30
CPU_SECONDS = 60

# The data limit counts what is allocated. An address-space limit would also count what libraries
# merely reserve, which grows with the number of cores.
_START = f"""
import resource, runpy
resource.setrlimit(resource.RLIMIT_DATA, ({MEMORY_BYTES}, {MEMORY_BYTES}))
resource.setrlimit(resource.RLIMIT_CPU, ({CPU_SECONDS}, {CPU_SECONDS}))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
runpy.run_module("gistmark", run_name="__main__")
"""


def capped(*arguments):
    """`gistmark ARGUMENTS` in a process of its own. Reaching a cap fails the test."""
    pytest.importorskip("resource", reason="needs POSIX resource limits")
    done = subprocess.run(
        [sys.executable, "-c", _START, *map(str, arguments)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
        timeout=10 * CPU_SECONDS,
    )
    assert done.returncode >= 0, f"ended by signal {-done.returncode}: {done.stderr[-500:]}"
    assert "MemoryError" not in done.stderr, done.stderr[-500:]
    # On a busy machine, a corpus run lasts long enough to report its progress.
    notes = re.sub(r"(?m)^(gistmark: )?[\d,]+ records(, \d+%.*)?\n", "", done.stderr)
    return Run(done.returncode, done.stdout, notes)
