"""Handing a kernel any number of like tuples, such as worlds, where numba's own lists would count references.

The array has a row of bytes for each tuple, as compiled code holds it: pointers to its records and arrays.
It owns none of them, so whoever fills it must keep the tuples alive.
"""

from typing import Any

import numba
import numpy as np
from numba import types
from numba.core.registry import cpu_target
from numba.extending import intrinsic
from numpy.typing import NDArray

TupleArray = NDArray[np.uint8]


def make_tuple_array(count: int, example: Any) -> TupleArray:
    context = cpu_target.target_context
    return np.zeros((count, context.get_abi_sizeof(context.get_value_type(numba.typeof(example)))), np.uint8)


def put_tuple(tuples: TupleArray, row: int, item: Any) -> None:
    """An entry point for the compiler."""
    _store(tuples[row], item)


@intrinsic
def _store(_: Any, row: Any, item: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[1], _address(context, builder, signature, values))

    return types.none(row, item), emit


@intrinsic
def get_tuple(_: Any, row: Any, example: Any) -> Any:
    """In a kernel, the tuple in one row. The example only gives its type."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature, values))

    return example(row, example), emit


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    row = context.make_array(signature.args[0])(context, builder, values[0])
    return builder.bitcast(row.data, values[1].type.as_pointer())
