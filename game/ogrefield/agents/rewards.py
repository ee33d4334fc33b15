"""What learners are paid.

Each kind of rewards is a NamedTuple of arrays, with a body for each operation below that it needs.
"""

from typing import Any

from ogrefield.world.state import Event, World
from ogrefield_ai.compiled.kernels import Generic
from ogrefield_ai.compiled.records import Rows
from ogrefield_ai.learning.sarsa import Learner, Memory


@Generic
def begin_rewards(rewards: Any, world: World) -> None:
    """At the start of an episode."""


@Generic
def end_rewards(rewards: Any, world: World) -> None:
    """When an episode is over."""


@Generic
def reward_move(rewards: Any, world: World, who: int) -> float:
    """Follows every ogre's move, before its events are paid for. Returns the reward for the move itself."""
    raise NotImplementedError


@Generic
def reward_event(rewards: Any, world: World, event: Event, memories: Rows[Memory]) -> None:
    """Adds to the reward of whoever is paid for an event, which has changed the measures already."""


@Generic
def reward_wait(rewards: Any, world: World, who: int, memories: Rows[Memory]) -> None:
    """Before a learner decides: adds what it is owed for others' doings."""


@Generic
def reward_ending(rewards: Any, world: World, who: int, learner: Learner) -> None:
    """When an ogre's time is up. If no sense tells it so, its last action must teach nothing."""
