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

from ogrefield_ai.compiled.entries import Compiler

TupleArray = NDArray[np.uint8]


def make_tuple_array(count: int, example: Any) -> TupleArray:
    context = cpu_target.target_context
    return np.zeros((count, context.get_abi_sizeof(context.get_value_type(numba.typeof(example)))), np.uint8)


class PackedTuple:
    """One tuple in a TupleArray, with its numba type. It keeps the tuple alive."""

    def __init__(self, compiler: Compiler, item: Any) -> None:
        self.array, self.kind = make_tuple_array(1, item), numba.typeof(item)
        self._put = compiler.entry(put_tuple, self.array, 0, item)
        self.replace(item)

    def replace(self, item: Any) -> None:
        """With one of the same type."""
        self._item = item
        self._put(self.array, 0, item)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.replace(self._item)  # or a copy would point at the original's records


def put_tuple(tuples: TupleArray, row: int, item: Any) -> None:
    """An entry point for the compiler."""
    _store(tuples[row], item)


@intrinsic
def _store(_: Any, row: Any, item: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[1], _address(context, builder, signature.args[0], values[0], signature.args[1]))

    return types.none(row, item), emit


@intrinsic
def get_tuple(_: Any, row: Any, example: Any) -> Any:
    """In a kernel, the tuple in one row. The example only gives its type, or is that numba type."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature.args[0], values[0], signature.return_type))

    return (example.instance_type if isinstance(example, types.TypeRef) else example)(row, example), emit


def _address(context: Any, builder: Any, row_type: Any, row: Any, item_type: Any) -> Any:
    start = context.make_array(row_type)(context, builder, row).data
    return builder.bitcast(start, context.get_value_type(item_type).as_pointer())
