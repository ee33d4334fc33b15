import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ogrefield.level import GroupSection, LevelError, parse_level
from ogrefield.level.sections.formula import MEASURES, read_formula
from ogrefield_ai.groups.arithmetic import as_function
from ogrefield_ai.groups.hierarchy import build_hierarchy
from ogrefield_ai.groups.shortfalls import derive_shortfall
from ogrefield_ai.groups.utilities import (
    add_to_totals,
    clear_totals,
    is_met,
    restore,
    set_clock,
    shortfall,
    suppose,
    tolerance_of,
)


def at(group, *scores):
    counts = dict.fromkeys("abcd"[: len(scores)], 1)
    section = GroupSection(**{"members": list(counts)} | group)
    hierarchy = build_hierarchy(counts, {"top": section}, measures=MEASURES)
    clear_totals(hierarchy)
    for agent, score in enumerate(scores):
        add_to_totals(hierarchy, agent, 0, score)
    return hierarchy, hierarchy.groups[0]


@pytest.mark.parametrize(
    ("formula", "expected", "coarse"),
    [
        ("a <= b", 4, 1),
        ("a >= 2 * b", -1, 2),
        ("a / 100 >= b / 50", -1, 2),
        ("a > 7", 1, 1),
        ("a > 6", 0, 1),
        ("not a < 9", 2, 1),
        ("a == 3 * b", 2, 3),
        ("not a == 7", 1, 1),
        ("a <= 5 and 100 * b <= 200", 3, 1),
        ("a <= 9 and b <= 4", -1, 1),
        ("a <= 5 or b <= 2", 1, 1),
        ("not (a > 5 or b > 2)", 3, 1),
        ("5 * (a <= 5) + 5 * (b >= 4)", 3, 1),
        ("-abs(a - 3 * b)", 2, 3),
        ("-0.01 * abs(a - b - 6)", 2, 1),
        ("-abs(a - 8) - abs(b - 6)", 4, 1),
        ("-abs(a - 8.5)", 1, 1),
        ("-(a - 10)^2", 3, 1),
        ("-max(0, max(a, b) - 9)", -2, 1),
        ("min(a, 5000)", 4993, 1),
        ("-abs(a - 8) - abs(a - 3)", 0, 1),
        ("a - 2 * abs(a - 30)", 23, 1),
        ("-b", 3, 1),
    ],
)
def test_a_formulas_shortfall_at_seven_three_and_one(formula, expected, coarse):
    hierarchy, group = at({"formula": formula}, 7, 3, 1)
    assert shortfall(hierarchy, group, 0) == pytest.approx(expected)
    assert (group.aim, group.tolerance, group.coarse) == (False, 0, coarse)


def test_the_best_of_a_chain_of_targets_is_found():
    hierarchy, group = at({"formula": "-abs(a - 2 * b) - abs(b - 2 * c) - abs(c - 30)"}, 7, 3, 1)
    assert shortfall(hierarchy, group, 0) == 1 + 1 + 29


@pytest.mark.parametrize(
    "formula", ["a * b", "a - b", "min(a, b)", "a + b - 9 * abs(a - 3 * b)", "a / (b + 1)", "a^9 / 10"]
)
def test_a_formula_with_no_best_is_an_aim_that_falls_as_it_rises(formula):
    (low, group), (high, other) = at({"formula": formula}, 3, 1), at({"formula": formula}, 6, 2)
    assert group.aim
    assert shortfall(high, other, 0) < shortfall(low, group, 0)


SIDES = st.sampled_from(["a", "b", "2 * a", "a + b", "a - b", "0.5 * b", "3", "a * b", "max(a, b)"])
TRUTHS = st.recursive(
    st.builds("{} {} {}".format, SIDES, st.sampled_from(["<", "<=", ">", ">=", "=="]), SIDES),
    lambda part: (
        st.builds("({}) {} ({})".format, part, st.sampled_from(["and", "or"]), part)
        | st.builds("not ({})".format, part)
    ),
    max_leaves=4,
)


