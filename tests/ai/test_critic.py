"""The critic on its own, in games so simple that the right worth can be worked out by hand."""

import numpy as np
import pytest
from scipy.stats import binom

from ogrefield.compiler import COMPILER
from ogrefield.level import GroupSection
from ogrefield_ai.compiled.streams import make_stream, uniform
from ogrefield_ai.groups.hierarchy import build_hierarchy
from ogrefield_ai.groups.utilities import add_to_totals, clear_totals
from ogrefield_ai.learning.critic.costs import AIM_PRICE, HIGH_PRICE, LEAST_PRICE
from ogrefield_ai.learning.critic.network import untrained_critic
from ogrefield_ai.learning.critic.state import NONE, CriticState, make_critic
from ogrefield_ai.learning.critic.training import (
    begin_critic,
    end_critic,
    sample_if_due,
    set_time,
    settle_change,
)
from ogrefield_ai.learning.critic.worth import worth

STEPS, EPISODES = 40, 6000


def drift(critic, hierarchy, stream, amounts, chance):
    """Nobody chooses: in each step, each agent's score may change by one of its row of amounts."""
    for episode in range(critic.state.episodes):
        clear_totals(hierarchy)
        begin_critic(critic, hierarchy, episode, STEPS)
        for step in range(STEPS):
            set_time(critic, step, STEPS - step)
            sample_if_due(critic, hierarchy)
            for agent in range(len(amounts)):
                if uniform(stream) < chance:
                    amount = amounts[agent, int(uniform(stream) * amounts.shape[1])]
                    add_to_totals(hierarchy, agent, 0, amount)
                    settle_change(critic, hierarchy, NONE, agent, 0, amount, 0.0)
        end_critic(critic, hierarchy)


def ask(critic, hierarchy, scores, left, judge, agent, amount):
    clear_totals(hierarchy)
    begin_critic(critic, hierarchy, 0, STEPS)
    for each in range(len(scores)):
        add_to_totals(hierarchy, each, 0, scores[each])
    set_time(critic, STEPS - left, left)
    foreseen = worth(critic, hierarchy, judge, agent, 0, amount)
    worth(critic, hierarchy, judge, agent, 0, 0.0)  # so that it must work the worth out again, in hindsight
    add_to_totals(hierarchy, agent, 0, amount)
    return foreseen, settle_change(critic, hierarchy, judge, agent, 0, amount, 0.0)


def trained(group, amounts, chance=0.1, episodes=EPISODES):
    hierarchy = build_hierarchy({"a": 1, "b": 1}, {"g": GroupSection(**group)})
    state = CriticState.one(learning=True, foresight=True, episodes=episodes)
    critic = make_critic(hierarchy, untrained_critic(1, 0), state)
    arguments = critic, hierarchy, make_stream(0), np.array(amounts, float), chance
    COMPILER.entry(drift, *arguments)(*arguments)
    state.learning = False

    def worth_of(amount, scores, left, agent=0, judge=None):
        judge = agent if judge is None else judge
        asked = critic, hierarchy, np.array(scores, float), float(left), judge, agent, float(amount)
        foreseen, paid = COMPILER.entry(ask, *asked)(*asked)
        assert paid == pytest.approx(foreseen)
        return paid

    worth_of.price = critic.weights[0].price
    return worth_of


def test_untrained_it_finds_nothing_worth_anything():
    worth_of = trained({"formula": "a <= 3", "members": ["a", "b"]}, [[1], [1]], episodes=0)
    assert worth_of(1, [3, 0], 1) == worth_of(-5, [9, 0], 20) == 0


def test_at_the_end_a_change_is_worth_what_it_does_to_the_cost():
    worth_of = trained({"formula": "a <= 4", "members": ["a", "b"]}, [[1], [1]])
    assert worth_of(1, [4, 2], 0) == pytest.approx(-HIGH_PRICE, rel=0.15)
    assert worth_of(1, [5, 2], 0) == pytest.approx(-HIGH_PRICE / 2, rel=0.25)
    assert abs(worth_of(1, [1, 2], 0)) < 1
    assert abs(worth_of(1, [4, 2], 0, agent=1)) < 1


def test_the_price_of_a_miss_rises_only_while_the_relation_is_missed():
    """Each agent gains about 4, and hardly ever 12."""
    missed, met = (trained({"formula": f"a <= {cap}", "members": ["a", "b"]}, [[1], [1]]) for cap in (4, 11))
    assert missed.price == pytest.approx(HIGH_PRICE, rel=0.05)
    assert met.price == pytest.approx(LEAST_PRICE, rel=0.15)


def test_it_looks_ahead_to_a_miss_that_has_not_happened_yet():
    """With 20 steps to go, the expected cost is a sum over the binomial distribution."""

    def expected(score):
        gains = np.arange(21)
        excess = score + gains - 4
        return (binom.pmf(gains, 20, 0.1) * np.where(excess > 0, HIGH_PRICE * (1 + excess) / 2, 0)).sum()

    worth_of = trained({"formula": "a <= 4", "members": ["a", "b"]}, [[1], [1]])
    assert worth_of(1, [2, 2], 20) == pytest.approx(expected(2) - expected(3), rel=0.25)


def test_amounts_may_be_of_any_size_and_sign():
    worth_of = trained({"combine": "greater", "members": ["a", "b"]}, [[4, -2.5, 0.5], [4, -2.5, 0.5]])
    banked, little, robbed = (worth_of(amount, [2, 5], 5) for amount in (4, 0.5, -2.5))
    assert banked > little > 1 and robbed < -10
    assert worth_of(-4, [2, 5], 5, agent=1, judge=0) == pytest.approx(banked, rel=0.3)


def test_in_a_contest_a_rivals_loss_is_worth_as_much_as_a_gain():
    worth_of = trained({"combine": "contest", "members": ["a", "b"]}, [[1], [1]])
    for judge, rival in ((0, 1), (1, 0)):
        assert worth_of(1, [2, 2], 20, judge) == pytest.approx(AIM_PRICE, rel=0.2)
        assert worth_of(-1, [2, 2], 20, rival, judge) == pytest.approx(AIM_PRICE, rel=0.2)


def test_an_agent_of_no_affiliation_is_paid_nothing():
    worth_of = trained({"combine": "greater", "members": {"a": 1, "b": 0}}, [[1], [1]], episodes=500)
    assert worth_of(1, [3, 3], 2, agent=1) == 0 > worth_of(1, [3, 3], 2, agent=1, judge=0)
