import pytest

from ogrefield.view.scene.events import MOST_EVENTS, Event, Happening, events_between
from ogrefield.world.snapshot import Doing

OGRES = [(10, 10), (50, 50)]
PICKUPS = [(12, 10), (52, 50), (90, 90)]


def test_a_vanished_pickup_goes_to_the_ogre_whose_score_rose(snapshot):
    after = snapshot(OGRES, [(12, 10), (5, 70), (90, 90)], tick=1, serials=[0, 3, 2], scores=[0, 1])
    assert events_between(snapshot(OGRES, PICKUPS), after) == [Event(Happening.PICKUP, 1, (52, 50))]


def test_two_pickups_at_once_each_go_to_the_nearer_ogre_though_the_rows_move(snapshot):
    after = snapshot(OGRES, [(90, 90)], tick=1, serials=[2], scores=[1, 1])
    assert events_between(snapshot(OGRES, PICKUPS), after) == [
        Event(Happening.PICKUP, 0, (12, 10)),
        Event(Happening.PICKUP, 1, (52, 50)),
    ]


def test_a_pickup_that_only_changed_rows_is_not_the_one_taken(snapshot):
    after = snapshot(OGRES, [(52, 50), (12, 10)], tick=1, serials=[1, 0], scores=[1, 0])
    assert events_between(snapshot(OGRES, PICKUPS), after) == [Event(Happening.PICKUP, 0, (90, 90))]


@pytest.mark.parametrize("jump", [{"episode": 1, "tick": 200}, {"tick": 50}])
def test_a_new_episode_or_a_seek_backwards_is_silent(snapshot, jump):
    after = snapshot(OGRES, PICKUPS, serials=[7, 8, 9], scores=[1, 0], doing=[0, Doing.STUNNED], **jump)
    assert events_between(snapshot(OGRES, PICKUPS, tick=100), after) == []


def test_shots_and_stuns_are_reported_once_when_they_begin(snapshot):
    fight = {"doing": [Doing.SHOOTING, Doing.STUNNED], "victim": [1, -1]}
    begun = snapshot(OGRES, tick=5, began=[5, 5], **fight)
    assert events_between(snapshot(OGRES), begun) == [
        Event(Happening.SHOT, 0, (10, 10)),
        Event(Happening.STUN, 1, (50, 50)),
    ]
    assert events_between(begun, snapshot(OGRES, tick=6, began=[5, 5], **fight)) == []
    again = snapshot(OGRES, tick=40, began=[35, 5], **fight)
    assert events_between(begun, again) == [Event(Happening.SHOT, 0, (10, 10))]


def test_fast_play_in_a_crowd_makes_a_bounded_number_of_events(snapshot):
    places = [(x, 0) for x in range(500)]
    after = snapshot(places, places, tick=999, serials=list(range(500, 1000)), scores=[3] * 500)
    assert len(events_between(snapshot(places, places), after)) == MOST_EVENTS
