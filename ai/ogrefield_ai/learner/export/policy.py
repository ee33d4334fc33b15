"""All that an exported brain needs, in terms that any engine has."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.learner.export.tracing import Tracer
from ogrefield_ai.learner.layout import Layout
from ogrefield_ai.learner.state import Core
from ogrefield_ai.learning.values import to_tensors
from ogrefield_ai.learning.values.network import BIAS, FIRST_INPUT, OUTPUT

MOST_PLACES = 64
CLOSED = -1e9  # the advantage of an action that is not open


class Policy(NamedTuple):
    layout: Layout
    standings: list[list[Any]]  # for each place in the hierarchy, as symbols
    places: list[int]  # for each agent
    # Of the state's inputs, and then of an action's features:
    means: NDArray[np.float64]
    scales: NDArray[np.float64]
    # For each hidden unit:
    bias: NDArray[np.float32]
    from_state: NDArray[np.float32]
    from_action: NDArray[np.float32]  # a row for each feature, or else for each fixed action
    output: NDArray[np.float32]


def policy_of(layout: Layout, core: Core) -> Policy:
    tracer = Tracer(core)
    places = [tracer.place_of(agent) for agent in range(len(layout.roles))]
    different = list(dict.fromkeys(places))
    if len(different) > MOST_PLACES:
        raise ValueError(
            f"These agents have {len(different)} different places in their groups, and an export may have "
            f"{MOST_PLACES}. Put those that are alike in a 'sum'."
        )
    units, first = to_tensors(core.sarsa.values)["advantage"], FIRST_INPUT + len(core.inputs)
    return Policy(
        layout=layout,
        standings=[tracer.standing(places.index(place)) for place in different],
        places=[different.index(place) for place in places],
        means=np.array(core.spreads["mean"]),
        scales=np.array(core.spreads.scale),
        bias=units[BIAS],
        from_state=units[FIRST_INPUT:first],
        from_action=units[first : first + (layout.features or layout.actions)],
        output=units[OUTPUT],
    )
