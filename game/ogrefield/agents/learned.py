"""All that a level learns: how it starts out, and how it is turned into tensors and back."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ogrefield.agents.conductor import untrained_conductor
from ogrefield.agents.layouts import layout_of
from ogrefield.agents.maps.network import fill_weights, map_network, optimiser_for
from ogrefield.errors import InputError
from ogrefield.extras import require
from ogrefield.level import Level
from ogrefield.world.state import STEP
from ogrefield_ai.compiled.records import Rows
from ogrefield_ai.compiled.streams import make_stream
from ogrefield_ai.learning.critic.network import untrained_critic
from ogrefield_ai.learning.values import Tensors, to_tensors, with_tensors
from ogrefield_ai.learning.values.coded import START_SPREAD, make_coded
from ogrefield_ai.learning.values.duelling import LEARNING, Duelling
from ogrefield_ai.learning.values.network import FIRST_INPUT, Shape, make_network, weights_by_name
from ogrefield_ai.learning.values.table import TableHeader, make_table
from ogrefield_ai.learning.values.tiles import make_tiles

HIDDEN_UNITS = 16
ROWS_AT_A_TIME = 8  # a network's size is compiled in, so it grows by this many inputs
OPTIMISTIC_VALUE = 2.0  # a team's ogre is paid this for a pickup
NETWORK_METRES = 100  # the thesis's network sees distances in units of this (6.2.1)
TRIAL_ROWS = 2


class Learned(NamedTuple):
    ogres: Any  # their value function: compiled, or a torch network
    inputs: tuple[str, ...]  # the names of the senses that it reads, in its own order
    others: dict[str, Rows[Any]]  # the weights of each other learner that the level has, by its name
    optimiser: dict[str, Tensors]  # on a map, what it remembers of each layer's gradients


def ogres_learn(level: Level) -> bool:
    """As opposed to its conductor alone."""
    return any(ogre.learns for ogre in level.ogres.values())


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


def untrained_values(
    level: Level, seed: int, network: Any = None, device: str = "cpu", inputs: tuple[str, ...] = ()
) -> Learned:
    """`network` is a user's own torch module, to take the place of the one that the level describes.

    A torch network reads the senses named in `inputs`, if those are given, and otherwise the level's.
    """
    check_can_run(level, device, network)
    sensed, others = layout_of(level).inputs, untrained_others(level, seed)
    if level.learning.values != "deep" or not level.learns:
        values = _compiled_values(level, seed)
        return Learned(values, sensed, others, optimiser_for(values) if isinstance(values, Duelling) else {})
    inputs = inputs or sensed
    return Learned(_deep_network(level, seed, network, device, inputs), inputs, others, {})


def _count_relations(level: Level) -> int:
    return sum(group.combining.is_relation for group in level.groups.values())


def has_critic(level: Level) -> bool:
    """On a map each ogre is paid for others' doings too, so its own values look ahead."""
    on_the_field = level.learning.senses == "default" and not level.uses_map_rules
    return on_the_field and ogres_learn(level) and _count_relations(level) > 0


def untrained_others(level: Level, seed: int) -> dict[str, Rows[Any]]:
    others: dict[str, Rows[Any]] = {"conductor": untrained_conductor(seed)} if level.conductor else {}
    if has_critic(level):
        others["critic"] = untrained_critic(_count_relations(level), seed)
    return others


def learned_tensors(learned: Learned) -> Tensors:
    others = {
        f"{name}.{column}": getattr(weights, column)
        for name, weights in learned.others.items()
        for column in weights.dtype.names
    }
    return to_tensors(learned.ogres) | {
        name: np.array(each) for name, each in (others | _moments(learned)).items()
    }


def _moments(learned: Learned) -> Tensors:
    return {
        f"optimiser.{layer}.{name}": moment
        for layer, moments in learned.optimiser.items()
        for name, moment in moments.items()
    }


def restore_other(blank: Learned, name: str, tensors: Tensors) -> None:
    """Raises ValueError or LookupError if they don't fit."""
    weights = blank.others[name]
    for column in weights.dtype.names:
        getattr(weights, column)[:] = tensors[f"{name}.{column}"].reshape(getattr(weights, column).shape)


def restore_ogres(level: Level, blank: Learned, tensors: Tensors, inputs: Sequence[str]) -> Learned:
    """From a brain whose senses had those names. Raises ValueError or LookupError if they don't fit."""
    if isinstance(blank.ogres, Duelling):
        fill_weights(blank.ogres, LEARNING, blank.inputs, tensors, inputs)
        if tuple(inputs) == blank.inputs:  # or else the optimiser starts afresh
            for name, moment in _moments(blank).items():
                moment[:] = tensors[name].reshape(moment.shape)
        return blank
    if level.learning.senses == "default" and level.learning.values == "network":
        (saved,), rows = tensors["units"], blank.ogres.weights.units.shape[1]
        tensors = tensors | {"units": weights_by_name(saved, inputs, blank.inputs, rows)}
    return blank._replace(ogres=with_tensors(blank.ogres, tensors))


def _starting_value(level: Level) -> float:
    return OPTIMISTIC_VALUE if level.learning.start == "optimistic" else 0.0


def _compiled_values(level: Level, seed: int) -> Any:
    learning, layout, agents = level.learning, layout_of(level), level.ogre_count
    sizes, start, printed = list(layout.state.values()), _starting_value(level), learning.update == "printed"
    if level.uses_map_rules:
        return map_network(level, seed)
    if learning.senses == "default":
        used = FIRST_INPUT + len(layout.inputs)
        units = np.zeros((1, used + -used % ROWS_AT_A_TIME, HIDDEN_UNITS))
        units[:, :used] = np.random.default_rng(seed).normal(0, used**-0.5, (used, HIDDEN_UNITS))
        shape = Shape.one(
            state_features=len(sizes), action_features=len(layout.features), shared=True, printed=printed
        )
        return make_network(shape, agents, units, start)
    if learning.values == "network":
        return make_coded(sizes, len(layout.actions), STEP / NETWORK_METRES, agents, printed, start, seed)
    header = TableHeader.one(
        actions=len(layout.actions),
        accumulating=learning.traces == "accumulating",
        trace_length=learning.trace_length,
        start=start,
        start_spread=START_SPREAD if learning.start == "random" else 0,
        salt=make_stream(seed).key,
    )
    return (make_tiles if learning.values == "tiles" else make_table)(sizes, agents, header)


def _deep_network(level: Level, seed: int, network: Any, device: str, inputs: tuple[str, ...]) -> Any:
    from ogrefield_ai.learning.values.deep import DeepNetwork, perceptron

    learning, sensed = level.learning, layout_of(level).inputs
    columns = None if inputs == sensed else [sensed.index(name) if name in sensed else -1 for name in inputs]
    if network is None:
        module = perceptron(len(inputs), learning.width, learning.depth, _starting_value(level), seed)
        return DeepNetwork(module, device, columns)
    try:
        own = DeepNetwork(network, device, columns)
        own.score(np.zeros((TRIAL_ROWS, len(sensed)), np.float32)).reshape(TRIAL_ROWS)
    except (AttributeError, RuntimeError, TypeError, ValueError) as error:
        raise InputError(
            f"The network must be a torch module from [rows, {len(inputs)}] to a value for each row: {error}"
        ) from error
    return own
