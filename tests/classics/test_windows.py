"""The classics in the real window, under Xvfb, and with no display."""

import re

import numpy as np
import pytest
from PIL import Image

from tests.view.driver import NO_DISPLAY, Game, require_offscreen, x_server

SIZE = ("--size", "640x360")
HINT = r"^Hint: (\w+)/(\w+)"
ENDING = "^You win |^The ogre wins "


@pytest.fixture(scope="module")
def display():
    with x_server() as name:
        yield name


def read(game, pattern):
    """Waits for a text that matches."""
    return game.wait_until(
        lambda seen: next(filter(None, map(re.compile(pattern).search, seen["texts"])), None), pattern
    )


def tap(game, words):
    """Clicks, and waits for the window to say something new. xdotool's own click takes 0.1 s."""
    place, before = game.wait_for(words), game.seen
    game.xdotool("mousemove", "--window", before["window"], *place, "mousedown", 1, "mouseup", 1)
    game.wait_until(lambda seen: seen["texts"] != before["texts"], f"an answer to {words}")


def pips(game):
    return {text for text in game.seen["texts"] if text.endswith(" pips")}


def test_a_whole_game_of_backgammon_is_played_with_the_mouse(display, tmp_path):
    with Game(display, tmp_path, "play", "tavern", *SIZE) as game:
        game.wait_for("Winning chances")
        while "256×" not in game.seen["texts"]:
            game.press("plus")
        game.wait_for("Your roll")
        tap(game, "Roll")
        before = pips(game)
        tap(game, "Hint")
        for place in read(game, HINT).groups():
            tap(game, place)
        assert pips(game) != before
        tap(game, "Undo")
        assert pips(game) == before
        game.press("r")
        game.wait_for("Rollout: wins")

        while not re.search(ENDING, (found := read(game, f"{HINT}|{ENDING}|^You rolled.*|Your roll"))[0]):
            button = "Roll" if found[0] == "Your roll" else "Hint" if "Click" in found[0] else "Done"
            for words in found.groups() if found[1] else [button]:
                tap(game, words)
        assert "0 pips" in pips(game)
        tap(game, "Again")
        game.wait_for("Your roll")
        assert "167 pips" in pips(game)


def test_a_crossing_is_played_with_the_keys(display, tmp_path):
    # The other ogre needs three hops, and never comes near.
    (tmp_path / "race.yaml").write_text(
        "kind: crossing\ngrid: {width: 2, height: 4}\n"
        "ogres: {me: {start: 0, goal: 4, control: random}, it: {start: 1, goal: 7, control: direct}}"
    )
    with Game(display, tmp_path, "play", "race.yaml", *SIZE) as game:
        game.wait_for("You wear the crown")
        game.press("F1")
        game.wait_for("Both ogres hop at once")
        game.press("Escape", "Left", "Up", "w")
        game.wait_for("you  ·  arrived 1 of 1")
        game.wait_for("direct  ·  arrived 0 of 1")
        game.press("Escape")
        game.click("Quit")
        assert game.finish() == ""


def test_a_crossing_is_filmed_with_no_display(ogrefield, tmp_path):
    require_offscreen()
    options = ("--record", "clip.gif", "--screenshot", "last.png", "--seconds", 0.3, "--speed", 4, "--learn")
    ogrefield("watch", "crossing-2", *options, *SIZE, "--quality", "low", env=NO_DISPLAY)
    red, _, blue = np.asarray(Image.open(tmp_path / "last.png"), int)[113:].transpose(2, 0, 1)
    assert (blue > red + 60).mean() > 0.15  # the water
    assert Image.open(tmp_path / "clip.gif").n_frames > 1
