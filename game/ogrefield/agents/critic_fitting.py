"""A critic for a brain that has none of this hierarchy: one from format 1, or one put in another level."""

import functools

from ogrefield.agents.budget import planned_episodes
from ogrefield.agents.learned import learned_tensors, untrained_values
from ogrefield.agents.simulation import make_simulation
from ogrefield.level import Learning, Level, dump_level, parse_level
from ogrefield.world.build import Purpose
from ogrefield_ai.learning.values import Tensors

CRITIC = "critic."  # begins the names of its tensors


def same_relations(level: Level, other: Level) -> bool:
    """Whether a critic that learned on one suits the other."""
    return level is other or _relations(level) == _relations(other)


def _relations(level: Level) -> object:
    ogres = [(name, entry.count, entry.defects) for name, entry in level.ogres.items()]
    groups = [(name, group, list(group.members)) for name, group in level.groups.items()]
    return ogres, groups, level.episode


def fitted_critic(level: Level, seed: int) -> Tensors:
    """It learns beside default learners of its own, which are then dropped."""
    return _fitted(dump_level(level.model_copy(update={"learning": _usual(level.learning)})), seed)


def _usual(learning: Learning) -> Learning:
    return Learning.model_validate({"without": learning.without})


@functools.lru_cache(maxsize=4)
def _fitted(text: str, seed: int) -> Tensors:
    level = parse_level(text)
    lesson = make_simulation(level, untrained_values(level, seed), seed, Purpose.TRAINING)
    lesson.play(planned_episodes(level))
    return {name: each for name, each in learned_tensors(lesson.values).items() if name.startswith(CRITIC)}
