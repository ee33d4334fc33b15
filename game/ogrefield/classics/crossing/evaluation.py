"""The exact worth of a pair of policies, from the level's start. Nothing is sampled."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ogrefield.classics.brain import Brain
from ogrefield.classics.crossing.minds import minds_for
from ogrefield.classics.crossing.rules import Crossing
from ogrefield.classics.crossing.scripts import SCRIPTS
from ogrefield.level.sections.crossing import CrossingLevel
from ogrefield_ai.learning.markov_game import Policies, ending_chances, regrets, state_values

SETTLED = 0.001  # of the goal's reward: a smaller regret still counts as an equilibrium
RELIABLY = 0.99  # an ogre with this chance of reaching its goal counts as arriving


@dataclass(frozen=True)
class Evaluation:
    """Each measure has a number for each ogre, in the level's order."""

    names: list[str]
    values: list[float]  # discounted private rewards
    arrivals: list[float]  # the chance of reaching the goal
    regrets: list[float]  # what it could gain by changing its policy alone, its groups' utilities included
    equilibrium: bool
    scripts: dict[str, "Evaluation"] = field(default_factory=dict)  # with both ogres following each

    def summary(self) -> dict[str, Any]:
        rows = zip(self.names, self.values, self.arrivals, self.regrets, strict=True)
        ogres = {name: {"value": v, "arrives": a, "regret": r} for name, v, a, r in rows}
        scripts = {name: result.summary() for name, result in self.scripts.items()}
        return {"equilibrium": self.equilibrium, "ogres": ogres} | ({"scripts": scripts} if scripts else {})

    @property
    def method(self) -> str:
        return "Exact figures from the start. Regret is what an ogre could gain by changing its policy alone."

    def table(self) -> list[list[str]]:
        results = {"these ogres": self, **self.scripts}
        rows = [["", *results]]
        for ogre, name in enumerate(self.names):
            rows.append([f"{name} arrives", *(f"{each.arrivals[ogre]:.1%}" for each in results.values())])
            rows.append(["  value", *(f"{each.values[ogre]:.2f}" for each in results.values())])
            rows.append(["  regret", *(f"{each.regrets[ogre]:.2f}" for each in results.values())])
        return [*rows, ["equilibrium", *("yes" if each.equilibrium else "no" for each in results.values())]]

    def metrics(self) -> dict[str, float]:
        measures = {"value": self.values, "arrivals": self.arrivals, "regret": self.regrets}
        return {"equilibrium": float(self.equilibrium), "both arrive": float(both_arrive(self.arrivals))} | {
            f"{measure} of {name}": pair[ogre]
            for measure, pair in measures.items()
            for ogre, name in enumerate(self.names)
        }


def is_settled(level: CrossingLevel, regrets: ArrayLike) -> NDArray[np.bool_]:
    """The two ogres are along the last axis, here and below."""
    return np.max(regrets, axis=-1) < SETTLED * level.rewards.goal


def both_arrive(arrivals: ArrayLike) -> NDArray[np.bool_]:
    return np.min(arrivals, axis=-1) >= RELIABLY


def evaluate_policies(crossing: Crossing, policies: Policies) -> Evaluation:
    game, start = crossing.game, crossing.start
    regret = regrets(game, policies)[:, start]
    return Evaluation(
        names=list(crossing.level.ogres),
        values=state_values(crossing.private, policies)[:, start].tolist(),
        arrivals=[float(ending_chances(game, policies, arrived)[start]) for arrived in crossing.arrivals],
        regrets=regret.tolist(),
        equilibrium=bool(is_settled(crossing.level, regret)),
    )


def script_policies(crossing: Crossing, script: str) -> Policies:
    return np.array([SCRIPTS[script](crossing, ogre) for ogre in range(2)])


def evaluate(level: CrossingLevel, brain: Brain[CrossingLevel] | None = None) -> Evaluation:
    """The level's own ogres, beside the scripts."""
    crossing = Crossing(level)
    suitable = [script for script in SCRIPTS if script != "detour" or level.suits_detour]
    scripts = {script: evaluate_policies(crossing, script_policies(crossing, script)) for script in suitable}
    return replace(evaluate_policies(crossing, minds_for(crossing, brain).policies()), scripts=scripts)
