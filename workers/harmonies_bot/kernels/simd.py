"""Vectors and bit tricks for kernels, as portable LLVM instructions.

Numba's loops vectorize only through memory. A vector here is a value, so a sum of a hundred rows
stays in registers. LLVM splits it to fit whatever the processor has. Nothing checks bounds.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Vector = Any
_Intrinsic = Callable[..., Any]

_intrinsic: Callable[[_Intrinsic], _Intrinsic] = intrinsic
_I32 = ir.IntType(32)


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, lanes: int) -> None:
        self.dtype, self.lanes = dtype, lanes
        self.is_float = dtype == types.float32
        self.lane = ir.FloatType() if self.is_float else ir.IntType(dtype.bitwidth)
        self.llvm = ir.VectorType(self.lane, lanes)
        self.suffix = f"v{lanes}{'f' if self.is_float else 'i'}{dtype.bitwidth}"
        super().__init__(name=f"Vector({dtype}, {lanes})")


def _model(manager: Any, vector: _VectorType) -> Any:
    return models.PrimitiveModel(manager, vector, vector.llvm)


register_model(_VectorType)(_model)


def _call(builder: Any, name: str, returns: Any, *args: Any, **flags: Any) -> Any:
    signature = ir.FunctionType(returns, [arg.type for arg in args])
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}")
    return builder.call(function, args, **flags)


def _operands(context: Any, builder: Any, vector: Any, kinds: Any, values: Any) -> list[Any]:
    """The values as vectors: a scalar fills every lane."""
    operands = []
    for kind, value in zip(kinds, values, strict=True):
        if not isinstance(kind, _VectorType):
            scalar = context.cast(builder, value, kind, vector.dtype)
            first = builder.insert_element(vector.llvm(None), scalar, _I32(0))
            value = builder.shuffle_vector(first, first, ir.VectorType(_I32, vector.lanes)(None))
        operands.append(value)
    return operands


def _address(context: Any, builder: Any, signature: Any, args: Any, vector: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    offset = context.cast(builder, args[1], signature.args[1], types.intp)
    return builder.bitcast(builder.gep(data, [offset]), vector.llvm.as_pointer())


def _define_operator(symbol: Any, for_floats: str, for_integers: str) -> None:
    def typer(context: Any) -> Any:
        return lambda left, right: left if isinstance(left, _VectorType) else None

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = signature.return_type
        operands = _operands(context, builder, vector, signature.args, args)
        if vector.is_float:
            return getattr(builder, for_floats)(*operands, flags=("contract",))
        return getattr(builder, for_integers)(*operands)

    type_callable(symbol)(typer)
    lower_builtin(symbol, _VectorType, types.Any)(lower)


_define_operator(operator.add, "fadd", "add")
_define_operator(operator.sub, "fsub", "sub")
_define_operator(operator.mul, "fmul", "mul")
_define_operator(operator.truediv, "fdiv", "udiv")


def loader(lanes: int) -> _Intrinsic:
    """Make `load(array, offset)`, which reads this many float32 or integers as one vector."""

    def load(typing: Any, array: Any, offset: Any) -> Any:
        vector = _VectorType(array.dtype, lanes)

        def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return builder.load(_address(context, builder, signature, args, vector), align=1)

        return vector(array, offset), lower

    return _intrinsic(load)


@_intrinsic
def store(typing: Any, array: Any, offset: Any, vector: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, signature, args, vector), align=1)

    return types.void(array, offset, vector), lower


@_intrinsic
def where(typing: Any, mask: Any, chosen: Any, vector: Any) -> Any:
    """`chosen` in the lanes whose bit is set in `mask`, and `vector` in the others."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.trunc(args[0], ir.IntType(vector.lanes))
        lanes = builder.bitcast(bits, ir.VectorType(ir.IntType(1), vector.lanes))
        return builder.select(
            lanes, *_operands(context, builder, vector, (chosen, vector), args[1:])
        )

    return vector(types.int64, chosen, vector), lower


@_intrinsic
def where_equal(typing: Any, left: Any, right: Any, chosen: Any, vector: Any) -> Any:
    """`chosen` in the lanes where the integers `left` and `right` are equal, else `vector`."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        operands = _operands(context, builder, vector, signature.args, args)
        return builder.select(builder.icmp_unsigned("==", *operands[:2]), *operands[2:])

    return vector(left, right, chosen, vector), lower


@_intrinsic
def where_positive(typing: Any, gate: Any, vector: Any) -> Any:
    """`vector` in the lanes where `gate` is above zero, and zero in the others."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zero = vector.llvm(None)
        return builder.select(builder.fcmp_ordered(">", args[0], zero), args[1], zero)

    return vector(gate, vector), lower


@_intrinsic
def differing(typing: Any, left: Any, right: Any) -> Any:
    """A bit for each of 64 lanes in which two vectors of integers differ."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.bitcast(builder.icmp_unsigned("!=", *args), ir.IntType(64))

    return types.int64(left, right), lower


@_intrinsic
def to_uint16(typing: Any, vector: Any) -> Any:
    wider = _VectorType(types.uint16, vector.lanes)

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.zext(args[0], wider.llvm)

    return wider(vector), lower


@_intrinsic
def to_floats(typing: Any, vector: Any) -> Any:
    floats = _VectorType(types.float32, vector.lanes)

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sitofp(args[0], floats.llvm)

    return floats(vector), lower


@_intrinsic
def minimum(typing: Any, left: Any, right: Any) -> Any:
    """Lane by lane, of unsigned integers."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _call(builder, f"umin.{left.suffix}", left.llvm, *args)

    return left(left, right), lower


@_intrinsic
def square_root(typing: Any, vector: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _call(builder, f"sqrt.{vector.suffix}", vector.llvm, *args)

    return vector(vector), lower


@_intrinsic
def least(typing: Any, vector: Any) -> Any:
    """The smallest lane, of unsigned integers."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lane = _call(builder, f"vector.reduce.umin.{vector.suffix}", vector.lane, *args)
        return builder.zext(lane, ir.IntType(64))

    return types.int64(vector), lower


@_intrinsic
def total(typing: Any, vector: Any) -> Any:
    """The sum of all lanes, of floats."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        name, zero = f"vector.reduce.fadd.{vector.suffix}", ir.FloatType()(0)
        return _call(builder, name, zero.type, zero, *args, fastmath=("reassoc",))

    return types.float32(vector), lower


@_intrinsic
def _bit_count(typing: Any, mask: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), lower


@_intrinsic
def _lowest_bit(typing: Any, mask: Any) -> Any:
    """The place of the lowest set bit."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.false_bit)

    return types.int64(types.int64), lower


@_intrinsic
def copy(typing: Any, target: Any, source: Any) -> Any:
    """Copy a record in one move, where Numba's assignment would go byte by byte."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> None:
        size = context.get_constant(types.intp, source.size)
        cgutils.raw_memmove(builder, args[0], args[1], size, 1)

    return (types.void(target, source), lower) if target == source else None


@_intrinsic
def prefetch(typing: Any, array: Any, offset: Any) -> Any:
    """Have the processor fetch this place for writing, without waiting for it."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> None:
        place = _address(context, builder, signature, args, _VectorType(array.dtype, 1))
        writing, nearest_cache, data = _I32(1), _I32(3), _I32(1)
        _call(builder, "prefetch.p0", ir.VoidType(), place, writing, nearest_cache, data)

    return types.void(array, offset), lower


bit_count: Callable[[int], int] = _bit_count
lowest_bit: Callable[[int], int] = _lowest_bit
