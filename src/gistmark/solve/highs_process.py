"""Runs HiGHS on one pickled programme from standard input, and pickles the answer to a file.

HiGHS cannot be interrupted from Python, so it gets a process that can be killed.
"""

import os
import pickle
import sys
import threading
from pathlib import Path

from scipy.optimize import milp


def _leave_with_parent() -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    os._exit(1)


def main() -> None:
    arguments = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    result = milp(**arguments)
    answer = (result.status == 0, result.x, result.get("mip_dual_bound"))
    Path(sys.argv[1]).write_bytes(pickle.dumps(answer))


if __name__ == "__main__":
    main()
