"""Following an ogre through greedy episodes. It reads only what any value function gives: action values."""

from collections.abc import Iterator
from typing import NamedTuple

from ogrefield.agents.learned import Learned
from ogrefield.agents.simulation import make_simulation
from ogrefield.level import Level
from ogrefield.training.inspection import Inspection, inspect
from ogrefield.world.build import Purpose
from ogrefield_ai.groups.utilities import ROUNDING, lead

CROWD_STEPS = 100_000  # that following one ogre may cost, since all the others act too
STANDINGS = ("behind", "level", "ahead")


class Decision(NamedTuple):
    who: int
    tick: int
    metres: float  # to the nearest pickup
    standing: str  # of its side
    collects: bool
    mind: Inspection


class Observer:
    def __init__(self, level: Level, values: Learned, seed: int) -> None:
        self.simulation = make_simulation(level, values, seed, Purpose.EVALUATION)

    def follow(self, who: int, decisions: int) -> list[Decision]:
        """From the first episode on, so that every ogre is seen in the same ones. A crowd gives fewer."""
        self.simulation.minds.state.watched = who
        self.simulation.skip_to(0)
        affordable = max(CROWD_STEPS // self.simulation.level.ogre_count, 1)
        return list(self._turns(who, min(decisions, affordable)))

    def _turns(self, who: int, turns: int) -> Iterator[Decision]:
        simulation, world = self.simulation, self.simulation.world
        ogre, clock = world.ogres[who], world.clock
        for _ in range(turns):
            if clock.over:
                simulation.play(until=-1)
            tick = int(ogre.ends)
            simulation.play(until=tick - 1)
            ahead = float(lead(world.hierarchy, who))
            simulation.play(until=tick)
            if ogre.ends > tick >= ogre.stunned_until:
                standing = STANDINGS[1 + (ahead > ROUNDING) - (ahead < -ROUNDING)]
                mind = inspect(simulation.level, world, simulation.minds, who)
                yield Decision(who, tick, float(ogre.near_distance[0]), standing, bool(ogre.collected), mind)
            elif ogre.ends == tick and not clock.over:  # time is up, and others are finishing their moves
                simulation.play()
