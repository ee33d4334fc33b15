"""A large NamedTuple laid out once, so that a call from Python passes one address and not all its arrays."""

import functools
from typing import Any, Self

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import NativeValue, intrinsic, typeof_impl, unbox

from ogrefield_ai.compiled.entries import Compiler
from ogrefield_ai.compiled.references import Reference

MOST_BYTES = 1 << 14  # an array takes 56 or more, and a record 8


class Pinned(int):
    """The address of a tuple's copy, which kernels get as a reference. It keeps the tuple's arrays alive."""

    _numba_type_: Reference
    value: Any
    _compiler: Compiler
    _room: Any
    _lay_out: Any

    def __new__(cls, compiler: Compiler, value: Any) -> Self:
        room = np.zeros(MOST_BYTES, np.uint8)
        lay_out: Any = compiler.entry(_lay_out, value, room)
        pinned = super().__new__(cls, room.ctypes.data)
        pinned._numba_type_ = _reference_to(lay_out.recipe[-1][0])
        pinned._compiler, pinned._room, pinned._lay_out = compiler, room, lay_out
        pinned.replace(value)
        return pinned

    def replace(self, value: Any) -> None:
        """With a tuple of the same type."""
        self._lay_out(value, self._room)
        self.value = value

    def __reduce__(self) -> tuple[Any, ...]:
        return Pinned, (self._compiler, self.value)


_reference_to = functools.cache(Reference)  # whose name takes a millisecond to work out


@typeof_impl.register(Pinned)
def _type_of(pinned: Pinned, _: Any) -> Reference:
    return pinned._numba_type_


@unbox(Reference)
def _from_address(reference: Reference, address: Any, call: Any) -> NativeValue:
    return NativeValue(call.pyapi.long_as_voidptr(address))


@intrinsic
def _copy_into(_: Any, value: Any, room: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        if context.get_abi_sizeof(values[0].type) > MOST_BYTES:
            raise TypeError(f"A pinned tuple must fit in {MOST_BYTES} bytes.")
        start = cgutils.create_struct_proxy(room)(context, builder, values[1]).data
        builder.store(values[0], builder.bitcast(start, values[0].type.as_pointer()))

    return numba.types.none(value, room), emit


def _lay_out(value: Any, room: Any) -> None:
    _copy_into(value, room)
