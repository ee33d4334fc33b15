"""The default learner's rewards on a map: every change in its groups' standing, whoever made it.

An ogre is paid the difference since it was last paid, so an event costs the same however many it concerns.
"""

from typing import NamedTuple

from ogrefield.agents.rewards import begin_rewards, reward_ending, reward_event, reward_move, reward_wait
from ogrefield.level import Level
from ogrefield.world.events import change_in
from ogrefield.world.measures import SCORE
from ogrefield.world.state import NONE, STEP_TICKS, Event, World
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.groups.hierarchy import Hierarchy
from ogrefield_ai.groups.stakes import Stakes, make_stakes, settle_ties, worth_to
from ogrefield_ai.groups.utilities import add_to_totals, clear_totals, ties_of
from ogrefield_ai.learning.sarsa import Learner, Memory, conclude
from ogrefield_ai.learning.values import is_external

CARRIED_SHARE = 0.5  # of its worth, that loot counts for until it is banked or spilt


class Account(Record):
    carried_share: float  # of its load, that the ledger counts
    carried: float  # what that comes to
    unpaid: float  # of its own score
    first_tie: int  # when it was last paid. A defector's changes
    paid_at: int  # the tick
    decided_at: int
    gamma: float


class MapRewards(NamedTuple):
    stakes: Stakes
    accounts: Rows[Account]


def stakes_in(level: Level, hierarchy: Hierarchy) -> Stakes:
    return make_stakes(hierarchy, [level.ogres_under(name) for name in level.groups])


def make_map_rewards(stakes: Stakes, ogres: int, gamma: float) -> MapRewards:
    return MapRewards(stakes, Account.rows(ogres, carried_share=CARRIED_SHARE, gamma=gamma))


@begin_rewards.of(MapRewards)
def _begin(rewards: MapRewards, world: World) -> None:
    clear_totals(rewards.stakes.ledger)
    for who, account in enumerate(rewards.accounts):
        account.carried, account.unpaid, account.first_tie = 0.0, 0.0, NONE
        account.paid_at = account.decided_at = 0
        _settle(rewards, world, who, False)


@reward_move.of(MapRewards)
def _reward_move(rewards: MapRewards, world: World, who: int) -> float:
    return 0.0


@reward_wait.of(MapRewards)
def _reward_wait(rewards: MapRewards, world: World, who: int, memories: Rows[Memory]) -> None:
    memories[who].reward += _settle(rewards, world, who, False)
    rewards.accounts[who].decided_at = world.clock.tick


@reward_event.of(MapRewards)
def _reward_event(rewards: MapRewards, world: World, event: Event, memories: Rows[Memory]) -> None:
    if event.actor == NONE:
        return
    if event.forecast:
        for party in range(2):
            who, measure, amount = change_in(event, party)
            if measure != NONE:
                worth = worth_to(rewards.stakes, event.actor, who, measure, amount)
                memories[event.actor].reward += worth / world.land.settings.unit
        return
    _pay_parties(rewards, world, event, memories, False)
    for party in range(2):
        who, measure, amount = change_in(event, party)
        if measure != NONE:
            _enter(rewards, who, measure, amount)
        if measure != NONE or party == 0:  # any other subject may be no ogre
            _count_load(rewards, who, world.land.bodies[who].load)
    _pay_parties(rewards, world, event, memories, True)


@kernel
def _pay_parties(
    rewards: MapRewards, world: World, event: Event, memories: Rows[Memory], in_full: bool
) -> None:
    """An event counts in full for its victim too, who might have got away."""
    memories[event.actor].reward += _settle(rewards, world, event.actor, in_full)
    if event.subject_measure != NONE:
        memories[event.subject].reward += _settle(rewards, world, event.subject, in_full)


@reward_ending.of(MapRewards)
def _reward_ending(rewards: MapRewards, world: World, who: int, learner: Learner) -> None:
    """What it still carries is lost. It senses the time, so it can learn that nothing follows."""
    reward = _settle(rewards, world, who, False)
    _count_load(rewards, who, 0.0)
    learner.memories[who].reward += reward + _settle(rewards, world, who, True)
    if not is_external(learner.values):  # whose log has room only for decisions
        conclude(learner, who)


@kernel
def _enter(rewards: MapRewards, who: int, measure: int, amount: float) -> None:
    add_to_totals(rewards.stakes.ledger, who, measure, amount)
    rewards.accounts[who].unpaid += amount * (measure == SCORE)


@kernel
def _count_load(rewards: MapRewards, who: int, load: float) -> None:
    account = rewards.accounts[who]
    counted = account.carried_share * load
    if counted != account.carried:
        _enter(rewards, who, SCORE, counted - account.carried)
        account.carried = counted


@rare_kernel
def _settle(rewards: MapRewards, world: World, who: int, in_full: bool) -> float:
    """Returns what the ogre is owed, with the cheapest pickup as 1, and keeps its parts for onlookers."""
    stakes, account, ledger = rewards.stakes, rewards.accounts[who], rewards.stakes.ledger
    agent, scale = ledger.agents[who], 1 / world.land.settings.unit
    reward = scale * stakes.own_prices[who] * account.unpaid
    reward += settle_ties(stakes, who, scale * (account.first_tie == agent.first_tie), in_full)
    since, account.paid_at = account.paid_at, world.clock.tick
    account.unpaid, account.first_tie = 0.0, agent.first_tie
    if reward == 0:
        return 0.0
    agent.paid = reward
    for index in ties_of(ledger, who):
        ledger.ties[index].paid = stakes.ties[index].latest
    # Discounted back to the decision, as the next value is. Otherwise a long action would seem to earn more.
    ticks = (since + world.clock.tick) / 2 - account.decided_at
    return reward * account.gamma ** (ticks * world.ogres[who].speed / STEP_TICKS)
