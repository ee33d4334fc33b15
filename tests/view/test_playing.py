"""Playing on a map, through the real screens."""

from dataclasses import replace

import numpy as np
import pytest

from ogrefield.view.hud.signs import draw_signs
from ogrefield.view.hud.threats import threats_to
from ogrefield.world.snapshot import Doing
from tests.view.stepping import click, open_screen, press, wait_until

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


BRAWL = """
field: {hills: 0}
map: |
  ..........###..
  AA...g....###BB
  AA........###BB
  ...............
pickups: {kinds: {gem: {count: 1, in: [g]}}}
camps: {you: {zone: A}, rival: {zone: B}}
clubs: true
episode: {seconds: 120}
ogres: {you: {control: player}, rival: {control: nearest}}
"""


@pytest.fixture
def brawl(app, tmp_path):
    (tmp_path / "brawl.yaml").write_text(BRAWL)
    return open_screen(app, tmp_path / "brawl.yaml", "play").arena


@pytest.fixture
def arena(app, tmp_path):
    (tmp_path / "raid.yaml").write_text(RAID)
    arena = open_screen(app, tmp_path / "raid.yaml", "play").arena
    play_until(app, lambda: arena.snapshot.tick > 0)
    return arena


def play_until(app, condition, *keys):
    for _ in range(600):
        press(app, *keys or ["f12"])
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


def stand(app, arena, *places):
    """Puts the ogres there, facing north, in a match that is held still, and lets the camera settle."""
    places = np.array(places, np.float32)
    snapshot = replace(arena.snapshot, origin=places, destination=places)
    arena.match.snapshot, arena.match.advance = lambda: snapshot, lambda _: None
    arena.camera.shot.yaw = 0
    for _ in range(12):
        app.frame(0.25, render=False)


def test_the_camera_backs_off_for_a_rival_behind_and_marks_one_further_off(app, brawl, texts):
    stand(app, brawl, (40, 22), (40, 5))
    (place,), (ahead,) = brawl.project(brawl.scene.ogre_positions[1:])
    assert ahead and app.ui.window.holds(place)
    texts.clear()
    stand(app, brawl, (40, 22), (73, 22))
    assert texts["!"][0] > 0.8 * app.ui.window.width and "33 m" in texts
    stand(app, brawl, (40, 22), (80, 22))
    assert not threats_to(brawl, 0)


def test_the_camera_never_goes_inside_a_crag(app, brawl):
    crags = np.vstack(brawl.scene.landscape.map.blocks.rows["crag"])
    tops = crags[:, 2] + 5.2 * crags[:, 3] * (1 + crags[:, 11])
    brawl.camera.shot.distance, brawl.camera.shot.pitch, over_rock = 12, 4, 0
    stand(app, brawl, (57, 15), (0, 0))
    for brawl.camera.shot.yaw in range(0, 360, 10):
        brawl.camera.cut()
        brawl.frame(0)
        *spot, height = app.base.camera.get_pos()
        under = np.hypot(*(crags[:, :2] - spot).T) < 3.2 * crags[:, 3]
        over_rock += under.any()
        assert (height > tops[under]).all()
    assert over_rock > 5


def test_a_raid_on_the_players_camp_is_heard_felt_and_marked(app, brawl, texts, monkeypatch):
    heard = []
    monkeypatch.setattr(app.sounds, "play", lambda name, *_: heard.append(name))
    play_until(app, lambda: brawl.snapshot.loads[0] > 0, "1")
    play_until(app, lambda: brawl.snapshot.scores[0] > 0, "b")
    brawl.match.take_over(1)
    brawl.match.order("raid")
    brawl.camera.shot.yaw = -90
    play_until(app, lambda: brawl.snapshot.doing[1] == Doing.RAIDING)
    assert threats_to(brawl, 0) == {1: "Thief"}
    play_until(app, lambda: "alarm" in heard)
    app.frame(0.02, render=False)
    assert abs(app.base.camera.get_r()) > 0.001


def test_a_rebound_key_does_its_action_and_the_key_that_it_took_is_swapped(app, brawl, texts):
    press(app, "escape")
    for words in ("Settings", "Change the keys", "Shift"):
        click(app, texts, words)
    press(app, "f11")
    assert not app.settings.keys and any("is kept for" in text for text in texts)
    click(app, texts, "Shift")
    press(app, "b")
    assert app.settings.keys == {"sprint": "b", "home": "shift"}
    press(app, "escape", "escape", "escape")
    app.controls.held.add("raw-w")
    play_until(app, lambda: brawl.match.winded, "b")
    app.controls.held.clear()
    assert "B sprints" in texts


def test_a_saved_level_comes_on_with_the_next_round(app, arena, texts, tmp_path):
    def is_noticed():
        (tmp_path / "raid.yaml").write_text(RAID + "title: Second")
        return any("next round" in text for text in texts)

    wait_until(app, is_noticed)
    tick = arena.snapshot.tick
    play_until(app, lambda: arena.snapshot.tick > tick + 60)
    assert arena.level.title != "Second"
    press(app, "escape")
    click(app, texts, "Start again")
    wait_until(app, lambda: app.screen.ready)
    assert (arena.level.title, arena.snapshot.tick, arena.feed.player) == ("Second", 0, 0)
