"""A level's value function, compiled or a torch network, with any conductor's carried along."""

from typing import Any

import numpy as np

from ogrefield.agents.build import OPTIMISTIC_VALUE, blank_values, layout_of, with_conductor
from ogrefield.agents.conductor import Conducted
from ogrefield.errors import InputError
from ogrefield.extras import require
from ogrefield.level import Level
from ogrefield_ai.learning.values import to_tensors, with_tensors

TRIAL_ROWS = 2


def ogres_learn(level: Level) -> bool:
    """As opposed to its conductor alone."""
    return any(ogre.control == "learn" for ogre in level.ogres.values())


def input_names(level: Level) -> list[str]:
    """What a torch network is told of one action, in order."""
    layout = layout_of(level.learning)
    return [*layout.state, *layout.features]


def check_can_run(level: Level, device: str = "cpu", network: Any = None) -> None:
    if level.learning.values != "deep":
        if network is not None or device != "cpu":
            wish = "A network of your own" if network is not None else f"The device `{device}`"
            raise InputError(f"{wish} is only for `preset: deep`. Set learning.preset=deep.")
    elif level.learns:
        require("deep", "`preset: deep`")
        from ogrefield_ai.learning.values.deep import is_available

        if not is_available(device):
            raise InputError(
                f"torch has no device `{device}` here. Use `cpu`; `cuda` needs a GPU and torch's CUDA build."
            )


def untrained_values(level: Level, seed: int, network: Any = None, device: str = "cpu") -> Any:
    """`network` is a user's own torch module, to take the place of the one that the level describes."""
    check_can_run(level, device, network)
    if level.learning.values != "deep" or not level.learns:
        return blank_values(level, seed)
    return with_conductor(level, _deep_network(level, seed, network, device), seed)


def ogres_part(values: Any) -> Any:
    return values.ogres if isinstance(values, Conducted) else values


def sharing_conductor(values: Conducted, other: Conducted) -> Conducted:
    """The values, with a conductor that learns in the other's weights."""
    network = values.learner.values._replace(weights=other.learner.values.weights)
    return values._replace(learner=values.learner._replace(values=network))


def copy_conductor(source: Any, target: Any) -> None:
    """Without a conductor, nothing."""
    if isinstance(source, Conducted):
        with_tensors(target.learner.values, to_tensors(source.learner.values))


def _deep_network(level: Level, seed: int, network: Any, device: str) -> Any:
    from ogrefield_ai.learning.values.deep import DeepNetwork, perceptron

    learning, inputs = level.learning, len(input_names(level))
    if network is None:
        start = OPTIMISTIC_VALUE if learning.start == "optimistic" else 0.0
        return DeepNetwork(perceptron(inputs, learning.width, learning.depth, start, seed), device)
    try:
        own = DeepNetwork(network, device)
        own.score(np.zeros((TRIAL_ROWS, inputs), np.float32)).reshape(TRIAL_ROWS)
    except (AttributeError, RuntimeError, TypeError, ValueError) as error:
        raise InputError(
            f"The network must be a torch module from [rows, {inputs}] to a value for each row: {error}"
        ) from error
    return own
