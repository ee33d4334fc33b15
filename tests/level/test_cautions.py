import pytest

from ogrefield.level import bundled_levels, load_level, parse_level
from ogrefield.level.checking import contradictions, solving
from ogrefield.level.checking.cautions import cautions
from ogrefield.level.checking.sentences import sentences
from ogrefield_ai.groups.hierarchy import build_hierarchy
from ogrefield_ai.groups.utilities import modified_reward, report

CAST = "ogres: {a: , b: , c: {count: 2}, bot: {control: nearest}, toy: {control: random}}\n"


def level_with(*groups, rest=""):
    """The groups are named g0, g1 and so on."""
    return parse_level(
        CAST + rest + "groups:\n" + "".join(f"  g{i}: {{{g}}}\n" for i, g in enumerate(groups))
    )


def found(level):
    return [(caution.kind, caution.names) for caution in cautions(level)]


def greater(first, second, ratio):
    return f"combine: greater, ratio: {ratio}, members: [{first}, {second}]"


def test_bundled_levels_have_no_warnings_and_need_no_solver(monkeypatch):
    monkeypatch.delattr(contradictions, "_proof_against")
    monkeypatch.delattr(solving, "Programme")
    assert {name: found(load_level(name)) for name in bundled_levels()} == {n: [] for n in bundled_levels()}


@pytest.mark.parametrize(
    ("groups", "culprits"),
    [
        ([greater("a", "b", 2), "combine: less, ratio: 1.5, members: [a, b]"], ["g0", "g1"]),
        ([greater("a", "b", 1), greater("b", "c", 1), greater("c", "a", 1.01)], ["g0", "g1", "g2"]),
        (["combine: balance, members: [a, b]", greater("c", "a", 3), greater("a", "b", 2)], ["g0", "g2"]),
        (["combine: sum, members: [a, b]", "combine: range, members: [g0, a]"], ["g1"]),
        (["formula: -abs(a - 2 * b)", "combine: balance, members: [a, b]"], ["g0", "g1"]),
        (["combine: balance, members: [a, c]", greater("a", "c", 1)], ["g0", "g1"]),  # c is each, then both
    ],
)
def test_contradictions_name_only_the_relations_at_fault(groups, culprits):
    assert found(level_with(*groups)) == [("contradiction", culprits)]


@pytest.mark.parametrize(
    "groups",
    [
        [greater("a", "b", 2), "combine: less, ratio: 2, members: [a, b]"],
        [greater("a", "b", 2), greater("b", "c", 2), greater("c", "a", 0.25)],
        ["combine: average, members: [a, b]", "combine: balance, members: [g0, a]"],
        ["formula: -abs(a - b - 3)", greater("a", "b", 1.5)],
        ["combine: sum, members: [a, b]", "combine: less, ratio: 1.001, members: [g0, a]"],
        [greater("a", "b", 1e6), greater("b", "c", 1e3)],
    ],
)
def test_tight_relations_that_can_hold_pass(groups):
    assert found(level_with(*groups)) == []


@pytest.mark.parametrize(
    ("groups", "kind", "culprits"),
    [
        (
            ["formula: -abs(a - b - 5)", "formula: c <= 9", "combine: balance, members: [a, b]"],
            "contradiction",
            "02",
        ),
        (["formula: a > b", "formula: b > c", "formula: c > a"], "contradiction", "012"),
        (["formula: a >= 2 * b and b >= 2 * a"], "contradiction", "0"),
        (["formula: a == 7.5"], "contradiction", "0"),
        (["formula: a <= 2 or b <= 2", "formula: 'min(a, b) >= 3'"], "contradiction", "01"),
        (["formula: a >= 50", "formula: b >= 5"], "out-of-reach", "0"),
        (["formula: -abs(a - 40)"], "out-of-reach", "0"),
        (["formula: a * b >= 900"], "out-of-reach", "0"),
        (["formula: a >= b + 9", "formula: b >= 9"], "out-of-reach", "01"),
        ([greater("a", "bot", 4)], "out-of-reach", "0"),
        (["formula: a >= 8 or progress < 0.1"], "out-of-reach", "0"),
        (["formula: a.hits >= 1"], "out-of-reach", "0"),
    ],
)
def test_relations_of_any_form_that_cannot_be_met(groups, kind, culprits):
    assert found(level_with(*groups)) == [(kind, [f"g{index}" for index in culprits])]


