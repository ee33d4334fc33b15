import pytest

from ogrefield.view.numbers import score_text
from ogrefield.view.scene.events import MOST_EVENTS, Event, Happening, arrivals, shown_events, unseen_events

OGRES = [(10, 10), (50, 50)]
TAKEN, STUN = ("pickup", 1, -1, 2.5, 52, 50), ("stun", 0, 1, 1, 50, 50)


def shown(before, after):
    return shown_events(unseen_events(before, after), len(after.origin))


def test_each_event_shows_once_and_a_stun_shows_on_its_victim(snapshot):
    first, second = snapshot(OGRES, events=[TAKEN]), snapshot(OGRES, events=[TAKEN, STUN])
    assert shown(snapshot(OGRES), first) == [Event(Happening.PICKUP, 1, (52, 50), 2.5, 1, -1)]
    assert shown(first, second) == [Event(Happening.STUN, 1, (50, 50), 1, 0, 1)]
    assert shown(second, second) == []


def test_a_change_that_no_event_tells_of_shows_nothing(snapshot):
    after = snapshot(OGRES, [(9, 9)], scores=[1, 0], serials=[7], doing=[2, 3], defected=[True, False])
    assert shown(snapshot(OGRES, [(12, 10)]), after) == []


@pytest.mark.parametrize("jump", [{"episode": 1, "tick": 200}, {"tick": 50}])
def test_a_new_episode_or_a_seek_backwards_is_silent(snapshot, jump):
    assert shown(snapshot(OGRES, tick=100), snapshot(OGRES, events=[TAKEN], **jump)) == []


def test_unknown_kinds_and_subjects_that_are_not_there_are_passed_over(snapshot):
    odd = [("sneeze", 0, -1, 1, 0, 0), ("stun", 0, 2, 1, 0, 0), ("pickup", -1, -1, 1, 0, 0)]
    after = snapshot(OGRES, events=odd + [("appear", -1, row, 0, 0, 0) for row in (-1, 2, 3)])
    assert shown(snapshot(OGRES), after) == []
    assert arrivals(after.events, 3).tolist() == [2]


def test_fast_play_in_a_crowd_makes_a_bounded_number_of_events(snapshot):
    assert len(shown(snapshot(OGRES), snapshot(OGRES, events=[TAKEN] * 500))) == MOST_EVENTS


def test_scores_read_well_whether_whole_fractional_or_negative():
    scores = [0, -1e-9, 10, 100, 2.5, 0.1 + 0.2, 0.04, -3, 19.96, 999.96, 12345.6]
    assert " ".join(map(score_text, scores)) == "0 0 10 100 2.5 0.3 0.04 -3 20 1,000 12,346"
    assert [score_text(amount, signed=True) for amount in (1, -0.5)] == ["+1", "-0.5"]
