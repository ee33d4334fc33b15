"""`watch --connect`, against a real server on loopback."""

import contextlib

import pytest
from PIL import Image

from ogrefield.cli.watch import watch
from ogrefield.errors import InputError
from ogrefield.level import load_level
from ogrefield.server.address import Address, listen
from ogrefield.server.broadcast import Broadcast
from ogrefield.server.exhibition import Exhibition
from ogrefield.training.trainer import Trainer
from tests.view.driver import NO_DISPLAY, Game, require_offscreen, x_server

TOKEN = "correct-horse-battery"
SMALL = ("--quality", "low", "--size", "640x360")


@contextlib.contextmanager
def server(episodes, port=0):
    exhibition = Exhibition(Trainer(load_level("3v1")).train(episodes), 1.0)
    with listen(Address(port=port), TOKEN) as listener, Broadcast(exhibition, listener, TOKEN):
        yield listener.getsockname()[1]


def test_the_window_follows_a_server_says_when_it_is_gone_and_finds_it_again(tmp_path):
    with x_server() as display, contextlib.ExitStack() as window:
        with server(12) as port:
            arguments = ("watch", "--connect", str(port), "--token", TOKEN, *SMALL)
            game = window.enter_context(Game(display, tmp_path, *arguments))
            game.wait_for("12 episodes")
            first = game.seen["ogres"]
            game.wait_until(lambda seen: seen["ogres"] != first)
        game.wait_for("has stopped")
        with server(34, port):
            game.wait_for("34 episodes")
            game.wait_for("Live from")


def test_a_screenshot_of_a_server_needs_no_display(ogrefield, tmp_path):
    require_offscreen()
    with server(12) as port:
        arguments = ("watch", "--connect", port, "--screenshot", "live.png", "--seconds", 0.1, *SMALL)
        ogrefield(*arguments, env=NO_DISPLAY | {"OGREFIELD_TOKEN": TOKEN})
    assert Image.open(tmp_path / "live.png").size == (640, 360)


def test_a_server_or_a_level_must_be_named_but_not_both():
    with pytest.raises(InputError, match="Name a level"):
        watch()
    with pytest.raises(InputError, match="the server decides"):
        watch("3v1", connect="127.0.0.1")
