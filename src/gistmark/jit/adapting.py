"""All that gistmark changes in Numba through its private parts. Each only saves time."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from numba.core import types

from gistmark.jit.ahead import compile_ahead
from gistmark.jit.cache import KernelCache
from gistmark.jit.folders import writable_folder
from gistmark.jit.inferring import remembering_types
from gistmark.jit.linking import linking_helpers


def adapt_kernel(dispatcher: Any, notify: Callable[[bool], None]) -> None:
    """`notify` is told, before any compiling, whether the result will be kept."""
    function = dispatcher.py_func
    cache = KernelCache(function)
    compile_whole = dispatcher._compiler.compile

    def compile_less(signature: Any, return_type: Any) -> Any:
        def compile_now() -> Any:
            with _uncollected(), remembering_types(), linking_helpers(function.__qualname__):
                return compile_whole(signature, return_type)

        will_be_kept = writable_folder() is not None
        notify(will_be_kept)
        if will_be_kept:
            compile_ahead(function.__module__)
        return cache.compiling(signature, dispatcher.targetctx, compile_now)

    dispatcher._cache = cache
    dispatcher._compiler.compile = compile_less


@contextmanager
def _uncollected() -> Iterator[None]:
    """Compiling makes millions of objects, and nearly all of them stay in use."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            # This makes them old, where two collections would each have gone through them all.
            gc.freeze()
            gc.unfreeze()
        if was_collecting:
            gc.enable()


def adapt_helper(dispatcher: Any) -> None:
    """Left alone, Numba compiles a helper again for each constant that it is called with."""
    resolve = dispatcher.get_call_template

    def resolve_by_type(arguments: Any, keywords: Any) -> Any:
        return resolve(tuple(map(types.unliteral, arguments)), keywords)

    dispatcher.get_call_template = resolve_by_type
