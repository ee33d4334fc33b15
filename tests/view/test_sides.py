from dataclasses import replace

import numpy as np
import pytest

from ogrefield.level import load_level, parse_level
from ogrefield.view.feeds import LineUp
from ogrefield.view.hud.scoreboard import outcome
from ogrefield.view.screens.results import verdict
from ogrefield.view.sides import Sides


def scored(name, scores, totals, **more):
    level = load_level(name)
    sides = Sides(level)
    sides.follow(
        replace(
            LineUp(level).snapshot(), scores=np.array(scores), totals=np.array(totals), progress=1.0, **more
        )
    )
    return sides


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("ogres: {a: {count: 3}}", ["a 1", "a 2", "a 3"]),
        ("ogres: {a: {count: 30}}", ["a"]),
        ("ogres: {a: {}, b: {}, c: {}}\ngroups: {g: {combine: sum, members: [a, b]}}", ["g", "c"]),
        ("ogres: {a: {}, b: {}, c: {}}\ngroups: {g: {combine: less, members: [c, a]}}", ["c", "a", "b"]),
        (
            "map: A..B\npickups: {count: 1}\ncamps: {g: {zone: A}, c: {zone: B}}\n"
            "ogres: {a: {}, b: {}, c: {}}\n"
            "groups: {g: {combine: sum, members: [a, b]}, greed: {formula: c.stolen}}",
            ["g", "c"],
        ),
    ],
)
def test_sides_are_the_contest_and_whoever_is_outside_it(text, names):
    assert [side.name for side in Sides(parse_level(text)).all] == names


def test_a_team_scores_together_and_the_lone_side_is_the_one_to_take_over():
    sides = scored("3v1", [1, 2, 4, 5], [7, 12])
    assert sides.scores.tolist() == [7, 5]
    assert sides.loner() == 3
    assert outcome(sides) == "horde by 2"
    assert [sample.tolist() for sample in sides.history] == [[0, 0], [7, 5]]


@pytest.mark.parametrize(("mine", "headline"), [(2, "You lose"), (3, "A draw"), (4, "You win!")])
def test_the_results_go_by_the_players_side(mine, headline):
    assert verdict(scored("shadow", [1, 1, 1, mine], [3, 3 + mine]), player=3)[0] == headline


def test_a_defector_counts_and_cheers_with_its_new_team():
    sides = scored("turncoat", [1, 1, 5, 2, 2], [4, 7, 11], defected=np.arange(5) == 2)
    assert sides.scores.tolist() == [4, 7]
    assert sides.side_of(2) == 1
    assert sorted(sides.winners()) == [2, 3, 4]
