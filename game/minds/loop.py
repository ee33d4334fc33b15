"""The one loop that trains, tests and plays: advance to an ogre, let its mind pick a move, act."""

from enum import IntEnum
from typing import Any, NamedTuple

from ai.compiled.kernels import kernel, rare_kernel
from ai.compiled.records import Record
from ai.compiled.streams import Stream, restart, uniform
from ai.observation import Observation
from ai.sarsa import Learner, begin_learning, decide
from ai.values import is_full
from game.minds.outlook import begin_outlook, judge, move_for, sense
from game.minds.scripts import FASTEST_STAND_IN, MOST_DITHERING, SLOWEST_STAND_IN, scripted_move
from game.world.moves import act, is_stunned, reel
from game.world.state import NONE, Control, World
from game.world.turns import advance, begin_episode, retire, time_is_up


class Stop(IntEnum):
    EPISODES_DONE = 0
    TICK_REACHED = 1
    VALUES_FULL = 2


class Director(Record):
    steps: int  # actions that ogres have taken
    stand_in: int  # the ogre, or NONE
    stand_in_speed: float  # as the level gives it
    dithering: float
    watched: int  # the ogre whose decisions a spectator is reading, or NONE


class Minds(NamedTuple):
    director: Director
    outlook: Any
    learner: Learner
    observation: Observation
    watched: Observation
    stream: Stream  # the scripts'


def play(world: World, minds: Minds, last_episode: int, until: int) -> int:
    """Plays on until the episode of that number is over, or the tick `until` is reached. Returns a Stop."""
    while not is_full(minds.learner.values):
        if world.clock.over:
            if world.clock.episode >= last_episode:
                return Stop.EPISODES_DONE.value
            _begin(world, minds)
        who = advance(world, until)
        if who != NONE:
            _take_turn(world, minds, who)
        elif not world.clock.over:
            return Stop.TICK_REACHED.value
    return Stop.VALUES_FULL.value


@rare_kernel
def _begin(world: World, minds: Minds) -> None:
    episode, director = world.clock.episode + 1, minds.director
    restart(minds.stream, episode)
    if director.stand_in != NONE:
        pace = SLOWEST_STAND_IN + uniform(minds.stream) * (FASTEST_STAND_IN - SLOWEST_STAND_IN)
        world.ogres[director.stand_in].speed = director.stand_in_speed * pace
        director.dithering = uniform(minds.stream) * MOST_DITHERING
    begin_episode(world)
    begin_outlook(minds.outlook, world)
    begin_learning(minds.learner, episode)


@kernel
def _take_turn(world: World, minds: Minds, who: int) -> None:
    ogre, finished = world.ogres[who], time_is_up(world)
    if ogre.control == Control.LEARN:
        observation = minds.watched if who == minds.director.watched else minds.observation
        terminal = sense(minds.outlook, world, who, observation)
        observation.chosen = decide(minds.learner, who, observation, terminal | finished)
        move = move_for(minds.outlook, observation.chosen)
    else:
        move = scripted_move(world, who, minds.director.dithering, minds.stream)

    if finished:
        retire(world, who)
        return
    if is_stunned(world, ogre):
        reel(world, who)
    else:
        act(world, who, move)
        minds.director.steps += 1
    minds.learner.memories[who].reward = judge(minds.outlook, world, who)
