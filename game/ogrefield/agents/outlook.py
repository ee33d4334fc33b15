"""An outlook is how learners meet the world: what they sense, the actions open to them, and their pay.

Each is a NamedTuple of arrays, with a body for each operation below that it needs.
"""

from typing import Any, NamedTuple

from ogrefield.world.moves import Move
from ogrefield.world.state import World
from ogrefield_ai.compiled.kernels import Generic
from ogrefield_ai.learning.observation import Observation


class Layout(NamedTuple):
    """What an outlook's observations hold. A brain only suits the layout that it learned on."""

    state: dict[str, int]  # each feature's name, and how many whole values it can take (0: any number)
    features: tuple[str, ...]  # of each action
    actions: tuple[str, ...]
    sight: int  # pickups


@Generic
def begin_outlook(outlook: Any, world: World) -> None:
    """At the start of an episode."""


@Generic
def sense(outlook: Any, world: World, who: int, observation: Observation) -> bool:
    """Fills in a ready learner's observation. Returns whether its bootstrapping ends here."""
    raise NotImplementedError


@Generic
def move_for(outlook: Any, action: int) -> Move:
    """What an action of the latest observation means."""
    raise NotImplementedError


@Generic
def judge(outlook: Any, world: World, who: int) -> float:
    """Follows every ogre's move. Returns the modified reward for it."""
    raise NotImplementedError


@Generic
def leave_groups(outlook: Any, who: int) -> None:
    """Just before an ogre changes sides."""


@Generic
def prefetch_outlook(outlook: Any, who: int) -> None:
    """Starts to fetch what the ogre's next turn will touch, for speed in a crowd."""
