"""How gistmark uses Numba: cached kernels, their helpers, and records of arrays.

Importing this module imports Numba, so modules that use it are themselves imported late.
"""

from __future__ import annotations

import hashlib
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np
from numba.core import event, types
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.experimental import structref
from numba.extending import intrinsic
from platformdirs import user_cache_path

Function = TypeVar("Function", bound=Callable[..., Any])
Record = TypeVar("Record")

_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
# Sums may be reordered, which lets them use vector instructions; infinities stay meaningful.
_REORDER = {"reassoc", "nsz"}
_compiled_modules: set[str] = set()


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and keep the machine code between runs."""
    _compiled_modules.add(function.__module__)
    compiled = numba.njit(**_OPTIONS)(function)
    chosen = numba.config.CACHE_DIR
    root = Path(chosen) if chosen else user_cache_path("gistmark", appauthor=False)
    numba.config.CACHE_DIR = str(root / _fingerprint(function.__module__))
    try:
        # With no writable folder at all, compiling on each run is the only choice.
        with suppress(RuntimeError):
            compiled._cache = _QuickCache(function)
    finally:
        numba.config.CACHE_DIR = chosen

    @wraps(function)
    def call(*arguments: object) -> object:
        try:
            return compiled(*arguments)
        except SystemError as error:
            # Numba runs Python code to hand back an array, and buries a Ctrl-C that lands there.
            cause: BaseException = error
            while cause.__cause__:
                cause = cause.__cause__
            raise cause from None

    return cast(Function, call)


def helper(function: Function) -> Function:
    """Compile a function that only other compiled functions call."""
    return _internal(function)


def inlined(function: Function) -> Function:
    """A helper small and hot enough to be copied into its callers."""
    return _internal(function, forceinline=True)


def lean(function: Function) -> Function:
    """A helper that makes no array and takes no record, and so need not count references."""
    return _internal(function, _nrt=False)


def lean_inlined(function: Function) -> Function:
    return _internal(function, _nrt=False, forceinline=True)


def instruction(function: Callable[..., Any]) -> Any:
    """A helper given as LLVM instructions, for what Numba has no name for."""
    _compiled_modules.add(function.__module__)
    return intrinsic(function)


def vectorised(function: Function) -> Function:
    """A helper whose floating-point sums may be taken in any order."""
    return _internal(function, fastmath=_REORDER)


def _internal(function: Function, **options: object) -> Function:
    _compiled_modules.add(function.__module__)
    compiled = numba.njit(no_cpython_wrapper=True, **_OPTIONS, **options)(function)
    # Left alone, Numba compiles a helper again for each constant that it is called with.
    resolve = compiled.get_call_template
    compiled.get_call_template = lambda args, kws: resolve(tuple(map(types.unliteral, args)), kws)
    return cast(Function, compiled)


@cache
def _fingerprint(module_name: str) -> str:
    """Digest a module and the compiled modules it uses.

    Numba watches only a kernel's own file, and would keep stale code when a callee changes.
    """
    module = sys.modules[module_name]
    digest = hashlib.sha256(Path(str(module.__file__)).read_bytes())
    used = {getattr(value, "__module__", None) for value in vars(module).values()}
    for other in sorted((used & {*_compiled_modules, __name__}) - {module_name}, key=str):
        digest.update(_fingerprint(other).encode())
    return digest.hexdigest()[:16]


class _QuickCache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba would first load its whole compiler, and SciPy: half a second that running
        # finished code does not need.
        rtsys.initialize(context)
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            return self._load_overload(signature, context)
        with suppress(OSError):
            self.flush()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):  # A full disk costs only the next start.
            super().save_overload(signature, compiled)


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Explains the one slow run. Numba sends this event only when its cache has no answer."""

    shown = False

    def on_start(self, started: Any) -> None:
        if not self.shown and started.data["dispatcher"].__module__ in _compiled_modules:
            self.shown = True
            print("gistmark: compiling for this machine; later runs skip this.", file=sys.stderr)

    def on_end(self, ended: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())


@structref.register
class _RecordType(types.StructRef):  # type: ignore[misc]
    pass


class _Handle(structref.StructRefProxy):  # type: ignore[misc]
    """What Python holds of a record: it can only pass it back to a kernel."""


structref.define_boxing(_RecordType, _Handle)


def record(annotated: type[Record]) -> type[Record]:
    """Turn a class of annotated fields into a mutable struct for compiled code.

    A record passes as one pointer, where a tuple of arrays would be unpacked at every call.
    """
    fields = get_type_hints(annotated).items()
    return cast(type[Record], _RecordType([(name, _numba_type(hint)) for name, hint in fields]))


def _numba_type(hint: Any) -> Any:
    if isinstance(hint, _RecordType):
        return hint
    if get_origin(hint) is None:
        return {int: types.int64, float: types.float64, bool: types.boolean}[hint]
    # NDArray[scalar] is either kept as such or expanded to ndarray[shape, dtype[scalar]].
    element = get_args(hint)[-1]
    scalar = get_args(element)[0] if get_origin(element) is np.dtype else element
    return numba.from_dtype(np.dtype(scalar))[::1]


new: Callable[[type[Record]], Record] = structref.new
# Numba turns a mix of signed and unsigned 64-bit numbers into floats, so casts are explicit.
signed: Callable[[Any], int] = cast(Any, np.int64)
unsigned: Callable[[Any], int] = cast(Any, np.uint64)
