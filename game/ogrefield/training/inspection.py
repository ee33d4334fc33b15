"""One ogre's mind, in names and numbers, for an onlooker."""

from dataclasses import dataclass

from ogrefield.agents.controls import Control
from ogrefield.agents.layouts import layout_of
from ogrefield.agents.loop import Minds
from ogrefield.level import Level
from ogrefield.world.state import World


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


def inspect(level: Level, world: World, minds: Minds, who: int) -> Inspection:
    layout, control, hierarchy = layout_of(level), Control(minds.controllers[who].control), world.hierarchy
    if control != Control.LEARN:
        return Inspection(control.name.lower().replace("_", "-"), {}, [], 0.0, [])
    seen = minds.watched[0]
    options = [
        Option(
            name=layout.actions[seen.names[action]],
            value=float(seen.values[action]),
            chosen=bool(action == seen.chosen),
            features=dict(zip(layout.features, seen.features[action].tolist(), strict=False)),
        )
        for action in range(seen.actions)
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
