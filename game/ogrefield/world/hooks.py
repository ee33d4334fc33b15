"""What a mechanic is, and the moments at which the world calls on it. docs/architecture.md has the recipe."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

from ogrefield.level import Level
from ogrefield.world.options import Move, Options
from ogrefield.world.state import World
from ogrefield_ai.compiled.kernels import OPTIONS, Generic
from ogrefield_ai.compiled.pointers import emit_call
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.compiled.references import emit_reference


class Slots(Record):
    """Where a mechanic's own names begin among all the level's. Its state has one, as `slots`."""

    first_sense: int
    first_feature: int
    first_action: int


class Names(NamedTuple):
    senses: tuple[str, ...] = ()  # of the ogre's state
    features: tuple[str, ...] = ()  # of each action
    actions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Mechanic:
    key: str  # in a level file
    state: type  # a NamedTuple
    is_used: Callable[[Level], bool]
    build: Callable[[Level, World], Any]  # its state
    names: Callable[[Level], Names] = lambda _: Names()
    show: Callable[[Any, World], dict[str, NDArray[Any]]] = lambda *_: {}  # its fields of a snapshot


class Link(Record):
    """The addresses of one mechanic's body for one hook, and of its state. Both are 0 after the last."""

    body: int
    state: int


class Links(NamedTuple):
    """What kernels know of a world's mechanics. Each is compiled apart, so one loop suits any mix of them."""

    rows: Rows[Link]  # [hook, place]


class NoMechanics(NamedTuple):
    """A loop of its own is compiled for this, with nothing in it about mechanics."""


@Generic
def are_any(mechanics: Any) -> bool:
    return False


are_any.of(Links)(lambda mechanics: True)

HOOKS: list["Hook"] = []
_BY_VALUE = {int: types.int64, Move: types.NamedUniTuple(types.int64, len(Move._fields), Move)}


class Hook(Generic):
    """Called on a world's mechanics, it runs the body of each that has one.

    If the declaration returns a number, the hook returns the sum of theirs.
    """

    def __init__(self, declaration: Callable[..., Any]) -> None:
        functools.update_wrapper(self, declaration)
        self._declaration, self._bodies, self.number = declaration, {}, len(HOOKS)
        HOOKS.append(self)
        call_each = _calling_each(self)

        @overload(self, jit_options={"forceinline": True, **OPTIONS}, strict=False)
        def choose(*arguments: Any) -> Callable[..., Any]:
            return call_each if arguments[0].instance_class is Links else lambda *arguments: 0.0

    def body_for(self, state: type) -> Callable[..., Any] | None:
        return self._bodies.get(state)

    def signature(self, state: Any, references: Mapping[type, Any]) -> Any:
        """Of a body, given the types of the references to its state, the World and the Options."""
        _, *arguments, result = self._declaration.__annotations__.values()
        kinds = (_BY_VALUE.get(each) or references[each] for each in arguments)
        return (types.float64 if result else types.none)(state, *kinds)


def _calling_each(hook: Hook) -> Callable[..., float]:
    number, signature = (
        hook.number,
        hook.signature(types.voidptr, dict.fromkeys((World, Options), types.voidptr)),
    )

    @intrinsic
    def call(_: Any, body: Any, state: Any, given: Any) -> Any:
        def emit(context: Any, builder: Any, _: Any, values: Any) -> Any:
            passed = [builder.inttoptr(values[1], cgutils.voidptr_t)]
            for value, own, wanted in zip(
                cgutils.unpack_tuple(builder, values[2]), given, signature.args[1:], strict=True
            ):
                is_reference = wanted == types.voidptr
                passed.append(
                    emit_reference(builder, value, own)
                    if is_reference
                    else context.cast(builder, value, own, wanted)
                )
            result = emit_call(context, builder, values[0], signature, passed)
            return context.get_constant(types.float64, 0) if signature.return_type == types.none else result

        return types.float64(body, state, given), emit

    def call_each(*arguments: Any) -> float:
        links, place, total = arguments[0].rows[number], 0, 0.0
        while links[place].body:
            total += call(links[place].body, links[place].state, arguments[1:])
            place += 1
        return total

    return call_each


@Hook
def reset(mechanics: Any, world: World) -> None:
    """As an episode begins, before ogres and pickups are placed."""


@Hook
def offer_actions(mechanics: Any, world: World, who: int, options: Options) -> None:
    """Adds the actions of its own that are open to the ogre."""


@Hook
def describe_actions(mechanics: Any, world: World, who: int, options: Options) -> None:
    """Once all are offered: fills in its own senses, and its features of anyone's actions."""


@Hook
def begin_verb(mechanics: Any, world: World, who: int, move: Move) -> None:
    """If the verb is its own, begins it. That must keep the ogre busy."""


@Hook
def end_verb(mechanics: Any, world: World, who: int, move: Move) -> None:
    """When a move's time is over, or it is cut short. The ogre may have been stunned since it began."""


@Hook
def after_hit(mechanics: Any, world: World, who: int, victim: int) -> None:
    """When a blow or a bolt has landed, and stunned its victim."""


@Hook
def bonus(mechanics: Any, world: World, who: int) -> float:
    """What the move that a learner has just begun pays it, apart from any measure."""
    return 0.0


@Hook
def after_move(mechanics: Any, world: World, who: int) -> None:
    """Last in each ogre's turn, when it has been paid."""
