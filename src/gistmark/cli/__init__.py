"""The command line. Each command parses its options, calls the library and shows the result."""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys
import warnings

from gistmark.errors import InputError, InputWarning


def main(arguments: list[str] | None = None) -> None:
    # Commands build many objects and few cycles, so looking for cycles less often saves a tenth.
    gc.set_threshold(20_000)
    # As it exits, Python would search all objects once more, for a fifth of a short command's time.
    atexit.register(gc.freeze)
    try:
        _run(arguments)
    except KeyboardInterrupt:
        # Typer sees to this once it has loaded.
        sys.exit(130)


def _run(arguments: list[str] | None) -> None:
    from gistmark.cli.commands import app
    from gistmark.cli.output import note

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("always", category=InputWarning)
            warnings.showwarning = lambda message, *_, **__: note(str(message))
            try:
                app(arguments, prog_name="gistmark")
            finally:
                _flush()
    except InputError as error:
        note(str(error))
        sys.exit(2)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            note(str(InputError(error.strerror or str(error), error.filename)))
        sys.exit(1)


def _flush() -> None:
    """Meet a closed pipe or a full disk here, and not again as Python exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
