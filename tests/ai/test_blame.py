import math

import pytest

from ogrefield.level import GroupSection
from ogrefield_ai.groups.blame import clear_ledger, effects, expect, make_ledger, pay, relations_gain
from ogrefield_ai.groups.hierarchy import build_hierarchy
from ogrefield_ai.groups.utilities import add_to_totals, clear_totals


def ledger_at(scores, due, affiliation=1.0, **group):
    names = "abcdefgh"[: len(scores)]
    top = GroupSection(**{"members": dict.fromkeys(names, affiliation)} | (group or {"combine": "balance"}))
    ledger = make_ledger(
        build_hierarchy(dict.fromkeys(names, 1), {"top": top}), patience=40, least_patience=3
    )
    clear_totals(ledger.hierarchy)
    clear_ledger(ledger)
    for agent, score in enumerate(scores):
        add_to_totals(ledger.hierarchy, agent, 0, float(score))
        expect(ledger, agent, due)
    return ledger


@pytest.mark.parametrize(
    ("scores", "due", "affiliation", "harm", "helps"),
    [
        ((3, 4), math.inf, 1, 0, 1),  # catching up is never blamed
        ((4, 4), 10, 1, 0, 0),  # a lead that the other will answer
        ((4, 4), math.inf, 1, 1, 0),  # the same lead at the very end
        ((5, 4), 10, 1, 1, 0),
        ((5, 4), 10, 0.5, 0, 0),
        ((4, 4), 10, 1000, 1, 0),  # too keen to wait that long
        ((4, 4), 2, 1000, 0, 0),  # but never too keen to collect at all
        ((40, 0), math.inf, 0, 0, 0),
    ],
)
def test_harm_and_help_between_two(scores, due, affiliation, harm, helps):
    assert effects(ledger_at(scores, due, affiliation), 0, 9.0) == (harm, helps)


def test_one_straggler_holds_many_back():
    assert effects(ledger_at((5,) * 7 + (4,), 10), 0, 9.0)[0] == 0
    assert effects(ledger_at((5,) * 7 + (3,), 10), 0, 9.0)[0] > 0


def test_only_the_side_that_a_ratio_bounds_is_blamed():
    ledger = ledger_at((4, 2), 10, combine="greater", ratio=2)
    assert [effects(ledger, agent, 9.0)[0] for agent in (0, 1)] == [0, 1]


def test_a_formulas_scale_makes_no_difference():
    small, large = (ledger_at((3, 0), 10, formula=f"-{scale} * abs(a - 2 * b)") for scale in (0.01, 100))
    assert effects(small, 0, 9.0) == pytest.approx(effects(large, 0, 9.0)) == (1, 0)


def test_a_reward_is_worth_one_unless_a_mate_would_have_had_it_or_it_does_harm():
    team = ledger_at((0, 0), 10, affiliation=3, combine="sum")
    assert (pay(team, 0, 0.0, False), pay(team, 0, 0.0, 9.0)) == (1, 0.25)
    rivals = ledger_at((5, 4), 10)
    assert pay(rivals, 0, effects(rivals, 0, 9.0)[0], False) == -2


def test_setting_back_a_rival_pays_only_while_it_leads():
    hierarchy = ledger_at((2, 5), 10).hierarchy
    assert (relations_gain(hierarchy, 0, 1, -1.0), relations_gain(hierarchy, 1, 0, -1.0)) == (1, -1)
