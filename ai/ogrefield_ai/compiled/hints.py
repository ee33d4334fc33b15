"""Ways to keep the processor from waiting. None changes what a kernel works out."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numba.np import numpy_support

from ogrefield_ai.compiled.records import CACHE_LINE

_TO_READ_SOON = (0, 3, 1)  # llvm.prefetch's arguments: to read, into the nearest cache, as data


@intrinsic
def keep_branch(_: Any) -> Any:
    """Keeps the enclosing `if` a real branch, so that the processor can guess its outcome and run on."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.asm(ir.FunctionType(ir.VoidType(), []), "", "", [], side_effect=True)

    return types.none(), emit


@intrinsic
def either(typing: Any, condition: Any, then: Any, otherwise: Any) -> Any:
    """`then if condition else otherwise`, never as a branch: for conditions that can't be guessed."""
    kind = typing.unify_pairs(types.unliteral(then), types.unliteral(otherwise))

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        choice = builder.select(*values)
        choice.set_metadata("unpredictable", builder.module.add_metadata([]))
        return choice

    return kind(types.boolean, kind, kind), emit


@intrinsic
def prefetch(_: Any, subject: Any) -> Any:
    """Starts to bring a record, a block or the start of an array into the processor's cache."""
    is_record = isinstance(subject, types.Record)
    size = (
        numpy_support.as_dtype(subject).itemsize if is_record or isinstance(subject, types.NestedArray) else 1
    )

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        start = values[0] if is_record else context.make_array(subject)(context, builder, values[0]).data
        start, word = builder.bitcast(start, cgutils.voidptr_t), ir.IntType(32)
        shape = ir.FunctionType(ir.VoidType(), [start.type, word, word, word])
        fetch = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
        for offset in range(0, size, CACHE_LINE):
            builder.call(fetch, [builder.gep(start, [word(offset)]), *map(word, _TO_READ_SOON)])

    return types.none(subject), emit
