from dataclasses import replace

import pytest

from ogrefield.level import parse_level
from ogrefield.training.stages import Conduct, conduct_of, stages_of

CHESTS = """
map: AA..c..c
pickups: {kinds: {chest: {count: 1, worth: 4, needs: 2, in: [c]}}}
camps: {clan: {zone: A}}
episode: {seconds: 60}
ogres: {lifter: {count: 2, carry: 1}}
groups: {clan: {combine: sum, members: [lifter]}}
"""
GATHERERS = Conduct(minutes=3, score=60, hits=0, stolen=0, lifts=0, escorting=0, resting=0)


@pytest.mark.parametrize(
    ("changes", "stages"),
    [
        ({"score": 12, "hits": 9, "escorting": 0.2}, ["Wandering"]),
        ({"hits": 2, "lifts": 2}, ["Gathering"]),
        ({"hits": 3}, ["Gathering", "Fighting"]),
        ({"stolen": 8, "lifts": 3}, ["Gathering", "Fighting", "Team play"]),
        ({"escorting": 0.1}, ["Gathering", "Team play"]),
    ],
)
def test_a_stage_is_named_only_on_its_evidence(changes, stages):
    assert list(stages_of(replace(GATHERERS, **changes), scripts_score=100)) == stages


def test_each_chest_that_two_lift_counts_once():
    conduct = conduct_of(parse_level(CHESTS), None, scripted=True)
    assert conduct.score > 8 and conduct.minutes == pytest.approx(1)
    assert 0 <= conduct.lifts - conduct.score / 4 <= 1  # the last may not get home
