"""Ogres that a user's Python functions play, through the loop that waits for external values."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.agents.layouts import layout_of
from ogrefield.agents.learned import Learned, untrained_others
from ogrefield.agents.simulation import DeepSimulation, Simulation
from ogrefield.compiler import COMPILER
from ogrefield.errors import InputError
from ogrefield.level import Level
from ogrefield.world.build import FOREVER, Purpose
from ogrefield.world.state import World
from ogrefield_ai.learning.observation import Observation
from ogrefield_ai.learning.values import evaluate
from ogrefield_ai.learning.values.lambda_returns import ExternalNetwork, Inputs


class Senses(NamedTuple):
    """What a learner would sense in the ogre's place."""

    ogre: int  # from 0, in the level's order
    state: dict[str, float]
    actions: dict[str, dict[str, float]]  # those that are open, each with its features


Bot = Callable[[Senses], str]  # returns the name of an open action


def with_bots_as_learners(level: Level, bots: Mapping[str, Bot]) -> Level:
    """Only a learner senses, and only for a learner does the loop wait."""
    learning = {name: level.ogres[name].model_copy(update={"control": "learn"}) for name in bots}
    return level.model_copy(update={"ogres": level.ogres | learning})


class BotSimulation(DeepSimulation):
    """Bots play the entries that they are named for, and the values play the other learners."""

    def __init__(self, level: Level, values: Learned, bots: Mapping[str, Bot], seed: int) -> None:
        self._bots = {who: (name, bot) for name, bot in bots.items() for who in level.ogre_ranges[name]}
        self._layout = layout_of(level)
        level = with_bots_as_learners(level, bots)
        others = untrained_others(level, seed) | values.others  # a level where nobody learns has no critic
        super().__init__(level, values._replace(others=others), seed, Purpose.EVALUATION)

    def _use_for_ogres(self, values: Any) -> None:
        self._values = values
        if isinstance(values, ExternalNetwork):
            super()._use_for_ogres(values)
        else:
            self._evaluate = COMPILER.entry(_evaluate, values, 0, self.minds.options.observation)

    def endings(self, episodes: int) -> Iterator[World]:
        """One after another, so that a bot may keep a memory."""
        return Simulation.endings(self, episodes)

    def _play_batch(self, batch: Any, until: int = FOREVER) -> None:
        while batch.step(self, until):
            pass

    def score(self, inputs: Inputs) -> NDArray[np.float64]:
        """The values of the waiting ogre's actions."""
        who, observation = int(self.minds.state.waiting), self.minds.options.observation
        if who in self._bots:
            return self._ask_bot(who, observation, inputs)
        if isinstance(self._values, ExternalNetwork):
            return self._network.score(inputs)
        self._evaluate(self._values, who, observation)
        return observation.values[: len(inputs)]

    def _ask_bot(self, who: int, observation: Observation, inputs: Inputs) -> NDArray[np.float64]:
        (entry, bot), layout, rows = self._bots[who], self._layout, inputs.tolist()
        names = [layout.actions[action] for action in observation.names[: len(rows)].tolist()]
        first = len(layout.state)
        features = (dict(zip(layout.features, row[first:], strict=True)) for row in rows)
        state = dict(zip(layout.state, rows[0][:first], strict=True))
        choice = bot(Senses(who, state, dict(zip(names, features, strict=True))))
        if not isinstance(choice, str) or choice not in names:
            raise InputError(
                f"The bot for `{entry}` chose {choice!r}. Return one of `senses.actions`: {', '.join(names)}."
            )
        return np.array([name == choice for name in names], np.float64)


def _evaluate(values: Any, who: int, observation: Observation) -> None:
    """An entry point for the compiler."""
    evaluate(values, who, observation)
