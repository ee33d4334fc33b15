"""The classics in the real window, under Xvfb, and with no display."""

import re

import numpy as np
import pytest
from PIL import Image

from tests.view.driver import NO_DISPLAY, Game, require_offscreen, x_server

SIZE = ("--size", "400x226")
MOST_CLICKS = 1000


@pytest.fixture(scope="module")
def display():
    with x_server() as name:
        yield name


def line(game, pattern):
    return next(filter(None, (re.search(pattern, text) for text in game.seen["texts"])), None)


def tap(game, words):
    """Quicker than `click`, of which a game needs some two hundred."""
    place = ("--window", game.seen["window"], *game.wait_for(words))
    game.xdotool("mousemove", *place, "mousedown", 1, "mouseup", 1)


def move_as_hinted(game):
    start, end = game.wait_until(lambda _: line(game, r"^Hint: (\w+)/(\w+)")).groups()
    tap(game, start)
    tap(game, end)


def test_a_whole_game_of_backgammon_is_played_with_the_mouse(display, tmp_path):
    with Game(display, tmp_path, "play", "tavern", *SIZE) as game:
        game.wait_for("Winning chances")
        game.xdotool("key", *["plus"] * 6)
        game.wait_for("Your roll")
        tap(game, "1-ply")
        tap(game, "Roll")
        game.wait_for("a ringed checker")
        pips = {text for text in game.seen["texts"] if text.endswith(" pips")}
        tap(game, "Hint")
        move_as_hinted(game)
        game.wait_until(lambda seen: any(text.endswith(" pips") for text in seen["texts"].keys() - pips))
        tap(game, "Undo")
        game.wait_until(lambda seen: pips == {text for text in seen["texts"] if text.endswith(" pips")})
        tap(game, "Rollout")
        game.wait_for("Rollout: wins")

        for _ in range(MOST_CLICKS):
            if ending := line(game, "^(You win|The ogre wins) (the game|a gammon|a backgammon)"):
                break
            if line(game, "^Hint: "):
                move_as_hinted(game)
            elif line(game, "Click a"):
                tap(game, "Hint")
            else:
                game.wait_for("Undo")
                tap(game, next(iter({"Roll", "Done"} & game.seen["texts"].keys()), "Undo"))
        assert ending
        game.wait_until(lambda seen: "0 pips" in seen["texts"])
        tap(game, "Again")
        game.wait_for("Your roll")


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
