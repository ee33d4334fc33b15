"""The one loop that trains, tests and plays: advance to an ogre, let its mind pick a move, act, pay."""

from enum import IntEnum
from typing import Any, NamedTuple

from ogrefield.agents.conductor import begin_conducting, conduct
from ogrefield.agents.controls import Control, Controller
from ogrefield.agents.prefetch import prefetch_next, prefetch_surroundings
from ogrefield.agents.rewards import (
    begin_rewards,
    end_rewards,
    reward_ending,
    reward_event,
    reward_move,
    reward_wait,
)
from ogrefield.agents.scripts import begin_scripts, scripted_move
from ogrefield.agents.senses import begin_sensing, notice, sense
from ogrefield.world.events import event_at
from ogrefield.world.hooks import after_move, are_any, bonus
from ogrefield.world.lands import kept_move
from ogrefield.world.moves import Verb, act, is_stunned
from ogrefield.world.options import Move, Options, move_in
from ogrefield.world.state import NONE, STEP_TICKS, World
from ogrefield.world.turns import advance, begin_episode, retire, time_is_up
from ogrefield_ai.compiled.hints import keep_branch
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.compiled.references import by_reference
from ogrefield_ai.learning.sarsa import Learner, begin_learning, decide, learn
from ogrefield_ai.learning.values import is_external, is_full


class Stop(IntEnum):
    EPISODES_DONE = 0
    TICK_REACHED = 1
    VALUES_FULL = 2
    WAITING = 3  # for the caller to fill in the observation's values, which are external


class LoopState(Record):
    steps: int  # actions that ogres have taken
    events_paid: int  # in this episode
    waiting: int  # the learner that has sensed and is yet to decide, or NONE
    terminal: bool  # its bootstrapping ends here
    watched: int  # the ogre whose decisions a spectator is reading, or NONE


class Minds(NamedTuple):
    state: LoopState
    controllers: Rows[Controller]
    scripts: Any
    senses: Any
    rewards: Any
    learner: Learner
    conductor: Any
    options: Options
    watched: Any  # one row: a copy of that ogre's latest observation


@rare_kernel
def play(world: World, minds: Minds, last_episode: int, until: int) -> int:
    """Plays on until the episode of that number is over, or the tick `until` is reached. Returns a Stop."""
    world, minds = by_reference(world), by_reference(minds)
    values = minds.learner.values
    while True:
        if is_external(values) and minds.state.waiting != NONE:
            who, minds.state.waiting = minds.state.waiting, NONE
            _carry_out(world, minds, who, _decide(world, minds, who, minds.state.terminal))
        if world.clock.over:
            if world.clock.episode >= last_episode:
                return Stop.EPISODES_DONE.value
            _begin(world, minds)
        full = is_full(values) and minds.learner.settings.learning
        who = advance(world, -1 if full else until)
        # From the turn before, while this ogre looks about it.
        learn(minds.learner, minds.options.observation)
        if who == NONE:
            if world.clock.over:
                end_rewards(minds.rewards, world)
            if full:
                return Stop.VALUES_FULL.value
            if not world.clock.over:
                return Stop.TICK_REACHED.value
        elif not _take_turn(world, minds, who):
            return Stop.WAITING.value


@rare_kernel
def _begin(world: World, minds: Minds) -> None:
    begin_scripts(minds.scripts, world, world.clock.episode + 1)
    minds.state.events_paid = 0
    begin_episode(world)
    begin_sensing(minds.senses, world)
    begin_rewards(minds.rewards, world)
    begin_learning(minds.learner, world.clock.episode)
    begin_conducting(minds.conductor, world, minds.learner)


@kernel
def _take_turn(world: World, minds: Minds, who: int) -> bool:
    """Returns False if the ogre must wait for external values."""
    if are_any(world.mechanics):  # whose verbs may do something as they end
        _pay_for_events(world, minds)
    if time_is_up(world):
        reward_ending(minds.rewards, world, who, minds.learner)
        retire(world, who)
        return True
    following = prefetch_next(world, minds.learner, minds.controllers, who)
    control = minds.controllers[who].control
    move = Move(NONE, 0) if control == Control.PLAYER else kept_move(world.land, world, who)
    if are_any(world.mechanics) and is_stunned(world, world.ogres[who]):
        move = Move(Verb.REEL.value, 0)
    elif move.verb != NONE:
        pass
    elif control != Control.LEARN:
        keep_branch()  # or LLVM merges it with the scripts' own choice, into one slower jump
        notice(minds.senses, world, who)
        move = scripted_move(minds.scripts, world, who, control)
    else:
        reward_wait(minds.rewards, world, who, minds.learner.memories)
        terminal = sense(minds.senses, world, who, minds.options)
        if is_external(minds.learner.values):
            minds.state.waiting, minds.state.terminal = who, terminal
            return False
        move = _decide(world, minds, who, terminal)
    prefetch_surroundings(world, minds.senses, following)
    _carry_out(world, minds, who, move)
    return True


@kernel
def _decide(world: World, minds: Minds, who: int, terminal: bool) -> Move:
    if are_any(world.mechanics):  # without which every action takes one step
        controller, steps_in_a_tick = minds.controllers[who], world.ogres[who].speed * (1 / STEP_TICKS)
        minds.learner.memories[who].elapsed = (world.clock.tick - controller.decided_at) * steps_in_a_tick
        controller.decided_at = world.clock.tick
    row = decide(minds.learner, who, minds.options.observation, terminal)
    if who == minds.state.watched:
        minds.watched[0] = minds.options.observation
    return move_in(minds.options, row)


@kernel
def _carry_out(world: World, minds: Minds, who: int, move: Move) -> None:
    act(world, who, move)
    minds.state.steps += move.verb != Verb.REEL
    reward = reward_move(minds.rewards, world, who) + bonus(world.mechanics, world, who)
    minds.learner.memories[who].reward += reward
    _pay_for_events(world, minds)
    conduct(minds.conductor, world, who)
    after_move(world.mechanics, world, who)


@kernel
def _pay_for_events(world: World, minds: Minds) -> None:
    while minds.state.events_paid < world.clock.events:
        reward_event(minds.rewards, world, event_at(world, minds.state.events_paid), minds.learner.memories)
        minds.state.events_paid += 1
