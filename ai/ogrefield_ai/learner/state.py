"""All that a Learner's kernels keep track of."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.groups.judging import Outcome
from ogrefield_ai.groups.stakes import Stakes
from ogrefield_ai.learning import sarsa
from ogrefield_ai.learning.critic.state import Critic
from ogrefield_ai.learning.observation import Observation

Numbers = NDArray[np.float64]
Indices = NDArray[np.int64]

CRITIC_STEPS = 100.0  # that the critic takes any episode to last, as about the ogres' does


class Sizes(Record):
    """The network's inputs are the senses, the kinds, the standing, and then an action's features."""

    senses: int
    kinds: int  # of agent, which it is told apart by
    relations: int  # that an agent senses, nearest first
    features: int  # 0 if the actions are fixed


class Choosing(Record):
    varied: bool  # by softmax, even when it is not learning


class Clock(Record):
    progress: float
    is_told: bool  # the game gave that
    seconds: float
    decisions: int  # in this episode
    usual_decisions: float  # in a whole one. 0 until one has ended
    learned_decisions: int
    step_at: int  # after so many of those, the network takes its next step
    episodes: int  # that it has learned from
    played: int  # those, and all others


class Spread(Record):
    """Of one input, which the network gets as so many standard deviations from the mean."""

    count: float
    mean: float
    variance: float
    scale: float


class Payments(Record):
    """What agents are paid, which the network learns in units of."""

    decisions: float
    count: float  # of payments that aren't 0
    density: float  # their share of decisions
    square: float  # their mean square
    duration: float  # of an action, on average, as a share of the episode


class Measure(Record):
    point: float  # the amount that the hierarchy and the critic count as 1. It is 0 until one is reported
    typical: float  # amount, in points
    moved: float  # in this episode, up or down, by all agents
    changes: int


class Account(Record):
    kind: int
    actions: int
    unpaid: float  # in points
    decided_at: float  # the progress then


class Core(NamedTuple):
    sizes: Sizes
    choosing: Choosing
    clock: Clock
    spreads: Rows[Spread]  # for each input
    payments: Payments
    measures: Rows[Measure]
    accounts: Rows[Account]  # for each agent
    totals: Numbers  # [agent, measure], as the game reported them
    sarsa: sarsa.Learner
    observation: Observation
    inputs: Numbers  # of one decision, before they are scaled
    stakes: Stakes  # whose ledger is in points
    critic: Critic
    outcomes: Rows[Outcome]
