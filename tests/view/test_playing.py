"""Playing on a map, through the real screens."""

from dataclasses import replace

import numpy as np
import pytest

from ogrefield.view.hud.signs import draw_signs
from ogrefield.view.widgets.canvas import Canvas
from ogrefield.world.snapshot import Doing
from tests.view.stepping import open_screen, press

RAID = """
map: |
  AA..~..g^^^^
  AA..=..g^BB^
  AA..~..g^^^^
pickups:
  kinds:
    gem: {count: 3, in: [g]}
    chest: {worth: 4, needs: 2, in: [g]}
camps: {you: {zone: A}, rival: {zone: B}}
clubs: true
episode: {seconds: 120}
ogres:
  you: {control: player, carry: 2}
  rival: {control: nearest, club: false}
"""


@pytest.fixture
def texts(monkeypatch):
    """All that has been written on screen."""
    written, write = set(), Canvas.text
    monkeypatch.setattr(
        Canvas, "text", lambda canvas, text, *a, **k: (written.add(text), write(canvas, text, *a, **k))
    )
    return written


@pytest.fixture
def arena(app, tmp_path):
    (tmp_path / "raid.yaml").write_text(RAID)
    arena = open_screen(app, tmp_path / "raid.yaml", "play").arena
    play_until(app, lambda: arena.snapshot.tick > 0)
    return arena


def play_until(app, condition, *keys):
    for _ in range(600):
        press(app, *keys or ["shift"])
        if condition():
            return
    pytest.fail("It never happened.")


def test_keys_fetch_loot_carry_it_home_and_raid(app, arena, texts):
    play_until(app, lambda: arena.snapshot.loads[0] == 2, "1")
    assert arena.snapshot.scores[0] == 0 and "Sack full: take it home" in texts
    play_until(app, lambda: arena.snapshot.scores[0] == 2, "b")
    assert "+2" in texts
    play_until(app, lambda: "you raids the camp of rival" in texts, "z")
    assert arena.snapshot.loads[0] > 0


def test_the_gamepad_steps_through_the_open_orders_and_walking_ends_one(app, arena):
    given = set()
    for _ in arena.match.orders():
        for button in ("+", "enter"):
            app.controls.press_pad(button)
            app.frame(0.02, render=False)
        given.add(arena.match.standing_order)
    assert given == set(arena.match.orders()) > {"gem"}
    press(app, *["arrow_up"] * 8)  # the step under way is finished first
    assert arena.match.standing_order is None


def test_a_wood_hides_a_distant_rival_from_the_player(app, arena):
    play_until(app, lambda: arena.snapshot.hidden[1])
    assert np.hypot(*(arena.positions[1] - arena.positions[0])) > 20
    assert arena.concealed.tolist() == [False, True]


def test_rivals_at_one_chest_are_not_counted_together(app, arena, texts):
    both = {"doing": np.full(2, Doing.LIFTING), "target": np.full(2, 3)}
    arena.snapshot = replace(arena.snapshot, **both)
    arena.project = lambda places: (np.zeros((len(places), 2)), np.ones(len(places), bool))
    draw_signs(app.ui, arena)
    assert [text for text in texts if "to lift" in text] == ["1 of 2 to lift"]
