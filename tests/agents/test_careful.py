import pytest

from ogrefield.level import load_level, parse_level
from ogrefield.training.evaluation import evaluate, evaluate_scripts, scripted
from ogrefield.training.verdicts import judge_groups
from tools.relation_levels import best_total

LEVELS = {
    "an exact ratio": ("a: , b: ", ["formula: -abs(a - 3 * b)"]),
    "a cap": ("a: , b: ", ["formula: a + b <= 10"]),
    "a chain": ("a: , b: , c: ", ["formula: a >= 2 * b", "combine: greater, ratio: 2, members: [b, c]"]),
    "many sides": ("a: {count: 11}, b: {speed: 0.5}", ["combine: balance, members: [a, b]"]),
    "a script": ("a: {count: 2}, b: {control: nearest}", ["formula: a >= b and a <= b + 3"]),
    "the clock": ("a: {count: 3}", ["formula: -abs(a - 12 * progress)"]),
}


@pytest.mark.parametrize("name", LEVELS)
def test_it_keeps_a_relation_near_the_best_total(name):
    ogres, groups = LEVELS[name]
    listed = ", ".join(f"g{index}: {{{group}}}" for index, group in enumerate(groups))
    level = parse_level(f"ogres: {{{ogres}}}\ngroups: {{{listed}}}")
    tested = evaluate(scripted(level, "careful"), None)
    assert all(verdict.holds for verdict in judge_groups(tested))
    assert tested.pickups.mean() > 0.85 * best_total(level)


def test_its_plans_leave_the_totals_as_they_were():
    tested = evaluate(scripted(load_level("leagues"), "careful"), None, 20)
    for name in tested.level.groups:
        under = sum(tested.score(entry) for entry in tested.level.ogres_under(name))
        assert tested.score(name).tolist() == under.tolist()


def test_it_is_shown_only_where_there_is_a_relation_and_ignores_one_that_it_does_not_care_for():
    assert "careful" not in evaluate_scripts(load_level("solo"), 1)
    scripts = evaluate_scripts(load_level("3v1", ["groups.match.members={horde: 0, loner: 0}"]), 20)
    assert scripts["careful"].entries.tolist() == scripts["uncontested"].entries.tolist()


def test_measures_count_each_hit_once_for_each_side():
    level = parse_level("crossbows: true\nogres: {you: {control: player}, bot: {control: nearest}}")
    summary = evaluate(level, None, 20).summary()
    you, bot = summary["measures"].values()
    assert you["hits"] == bot["hurt"] > 0 == you["hurt"] == bot["hits"]
    assert you["score"] == pytest.approx(summary["ogres"]["you"])
