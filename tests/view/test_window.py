"""The real window, under Xvfb, worked with a real pointer and keyboard."""

import json
import math

import numpy as np
import pytest

from ogrefield.training.replay import Replay
from ogrefield.training.runs import open_run
from tests.view.driver import Game, x_server
from tests.view.small_pack import write_pack

SIZE = "640x360"
ROUND = """
title: Brève ronde
episode: {seconds: 4}
crossbows: {range: 400, stun: 1, reload: 60}
ogres: {grunt: {count: 2, colour: red}, me: {colour: blue, control: player}}
groups:
  horde: {combine: sum, members: [grunt]}
  match: {combine: balance, members: [horde, me]}
learning: {episodes: 200}
"""
RIVALS = """
title: First draft
episode: {seconds: 600}
ogres: {ann: {colour: red}, bob: {colour: blue}}
groups: {match: {combine: balance, members: [ann, bob]}}
learning: {episodes: 20}
"""


@pytest.fixture(scope="module")
def display():
    with x_server() as name:
        yield name


@pytest.fixture
def folder(tmp_path):
    path = tmp_path / "mes ogres à moi"
    (path / ".settings").mkdir(parents=True)
    (path / ".settings" / "settings.json").write_text('{"window": [640, 360], "volume": "loud"}')
    return path


def share_of(picture, colour):
    return (np.abs(picture.astype(int) - colour).max(axis=2) < 12).mean()


