"""Machine instructions for compiled code. LLVM picks the best form that the processor has."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import types

from gistmark.jit import instruction

_WORD = ir.IntType(64)
_FALSE = ir.Constant(ir.IntType(1), 0)


def _counting(count: Callable[[Any, Any], Any]) -> tuple[Any, Any]:
    return types.int64(types.uint64), lambda _, builder, __, given: count(builder, given[0])


@instruction
def trailing_zeros(_: Any, word: Any) -> Any:
    return _counting(lambda builder, value: builder.cttz(value, _FALSE))


@instruction
def leading_zeros(_: Any, word: Any) -> Any:
    return _counting(lambda builder, value: builder.ctlz(value, _FALSE))


@instruction
def ones(_: Any, word: Any) -> Any:
    return _counting(lambda builder, value: builder.ctpop(value))


def _address(context: Any, builder: Any, array_type: Any, array: Any, index: Any) -> Any:
    return builder.gep(context.make_array(array_type)(context, builder, array).data, [index])


def _load(context: Any, builder: Any, signature: Any, given: Any, kind: Any) -> Any:
    address = _address(context, builder, signature.args[0], given[0], given[1])
    return builder.load(builder.bitcast(address, kind.as_pointer()), align=1)


@instruction
def eight_bytes(_: Any, data: Any, start: Any) -> Any:
    """`data[start:start + 8]` as one number, the first byte lowest."""
    return types.uint64(data, types.int64), lambda *call: _load(*call, _WORD)  # type: ignore[call-arg]


@instruction
def copy_16_bytes(_: Any, source: Any, start: Any, target: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, given: Any) -> None:
        vector = ir.VectorType(ir.IntType(8), 16)
        address = _address(context, builder, target, given[2], given[3])
        loaded = _load(context, builder, signature, given, vector)
        builder.store(loaded, builder.bitcast(address, vector.as_pointer()), align=1)

    return types.void(source, types.int64, target, types.int64), generate


@instruction
def exchange(_: Any, cell: Any, byte: Any) -> Any:
    """Set `cell[0]` and give what it held, in one step that no other thread can come between."""

    def generate(context: Any, builder: Any, _: Any, given: Any) -> Any:
        address = _address(context, builder, cell, given[0], _WORD(0))
        return builder.atomic_rmw("xchg", address, given[1], "seq_cst")

    return types.uint8(cell, types.uint8), generate


def _equal_bytes(data: Any, width: int) -> tuple[Any, Any]:
    def generate(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        vector = ir.VectorType(ir.IntType(8), width)
        first = builder.insert_element(ir.Constant(vector, None), given[2], ir.IntType(32)(0))
        lanes = ir.Constant(ir.VectorType(ir.IntType(32), width), None)
        wanted = builder.shuffle_vector(first, first, lanes)
        equal = builder.icmp_unsigned(
            "==", _load(context, builder, signature, given, vector), wanted
        )
        return builder.zext(builder.bitcast(equal, ir.IntType(width)), _WORD)

    return types.uint64(data, types.int64, types.uint8), generate


@instruction
def equal_among_16(_: Any, data: Any, start: Any, byte: Any) -> Any:
    """Bit i says whether `data[start + i]` is `byte`."""
    return _equal_bytes(data, 16)


@instruction
def equal_among_64(_: Any, data: Any, start: Any, byte: Any) -> Any:
    return _equal_bytes(data, 64)


@instruction
def multiply_add(_: Any, left: Any, right: Any, addend: Any) -> Any:
    """`left * right + addend`, rounded only once."""
    signature = types.float64(types.float64, types.float64, types.float64)
    return signature, lambda _, builder, __, given: builder.fma(*given)
