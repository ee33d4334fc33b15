"""What a mechanic is, and the moments at which the world calls on it. docs/architecture.md has the recipe."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from numba.extending import overload
from numpy.typing import NDArray

from ogrefield.level import Level
from ogrefield.world.options import Move, Options
from ogrefield.world.state import World
from ogrefield_ai.compiled.kernels import OPTIONS, Generic, kernel, rare_kernel
from ogrefield_ai.compiled.records import Record


class Slots(Record):
    """Where a mechanic's own names begin among all the level's. Its state has one, as `slots`."""

    active: bool  # otherwise it is only compiled in with the rest of its kit, and is never called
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
    build: Callable[[Level, World], Any]  # its state, of the same types whether it is used or not
    names: Callable[[Level], Names] = lambda _: Names()
    show: Callable[[Any, World], dict[str, NDArray[Any]]] = lambda *_: {}  # its fields of a snapshot
    # A kit is compiled whole, or left out if none of it is used: each mix of mechanics takes seconds.
    kit: str = "open field"


class Hook(Generic):
    """Called on a world's mechanics, it runs the body of each active one that has a body.

    If the declaration returns a number, the hook returns the sum of theirs.
    """

    def __init__(self, declaration: Callable[..., Any]) -> None:
        functools.update_wrapper(self, declaration)
        self._declaration, self._bodies = declaration, {}
        then = _then_call if declaration.__annotations__["return"] is None else _then_add

        @overload(self, jit_options={"forceinline": True, **OPTIONS}, strict=False)
        def chain(*arguments: Any) -> Callable[..., Any]:
            so_far = _nothing
            for index, state in enumerate(arguments[0]):
                if body := self._bodies.get(state.instance_class):
                    so_far = then(so_far, index, body)
            return lambda *arguments: so_far(arguments[0], arguments[1:])

    def of(self, kind: type) -> Callable[[Any], Any]:
        return lambda body: super(Hook, self).of(kind)(rare_kernel(body))

    def __call__(self, mechanics: Any, *arguments: Any) -> Any:
        listening = (each for each in mechanics if each.slots.active and type(each) in self._bodies)
        return sum(self._bodies[type(each)](each, *arguments) or 0.0 for each in listening)


@kernel
def _nothing(mechanics: Any, arguments: Any) -> float:
    return 0.0


def _then_call(earlier: Any, index: int, body: Any) -> Any:
    @kernel
    def call(mechanics: Any, arguments: Any) -> float:
        earlier(mechanics, arguments)
        if mechanics[index].slots.active:
            body(mechanics[index], *arguments)
        return 0.0

    return call


def _then_add(earlier: Any, index: int, body: Any) -> Any:
    @kernel
    def add(mechanics: Any, arguments: Any) -> float:
        total = earlier(mechanics, arguments)
        return total + body(mechanics[index], *arguments) if mechanics[index].slots.active else total

    return add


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
