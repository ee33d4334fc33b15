import math
import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ogrefield.level import GroupSection
from ogrefield_ai.groups.hierarchy import build_hierarchy
from ogrefield_ai.groups.utilities import (
    clear_totals,
    modified_reward,
    report,
    restore,
    suppose,
    swap_ties,
    utility,
)


def make(counts, changes=None, **groups):
    hierarchy = build_hierarchy(
        counts, {name: GroupSection(**group) for name, group in groups.items()}, changes
    )
    clear_totals(hierarchy)
    return hierarchy


def paid(hierarchy, agent, reward):
    report(hierarchy, agent, reward)
    return modified_reward(hierarchy, agent)


def figure_3_1():
    return make(
        {"pair": 2, "third": 1},
        team={"combine": "sum", "members": ["pair"]},
        top={"combine": "balance", "members": {"team": 2, "third": 1}},
    )


def test_the_thesis_worked_example_pays_one_then_nothing_then_minus_one():
    hierarchy = figure_3_1()
    assert [paid(hierarchy, 1, 1.0) for _ in range(3)] == [1, 0, -1]


def test_a_sum_pays_each_mate_the_last_reported_reward_and_a_balance_only_the_collector():
    hierarchy = figure_3_1()
    report(hierarchy, 1, 1.0)
    assert paid(hierarchy, 0, 0.0) == 1
    assert paid(hierarchy, 2, 0.0) == 0
    report(hierarchy, 1, 0.0)
    assert paid(hierarchy, 0, 0.0) == 0


@pytest.mark.parametrize(
    ("group", "expected"),
    [
        ({"combine": "sum"}, 2),
        ({"combine": "average"}, 1),
        ({"combine": "none"}, 0),
        ({"combine": "balance"}, -1.5),
        ({"combine": "range"}, -3),
        ({"combine": "greater"}, 0),
        ({"combine": "greater", "ratio": 4}, -3),
        ({"combine": "less"}, -3),
        ({"combine": "less", "ratio": 3}, 0),
        ({"formula": "-abs(a - 2 * b)"}, -1),
    ],
)
def test_combining_five_and_two(group, expected):
    hierarchy = make({"a": 1, "b": 1}, top={"members": ["a", "b"]} | group)
    for agent in (0, 0, 0, 0, 0, 1, 1):
        report(hierarchy, agent, 1.0)
    assert utility(hierarchy, hierarchy.groups[0]) == expected


def test_an_agent_on_two_paths_is_counted_and_paid_once_at_the_largest_affiliation():
    hierarchy = make(
        {"a": 1},
        left={"combine": "none", "members": ["a"]},
        right={"combine": "none", "members": ["a"]},
        top={"combine": "sum", "members": {"left": 2, "right": 5}},
    )
    assert paid(hierarchy, 0, 1.0) == 1 + 5
    assert hierarchy.groups.total.tolist() == [1, 1, 1]


def test_an_average_passes_up_its_mean_and_greater_takes_an_entry_as_its_total():
    hierarchy = make(
        {"many": 4, "one": 1},
        mean={"combine": "average", "members": ["many"]},
        even={"combine": "range", "members": ["mean", "one"]},
        capped={"combine": "less", "members": ["many", "one"]},
    )
    report(hierarchy, 0, 1.0)
    report(hierarchy, 1, 1.0)
    assert [utility(hierarchy, group) for group in hierarchy.groups] == [0.5, -0.5, -2]


def test_an_agent_that_changes_groups_leaves_its_total_behind():
    hierarchy = make(
        {"a": 1, "b": 1},
        {"a": ("left", "right")},
        left={"combine": "sum", "members": ["a"]},
        right={"combine": "sum", "members": ["b"]},
        top={"combine": "range", "members": ["left", "right"]},
    )
    report(hierarchy, 0, 1.0)
    swap_ties(hierarchy, 0, 2)
    for _ in range(3):
        report(hierarchy, 0, 1.0)
    assert hierarchy.groups.total.tolist() == [1, 3, 4]
    assert [utility(hierarchy, group) for group in hierarchy.groups] == [0, 1, -2]


@st.composite
def hierarchies(draw):
    counts = {f"a{index}": draw(st.integers(1, 3)) for index in range(draw(st.integers(1, 4)))}
    groups = {}
    for index in range(draw(st.integers(1, 5))):
        members = draw(st.lists(st.sampled_from([*counts, *groups]), min_size=1, max_size=4, unique=True))
        groups[f"g{index}"] = {
            "combine": draw(st.sampled_from(["average", "balance", "range"])),
            "members": members,
        }
    return counts, groups, draw(st.lists(st.integers(0, sum(counts.values()) - 1), min_size=1, max_size=25))


@given(hierarchies())
def test_running_sums_agree_with_working_it_all_out_again(case):
    counts, groups, collectors = case
    names = [name for name, count in counts.items() for _ in range(count)]

    def under(name):
        if name in counts:
            return {agent for agent, own in enumerate(names) if own == name}
        return set().union(*map(under, groups[name]["members"]))

    def scores(name):
        each = [collectors.count(agent) for agent in under(name)]
        if name in counts:
            return each
        return [statistics.mean(each) if groups[name]["combine"] == "average" else sum(each)]

    hierarchy = make(counts, **groups)
    for agent in collectors[:-1]:
        report(hierarchy, agent, 1.0)
    last = hierarchy.agents[collectors[-1]]
    ties = [hierarchy.ties[index] for index in range(last.first_tie, last.end_tie)]
    foreseen = {}
    for tie in ties:
        saved = suppose(hierarchy, tie, 0, 1.0)
        foreseen[tie.group] = utility(hierarchy, hierarchy.groups[tie.group])
        restore(hierarchy, tie, 0, 1.0, saved)
    report(hierarchy, collectors[-1], 1.0)
    for index, group in enumerate(groups.values()):
        members = [score for member in group["members"] for score in scores(member)]
        if group["combine"] != "average":
            balance = group["combine"] == "balance"
            expected = -statistics.pstdev(members) if balance else min(members) - max(members)
            assert math.isclose(utility(hierarchy, hierarchy.groups[index]), expected, abs_tol=1e-6)
            assert math.isclose(foreseen.get(index, expected), expected, abs_tol=1e-6)
