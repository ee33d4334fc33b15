import dataclasses
import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ogrefield.level import parse_level
from ogrefield.level.checking.demands import Total, demands_of
from ogrefield.level.checking.estimates import usual_score
from ogrefield.level.checking.solving import best_totals
from ogrefield.training.evaluation import evaluate, scripted
from ogrefield.training.verdicts import judge_groups, percent
from tools.relation_levels import best_total, generated_level

CAST = "ogres: {red: {control: uncontested}, blue: {control: uncontested, speed: 0.8}}\n"


def played(group, rest=""):
    return evaluate(parse_level(f"{CAST}{rest}groups: {{rule: {{{group}}}}}"), None)


@pytest.mark.parametrize(
    ("group", "meets"),
    [
        ("combine: balance, members: [red, blue]", lambda red, blue: abs(red - blue) <= 1),
        ("combine: greater, ratio: 1.25, members: [red, blue]", lambda red, blue: red >= 1.25 * blue),
        ("formula: red > blue", lambda red, blue: red > blue),
        ("formula: -abs(red - 11.5)", lambda red, blue: (red == 11) | (red == 12)),
        ("formula: red >= 50", lambda red, blue: red >= 50),
    ],
)
def test_each_episode_is_judged_and_the_verdict_gives_the_share(group, meets):
    tested = played(group)
    expected = meets(*tested.entries.T)
    (verdict,) = judge_groups(tested)
    assert tested.met("rule").tolist() == expected.tolist()
    assert tested.summary()["groups"]["rule"]["met"] == expected.mean()
    assert verdict.holds == (expected.mean() >= 0.9)
    assert f"met in {percent(expected.mean())} of episodes" in verdict.text


def test_a_relation_over_time_must_be_met_for_nine_tenths_of_it():
    early, late = (played(f"formula: red < 0 or progress > {start}") for start in (0.05, 0.2))
    assert early.met("rule").all() and not late.met("rule").any()
    assert late.outcome("rule")["time_met"].mean() == pytest.approx(0.8, abs=0.02)
    assert played("formula: red < 0 or seconds < 15", "episode: {seconds: 20}\n").outcome("rule")[
        "time_met"
    ].mean() == pytest.approx(0.73, abs=0.03)


def test_contests_and_other_aims_are_reported_and_not_judged():
    contest, product = played("combine: contest, members: [red, blue]"), played("formula: red * blue")
    red, blue = contest.entries.T
    won = np.mean((red > blue) + 0.5 * (red == blue))
    assert contest.summary()["groups"]["rule"]["wins"] == pytest.approx({"red": won, "blue": 1 - won})
    assert product.summary()["groups"]["rule"]["value"] == pytest.approx(np.mean(red * blue))
    assert [judge_groups(each)[0].holds for each in (contest, product)] == [None, None]
    assert "An aim" in judge_groups(product)[0].text


@pytest.mark.parametrize(
    ("formula", "ends", "holds"),
    [
        ("red + blue <= 10", [10], True),
        ("red + blue <= 10", [1], False),
        ("red + blue <= 2", [2, 1], True),
        ("red + blue <= 0", [0], True),
        ("-abs(red - 3 * blue)", [12], True),
        ("-abs(red - 3 * blue)", [12, 12, 12, 0], False),
    ],
)
def test_a_relation_that_is_always_met_holds_unless_the_foraging_stops(formula, ends, holds):
    free = played(f"formula: {formula}")
    outcomes = free.outcomes.copy()
    outcomes["time_met"] = 1
    tested = dataclasses.replace(free, outcomes=outcomes, totals=np.resize(ends, free.totals.shape))
    (verdict,) = judge_groups(tested, free)
    assert (verdict.holds, "the foraging stops" in verdict.text) == (holds, not holds)


def test_nothing_holds_on_a_field_where_nothing_is_collected():
    (verdict,) = judge_groups(played("combine: balance, members: [red, blue]", "field: {size: 20000}\n"))
    assert verdict.text.startswith("Does not hold: met in 100% of episodes, but")


RULES = {
    "combine: balance, members: [a, b]": "abs(a - b) <= 1",
    "combine: range, members: [a, b, c]": "max(a, b, c) - min(a, b, c) <= 2",
    "combine: less, ratio: 0.5, members: [b, c]": "b <= 0.5 * c",
    "formula: -abs(a - 3 * b)": "a == 3 * b",
    **{
        f"formula: {each}": each
        for each in ("a > c + 2", "a + b <= 7 or c <= 1", "abs(b - c) >= 4", "not a == 9")
    },
}


@settings(max_examples=40, deadline=None)
@given(st.lists(st.sampled_from(list(RULES)), min_size=1, max_size=4, unique=True))
def test_the_best_total_agrees_with_trying_every_score(rules):
    groups = ", ".join(f"g{index}: {{{rule}}}" for index, rule in enumerate(rules))
    level = parse_level(f"ogres: {{a: , b: , c: }}\ngroups: {{{groups}}}")
    all_met = eval("lambda a, b, c: " + " and ".join(f"({RULES[rule]})" for rule in rules))
    totals = [sum(scores) for scores in itertools.product(range(10), repeat=3) if all_met(*scores)]
    best = best_totals(demands_of(level), {Total(name): (0, 9) for name in "abc"})
    assert (best and sum(best.values())) == max(totals, default=None)


@pytest.mark.parametrize(
    "rest", ["", "pickups: {count: 300, spacing: 0}\n", "pickups: {count: 8}\n", "field: {size: 400}\n"]
)
def test_the_estimate_of_a_score_is_within_a_quarter(rest):
    tested = played("combine: none, members: [red]", rest)
    assert usual_score(tested.level, "red") == pytest.approx(tested.score("red").mean(), rel=0.25)


def test_generated_levels_repeat_and_ask_for_restraint():
    kind, text = generated_level(1, 7)
    assert (kind, text) == generated_level(1, 7) != generated_level(2, 7)
    level = parse_level(text)
    free = evaluate(scripted(level, "uncontested"), None)
    assert not judge_groups(free)[-1].holds
    assert 0.25 * free.pickups.mean() < best_total(level) < free.pickups.mean()
