"""Checks along a training on the open field: whether it has stopped improving, and whether it is stuck.

Where it may stop early, it trains in spells, each as long as all those before it. α and ε fall all the way in
each, since a brain that is still learning fast plays too erratically to be judged. A check follows each.
"""

from ogrefield.agents.budget import episode_work, planned_episodes
from ogrefield.level import Level
from ogrefield.level.checking.demands import Totals, can_be_met, demands_of
from ogrefield.training.evaluation import Evaluation, evaluate, relations, scripted
from ogrefield.training.stalls import NEXT_TO_NOTHING, modest_best
from ogrefield.world.mechanics import used_mechanics

CHECKS = 3  # each after twice the training of the one before, and the last half way
CHECK_STEPS, FEWEST_EPISODES, MOST_EPISODES = 100_000, 20, 150
LEAST_LENGTH = 12  # times that of a check, or the checks would cost more than they could save
MET = 0.96  # of the episodes. Above what a verdict asks, since a check may be lucky
GAIN, LOSS = 0.03, 0.01  # in pickups, against the best check before. Two equal brains differ by about 2%
LEAST_SHARE = 0.9  # of the best total. With less it may only have paused, and could yet do better
WORTH_A_RESTART = 3.0  # points that the learners could have


def episodes_of_a_check(level: Level) -> int:
    return min(max(CHECK_STEPS // episode_work(level), FEWEST_EPISODES), MOST_EPISODES)


def checks_in(level: Level) -> list[int]:
    """The episodes after which each is due."""
    learning, length = level.learning, planned_episodes(level)
    is_default = (learning.senses, learning.values) == ("default", "network") and not level.uses_map_rules
    if learning.episodes is not None or not is_default or length < LEAST_LENGTH * episodes_of_a_check(level):
        return []
    return [length >> CHECKS << number for number in range(CHECKS)]


def may_settle(level: Level) -> bool:
    """Only where pickups and `met` show all that it is learning."""
    has_aims = any(each.combining.is_relation and not can_be_met(each) for each in level.groups.values())
    return bool(checks_in(level)) and not (has_aims or level.conductor or used_mechanics(level))


def has_settled(check: Evaluation, most_before: float | None) -> bool:
    level, pickups = check.level, float(check.pickups.mean())
    if most_before is None or not (1 - LOSS) * most_before <= pickups < (1 + GAIN) * most_before:
        return False
    if any((met := check.met(name)) is not None and met.mean() < MET for name in relations(level)):
        return False
    best = _best_totals(check)
    return bool(best) and pickups >= LEAST_SHARE * sum(best.values())


def is_stuck(check: Evaluation) -> bool:
    """A critic that has come to fear the first pickup never sees what would follow it."""
    learners = [name for name, ogre in check.level.ogres.items() if ogre.control == "learn"]
    if not learners or sum(check.score(name).mean() for name in learners) >= NEXT_TO_NOTHING:
        return False
    return (
        sum(score for total, score in _best_totals(check).items() if total.entry in learners)
        >= WORTH_A_RESTART
    )


def _best_totals(check: Evaluation) -> Totals:
    free = evaluate(scripted(check.level, "uncontested"), None, len(check.pickups))
    return modest_best(check, free, demands_of(check.level))