@pytest.mark.parametrize(
    "formula",
    [
        "a >= 11",
        "a * b >= 100",
        "a <= 0",
        "-a.hurt",
        "a * b",
        "-abs(a - 8 * progress)",
        "abs(a - b) >= 5 and a * a == 49",
    ],
)
def test_formulas_within_reach_pass(formula):
    assert found(level_with(f"formula: {formula}")) == []


def test_sentences_tell_truths_aims_measures_and_contests_apart():
    level = level_with(
        "formula: a <= 9 * progress", "formula: a * b", "combine: contest, measure: hurt, members: [a, c]"
    )
    assert sentences(level)[:3] == [
        "g0 wants a <= 9 * progress to be true, all through the episode.",
        "g1 wants a * b to be as high as it can. That has no best value, so it is an aim to push up.",
        "g2 is a contest: each wants the highest number of hits taken, among a and c (each of 2 ogres).",
    ]


def test_a_field_with_nothing_in_reach():
    assert found(load_level("3v1", ["field.size=20000"])) == [("bare-field", [])]


def test_the_ogre_that_would_starve_is_named():
    (caution,) = cautions(level_with("combine: sum, members: [a, b]", "combine: balance, members: [g0, a]"))
    assert "nothing is collected by `b`." in caution.message


def test_a_defector_may_square_two_relations():
    even = ["groups.match.combine=balance", "groups.even={combine: less, ratio: 1, members: [blue, red]}"]
    assert found(load_level("turncoat", even)) == []


def test_groups_of_one_unheeded_relations_and_unused_traits():
    level = level_with(
        "combine: balance, members: [a]",
        "combine: range, members: [c]",
        "combine: balance, members: [bot, toy]",
        "combine: balance, members: {b: 0, bot: 1}",
    )
    assert found(level) == [("group-of-one", ["g0"]), ("unheeded", ["g2"]), ("unheeded", ["g3"])]
    assert found(load_level("characters", ["ogres.hermit.control=polite"])) == [("unused-traits", ["hermit"])]


@pytest.mark.parametrize("affiliation", [0.5, 1.9, 2, 4, 7])
@pytest.mark.parametrize(
    "relation", ["combine: balance", "combine: range", "combine: less", "formula: -abs(g0 - 0.5 * a)"]
)
@pytest.mark.parametrize("team", ["sum", "average"])
def test_unpaid_first_pickups_agree_with_the_real_rewards(team, relation, affiliation):
    level = level_with(
        f"combine: {team}, members: [c]",
        f"{relation}, members: {{g0: {affiliation}, a: {affiliation}}}",
        rest="learning: {preset: thesis-table}\n",
    )
    unpaid = []
    for name in ("a", "b", "c"):
        hierarchy = build_hierarchy({name: ogre.count for name, ogre in level.ogres.items()}, level.groups)
        report(hierarchy, level.ogre_ranges[name].start, 1.0)
        if modified_reward(hierarchy, level.ogre_ranges[name].start) <= 0:
            unpaid.append(name)
    assert found(level) == [("unpaid-first-pickup", [name, "g1"]) for name in unpaid]


def test_a_huge_hierarchy_is_said_to_be_unchecked_and_is_explained_briefly():
    names = [f"o{index}" for index in range(600)]
    groups = "".join(f"  g{index}: {{combine: balance, members: [all, o{index}]}}\n" for index in range(100))
    cast = f"ogres: {{{', '.join(f'{name}: {{}}' for name in names)}}}\n"
    level = parse_level(f"{cast}groups:\n  all: {{combine: sum, members: [{', '.join(names)}]}}\n{groups}")
    assert found(level) == [("unchecked", [])]
    said = sentences(level)
    assert (said[0][-28:], said[-1]) == ("o0, o1, o2, o3 and 596 more.", "... and 61 more.")
