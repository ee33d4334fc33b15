"""A world's mechanics: compiling each that it uses, and telling the hooks where to find them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from ogrefield.compiler import COMPILER
from ogrefield.world import hooks
from ogrefield.world.hooks import Link, Links
from ogrefield.world.mechanics import MECHANICS
from ogrefield.world.options import Options
from ogrefield.world.state import World
from ogrefield_ai.compiled.pinned import Pinned
from ogrefield_ai.compiled.pointers import emit_address

HOOKS = tuple(hooks.HOOKS)  # all of them, now that the mechanics are imported


class Mechanics(Pinned):
    """Their states, to Python. To kernels it is Links, which are empty until `link` is called."""

    _states: list[Pinned]
    _finders: list[Callable[..., None]]

    def __new__(cls, states: Sequence[Any]) -> Self:
        rows: Any = Link.rows(len(HOOKS) * (len(MECHANICS) + 1))
        mechanics = super().__new__(cls, COMPILER, Links(rows.reshape(len(HOOKS), -1)))
        mechanics._states, mechanics._finders = [Pinned(COMPILER, state) for state in states], []
        return mechanics

    def __iter__(self) -> Iterator[Any]:
        return (state.value for state in self._states)

    def link(self, world: World, options: Options) -> None:
        """The hooks may then be called with a world and options of just these types."""
        examples = Pinned(COMPILER, world), Pinned(COMPILER, options), np.zeros(0, np.int64)
        self.__setstate__([COMPILER.entry(_find_bodies, state, *examples) for state in self._states])

    def __reduce__(self) -> tuple[Any, ...]:
        return Mechanics, (list(self),), self._finders

    def __setstate__(self, finders: list[Callable[..., None]]) -> None:
        """Addresses hold only in one process, so a copy finds its own."""
        self._finders, rows = finders, np.asarray(self.value.rows)
        bodies, counts = np.zeros((2, len(HOOKS)), np.int64)
        for state, find in zip(self._states, finders, strict=True):
            bodies[:] = 0
            find(0, 0, 0, bodies)
            for hook in np.flatnonzero(bodies):
                rows[hook, counts[hook]] = bodies[hook], state
            counts += bodies != 0


def _find_bodies(state: Any, world: World, options: Options, bodies: NDArray[np.int64]) -> None:
    """An entry point, whose machine code holds one mechanic. Only the types of the first three matter."""
    _write_addresses(state, world, options, bodies)


@intrinsic
def _write_addresses(_: Any, state: Any, world: Any, options: Any, bodies: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        start = context.make_array(bodies)(context, builder, values[3]).data
        for hook in HOOKS:
            if body := hook.body_for(state.instance_class):
                own = hook.signature(state, {World: world, Options: options})
                builder.store(
                    emit_address(context, builder, body, own), cgutils.gep(builder, start, hook.number)
                )

    return types.none(state, world, options, bodies), emit
