"""Short vectors of float32 that kernels add and multiply in one instruction.

numba turns short loops of fixed length into scalar code, several times slower, so these ask LLVM for
vector instructions outright. LLVM splits them to suit whatever processor it finds.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from ogrefield_ai.compiled.kernels import OPTIONS, kernel
from ogrefield_ai.compiled.pipeline import mark_place

_FLOAT = ir.FloatType()
_INT = ir.IntType(32)
_FAST_MATH = sorted(OPTIONS["fastmath"])


class Lanes(types.Type):
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__(f"Lanes({width})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        super().__init__(manager, lanes, ir.VectorType(_FLOAT, lanes.width))


@intrinsic
def load(_: Any, block: Any, row: Any) -> Any:
    """One row of a record's two-dimensional float32 block."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lanes = builder.load(_address(context, builder, signature, values), align=4)
        mark_place(lanes, str(block.dtype))
        return lanes

    return Lanes(block.shape[1])(block, types.intp), emit


@intrinsic
def store(_: Any, block: Any, row: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, signature, values)
        mark_place(builder.store(values[2], address, align=4), str(block.dtype))

    return types.none(block, types.intp, Lanes(block.shape[1])), emit


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    block = signature.args[0]
    array = context.make_array(block)(context, builder, values[0])
    index = [values[1], context.get_constant(types.intp, 0)]
    first = cgutils.get_item_pointer(
        context, builder, block, array, index, boundscheck=context.enable_boundscheck
    )
    return builder.bitcast(first, ir.VectorType(_FLOAT, block.shape[1]).as_pointer())


def _spread(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    """The arguments as vectors: a plain number fills every lane."""
    width = signature.return_type.width
    empty = ir.Constant(ir.VectorType(_FLOAT, width), None)
    first_lane = ir.Constant(ir.VectorType(_INT, width), None)
    vectors = []
    for value, kind in zip(values, signature.args, strict=True):
        if not isinstance(kind, Lanes):
            number = context.cast(builder, value, kind, types.float32)
            value = builder.shuffle_vector(builder.insert_element(empty, number, _INT(0)), empty, first_lane)
        vectors.append(value)
    return vectors


def _lanewise(instruction: Callable[..., Any], *kinds: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return instruction(builder, *_spread(context, builder, signature, values))

    return next(kind for kind in kinds if isinstance(kind, Lanes))(*kinds), emit


def _define_operator(symbol: Callable[..., Any], name: str) -> None:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        return _lanewise(lambda builder, a, b: getattr(builder, name)(a, b, flags=_FAST_MATH), left, right)

    @overload(symbol, jit_options={"forceinline": True, **OPTIONS})
    def choose(left, right):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN202 (must match the lambda)
        if isinstance(left, Lanes) or isinstance(right, Lanes):
            return lambda left, right: apply(left, right)
        return None


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")


@intrinsic
def where_above(_: Any, lanes: Any, floor: Any, then: Any, otherwise: Any) -> Any:
    """Lane by lane: `then` if lanes > floor else `otherwise`."""

    def instruction(builder: Any, lanes: Any, floor: Any, then: Any, otherwise: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", lanes, floor), then, otherwise)

    return _lanewise(instruction, lanes, floor, then, otherwise)


@intrinsic
def square_root(_: Any, lanes: Any) -> Any:
    def instruction(builder: Any, vector: Any) -> Any:
        return builder.call(
            _declare(builder, f"llvm.sqrt.v{lanes.width}f32", vector.type, vector.type), [vector]
        )

    return _lanewise(instruction, lanes)


@intrinsic
def join(_: Any, first: Any, second: Any) -> Any:
    """Two vectors of one width, end to end."""
    width = first.width + second.width

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.shuffle_vector(*values, ir.VectorType(_INT, width)(list(range(width))))

    return Lanes(width)(first, second), emit


@intrinsic
def total(_: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        add = _declare(builder, f"llvm.vector.reduce.fadd.v{lanes.width}f32", _FLOAT, _FLOAT, values[0].type)
        return builder.call(add, [_FLOAT(-0.0), values[0]], fastmath=["reassoc"])

    return types.float32(lanes), emit


@intrinsic
def next_lowest(_: Any, lanes: Any, after: Any) -> Any:
    """The rank of the lowest lane that ranks after `after`; lanes may not be negative, and -1 starts.

    A rank is the lane's bits with its number written over the last few, so that one minimum finds both.
    The width must be a power of two: then `rank % width` is the lane.
    """

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        ints = ir.VectorType(_INT, lanes.width)
        leading = builder.and_(builder.bitcast(values[0], ints), ints([-lanes.width] * lanes.width))
        ranks = builder.or_(leading, ints(list(range(lanes.width))))
        # Ranks already passed wrap round to the top as unsigned numbers.
        start = builder.add(builder.trunc(values[1], _INT), _INT(1))
        starts = builder.shuffle_vector(
            builder.insert_element(ints(None), start, _INT(0)), ints(None), ints(None)
        )
        lowest = _declare(builder, f"llvm.vector.reduce.umin.v{lanes.width}i32", _INT, ints)
        rank = builder.add(builder.call(lowest, [builder.sub(ranks, starts)]), start)
        return builder.zext(rank, ir.IntType(64))

    return types.int64(lanes, types.int64), emit


@intrinsic
def ranked_lane(_: Any, lanes: Any, rank: Any) -> Any:
    """Which of the lanes a rank stands for."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.and_(values[1], ir.IntType(64)(lanes.width - 1))

    return types.int64(lanes, types.int64), emit


@kernel
def ranked_value(rank: int) -> Any:
    """The value that a rank stands for, to five figures or so."""
    return np.int32(rank).view(np.float32)


def _declare(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    return cgutils.get_or_insert_function(builder.module, ir.FunctionType(result, arguments), name)
