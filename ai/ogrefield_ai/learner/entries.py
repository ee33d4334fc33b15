"""A Learner's entry points. Those that take the game's numbers check them all before they change anything."""

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.streams import restart
from ogrefield_ai.groups.judging import read_outcomes, sample_relations
from ogrefield_ai.groups.stakes import settle_ties
from ogrefield_ai.groups.utilities import add_to_totals, clear_totals, set_clock
from ogrefield_ai.learner.paying import enter, pay
from ogrefield_ai.learner.scaling import discount, standardised, take_in
from ogrefield_ai.learner.senses import sense_standing
from ogrefield_ai.learner.state import CRITIC_STEPS, Core, Indices, Numbers
from ogrefield_ai.learning.critic.training import begin_critic, end_critic, sample_if_due, set_time
from ogrefield_ai.learning.sarsa import begin_learning, conclude, decide, learn

Mask = NDArray[np.bool_]

DONE, STEP_IS_DUE, BAD_SENSES, BAD_FEATURES, NONE_OPEN, BAD_AMOUNT, NO_POINT_YET = range(7)
BEGIN, END, REFILL, SWITCH = -1, -2, -3, -4  # what `manage` does, where it isn't given an agent to finish
UNTOLD = -1.0  # as the progress or the seconds
LARGEST = 1e30  # of the game's numbers
# The first decisions are all taken into the inputs' spreads, and then one in so many.
FIRST_DECISIONS, DECISIONS_TO_A_SAMPLE = 2000, 11


def act(
    core: Core,
    agents: Indices,
    senses: Numbers,
    features: Numbers,
    mask: Mask,
    progress: float,
    seconds: float,
    chosen: Indices,
) -> int:
    """The arrays have a row for each agent. `features` and `mask` may have none."""
    for row, agent in enumerate(agents):
        for value in senses[row]:
            if not abs(value) <= LARGEST:
                return BAD_SENSES
        opened = 0
        for action in range(_actions(core, agent, features)):
            if _is_open(mask, row, action):
                opened += 1
                for feature in range(core.sizes.features):
                    if not abs(features[row, action, feature]) <= LARGEST:
                        return BAD_FEATURES
        if opened == 0:
            return NONE_OPEN
    _tell_time(core, progress, seconds, len(agents))
    for row, agent in enumerate(agents):
        _observe(core, agent, senses, features, mask, row)
        chosen[row] = core.observation.names[_decide(core, agent)]
    return (
        STEP_IS_DUE
        if core.clock.learned_decisions >= core.clock.step_at and core.sarsa.settings.learning
        else DONE
    )


@kernel
def _actions(core: Core, agent: int, features: Numbers) -> int:
    return features.shape[1] if core.sizes.features else core.accounts[agent].actions


@kernel
def _is_open(mask: Mask, row: int, action: int) -> bool:
    return len(mask) == 0 or mask[row, action]


@kernel
def _tell_time(core: Core, progress: float, seconds: float, decisions: int) -> None:
    """Where the game doesn't say, the episode is taken to be as long as those before it."""
    clock, ledger = core.clock, core.stakes.ledger
    clock.is_told = progress != UNTOLD
    if not clock.is_told:
        progress = clock.decisions / (clock.usual_decisions or clock.decisions + CRITIC_STEPS * decisions)
    clock.progress, clock.seconds = min(progress, 1.0), clock.seconds if seconds == UNTOLD else seconds
    clock.decisions += decisions
    set_clock(ledger, clock.progress, clock.seconds)
    set_time(core.critic, CRITIC_STEPS * clock.progress, CRITIC_STEPS * (1 - clock.progress))
    sample_if_due(core.critic, ledger)
    if ledger.clock.wanted:
        sample_relations(ledger, 1)


