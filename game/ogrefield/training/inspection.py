"""One ogre's mind, in names and numbers, for an onlooker."""

from dataclasses import dataclass

from ogrefield.agents.build import layout_of
from ogrefield.level import Level
from ogrefield.world.state import Control, World
from ogrefield_ai.learning.observation import Observation


@dataclass(frozen=True)
class Option:
    name: str
    value: float
    chosen: bool
    features: dict[str, float]  # what it senses of this action in particular


@dataclass(frozen=True)
class Inspection:
    control: str
    senses: dict[str, float]  # empty unless it is a learner that has decided since it was picked out
    options: list[Option]
    reward: float  # its latest modified reward that a group had a say in
    reward_parts: list[tuple[str | None, float]]  # its own part, under None, then each group's


def inspect(level: Level, world: World, who: int, seen: Observation) -> Inspection:
    layout, control, hierarchy = layout_of(level.learning), Control(world.ogres[who].control), world.hierarchy
    if control != Control.LEARN:
        return Inspection(control.name.lower().replace("_", "-"), {}, [], 0.0, [])
    # An action that isn't open may stand in the observation as a copy of the first.
    is_copy = [bool(layout.features) and (row == seen.features[0]).all() for row in seen.features]
    chosen = 0 if is_copy[seen.chosen] else seen.chosen
    options = [
        Option(
            name=layout.actions[action],
            value=float(seen.values[action]),
            chosen=bool(action == chosen),
            features=dict(zip(layout.features, seen.features[action].tolist(), strict=False)),
        )
        for action in range(seen.actions)
        if action == 0 or not is_copy[action]
    ]
    agent, names = hierarchy.agents[who], list(level.groups)
    ties = [hierarchy.ties[index] for index in range(agent.first_tie, agent.end_tie)]
    return Inspection(
        control="learn",
        senses=dict(zip(layout.state, seen.state.tolist(), strict=False)) if options else {},
        options=options,
        reward=float(agent.paid),
        reward_parts=[
            (None, float(agent.paid - sum(tie.paid for tie in ties))),
            *((names[tie.group], float(tie.paid)) for tie in ties),
        ],
    )
