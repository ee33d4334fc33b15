"""Ending a training early, once its relations are kept and it collects no more than it did.

It trains in spells, each as long as all those before it. α and ε fall all the way in each, since a brain
that is still learning fast plays too erratically to be judged. A check follows each spell.
"""

from ogrefield.agents.budget import episode_work, planned_episodes
from ogrefield.level import Level
from ogrefield.level.checking.demands import can_be_met, demands_of
from ogrefield.training.evaluation import Evaluation, evaluate, relations, scripted
from ogrefield.training.stalls import modest_best
from ogrefield.world.mechanics import used_mechanics

CHECKS = 3  # each after twice the training of the one before, and the last half way
CHECK_STEPS, FEWEST_EPISODES, MOST_EPISODES = 100_000, 20, 150
LEAST_LENGTH = 12  # times that of a check, or the checks would cost more than they could save
MET = 0.96  # of the episodes. Above what a verdict asks, since a check may be lucky
GAIN, LOSS = 0.03, 0.01  # in pickups, against the best check before. Two equal brains differ by about 2%
LEAST_SHARE = 0.9  # of the best total. With less it may only have stalled, and could yet find a way out


def episodes_of_a_check(level: Level) -> int:
    return min(max(CHECK_STEPS // episode_work(level), FEWEST_EPISODES), MOST_EPISODES)


def checks_in(level: Level) -> list[int]:
    """The episodes after which each is due. None, if pickups and `met` would not show all that it learns."""
    learning, length = level.learning, planned_episodes(level)
    is_plain = (learning.senses, learning.values) == ("default", "network") and not used_mechanics(level)
    has_aims = any(each.combining.is_relation and not can_be_met(each) for each in level.groups.values())
    is_short = length < LEAST_LENGTH * episodes_of_a_check(level)
    if learning.episodes is not None or not is_plain or has_aims or level.conductor or is_short:
        return []
    return [length >> CHECKS << number for number in range(CHECKS)]


def has_settled(check: Evaluation, most_before: float | None) -> bool:
    level, pickups = check.level, float(check.pickups.mean())
    if most_before is None or not (1 - LOSS) * most_before <= pickups < (1 + GAIN) * most_before:
        return False
    if any((met := check.met(name)) is not None and met.mean() < MET for name in relations(level)):
        return False
    free = evaluate(scripted(level, "uncontested"), None, len(check.pickups))
    best = modest_best(check, free, demands_of(level))
    return bool(best) and pickups >= LEAST_SHARE * sum(best.values())