@kernel
def _observe(core: Core, agent: int, senses: Numbers, features: Numbers, mask: Mask, row: int) -> None:
    sizes, observation, spreads, seen = (
        core.sizes,
        core.observation,
        core.spreads,
        core.clock.learned_decisions,
    )
    sampled = core.sarsa.settings.learning and (seen < FIRST_DECISIONS or seen % DECISIONS_TO_A_SAMPLE == 0)
    for index in range(sizes.senses):
        core.inputs[index] = senses[row, index] if index < senses.shape[1] else 0.0
    end = sense_standing(core, agent)
    for index in range(end):
        if sampled:
            take_in(spreads[index], core.inputs[index])
        observation.state[index] = standardised(spreads[index], core.inputs[index])
    opened = 0
    for action in range(_actions(core, agent, features)):
        if not _is_open(mask, row, action):
            continue
        for index in range(core.sarsa.values.shape.action_features):
            value = 1.0 * (index == action)
            if sizes.features:
                if sampled:
                    take_in(spreads[end + index], features[row, action, index])
                value = standardised(spreads[end + index], features[row, action, index])
            observation.features[opened, index] = value
        observation.names[opened] = action
        opened += 1
    observation.actions = opened


@kernel
def _decide(core: Core, agent: int) -> int:
    learner, clock, account = core.sarsa, core.clock, core.accounts[agent]
    if learner.settings.learning:
        pay(core, agent)
        if learner.memories[agent].acting:
            took = max(clock.progress - account.decided_at, 0.0) if clock.is_told else 0.0
            learner.settings.gamma = discount(core.payments, took)
        clock.learned_decisions += 1
    action = decide(learner, agent, core.observation, False)
    _learn(core)
    account.decided_at = clock.progress
    return action


@rare_kernel
def _learn(core: Core) -> None:
    learn(core.sarsa, core.observation)


def report(core: Core, agents: Indices, measure: int, amounts: Numbers) -> int:
    for amount in amounts:
        if not abs(amount) <= LARGEST:
            return BAD_AMOUNT
        if amount != 0 and core.measures[measure].point == 0:
            return NO_POINT_YET
    for row, agent in enumerate(agents):
        if amounts[row] != 0:
            enter(core, agent, measure, amounts[row])
    return DONE


def manage(core: Core, task: int) -> None:
    """All that is seldom done, in one entry point, so that what they share is compiled once."""
    if task == END:
        _end(core)
    elif task >= 0:
        _finish(core, task)
    else:
        if task == BEGIN:
            _begin(core)
        if task != REFILL:
            _set_schedules(core)
        _refill(core)


@kernel
def _set_schedules(core: Core) -> None:
    learner, settings = core.sarsa, core.sarsa.settings
    begin_learning(learner, core.clock.episodes)
    restart(learner.stream, core.clock.played)
    if core.choosing.varied and not settings.learning:
        settings.temperature = settings.last_temperature


@kernel
def _begin(core: Core) -> None:
    clock = core.clock
    clock.progress, clock.seconds, clock.decisions = 0.0, 0.0, 0
    for agent, account in enumerate(core.accounts):
        account.unpaid = 0.0
        for measure in range(len(core.measures)):
            core.totals[agent, measure] = 0.0
    for scale in core.measures:
        scale.moved, scale.changes = 0.0, 0


@kernel
def _refill(core: Core) -> None:
    """Makes the ledger and the critic agree with the totals, with nothing owing."""
    ledger, clock = core.stakes.ledger, core.clock
    clear_totals(ledger)
    set_clock(ledger, clock.progress, clock.seconds)
    for agent in range(len(core.accounts)):
        for measure, scale in enumerate(core.measures):
            if core.totals[agent, measure] != 0:
                add_to_totals(ledger, agent, measure, core.totals[agent, measure] / scale.point)
    for agent in range(len(core.accounts)):
        settle_ties(core.stakes, agent, 1.0, False)
    begin_critic(core.critic, ledger, clock.episodes, CRITIC_STEPS)


@rare_kernel
def _finish(core: Core, agent: int) -> None:
    memory = core.sarsa.memories[agent]
    if memory.acting and core.sarsa.settings.learning:
        pay(core, agent)
        conclude(core.sarsa, agent)
        _learn(core)
    memory.acting = False


@kernel
def _end(core: Core) -> None:
    ledger = core.stakes.ledger
    set_clock(ledger, 1.0, core.clock.seconds)
    for agent in range(len(core.accounts)):
        _finish(core, agent)
    end_critic(core.critic, ledger)
    read_outcomes(ledger, core.outcomes)
    core.clock.played += 1
