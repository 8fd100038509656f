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


def _load(context: Any, builder: Any, signature: Any, given: Any, kind: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, given[0]).data
    address = builder.bitcast(builder.gep(data, [given[1]]), kind.as_pointer())
    return builder.load(address, align=1)


@instruction
def eight_bytes(_: Any, data: Any, start: Any) -> Any:
    """`data[start:start + 8]` as one number, the first byte lowest."""
    return types.uint64(data, types.int64), lambda *call: _load(*call, _WORD)  # type: ignore[call-arg]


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
