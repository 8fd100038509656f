"""Machine code is reused exactly when it is still right."""

import importlib
import os
import subprocess
import sys

import pytest

import gistmark
from gistmark.jit import ahead, folders

OUTER = """
from gistmark.jit import kernel
from inner import value
from plain import STEP
@kernel
def answer(x): return x + value() + STEP
"""
INNER = "from gistmark.jit import helper\n@helper\ndef value(): return {}\n"


@pytest.fixture
def answer(tmp_path):
    """Gives what a new process prints, and whether it compiled."""
    (tmp_path / "outer.py").write_text(OUTER)
    (tmp_path / "inner.py").write_text(INNER.format(10))
    (tmp_path / "plain.py").write_text("STEP = 100")

    def run(argument=1, **settings):
        done = subprocess.run(
            [sys.executable, "-B", "-c", f"import outer; print(outer.answer({argument}))"],
            cwd=tmp_path,
            env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")} | settings,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.strip(), "compiling" in done.stderr

    assert run() == ("111", True)
    return run


def test_a_helper_or_constant_changed_in_another_file_is_compiled_afresh(answer, tmp_path):
    (tmp_path / "inner.py").write_text(INNER.format(20))
    assert answer() == ("121", True)
    (tmp_path / "plain.py").write_text("STEP = 300")
    assert answer() == ("321", True)


def test_each_signature_and_processor_has_a_file_and_unused_ones_go(answer, tmp_path):
    assert answer(0.5) == ("110.5", True)
    files = list(tmp_path.glob("cache/kernels/*.kernel"))
    assert len(files) == 2
    for file in files:
        os.utime(file, (0, 0))
    assert answer() == ("111", False)
    assert answer(NUMBA_CPU_NAME="generic") == ("111", True)
    assert sorted(file.exists() for file in files) == [False, True]


def test_damaged_code_is_never_run(answer, tmp_path):
    (file,) = tmp_path.glob("cache/kernels/*.kernel")
    data = bytearray(file.read_bytes())
    data[len(data) // 4] ^= 1
    file.write_bytes(data)
    assert [answer(), answer()] == [("111", True), ("111", False)]


def test_changed_private_parts_of_numba_cost_only_time(answer, tmp_path):
    change = "from numba.core.compiler import CompileResult\ndel CompileResult._rebuild\n"
    (tmp_path / "outer.py").write_text(change + OUTER)
    assert answer()[0] == "111"
    assert len(list(tmp_path.glob("cache/kernels/*.kernel"))) == 1


def test_a_users_own_compiled_code_still_links(answer, tmp_path):
    # Both need what Numba has compiled for `np.zeros`, which calls further helpers of Numba's.
    user = """
import numba, numpy as np
@kernel
def ours(size): return np.zeros(size).size
assert ours(3) == 3
assert numba.njit(lambda size: np.zeros(size).size)(4) == 4
"""
    (tmp_path / "outer.py").write_text(OUTER + user)
    assert answer() == ("111", True)


@pytest.mark.skipif(not hasattr(os, "getuid"), reason="needs the owners of files")
def test_with_no_writable_home_code_is_kept_where_only_the_user_can_write(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path / "file"))
    monkeypatch.setattr(folders, "_BESIDE_THE_CODE", tmp_path / "file")
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    private = folders.writable_folder()
    assert private.parent == tmp_path
    assert private in folders.kernel_folders()
    private.chmod(0o777)
    assert private not in folders.kernel_folders()
    assert folders.writable_folder() is None


def test_kernels_are_compiled_ahead_for_the_types_that_they_are_called_with(demo):
    gistmark.rouge(["a b"], ["a"])
    gistmark.oracle(demo / "scu", words=50)
    gistmark.oracle(demo / "articles.jsonl", objective="rouge-1+2", sentences=2)
    for name, dimensions in ahead.LATER_KERNELS.items():
        module, _, function = name.partition(":")
        kernel = getattr(importlib.import_module(module), function)
        called_with = list(kernel.dispatcher.signatures)
        kernel.compile_as_annotated(dimensions)
        assert called_with
        assert kernel.dispatcher.signatures == called_with
