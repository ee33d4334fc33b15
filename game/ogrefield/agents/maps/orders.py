"""Orders to a clan. One swaps the groups that the learners sense and are paid by.

The world keeps the level's own hierarchy, so teams, rivals and the scoreboard stay as they are.
"""

from typing import Any

import numpy as np

from ogrefield.agents.build import build_minds
from ogrefield.agents.learned import Learned
from ogrefield.agents.loop import Minds
from ogrefield.agents.rewards import begin_rewards, reward_event
from ogrefield.level import Level
from ogrefield.world.build import Purpose, level_hierarchy
from ogrefield.world.events import emit, event_kind
from ogrefield.world.lands import choose_afresh
from ogrefield.world.measures import SCORE
from ogrefield.world.state import NONE, Event, World
from ogrefield_ai.learning.sarsa import make_memories

ORDER = event_kind("order")  # its amount is the order's place among the level's


class ClanOrders:
    def __init__(self, level: Level, world: World, minds: Minds, values: Learned, purpose: Purpose) -> None:
        self._level, self._world, self.standing = level, world, level.first_order
        self._parts: dict[str | None, dict[str, Any]] = {None: _swapped_parts(minds)}
        self._as_ordered: dict[str | None, tuple[Level, World]] = {None: (level, world)}
        for name, order in level.orders.items():
            if not order.groups:
                self._parts[name], self._as_ordered[name] = self._parts[None], self._as_ordered[None]
                continue
            changed = level.with_groups(order.groups)
            hierarchy = level_hierarchy(changed)
            world.hierarchy.clock.wanted |= hierarchy.clock.wanted
            obeying = world._replace(hierarchy=hierarchy._replace(clock=world.hierarchy.clock))
            built = build_minds(changed, obeying, values.ogres, values.others, 0, purpose)
            self._parts[name] = _swapped_parts(built)
            self._as_ordered[name] = changed, obeying

    def as_ordered(self) -> tuple[Level, World]:
        """With the groups that the learners now go by."""
        return self._as_ordered[self.standing]

    def under(self, name: str | None, minds: Minds) -> Minds:
        """For between episodes. None stands for the level's own groups."""
        self.standing = name
        return minds._replace(**self._parts[name])

    def give(self, name: str, minds: Minds, giver: int) -> Minds:
        """In the middle of an episode. Those whom it concerns drop what they are doing."""
        level, world = self._level, self._world
        for who in self._concerned(self.standing) | self._concerned(name):
            choose_afresh(world.land, world, who)
        minds = self.under(name, minds)
        _catch_up(minds.rewards, world)
        ogre = world.ogres[max(giver, 0)]
        emit(world, ORDER, giver, NONE, list(level.orders).index(name), ogre.x, ogre.y)
        return minds

    def _concerned(self, name: str | None) -> set[int]:
        groups = self._level.orders[name].groups if name else {}
        level, _ = self._as_ordered[name]
        return {
            who for group in groups for entry in level.ogres_under(group) for who in level.ogre_ranges[entry]
        }


def _swapped_parts(minds: Minds) -> dict[str, Any]:
    return {"senses": minds.senses, "rewards": minds.rewards}


def _catch_up(rewards: Any, world: World) -> None:
    """Tells the rewards of every total so far, as if each were one event. What that pays is thrown away."""
    begin_rewards(rewards, world)
    unpaid, totals = make_memories(len(world.ogres)), world.ogres.measures
    worth_telling = totals != 0
    worth_telling[:, SCORE] |= world.land.bodies.load > 0
    for who, measure in np.argwhere(worth_telling).tolist():
        event = Event.one(
            actor=who, actor_measure=measure, amount=totals[who, measure], subject=NONE, subject_measure=NONE
        )
        reward_event(rewards, world, event, unpaid)
