"""Heat maps, causes, a map's fairness, and what a formula asks over time."""

import numpy as np
import pytest

from ogrefield import evaluate, train
from ogrefield.cli.results import Results
from ogrefield.level import dump_level, load_level, parse_level
from ogrefield.level.starter import on_generated_map
from ogrefield.training.activity import activity_of
from ogrefield.training.causes import Kind, failing_episode, likely_causes
from ogrefield.training.evaluation import scripted
from ogrefield.training.fairness import fairness
from ogrefield.training.match import Match
from ogrefield.training.targets import target_of

CLANS = """
clubs: true
episode: {seconds: 60}
pickups: {kinds: {gem: {count: 4, in: [g]}}}
camps: {reds: {zone: A}, blues: {zone: B}}
ogres: {red: {count: %d}, blue: {count: 2}}
groups:
  reds: {combine: sum, members: [red]}
  blues: {combine: sum, members: [blue]}
  war: {combine: contest, members: [reds, blues]}
field: {hills: 0}
map: "%s"
"""


def clans(row, reds=2):
    return parse_level(CLANS % (reds, rf"{row}\n" * 3))


def test_heat_adds_up_to_the_measures_and_lies_where_it_must():
    level = scripted(load_level("valley"), "tactician")
    activity, means = activity_of(level, None, 10), evaluate(level, None, 10).summary()["measures"]
    heats = [activity.heat(kind, ["red"]) for kind in ("goes", "fights", "loses")]
    assert [heat.sum() for heat in heats[:2]] == pytest.approx(
        [1, means["red"]["hits"] + means["red"]["hurt"]]
    )
    assert heats[2].sum() >= means["blue"]["stolen"] > 0  # some of what is spilt is picked up again
    assert not any(heat[~level.tile_map.walkable].any() for heat in heats)
    assert heats[0][level.tile_map.within("A")].sum() > 2 * heats[0][level.tile_map.within("B")].sum()


def test_an_open_field_has_a_heat_map_too():
    heat = activity_of(parse_level("ogres: {a: {control: nearest}}"), None).heat("goes", ["a"])
    assert (heat.sum(), (heat > 0).mean() > 0.5) == (pytest.approx(1), True)


@pytest.mark.parametrize(
    ("row", "reds", "favoured"),
    [
        ("A..gg.........B", 2, "reds"),
        ("A.........gg..B", 4, "blues"),
        ("A.....gg.....B", 2, None),
        ("A.....gg.....B", 4, None),
    ],
)
def test_a_map_favours_the_camp_by_the_loot_however_large_the_teams(row, reds, favoured):
    assert fairness(clans(row, reds), "war").favoured == favoured


def test_a_generated_map_is_fair_and_an_open_field_is_not_judged():
    assert fairness(parse_level(on_generated_map(1)), "war").favoured is None
    assert (
        fairness(parse_level("ogres: {a: , b: }\ngroups: {war: {combine: contest, members: [a, b]}}"), "war")
        is None
    )


def pair(groups, b="{}", episodes=300):
    return parse_level(
        f"ogres: {{a: {{}}, b: {b}}}\ngroups: {{{groups}}}\nlearning: {{episodes: {episodes}}}"
    )


@pytest.mark.parametrize(
    ("level", "kind", "others"),
    [
        (pair("it: {formula: a >= 40}"), Kind.OUT_OF_REACH, ()),
        (pair("it: {formula: a >= 13}"), Kind.OUT_OF_REACH, ()),  # which only measuring shows
        (pair("it: {formula: a >= b + 3}, other: {formula: b >= a + 3}"), Kind.CONFLICT, ("other",)),
        (pair("it: {formula: a >= b + 7}, other: {formula: b >= 7}"), Kind.CONFLICT, ("other",)),
        (pair("it: {formula: b <= 3}", "{control: nearest}"), Kind.UNHEEDED, ()),
        (pair("it: {formula: a >= 5}", episodes=0), Kind.LEARNING, ()),
        (
            pair("it: {formula: a >= 5}, other: {formula: -a * b * b + b}", episodes=0),
            Kind.CONFLICT,
            ("other",),
        ),
    ],
)
def test_the_likely_cause(level, kind, others):
    brain = train(level)
    tested = evaluate(level, brain, 50)
    cause = likely_causes(tested, ["it"])["it"]
    assert (cause.kind, cause.others) == (kind, others)
    match = Match(level, brain, episode=failing_episode(tested, "it"))
    match.advance(10**6)
    assert match.snapshot().utilities[0] == 0  # the formula is false there


@pytest.mark.parametrize(
    ("formula", "least", "most"),
    [
        ("-abs(b + 4 * progress - a)", lambda b, t: b + 4 * t - 1, lambda b, t: b + 4 * t + 1),
        ("2 * a >= b + seconds * 2", lambda b, t: b / 2 + 40 * t, None),
    ],
)
def test_what_a_formula_asks_is_plotted_against_what_happened(formula, least, most):
    level = pair(f"it: {{formula: {formula}}}", "{control: nearest}")
    level = parse_level(dump_level(level), overrides=["episode={seconds: 40}"])
    target, tested = target_of(Match(level, None, episode=2), "it"), evaluate(level, None, 3)
    assert list(target.lines) == ["a", "b"]  # the learner is the one that is asked
    assert [line[-1] for line in target.lines.values()] == tested.entries[2].tolist()
    moments = target.lines["b"], target.along
    assert target.asked[:, 0] == pytest.approx(np.maximum(least(*moments), 0), abs=1.01 if most else 2)
    assert target.asked[:, 1] == pytest.approx(most(*moments) if most else np.inf, abs=1.01 if most else 2)


def test_eval_says_what_a_gap_is_between(capsys):
    ogres = "ogres: {red: {count: 3, control: nearest}, blue: {control: nearest}}"
    results = Results(
        parse_level(ogres + "\ngroups: {match: {combine: balance, members: [red, blue]}}"), None, 5
    )
    results.show()
    said = " ".join(capsys.readouterr().out.split())
    assert f"each of 3 {results.tested.score('red').mean() / 3:.1f}" in said
    assert (
        "The gap of match is between the top and the bottom of red's 3 ogres and blue, each ogre alone."
        in said
    )
