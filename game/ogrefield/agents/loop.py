"""The one loop that trains, tests and plays: advance to an ogre, let its mind pick a move, act."""

from enum import IntEnum
from typing import Any, NamedTuple

from ogrefield.agents.conductor import begin_conducting, conduct
from ogrefield.agents.outlook import begin_outlook, judge, leave_groups, move_for, sense
from ogrefield.agents.prefetch import prefetch_next, prefetch_surroundings
from ogrefield.agents.scripts import FASTEST_STAND_IN, MOST_DITHERING, SLOWEST_STAND_IN, scripted_move
from ogrefield.world.allegiance import change_sides, may_defect, wants_to_defect
from ogrefield.world.moves import Move, act, is_stunned, reel
from ogrefield.world.state import NONE, Control, World
from ogrefield.world.traits import enjoy
from ogrefield.world.turns import advance, begin_episode, retire, time_is_up
from ogrefield_ai.compiled.hints import keep_branch
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.compiled.streams import Stream, restart, uniform
from ogrefield_ai.learning.observation import Observation
from ogrefield_ai.learning.sarsa import Learner, begin_learning, decide, learn
from ogrefield_ai.learning.values import is_full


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
    watched: Rows[Observation]  # a copy of that ogre's latest
    stream: Stream  # the scripts'


def play(world: World, minds: Minds, last_episode: int, until: int) -> int:
    """Plays on until the episode of that number is over, or the tick `until` is reached. Returns a Stop."""
    while True:
        if world.clock.over:
            if world.clock.episode >= last_episode:
                return Stop.EPISODES_DONE.value
            begin(world, minds)
        full = is_full(minds.learner.values) and minds.learner.settings.learning
        who = advance(world, -1 if full else until)
        learn(minds.learner, minds.observation)  # from the turn before, while this ogre looks about it
        if who != NONE:
            following = prefetch_next(world, minds.learner, who)
            move = _pick_move(world, minds, who)
            prefetch_surroundings(world, minds.outlook, following)
            carry_out(world, minds, who, move)
        elif full:
            return Stop.VALUES_FULL.value
        elif not world.clock.over:
            return Stop.TICK_REACHED.value


@rare_kernel
def begin(world: World, minds: Minds) -> None:
    episode, director = world.clock.episode + 1, minds.director
    restart(minds.stream, episode)
    if director.stand_in != NONE:
        pace = SLOWEST_STAND_IN + uniform(minds.stream) * (FASTEST_STAND_IN - SLOWEST_STAND_IN)
        world.ogres[director.stand_in].speed = director.stand_in_speed * pace
        director.dithering = uniform(minds.stream) * MOST_DITHERING
    begin_episode(world)
    begin_outlook(minds.outlook, world)
    begin_learning(minds.learner, episode)
    begin_conducting(minds.learner.values, world, minds.learner)


@kernel
def _pick_move(world: World, minds: Minds, who: int) -> Move:
    if world.ogres[who].control != Control.LEARN:
        keep_branch()  # or LLVM merges it with the scripts' own choice, into one slower jump
        return scripted_move(world, who, minds.director.dithering, minds.stream)
    return learners_move(world, minds, who, sense(minds.outlook, world, who, minds.observation))


@kernel
def learners_move(world: World, minds: Minds, who: int, terminal: bool) -> Move:
    """Once it has sensed. `learn` must follow."""
    # No sense tells that time is up, so the last action teaches nothing about what would have followed.
    minds.learner.memories[who].acting &= not time_is_up(world)
    action = decide(minds.learner, who, minds.observation, terminal)
    if who == minds.director.watched:
        minds.watched[0] = minds.observation
    return move_for(minds.outlook, action)


@kernel
def carry_out(world: World, minds: Minds, who: int, move: Move) -> None:
    """Makes the ogre's move, if it can, and notes the reward."""
    if time_is_up(world):
        retire(world, who)
        return
    if is_stunned(world, world.ogres[who]):
        reel(world, who)
    else:
        act(world, who, move)
        minds.director.steps += 1
    reward = judge(minds.outlook, world, who)
    minds.learner.memories[who].reward = reward + enjoy(world, who) if world.ogres[who].has_traits else reward
    conduct(minds.learner.values, world, who)
    if may_defect(world, who) and wants_to_defect(world, who):
        leave_groups(minds.outlook, who)
        change_sides(world, who)
