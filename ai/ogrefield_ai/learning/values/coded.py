"""The thesis's network (6.1, 6.2.1): sigmoid units over scaled distances and 1-of-C inputs."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.learning.observation import (
    MOST_CATEGORIES,
    USUAL_ACTIONS,
    USUAL_STATE_FEATURES,
    Observation,
    make_observation,
)
from ogrefield_ai.learning.values import (
    Tensors,
    Update,
    evaluate,
    prefetch_values,
    reinforce,
    to_tensors,
    with_tensors,
)
from ogrefield_ai.learning.values.network import BIAS, FIRST_INPUT, Network, Shape, make_network

HIDDEN_UNITS = 20
COLUMNS = 32  # whole vectors run faster. The spare units have a bias so low that they never fire
SWITCHED_OFF = -1000.0
START_SPREAD = 0.005
MEASURE = -1


class Coded(NamedTuple):
    network: Network
    sources: NDArray[np.int64]  # for each input, the state feature that it reads
    categories: NDArray[np.int64]  # and the value of that feature which turns it on, or MEASURE
    scale: float  # of a measure
    inputs: Observation


def make_coded(
    sizes: list[int], actions: int, scale: float, agents: int, printed: bool, start: float, seed: int
) -> Coded:
    wiring = [
        (feature, category)
        for feature, size in enumerate(sizes)
        for category in (range(size) if size <= MOST_CATEGORIES else [MEASURE])
    ]
    shape = Shape.one(state_features=len(wiring), action_features=actions, sigmoid=True, printed=printed)
    # Room for any state, so that one compilation serves them all.
    units = np.zeros((agents, FIRST_INPUT + USUAL_STATE_FEATURES + USUAL_ACTIONS, COLUMNS))
    units[:, BIAS, HIDDEN_UNITS:] = SWITCHED_OFF
    used = units[:, : FIRST_INPUT + len(wiring) + actions, :HIDDEN_UNITS]
    used[:] = np.random.default_rng(seed).uniform(-START_SPREAD, START_SPREAD, used.shape)
    inputs = make_observation()
    inputs.features[:actions, :actions] = 2 * np.eye(actions) - 1
    sources, categories = np.array(wiring).T.copy()
    return Coded(make_network(shape, agents, units, start), sources, categories, scale, inputs)


@evaluate.of(Coded)
def _evaluate(coded: Coded, agent: int, observation: Observation) -> None:
    inputs = coded.inputs
    for index, category in enumerate(coded.categories):
        value = observation.state[coded.sources[index]]
        inputs.state[index] = value * coded.scale if category == MEASURE else 2 * (value == category) - 1
    inputs.actions = observation.actions
    evaluate(coded.network, agent, inputs)
    for action in range(observation.actions):
        observation.values[action] = inputs.values[action]


@reinforce.of(Coded)
def _reinforce(coded: Coded, update: Update, observation: Observation) -> None:
    coded.inputs.chosen = observation.chosen
    reinforce(coded.network, update, coded.inputs)


@prefetch_values.of(Coded)
def _prefetch(coded: Coded, agent: int) -> None:
    prefetch_values(coded.network, agent)


@to_tensors.of(Coded)
def _to_tensors(coded: Coded) -> Tensors:
    return to_tensors(coded.network)


@with_tensors.of(Coded)
def _with_tensors(coded: Coded, tensors: Tensors) -> Coded:
    return coded._replace(network=with_tensors(coded.network, tensors))
