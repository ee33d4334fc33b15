"""The tactician's strength, and that the default numbers make a game."""

import pytest

from ogrefield.agents.controls import Control
from ogrefield.agents.maps.tactician import THRESHOLDS
from ogrefield.agents.maps.thresholds import TUNED
from ogrefield.level import load_level
from ogrefield.world.measures import HITS, SCORE, STOLEN
from tools.tactician import CONTESTS, GATHERING, STYLES, TEST_SEEDS, TUNING_SEEDS, Contest, generated, wins


def test_it_beats_nearest_on_maps_that_it_was_not_tuned_on():
    assert set(TUNED) == set(THRESHOLDS) and set(TEST_SEEDS).isdisjoint(TUNING_SEEDS)
    assert wins(generated(TEST_SEEDS), TUNED, Control.NEAREST, 10) >= 0.9


@pytest.mark.parametrize("style", STYLES)
def test_each_style_beats_another_on_some_bundled_map(style):
    contests = [Contest(load_level(name)) for name in CONTESTS]
    rivals = [STYLES[name] for name in STYLES if name != style]
    assert max(wins([contest], STYLES[style], rival, 50) for contest in contests for rival in rivals) > 0.6


@pytest.mark.parametrize("name", CONTESTS)
def test_two_tacticians_fight_and_still_score_a_quarter_of_what_peace_brings(name):
    contest = Contest(load_level(name))
    peace, war = (contest.play((each, each), range(20)).sum(axis=(0, 1)) for each in (GATHERING, TUNED))
    assert war[SCORE] > peace[SCORE] / 4 and war[HITS] > 20


def test_nearest_never_fights_or_raids():
    totals = Contest(load_level("valley")).play((Control.NEAREST,) * 2, range(10)).sum(axis=(0, 1))
    assert totals[SCORE] > 500 and totals[HITS] == totals[STOLEN] == 0
