"""What a level's ogres have learned, with all that it takes to use it or to learn on."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, FiniteFloat, NonNegativeInt

from ogrefield.agents.budget import planned_episodes
from ogrefield.agents.critic_fitting import CRITIC, fitted_critic, same_relations
from ogrefield.agents.layouts import layout_of
from ogrefield.agents.learned import Learned, ogres_learn, restore_ogres, restore_other, untrained_values
from ogrefield.errors import InputError
from ogrefield.level import Level, dump_level, parse_level
from ogrefield.tensors import (
    LARGEST_VALUE,
    Count,
    Stored,
    are_bounded,
    demand,
    demand_layout,
    is_within,
    name_of,
    pack_tensors,
    read_tensors,
    refusing_damage,
)
from ogrefield.training.migrations import migrated
from ogrefield.world.mechanics import used_mechanics
from ogrefield_ai.learning.values import Tensors

VERSION = 2
# The keys of `learning` that decide what a brain's numbers mean.
SHAPING_KEYS = (
    "preset",
    "senses",
    "values",
    "start",
    "nearest",
    "others",
    "standing",
    "without",
    "width",
    "depth",
)


class Curve(NamedTuple):
    """Greedy tests along the way: means per episode, one row for each test."""

    episodes: NDArray[np.int64]  # of training before it
    pickups: NDArray[np.float64]
    gaps: NDArray[np.float64]  # [test, group]


@dataclass(frozen=True)
class Brain:
    level: Level  # that it trained on
    seed: int  # with `episodes`, the whole random state: each episode's streams start from the two
    episodes: int
    steps: int
    tensors: Tensors
    inputs: tuple[str, ...]  # the names of its senses
    curve: Curve
    network: Any = None  # the user's own torch module, untrained. It is code, so it is never saved
    checked: float | None = None  # the most pickups that it has had in a check on whether it has settled
    ends_at: int | None = None  # the episodes that its training was cut to, once it had

    @property
    def planned(self) -> int:
        """The episodes that its training has in all, as far as is known."""
        return self.ends_at or (planned_episodes(self.level) if self.level.learns else 0)

    def values_for(self, level: Level, device: str = "cpu") -> Learned:
        """A copy for a level to play with. Refuses a level that it doesn't suit.

        Relations that it has no critic for get one, which takes as long as a training.
        """
        values = self.ogres_for(level, device)
        if "critic" in values.others:
            has_own = CRITIC + "units" in self.tensors and same_relations(level, self.level)
            restore_other(values, "critic", self.tensors if has_own else fitted_critic(level, self.seed))
        return values

    def ogres_for(self, level: Level, device: str = "cpu") -> Learned:
        """Likewise, but quick: any critic is left untrained."""
        if problem := self._misfit(level):
            raise InputError(f"{problem} Leave that change out, or train the changed level afresh.")
        values = untrained_values(level, self.seed, self.network, device, self.inputs)
        if level.conductor:
            restore_other(values, "conductor", self.tensors)
        return restore_ogres(level, values, self.tensors, self.inputs) if level.learns else values

    def _misfit(self, level: Level) -> str | None:
        if level is self.level:
            return None
        for key in SHAPING_KEYS:
            settings = {getattr(each.learning, key) for each in (level, self.level)}
            if len(settings) > 1 and "bundled" not in settings:  # which is only a way to start
                return f"Changing `learning.{key}` changes what the brains sense."
        if ogres_learn(level) and not ogres_learn(self.level):
            return "No ogre learned in this run."
        if level.conductor and not self.level.conductor:
            return "No conductor learned in this run."
        if level.learning.senses == "default":
            for mechanic in used_mechanics(level):
                if not set(mechanic.names(level).actions) <= set(layout_of(self.level).actions):
                    return f"Using `{mechanic.key}` changes what the brains sense."
        if level.learning.senses == "thesis":
            for name, ogre in level.ogres.items():
                same = level.ogre_ranges[name] == self.level.ogre_ranges.get(name)
                if ogre.control == "learn" and not (same and self.level.ogres[name].control == "learn"):
                    return f"The thesis's ogres each have a brain of their own, and `{name}` would have none."
            if level.ogre_count != self.level.ogre_count:
                return "The thesis's ogres each have a brain of their own, so their number is fixed."
        return None


class _Header(BaseModel):
    level: str
    seed: NonNegativeInt
    episodes: Count
    steps: Count
    inputs: tuple[str, ...]
    own_network: bool = False
    checked: FiniteFloat | None = None
    ends_at: Count | None = None


def pack_brain(brain: Brain) -> bytes:
    header = _Header(
        level=dump_level(brain.level),
        seed=brain.seed,
        episodes=brain.episodes,
        steps=brain.steps,
        inputs=brain.inputs,
        own_network=brain.network is not None,
        checked=brain.checked,
        ends_at=brain.ends_at,
    )
    curve = {f"curve.{name}": column for name, column in brain.curve._asdict().items()}
    return pack_tensors("brain", VERSION, header.model_dump(), brain.tensors | curve)


def load_brain(stored: Stored, network: Any = None) -> Brain:
    about, tensors = read_tensors(stored, "brain", VERSION)
    name = name_of(stored)
    with refusing_damage(stored, "brain"):
        level = parse_level(about["level"], name)
        if "inputs" not in about:
            about, tensors = migrated(about, level, tensors)
        header = _Header(**about)
        curve = read_curve({column: tensors.pop(f"curve.{column}") for column in Curve._fields}, level)
        demand(are_bounded(tensors))
        counts = header.model_dump(exclude={"level", "own_network"})
        brain = Brain(level, tensors=tensors, curve=curve, network=network, **counts)
        _check_network(name, brain, header.own_network)
    return brain


def read_curve(columns: Tensors, level: Level) -> Curve:
    """Raises ValueError unless it is one of this level."""
    tests = max(np.size(columns.get("episodes", ())), 1)
    layout = {
        "episodes": ((tests,), np.int64),
        "pickups": ((tests,), np.float64),
        "gaps": ((tests, len(level.groups)), np.float64),
    }
    demand_layout(columns, layout)
    demand(all(is_within(column, 0, LARGEST_VALUE) for column in columns.values()))
    return Curve(**columns)


def _check_network(name: str, brain: Brain, is_own: bool) -> None:
    if is_own and brain.network is None:
        raise InputError(
            f"{name} was trained with a torch module of your own, and a run never holds code. "
            "Pass the module in again from Python: ogrefield.load_run(folder, network=module)."
        )
    if not is_own and brain.network is not None:
        raise InputError(f"{name} was trained with the level's own network. Leave `network` out.")
    learning = brain.level.learning
    if learning.values == "deep" and not is_own:  # before a small file can have a large network built
        demand(sum(each.size for each in brain.tensors.values()) >= learning.width**2 * (learning.depth - 1))
    try:
        values = brain.ogres_for(brain.level)
        if "critic" in values.others and CRITIC + "units" in brain.tensors:
            restore_other(values, "critic", brain.tensors)
    except ValueError:
        if is_own:
            raise InputError(f"{name} was trained with a module of other layers. Pass in that one.") from None
        raise
