import random

import numpy as np
import pytest
from mpe2 import simple_v3

from examples import karts
from ogrefield_ai import Group, Learner
from ogrefield_ai.pettingzoo import fit, play
from tests.learner.games import STEPS, harvested

UNEVEN = {"ann": 0.9, "bob": 0.3}  # so they would gain 36 and 12
RACE = {"race": Group("balance", UNEVEN)}


def test_the_stronger_holds_back_and_the_weaker_does_not():
    learner, totals = harvested(RACE, UNEVEN)
    gaps = np.abs(totals[:, 0] - totals[:, 1])
    assert totals[:, 1].mean() > 11
    assert learner.tolerances == {"race": 1}
    assert learner.met == {"race": (gaps <= 1).mean()}
    assert learner.met["race"] >= 0.85


def test_with_no_relation_each_takes_all_that_it_can():
    learner, totals = harvested({}, UNEVEN, episodes=100)
    assert totals.mean(axis=0) == pytest.approx([36, 12], abs=1.2)
    assert learner.met == {}


def test_the_scale_of_rewards_makes_no_difference():
    small, large = (harvested(RACE, UNEVEN, scale, episodes=60)[1] for scale in (2.0**-20, 2.0**20))
    assert (small == large).all()


@pytest.mark.parametrize(
    ("formula", "ann"), [("ann <= 500", 5), ("ann == 2 * bob", 24), ("ann >= bob + 2000", 36)]
)
def test_a_formula_is_in_the_games_own_units(formula, ann):
    _, totals = harvested({"rule": Group(formula=formula)}, UNEVEN, scale=100, person="bob")
    assert totals[:, 0].mean() == pytest.approx(ann, rel=0.15)


def test_it_keeps_level_with_a_person_whom_it_never_trained_against():
    random.seed(0)  # which the example's player draws on
    learner = karts.trained({"race": Group("balance", ["you", *karts.RIVALS])})
    assert np.mean([karts.gap(karts.race(learner, 0.4)) for _ in range(10)]) < 250  # of 1,400 m


def share_right(learner, trial, episodes=200):
    luck = np.random.default_rng(0)
    for _ in range(episodes):
        for _ in range(20):
            trial(luck)
        learner.end_episode()
    learner.learning = False
    return np.mean([trial(luck) for _ in range(200)])


@pytest.mark.parametrize(("unit", "origin"), [(1e-6, 0), (1e6, 1e9)])
def test_senses_of_any_scale_are_learned_from(unit, origin):
    learner = Learner("a", {}, senses=1, actions=2, episodes=200)

    def trial(luck):
        sense = luck.normal()
        learner.reward("a", right := float(learner.act("a", [origin + unit * sense]) == (sense > 0)))
        learner.finish("a")
        return right

    assert share_right(learner, trial) > 0.93


def test_deictic_actions_are_chosen_by_their_features_among_the_open_ones():
    learner = Learner("a", {}, senses=0, actions=6, features=2, episodes=200)

    def trial(luck):
        rows = luck.random((luck.integers(2, 7), 2)) * 100
        mask = np.arange(len(rows)) != luck.integers(len(rows))
        action = learner.act("a", features=rows, mask=mask)
        assert mask[action]
        learner.reward("a", rows[action, 0])
        learner.finish("a")
        return rows[action, 0] == rows[mask, 0].max()

    assert share_right(learner, trial) > 0.9


def test_a_rare_reward_is_found_at_the_end_of_a_corridor():
    learner, steps = Learner("a", {}, senses=1, actions=2, episodes=300), 0
    for episode in range(301):
        learner.learning, place, steps = episode < 300, 0, 0
        while place < 20 and steps < 200:
            place, steps = max(place + 2 * learner.act("a", [place]) - 1, 0), steps + 1
        learner.reward("a", 0.001 * (place == 20))
        learner.end_episode()
    assert steps == 20


@pytest.mark.parametrize(
    ("group", "measure", "amount"),
    [
        (Group("sum", "ab"), "score", -10),
        (Group("contest", "ab"), "score", 10),
        (Group(members="ab", formula="-b.hurt"), "hurt", 10),
    ],
)
def test_an_agent_gives_up_a_point_for_what_its_group_wants_of_another(group, measure, amount):
    learner = Learner("ab", {"g": group}, senses=0, actions=2, episodes=300)

    def trial(luck):
        takes = learner.act("a")
        learner.reward("a", takes)
        learner.reward("b", takes * amount, measure)
        learner.finish("a")
        return not takes

    assert share_right(learner, trial, 300) == 1


def test_a_crowd_in_one_batch_keeps_level_with_a_smaller_one():
    reds, blues = range(60), range(60, 90)
    sides = {"reds": Group("sum", reds), "blues": Group("sum", blues)}
    learner = Learner(
        range(90), sides | {"war": Group("balance", list(sides))}, senses=1, actions=2, episodes=100
    )
    luck, results = np.random.default_rng(0), []
    for episode in range(110):
        learner.learning, totals = episode < 100, 0
        for step in range(STEPS):
            gains = learner.act_batch(None, luck.random((90, 1)), step / STEPS) * (luck.random(90) < 0.3)
            learner.reward_batch(None, gains)
            totals += gains
        learner.end_episode()
        results.append([totals[reds].sum(), totals[blues].sum()])
    assert np.mean(results[100:], axis=0) == pytest.approx([360, 360], rel=0.12)


def test_fit_learns_anothers_environment():
    env = simple_v3.parallel_env()
    learner, idle = fit(env, {}, episodes=1500), {"agent_0": lambda observation: 0}
    learned, still = (
        np.mean([each["agent_0"] for each in play(env, learner, episodes=30, seed=9, scripts=scripts)])
        for scripts in (None, idle)
    )
    assert not learner.learning
    assert still < 2.5 * learned < 0
