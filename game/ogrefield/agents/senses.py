"""What learners sense, and the actions open to them.

Each kind of senses is a NamedTuple of arrays, with a body for each operation below that it needs.
"""

from typing import Any, NamedTuple

from ogrefield.world.options import Options
from ogrefield.world.state import World
from ogrefield_ai.compiled.kernels import Generic


class Layout(NamedTuple):
    """The names of what a level's observations hold."""

    state: dict[str, int]  # each feature's name, and how many whole values it can take (0: any number)
    features: tuple[str, ...]  # of each action
    actions: tuple[str, ...]
    sight: int  # pickups

    @property
    def inputs(self) -> tuple[str, ...]:
        """What a network is told of one action, in order."""
        return *self.state, *self.features


@Generic
def begin_sensing(senses: Any, world: World) -> None:
    """At the start of an episode."""


@Generic
def sense(senses: Any, world: World, who: int, options: Options) -> bool:
    """Fills in a ready learner's options. Returns whether its bootstrapping ends here."""
    raise NotImplementedError


@Generic
def notice(senses: Any, world: World, who: int) -> None:
    """In place of `sense`, when an ogre that doesn't learn is ready."""


@Generic
def prefetch_senses(senses: Any, who: int) -> None:
    """Starts to fetch what the ogre's next turn will touch, for speed in a crowd."""