@given(TRUTHS)
def test_a_comparison_is_met_exactly_when_python_finds_it_true(formula):
    derived = derive_shortfall(read_formula(formula), "ab")
    short = as_function(derived.program, "ab")
    outcomes = {(short([a, b]) <= 1e-4, eval(formula)) for a, b in itertools.product(range(6), repeat=2)}
    assert outcomes <= {(True, True), (False, False)}


@given(
    st.lists(
        st.builds("abs({} - ({}) - {})".format, SIDES, SIDES, st.sampled_from([0, 1.5, 4])),
        min_size=1,
        max_size=2,
    )
)
def test_a_target_is_met_where_a_full_search_finds_its_best(terms):
    formula = "-" + " - ".join(terms).replace("a * b", "b")
    short = as_function(derive_shortfall(read_formula(formula), "ab").program, "ab")
    code = compile(formula, "", "eval")
    values = {(a, b): eval(code, {"a": a, "b": b}) for a, b in itertools.product(range(45), repeat=2)}
    assert short(max(values, key=values.get)) == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize(
    ("group", "scores", "expected", "tolerance"),
    [
        ({"combine": "balance"}, (7, 3), 4, 1),
        ({"combine": "range"}, (7, 3, 9), 6, 2),
        ({"combine": "balance"}, (1000, 1000), 0, 10),
        ({"combine": "greater", "ratio": 2}, (7, 3), -1, 0),
        ({"combine": "less", "ratio": 0.5}, (7, 3), 11, 0),
        ({"combine": "sum"}, (7, 3), 0, 0),
    ],
)
def test_the_tables_shortfalls(group, scores, expected, tolerance):
    hierarchy, row = at(group, *scores)
    assert (shortfall(hierarchy, row, 0), tolerance_of(row)) == (expected, tolerance)


def test_in_a_contest_each_is_short_of_the_best_of_the_others():
    hierarchy, group = at({"combine": "contest"}, 7, 3, 9)
    assert group.aim
    assert [shortfall(hierarchy, group, member) for member in range(3)] == [2, 6, -2]


def test_a_formula_reads_measures_and_the_clock():
    hierarchy, group = at({"formula": "-abs(a + b.score - 10 * progress - seconds)", "measure": "hits"}, 7, 3)
    add_to_totals(hierarchy, 0, MEASURES.index("hits"), 4.5)
    set_clock(hierarchy, 0.5, 2.0)
    assert (shortfall(hierarchy, group, 0), group.total, group.throughout) == (0.5, 10, True)
    assert is_met(hierarchy, group)


def test_an_ogre_named_like_the_clock_or_with_a_dot_keeps_its_meaning():
    level = parse_level(
        "ogres: {progress: , a.hits: }\ngroups: {g: {formula: \"progress - 'a.hits' - seconds\"}}"
    )
    assert list(level.groups["g"].members) == ["progress", "a.hits"]
    with pytest.raises(LevelError, match="only the clock"):
        parse_level("ogres: {a: }\ngroups: {g: {formula: progress}}")


@given(st.lists(st.tuples(st.integers(0, 3), st.sampled_from([-2, -1, -0.3, 0.1, 1, 2])), max_size=12))
def test_amounts_of_any_sign_keep_the_gap_and_a_what_if_leaves_no_trace(changes):
    (hierarchy, group), scores = at({"combine": "balance"}, 0, 0, 0, 0), np.zeros(4)
    for agent, amount in changes:
        before = hierarchy.groups.tolist(), hierarchy.members.total.tolist()
        scores[agent] += amount
        saved = suppose(hierarchy, hierarchy.ties[agent], 0, amount)
        assert shortfall(hierarchy, group, 0) == np.ptp(scores)
        restore(hierarchy, hierarchy.ties[agent], 0, amount, saved)
        assert (hierarchy.groups.tolist(), hierarchy.members.total.tolist()) == before
        add_to_totals(hierarchy, agent, 0, amount)
