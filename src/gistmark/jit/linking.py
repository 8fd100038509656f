"""Compiles less: only a kernel becomes machine code.

Left alone, Numba optimises each helper and makes machine code of it, and does both again inside
every function that calls it. Nothing but a kernel is ever called from Python, so the rest need only
be linked.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from numba.core import codegen
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

_module_alone = codegen.JITCodeLibrary._get_module_for_linking
# Looked up now, so that a Numba without them is noticed before anything is changed.
_RELIED_ON = (
    codegen.JITCodeLibrary._optimize_functions,
    codegen.JITCodeLibrary._optimize_final_module,
    codegen.JITCodeLibrary._finalize_final_module,
    codegen.JITCodeLibrary._finalize_dynamic_globals,
    codegen.JITCPUCodegen.set_env,
    codegen.JitEngine.is_symbol_defined,
)


class _KernelLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    _linking_libraries: list[Any]

    def _optimize_functions(self, module: Any) -> None:
        """The passes over the whole module do this work too."""
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        _link(self._linking_libraries, self._final_module)
        self._linking_libraries = []
        super().finalize()


class _HelperLibrary(_KernelLibrary):
    def finalize(self) -> None:
        """It only notes what it calls, so that no helper is copied into many others."""
        self.callees = self._linking_libraries
        self._linking_libraries = []
        super().finalize()

    def _get_module_for_linking(self) -> Any:
        """For a user's own compiled functions, which share Numba's helpers with ours."""
        module = _module_alone(self).clone()
        _link(self.callees, module)
        return module

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True


def _link(libraries: list[Any], module: Any) -> None:
    """Add the libraries, and all that they call, to a module."""
    callees_first: dict[Any, None] = {}

    def visit(library: Any) -> None:
        if library not in callees_first:
            for callee in getattr(library, "callees", ()):
                visit(callee)
            callees_first[library] = None

    for library in libraries:
        visit(library)
    # Callers go first, since linking leaves out any function that nothing calls yet.
    for library in reversed(callees_first):
        module.link_in(_module_alone(library), preserve=True)


@contextmanager
def linking_helpers(kernel_name: str) -> Iterator[None]:
    """Around the compiling of one kernel, while Numba's compiler lock is held."""
    context = cpu_target.target_context
    # Numba's own run-time library must be real machine code, so it is made first.
    context.refresh()
    rtsys.initialize(context)
    generator = context.codegen()

    def create_library(name: str, **options: Any) -> Any:
        library = _KernelLibrary if name == kernel_name else _HelperLibrary
        return library(generator, name, **options)

    def set_env(name: str, environment: Any) -> None:
        """A helper that is not machine code has no address to write to."""
        if generator._engine.is_symbol_defined(name):
            type(generator).set_env(generator, name, environment)

    generator.create_library = create_library
    generator.set_env = set_env
    try:
        yield
    finally:
        del generator.create_library, generator.set_env
