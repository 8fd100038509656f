"""Hands a model to HiGHS, whose cuts and symmetry handling close problems that we cannot."""

from __future__ import annotations

import math
import pickle
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint

from gistmark.arrays import Floats, Indices, Ints
from gistmark.jit import kernel
from gistmark.solve.passes import Search, trimmed_units
from gistmark.solve.pool import Pool
from gistmark.solve.problem import Choice
from gistmark.solve.selection import clear, feasible, flip

_GRACE_SECONDS = 1.0


def take_over(
    search: Search, pool: Pool, step: float, deadline: float, nodes: int | None
) -> tuple[bool, float]:
    """Fill the pool, best first. Returns whether that is done, and a bound on the best choice."""
    units, profit, level, reward, value, column, start = _arrays(search)
    soft = np.flatnonzero(reward)
    # A soft row gets a variable for the part of its level that is reached.
    reached = sparse.csr_array(
        (-np.ones(len(soft)), (soft, np.arange(len(soft)))), shape=(len(level), len(soft))
    )
    rows = sparse.csr_array((value, column, start), shape=(len(level), len(units)))
    constraints = [LinearConstraint(sparse.hstack([rows, reached]), np.where(reward, 0, level))]
    gains = np.concatenate([profit, reward[soft]])
    # HiGHS stops at an absolute gap of 1e-6, so a step must be far larger than that.
    scale = min(1 / step, 1e6 / gains.max())
    best_bound = math.inf
    while True:
        proven, x, dual_bound = _run(
            deadline,
            nodes,
            c=-gains * scale,
            constraints=constraints,
            integrality=np.ones(len(gains)),
            bounds=Bounds(0, np.concatenate([np.ones(len(units)), level[soft]])),
        )
        if x is None:
            return False, best_bound
        sound, kept, worth = _judge(search, np.flatnonzero(x[: len(units)] > 0.5))
        if not sound:
            raise RuntimeError("HiGHS returned a choice that breaks the problem's rules")
        pool.offer(Choice(tuple(kept.tolist()), worth))
        bound = worth if proven else -dual_bound / scale
        best_bound = bound if best_bound == math.inf else best_bound
        if bound < pool.wanted or not proven:
            return bound < pool.wanted, best_bound
        # Whatever holds all of this choice is worth no more, or was found earlier.
        again = np.zeros(len(gains))
        again[np.searchsorted(units, kept)] = 1
        constraints.append(LinearConstraint(again, ub=len(kept) - 1))


def _run(deadline: float, nodes: int | None, **programme: Any) -> tuple[bool, Floats | None, float]:
    seconds = max(deadline - time.monotonic(), 0)
    # The process needs about this long to start, and must answer before it is killed.
    limit = max(seconds - _GRACE_SECONDS, seconds / 2)
    programme["options"] = {"mip_rel_gap": 0, "time_limit": limit, "node_limit": nodes}
    with tempfile.TemporaryDirectory() as folder:
        answer = Path(folder, "answer")
        script = Path(__file__).with_name("highs_process.py")
        with subprocess.Popen(
            [sys.executable, "-P", script, answer],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            start_new_session=True,
        ) as process:
            try:
                assert process.stdin is not None
                pickle.dump(programme, process.stdin)
                process.stdin.flush()
                failed = process.wait(None if seconds == math.inf else seconds)
            except subprocess.TimeoutExpired:
                return False, None, math.inf
            finally:
                process.kill()
                process.wait()
        if failed:
            raise RuntimeError(f"HiGHS ended with status {failed}")
        result: tuple[bool, Floats | None, float] = pickle.loads(answer.read_bytes())
        return result


@kernel
def _arrays(search: Search) -> tuple[Ints, Floats, Floats, Floats, Floats, Indices, Indices]:
    model = search.model
    entries = model.row_start[len(model.level)]
    return (
        model.unit, model.profit, model.level, model.reward,
        model.row_value[:entries], model.row_column[:entries], model.row_start,
    )  # fmt: skip


@kernel
def _judge(search: Search, columns: Ints) -> tuple[bool, Ints, float]:
    clear(search.selection)
    for column in columns:
        flip(search.selection, column)
    sound = feasible(search.selection)
    units = trimmed_units(search)
    return sound, units, search.selection.value
