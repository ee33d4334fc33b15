"""The actions open to one ogre at one moment: a list of any length, with a row of features for each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.world.state import NONE
from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.compiled.simd import load, store
from ogrefield_ai.learning.observation import Observation, make_observation

Features = NDArray[np.float32]


class Move(NamedTuple):
    verb: int
    subject: int  # what the verb is about, such as a pickup's place in the ogre's view, or another ogre


class Option(Record):
    verb: int
    subject: int
    dx: float  # the direction of its first step, or zeros if the ogre stays where it is
    dy: float
    distance: float  # in metres, to where it leads
    attacks: bool
    waits: bool  # it gets no nearer to a pickup, and so is described as holding back from the nearest

    # On a map.
    intent: int  # an Intent, or NONE
    x: float  # where it leads
    y: float
    worth: float  # at stake
    other: int  # the ogre that it is about, or NONE

    # What it is expected to do to an ogre's measure. The worth of that to the chooser goes in this feature.
    worth_feature: int  # or NONE
    affected: int
    measure: int
    amount: float


class Options(NamedTuple):
    rows: Rows[Option]
    observation: Observation  # counts them, and has the name and features of each


def make_options(actions: int, senses: int, features: int) -> Options:
    observation = make_observation(actions, senses, features)
    return Options(Option.rows(len(observation.values)), observation)


@kernel
def offer(options: Options, action: int, move: Move, dx: float, dy: float, distance: float) -> int:
    """Adds the action of that number in the level's names, with blank features. Returns its row."""
    observation = options.observation
    row = observation.actions
    observation.actions, observation.names[row] = row + 1, action
    store(observation.features, row, load(observation.blank, 0))
    option = options.rows[row]
    option.verb, option.subject = move
    option.dx, option.dy, option.distance = dx, dy, distance
    option.attacks, option.waits, option.worth_feature, option.intent = False, False, NONE, NONE
    return row


@kernel
def offer_wait(options: Options, action: int, move: Move, dx: float, dy: float, distance: float) -> int:
    row = offer(options, action, move, dx, dy, distance)
    options.rows[row].waits = True
    return row


@kernel
def forecast(option: Option, feature: int, affected: int, measure: int, amount: float) -> None:
    option.worth_feature, option.affected, option.measure, option.amount = feature, affected, measure, amount


@kernel
def move_in(options: Options, row: int) -> Move:
    return Move(options.rows[row].verb, options.rows[row].subject)
