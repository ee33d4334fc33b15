"""Passing a large NamedTuple between kernels by its address.

numba passes a tuple as all its words, hundreds of them for a world, and most of the time that it takes to
compile then goes on copying them. A reference has the same fields, and chooses the same body of a Generic.
"""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, intrinsic, lower_getattr_generic, models, register_model

from ogrefield_ai.compiled.pipeline import mark_place
from ogrefield_ai.compiled.store import digest


class Reference(types.Type):
    def __init__(self, target: Any) -> None:
        self.target, self.instance_class = target, target.instance_class
        super().__init__(f"{self.instance_class.__name__}_{digest(str(target).encode())}")

    @property
    def key(self) -> Any:
        return self.target

    def __hash__(self) -> int:
        return hash(self.name)  # the target's own walks through all its fields


register_model(Reference)(models.OpaqueModel)


@intrinsic
def by_reference(_: Any, value: Any) -> Any:
    """A reference to a copy of the tuple, which lasts until the calling kernel returns."""
    reference = value if isinstance(value, Reference) else Reference(value)
    return reference(value), lambda context, builder, _, values: emit_reference(builder, values[0], value)


def emit_reference(builder: Any, value: Any, kind: Any) -> Any:
    if isinstance(kind, Reference):
        return value
    return builder.bitcast(cgutils.alloca_once_value(builder, value), cgutils.voidptr_t)


def _as_read(field: Any) -> Any:
    """NamedTuples within are read as references too."""
    if isinstance(field, types.BaseNamedTuple):
        return Reference(field)
    if isinstance(field, types.BaseTuple):
        return types.BaseTuple.from_types([_as_read(part) for part in field])
    return field


@infer_getattr
class _Fields(AttributeTemplate):
    key = Reference

    def generic_resolve(self, reference: Reference, name: str) -> Any:
        fields = reference.target.fields
        return _as_read(reference.target[fields.index(name)]) if name in fields else None


@lower_getattr_generic(Reference)
def _read_field(context: Any, builder: Any, reference: Reference, address: Any, name: str) -> Any:
    def read(owner: Any, start: Any, index: int) -> Any:
        field, place = owner[index], cgutils.gep_inbounds(builder, start, 0, index)
        if isinstance(field, types.BaseNamedTuple):
            return builder.bitcast(place, cgutils.voidptr_t)
        if isinstance(field, types.BaseTuple):
            parts = [read(field, place, part) for part in range(len(field))]
            return context.make_tuple(builder, _as_read(field), parts)
        value = builder.load(place)
        mark_place(value, "tuple")
        return value

    target = reference.target
    return read(
        target,
        builder.bitcast(address, context.get_value_type(target).as_pointer()),
        target.fields.index(name),
    )
