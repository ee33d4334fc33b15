"""The two ogres' learners and scripts, and their way into and out of a brain."""

import numpy as np

from ogrefield.classics.brain import Brain, Tensors, changed_level
from ogrefield.classics.crossing.rules import Crossing
from ogrefield.classics.crossing.scripts import SCRIPTS
from ogrefield.level.sections.crossing import CrossingLevel
from ogrefield_ai.learning.joint_q import Learner, NashQ, PlainQ
from ogrefield_ai.learning.markov_game import Numbers, Policies
from ogrefield_ai.learning.nash import Selection

SELECTIONS: dict[str, Selection] = {"first-nash": "first", "second-nash": "second", "best-nash": "best"}
TABLES = ("q", "visits")


class Minds:
    def __init__(self, crossing: Crossing, tensors: Tensors | None = None) -> None:
        self._states = range(len(crossing.states))
        self._scripts: dict[int, Numbers] = {}
        self.learners: dict[int, Learner] = {}
        power, allied = crossing.level.alpha_power, crossing.level.is_team
        for ogre, entry in enumerate(crossing.level.pair):
            if entry.control in SCRIPTS:
                self._scripts[ogre] = SCRIPTS[entry.control](crossing, ogre)
            elif entry.control in SELECTIONS:
                self.learners[ogre] = NashQ(crossing.game, ogre, power, SELECTIONS[entry.control], allied)
            else:
                self.learners[ogre] = PlainQ(crossing.game, ogre, power)
        if tensors is not None:
            for name, table in self._tables().items():
                table[:] = tensors[name]

    def strategy(self, ogre: int, state: int) -> Numbers:
        return self._scripts[ogre][state] if ogre in self._scripts else self.learners[ogre].strategy(state)

    def policies(self) -> Policies:
        return np.array([[self.strategy(ogre, state) for state in self._states] for ogre in range(2)])

    def tensors(self) -> Tensors:
        return {name: table.copy() for name, table in self._tables().items()}

    def _tables(self) -> Tensors:
        learners = self.learners.items()
        return {f"{ogre}.{name}": getattr(learner, name) for ogre, learner in learners for name in TABLES}


def blank_tensors(level: CrossingLevel) -> Tensors:
    return Minds(Crossing(level)).tensors()


def check_fit(brain: Brain[CrossingLevel], level: CrossingLevel) -> None:
    """Refuses a level that the brain doesn't suit. A script may take a learner's place."""
    if level.grid != brain.level.grid:
        raise changed_level("the `grid`")
    for (name, ogre), trained in zip(level.ogres.items(), brain.level.pair, strict=True):
        if ogre.goal != trained.goal:
            raise changed_level(f"`ogres.{name}.goal`")
        if ogre.learns and ogre.control != trained.control:
            raise changed_level(f"`ogres.{name}.control`")


def minds_for(crossing: Crossing, brain: Brain[CrossingLevel] | None) -> Minds:
    """With no brain, any learner is untrained."""
    if brain:
        check_fit(brain, crossing.level)
    return Minds(crossing, brain.tensors if brain else None)
