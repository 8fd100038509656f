"""The package as it is installed and started."""

import json
import os
import subprocess
import sys
from pathlib import Path

import gistmark

ROOT = Path(__file__).parents[1]


def python(*arguments, **options):
    done = subprocess.run(
        [sys.executable, *map(str, arguments)], capture_output=True, text=True, **options
    )
    assert done.returncode == 0, done.stderr
    return done


def test_help_loads_nothing_heavy():
    lines = python("-X", "importtime", "-m", "gistmark", "--help").stderr.splitlines()
    loaded = {line.rpartition("|")[2].strip() for line in lines}
    assert "typer" in loaded
    assert not loaded & {"numba", "scipy", "numpy", "matplotlib", "lxml"}


def test_every_public_name_loads():
    assert all(callable(getattr(gistmark, name)) for name in gistmark.__all__)


def test_a_wheel_outside_the_checkout_compiles_once_and_proves_every_topic(duc, tmp_path):
    python("-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT)
    site = tmp_path / "site"
    python("-m", "pip", "install", "--no-deps", "--no-compile", "-t", site, *tmp_path.glob("*.whl"))
    # Permissions do not stop root, but a file in the place of each cache folder stops anyone.
    for package in site.rglob("__init__.py"):
        package.with_name("__pycache__").touch()
    environment = os.environ | {"PYTHONPATH": str(site), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    environment.pop("NUMBA_CACHE_DIR", None)
    outside = {"cwd": tmp_path, "env": environment}
    assert str(site) in python("-c", "import gistmark; print(gistmark)", **outside).stdout

    command = [site / "bin" / "gistmark", "oracle", duc / "2006" / "scu", "--words", 250, "--json"]
    first, second = python(*command, **outside), python(*command, **outside)
    assert (first.stderr.count("compiling"), second.stderr) == (1, "")
    assert first.stdout == second.stdout
    records = [json.loads(line) for line in first.stdout.splitlines()]
    assert [(each["optimal"], each["engine"]) for each in records] == [(True, "compiled")] * 21
    assert "MUSW" in python("-m", "gistmark", "demo", **outside).stdout