def is_grassy(picture):
    red, green, blue = picture[len(picture) // 2 :].astype(int).transpose(2, 0, 1)
    return ((green > red) & (green > blue + 20)).mean() > 0.4 and picture.std() > 20


GOLD, RED, BLUE = (255, 204, 71), (217, 72, 15), (10, 111, 209)


def test_from_the_title_through_a_round_to_the_results_and_its_replay(display, folder):
    (folder / "ronde.yaml").write_text(ROUND, "utf-8")
    with Game(display, folder) as game:
        game.wait_for("Ogrefield")
        title = game.picture()
        assert title.shape == (360, 640, 3)
        assert is_grassy(title)
        assert share_of(title[:70, :220], GOLD) > 0.1

        game.click("Settings")
        game.click("Low")
        game.press("Escape")
        game.wait_until(lambda seen: "Graphics" not in seen["texts"])
        game.click("Yours")
        game.wait_for("Brève ronde")
        game.click("Play")
        game.wait_for("Collect the glowing pickups")
        start = game.seen["ogres"][2]
        game.xdotool("keydown", "w", "keydown", "space")
        game.wait_for("Reloading")
        playing = game.picture()
        game.wait_for("Play again")
        game.xdotool("keyup", "w", "keyup", "space")
        end = game.seen["ogres"][2]
        assert math.dist(start, end) > 5
        assert is_grassy(playing)
        assert share_of(game.picture()[:, 400:], GOLD) > share_of(playing[:, 400:], GOLD) + 0.02

        game.click("Save replay")
        game.wait_for("Saved the replay")
        replay = Replay(folder / "replays" / "ronde-1.replay")
        replay.seek(replay.length)
        assert replay.snapshot().positions(replay.length)[2] == pytest.approx(end)

        game.press("Return")
        game.wait_until(lambda seen: "Play again" not in seen["texts"] and seen["tick"] < replay.length)
        game.press("Escape")
        game.click("Quit")
        assert game.finish() == ""
    remembered = json.loads((folder / ".settings" / "settings.json").read_text())
    assert (remembered["quality"], remembered["level"]) == ("low", "ronde.yaml")

    with Game(display, folder, "watch", "replays/ronde-1.replay") as game:
        game.wait_until(lambda seen: seen.get("tick", 0) > 0)
        game.press("space")
        left, y = game.wait_for("Orbit")
        game.click_at(left, y - 23)
        assert 0.3 < game.seen["tick"] / replay.length < 0.7
        game.press("Left")
        assert game.seen["tick"] == 0


def test_a_campaign_from_its_first_briefing_to_a_commanded_mission(display, folder):
    write_pack(folder / "pack")
    with Game(display, folder, "play", "pack") as game:
        game.wait_for("0 / 10")
        game.press("Return")
        game.wait_for("Raid: Rob their camp.")
        game.click("Start")
        game.press("2")
        game.wait_for("Raid!")
        game.xdotool("keydown", "Shift_L", "keydown", "w")
        game.wait_for("Winded")
        game.xdotool("keyup", "w", "keyup", "Shift_L")
        game.wait_for("You took 0 hits.")
        game.wait_for("A new best!")
        game.click("Watch replay")
        game.wait_for("Order: raid")
        game.press("Escape")
        game.click("Next mission")
        game.click("Blood")
        game.wait_for("fury")
        game.click("Let them learn")
        game.click("Skip ahead")
        game.wait_for("You lose")
        game.click("Title screen")
        game.wait_for("2 / 10")
        game.click("Quit")
        assert game.finish() == ""
    kept = json.loads((folder / ".settings" / "progress.json").read_text())["levels"]
    assert [(best["stars"], best["plays"]) for best in kept.values()] == [(2, 1), (0, 1)]


def test_watching_inspecting_taking_over_and_resizing(display, folder):
    (folder / "rivals.yaml").write_text(RIVALS)
    with Game(display, folder, "watch", "rivals.yaml", "--size", SIZE) as game:
        game.wait_for("Hierarchy")
        scores = game.picture()[:45, 200:440]
        assert share_of(scores, RED) > 0.08
        assert share_of(scores, BLUE) > 0.08

        game.press("space")
        paused = game.seen["tick"]
        game.press("period")
        assert game.seen["tick"] == paused + 30

        game.drag((320, 200), (400, 200))
        assert game.seen["yaw"] < -20
        game.click("Overhead")
        game.wait_until(lambda seen: 170 < seen["on_screen"][1][0] < 470)
        game.settle(20)
        game.click_at(*game.seen["on_screen"][1])
        game.wait_for("Take over")
        game.press("space")
        game.wait_for("towards nearest pickup")

        game.press("t")
        assert game.seen["player"] == 1
        game.press("t")
        assert game.seen["player"] is None

        game.xdotool("windowsize", game.seen["window"], 400, 500)
        game.wait_until(lambda seen: seen["size"] == [640, 500])  # it has a least size
        assert is_grassy(game.picture())
        assert all(0 <= x <= 640 and 0 <= y <= 500 for x, y in game.seen["texts"].values())

        game.click("Learn")
        game.wait_for("Learning")
        game.press(*["plus"] * 6)
        game.wait_for("trained for 20")
        game.click("Save run")
        game.wait_for("Saved the run")
        assert open_run(folder / "runs" / "rivals-1")[1].episodes == 20
        game.press("Escape")
        game.click("Quit")
        assert game.finish() == ""


def test_saving_the_level_retrains_and_a_broken_save_only_complains(display, folder):
    level = folder / "rivals.yaml"
    level.write_text(RIVALS)
    with Game(display, folder, "watch", "rivals.yaml", "--set", "ogres.bob.count=3") as game:
        game.wait_for("First draft")

        level.write_text(RIVALS.replace("balance", "balanse"))
        game.wait_for("rivals.yaml, line 5")
        tick = game.seen["tick"]
        game.wait_until(lambda seen: seen["tick"] > tick)

        draft = folder / "rivals.yaml~"
        draft.write_text(RIVALS.replace("First", "Second").replace("colour: red", "count: 2"))
        draft.replace(level)
        game.wait_for("Second draft")
        texts = game.seen["texts"]
        assert {"2 ogres", "3 ogres"} <= set(texts)
        assert not any("line 5" in text for text in texts)


def test_edit_opens_the_picked_level_in_the_editor(display, folder):
    (folder / "rivals.yaml").write_text(RIVALS)
    with Game(display, folder) as game:
        game.wait_for("Ogrefield")
        game.click("Yours")
        game.wait_for("First draft")
        game.click("Edit")
        game.wait_for("Undo")
        game.wait_for("ann")
