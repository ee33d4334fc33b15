import math

import numpy as np
import pytest

from ogrefield.level import parse_level
from ogrefield.training.match import Match
from ogrefield.view import playback
from ogrefield.view.playback import Playback

LEVEL = parse_level("ogres: {a: {count: 3, control: nearest}}\nepisode: {seconds: 20}")


@pytest.fixture
def unboxed(monkeypatch):
    monkeypatch.setattr(playback, "TIME_BOX", math.inf)


def play(speed, frames, dt=1 / 32, **options):
    match, player = Match(LEVEL, None), Playback(speed, **options)
    for _ in range(frames):
        player.run(match, dt)
    return match


def test_speed_changes_only_how_many_ticks_a_frame_takes(unboxed):
    slow, fast = play(1, 320).snapshot(), play(64, 5).snapshot()
    assert slow.tick == fast.tick == 600
    assert np.array_equal(slow.destination, fast.destination)
    assert np.array_equal(slow.scores, fast.scores)


def test_a_match_rests_between_episodes_and_then_goes_on(unboxed):
    assert play(1, 22, dt=1).over
    match = play(1, 26, dt=1)
    assert (match.episode, match.over) == (1, False)


def test_a_round_that_does_not_repeat_stays_over(unboxed):
    match = play(1, 60, dt=1, repeats=False)
    assert (match.episode, match.over) == (0, True)


def test_the_fastest_speed_returns_and_gets_through_episodes():
    assert play(math.inf, 4).episode >= 1


def test_speed_steps_through_its_notches_from_any_value():
    player = Playback(3)
    player.shift_speed(1)
    assert player.speed == 4
    for _ in range(20):
        player.shift_speed(-1)
    assert player.speed == 0.25
