"""Compiles sooner: Numba works out the type of `a + b` or `a[i]` anew at every use and pass."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from numba.core import types
from numba.core.registry import cpu_target
from numba.core.targetconfig import ConfigStack

_resolve_call = types.Function.get_call_type
# Looked up now, so that a Numba without them is noticed before anything is changed.
_RELIED_ON = (types.Function.get_impl_key, ConfigStack.top_or_none)


@contextmanager
def remembering_types() -> Iterator[None]:
    """Around the compiling of one kernel, while Numba's compiler lock is held."""
    resolved: dict[Any, tuple[Any, Any]] = {}
    summaries: dict[int, tuple[Any, str]] = {}

    def current_options() -> str:
        """They choose among versions of a function. Comparing the objects themselves is slow."""
        flags = ConfigStack.top_or_none()
        if id(flags) not in summaries:
            summaries[id(flags)] = (flags, flags.summary() if flags else "")
        return summaries[id(flags)][1]

    def get_call_type(function: Any, context: Any, arguments: Any, keywords: Any) -> Any:
        # Some arguments are constants, and of those 1, 1.0 and True would be taken as one.
        if keywords or not all(isinstance(argument, types.Type) for argument in arguments):
            return _resolve_call(function, context, arguments, keywords)
        call = (function, context, current_options(), *arguments)
        if call not in resolved:
            signature = _resolve_call(function, context, arguments, keywords)
            resolved[call] = (signature, function.get_impl_key(signature))
        signature, version = resolved[call]
        function._impl_keys[signature.args] = version
        return signature

    context = cpu_target.typing_context
    context.resolve_getattr = cache(context.resolve_getattr)
    types.Function.get_call_type = get_call_type
    try:
        yield
    finally:
        del types.Function.get_call_type, context.resolve_getattr
