"""The default learner's network on a map: one set of weights that learns, and the rungs of the ladder."""

from collections.abc import Sequence

import numpy as np

from ogrefield.agents.default.layout import default_layout, options_for
from ogrefield.agents.maps.bundled import read_ladder
from ogrefield.level import Level
from ogrefield.level.sections.ogre import TOP_SKILL
from ogrefield_ai.learning.values import Tensors
from ogrefield_ai.learning.values.duelling import (
    LEARNING,
    Duelling,
    blank_optimiser,
    layers_of,
    make_duelling,
)
from ogrefield_ai.learning.values.network import FIRST_INPUT, weights_by_name

HIDDEN_UNITS = 64
AVERAGED_SHARE, MOST_AVERAGED = 1 / 3, 30  # of the rounds so far; rounds


def skills_in(level: Level) -> list[int]:
    """For each ogre, the row of weights that it plays by."""
    return [entry.skill or LEARNING for entry in level.ogres.values() for _ in range(entry.count)]


def map_network(level: Level, seed: int) -> Duelling:
    layout = default_layout(level)
    skills = skills_in(level)
    room = len(options_for(level, layout).rows)
    network = make_duelling(
        len(layout.state), len(layout.features), room, HIDDEN_UNITS, seed, skills, 1 + max(skills)
    )
    rungs = {skill: skill for skill in skills if skill != LEARNING}
    if level.learning.start == "bundled":
        rungs[LEARNING] = TOP_SKILL
    for row, skill in rungs.items():
        fill_weights(network, row, layout.inputs, read_ladder().rungs[skill - 1], read_ladder().inputs)
    return network


def fill_weights(
    network: Duelling, row: int, inputs: Sequence[str], saved: Tensors, saved_inputs: Sequence[str]
) -> None:
    for name, layer in layers_of(network, network.weights.units[row]).items():
        own, others = inputs[: len(layer) - FIRST_INPUT], saved_inputs[: len(saved[name]) - FIRST_INPUT]
        layer[:] = weights_by_name(saved[name], others, own, len(layer))


def optimiser_for(network: Duelling) -> dict[str, Tensors]:
    """A brain is a running average of the weights that train. `ahead` is how far on those are."""
    layers = blank_optimiser(network)
    return {name: moments | {"ahead": np.zeros_like(moments["mean"])} for name, moments in layers.items()}


def set_ahead(training: Duelling, brain: Duelling, optimiser: dict[str, Tensors]) -> None:
    for name, layer in _learning_layers(brain).items():
        _learning_layers(training)[name][:] = layer + optimiser[name]["ahead"]


def follow(brain: Duelling, training: Duelling, optimiser: dict[str, Tensors]) -> None:
    """Greedy play by any one round's weights is erratic, while α is large."""
    for name, layer in _learning_layers(brain).items():
        latest, moments = _learning_layers(training)[name], optimiser[name]
        layer += (latest - layer) / min(1 + AVERAGED_SHARE * (moments["steps"][0] - 1), MOST_AVERAGED)
        moments["ahead"][:] = latest - layer


def _learning_layers(network: Duelling) -> Tensors:
    return layers_of(network, network.weights[LEARNING].units)
