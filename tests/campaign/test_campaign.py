from collections import Counter

import pytest

from ogrefield.campaign.packs import bundled_pack
from ogrefield.level import load_level
from ogrefield.level.checking.cautions import cautions
from tools.ladder.missions import NOTHING, SOLUTIONS, played

MISSIONS = {mission.name: load_level(mission.path) for mission in bundled_pack().missions}


def test_each_mission_is_complete_and_on_a_map_of_its_own():
    levels = MISSIONS.values()
    assert list(MISSIONS) == list(SOLUTIONS)
    assert len({level.map for level in levels}) == len(levels) >= 12
    assert sum(bool(level.command) for level in levels) >= 3
    for level in levels:
        assert level.briefing and level.goal.text and len(level.goal.stars) == 2 and not cautions(level)
        assert {ogre.speed for ogre in level.ogres.values()} == {1} or level.command


def wins(name, way, losses):
    """Before it has lost so often, and at most four."""
    tally = Counter()
    for each in played(name, way, 4 + losses):
        tally[each.result.won] += 1
        if tally[True] == 4 or tally[False] == losses:
            break
    return tally[True]


@pytest.mark.parametrize("name", MISSIONS)
def test_a_mission_is_won_by_a_known_way_and_lost_by_doing_nothing(name):
    assert wins(name, SOLUTIONS[name], losses=4) == 4
    assert wins(name, NOTHING, losses=3) == 0
