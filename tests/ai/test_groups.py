import math

import numpy as np
import pytest
from mpe2 import simple_tag_v4
from pettingzoo.test import parallel_api_test

from ogrefield_ai.groups.rewards import Group, GroupRewards
from ogrefield_ai.pettingzoo import GroupRewardsWrapper

HUNTERS = ["adversary_0", "adversary_1", "adversary_2"]


@pytest.mark.parametrize(
    ("group", "expected"),
    [
        (Group("sum", "ab"), {"a": 3 + 4, "b": 1 + 4}),
        (Group("average", {"a": 2, "b": 0}), {"a": 3 + 2 * 2, "b": 1}),
        (Group("balance", "ab"), {"a": 3 - 1, "b": 1 - 1}),
        (Group("range", "ab"), {"a": 3 - 2, "b": 1 - 2}),
        (Group("greater", "ab", ratio=5), {"a": 3 - 2, "b": 1 - 2}),
        (Group("less", "ab", ratio=5), {"a": 3, "b": 1}),
        (Group("none", "ab"), {"a": 3, "b": 1}),
    ],
)
def test_each_combining_function_modifies_rewards(group, expected):
    assert GroupRewards("ab", {"g": group}).step({"a": 3, "b": 1}) == pytest.approx(expected)


def test_relations_compare_totals_until_a_reset_and_pay_only_with_a_reward():
    groups = GroupRewards([0, 1, 2], {"pair": Group("none", [0, 1]), "all": Group("range", ["pair", 2])})
    assert groups.step({0: 1, 1: 1, 2: 0}) == {0: -1, 1: -1, 2: 0}
    assert groups.step({2: -1}) == {2: -4}
    assert (groups.totals, groups.utilities) == ({"pair": 2, "all": 1}, {"pair": 0, "all": -3})
    groups.reset()
    assert groups.step({0: 1, 2: 1}) == {0: 1, 2: 1}


def test_without_groups_rewards_stay_as_they_are():
    assert GroupRewards("a", {}).step({"a": 2.5}) == {"a": 2.5}


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: Group("most", "ab"), "Use one of"),
        (lambda: Group("sum", []), "at least one member"),
        (lambda: Group("less", "abc"), "exactly two"),
        (lambda: Group("sum", {"a": -1}), "0 or more"),
        (lambda: Group("sum", "ab", formula="a - b"), "not both"),
        (lambda: Group(formula="a +* b"), "`formula`: The arithmetic goes wrong"),
        (lambda: Group(members="a", formula="a - b"), "'b', which is not a member"),
        (lambda: Group("balance", "ab", tolerance=-1), "`tolerance`"),
        (lambda: GroupRewards("a", {}).step({}, measures={"hits": {"a": 1}}), "no group reads"),
        (lambda: GroupRewards([], {}), "at least one agent"),
        (lambda: GroupRewards("a", {"g": Group("sum", "x")}), "neither an agent nor a group"),
        (lambda: GroupRewards("ab", {"a": Group("sum", "b")}), "both"),
        (lambda: GroupRewards("a", {"g": Group("sum", "h"), "h": Group("sum", "ag")}), "inside itself"),
        (lambda: GroupRewards("a", {}).step({"b": 1}), "not one of the agents"),
        (lambda: GroupRewards("a", {}).step({"a": math.nan}), "nan"),
    ],
)
def test_mistakes_are_named(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake()


def test_a_formula_reads_measures_and_the_clock():
    groups = GroupRewards("ab", {"g": Group(formula="-abs(a - 10 * progress) - b.hurt * seconds")})
    paid = groups.step({"a": 2, "b": 0}, measures={"hurt": {"b": 3}}, progress=0.5, seconds=2)
    assert (paid, groups.utilities) == ({"a": 2 - 3 - 6, "b": 0}, {"g": -9})


def test_the_standing_is_of_the_member_that_holds_the_agent():
    groups = GroupRewards("abcd", {"ab": Group("sum", "ab"), "all": Group("balance", ["ab", "c", "d"])})
    assert groups.standing("a") == {"all": (0, 0, 0, 0)}
    groups.step({"a": 1, "b": 3, "c": 10, "d": 1})
    assert groups.standing("a")["all"]._asdict() == {
        "lead": -1,
        "behind_best": 6,
        "ahead_of_worst": 3,
        "shortfall": 9,
    }


def wrapped_tag():
    groups = {"pack": Group("sum", HUNTERS), "hunt": Group("balance", {"pack": 0.5, "agent_0": 0})}
    return GroupRewardsWrapper(simple_tag_v4.parallel_env(max_cycles=80), groups)


def test_the_wrapper_tells_formulas_the_time():
    groups = {"pace": Group(formula="0 * agent_0 + 100 * progress + seconds")}
    env = GroupRewardsWrapper(simple_tag_v4.parallel_env(), groups, steps=25)
    for _ in range(2):
        env.reset(seed=0)
        env.step(dict.fromkeys(env.agents, 0))
        assert env.groups.utilities == {"pace": 5}
    with pytest.raises(ValueError, match="`steps` is missing"):
        GroupRewardsWrapper(simple_tag_v4.parallel_env(), groups)


def test_the_wrapper_keeps_to_pettingzoos_api():
    parallel_api_test(wrapped_tag(), num_cycles=100)


def test_the_wrapper_pays_equation_3_9_in_anothers_environment():
    env, catches = wrapped_tag(), 0
    for seed in range(3):
        env.reset(seed=seed)
        pack = prey = 0.0
        while env.agents:
            places = {agent.name: agent.state.p_pos for agent in env.unwrapped.world.agents}
            ways = {name: places["agent_0"] - places[name] for name in HUNTERS}
            chase = {name: 1 + int(np.argmax([-x, x, -y, y])) for name, (x, y) in ways.items()}
            _, rewards, _, _, infos = env.step(chase | {"agent_0": 0})
            private = {agent: infos[agent]["private_reward"] for agent in rewards}
            caught = sum(private[name] for name in HUNTERS)
            pack, prey, catches = pack + caught, prey + private["agent_0"], catches + (caught > 0)
            assert infos["agent_0"]["standing"]["hunt"].lead == pytest.approx((prey - pack) / 2)
            assert rewards["agent_0"] == private["agent_0"]
            for name in HUNTERS:
                imbalance = 0.5 * np.std([pack, prey]) if private[name] else 0
                assert rewards[name] == pytest.approx(private[name] + caught - imbalance)
    assert catches > 0
