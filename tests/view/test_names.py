"""Users' text stays text on every screen, and in the names of the files that are saved."""

import json

import pytest

from ogrefield.view.screens.title import TitleScreen
from ogrefield.view.widgets.canvas import Canvas
from tests.view.stepping import open_screen, press, wait_until

NAMES = ["<b>", "[red]", "=1+1", "$x$", "../x", "{0}%s", "W" * 100, "鬼👹Ωж"]
TITLE = "\1red\1../<b>\2\0\n\u202e" + "鬼W" * 400


@pytest.fixture
def path(tmp_path):
    *ogres, team, contest = NAMES
    level = {
        "title": TITLE,
        "about": TITLE,
        "ogres": {name: {"control": "nearest"} for name in ogres},
        "groups": {
            team: {"combine": "sum", "members": ogres[:2]},
            contest: {"combine": "balance", "members": [team, *ogres[2:]]},
        },
    }
    path = tmp_path / "..[a] $x$ %d <b>.yaml"
    path.write_text(json.dumps(level, ensure_ascii=False), "utf-8")
    return path


@pytest.fixture
def written(monkeypatch):
    """Each text that is drawn. None may be wider than the window."""
    texts, shorten, draw_text = set(), Canvas._shortened, Canvas.text

    def text(canvas, words, at, *arguments, **options):
        texts.add(words)
        draw_text(canvas, words, at, *arguments, **options)

    def shortened(canvas, words, font, room):
        line = shorten(canvas, words, font, room)
        assert canvas.measure(line, font) <= canvas.window.width
        return line

    monkeypatch.setattr(Canvas, "text", text)
    monkeypatch.setattr(Canvas, "_shortened", shortened)
    return texts


def test_watching_shows_them_as_they_are_and_saves_under_a_plain_name(app, path, written, capfd):
    screen = open_screen(app, path, "watch")
    press(app, "g", *["tab"] * len(NAMES))
    app.controls.pointer = screen._analysis._whole._visible[NAMES[-2]].centre
    press(app, "r")
    wait_until(app, lambda: any("Saved the replay" in text for text in written))
    assert {TITLE, *NAMES, f"{NAMES[-2]}: sum"} <= written
    assert list(path.parent.rglob("*.replay")) == [path.parent / "replays" / "a-x-d-b-1.replay"]
    assert capfd.readouterr() == ("", "")


def test_the_editor_shows_them_as_they_are_and_saves_them_unchanged(app, path, written):
    editor = open_screen(app, path, "edit")
    before = editor.state.level
    press(app, "o", "control-s", *["tab"] * (len(NAMES) + 1))
    assert {TITLE, path.name, *NAMES} <= written
    after = open_screen(app, path, "play").arena.level
    assert (after.title, after.groups, list(after.ogres)[:-1]) == (TITLE, before.groups, list(before.ogres))


def test_typing_in_a_long_title_cuts_none_of_it_off(app, path):
    editor = open_screen(app, path, "edit")
    app.controls.pointer = (100, 490)
    press(app, "mouse1", "x", "end", "backspace", "enter")
    assert editor.state.level.title == TITLE[:-1]


def test_the_title_screen_lists_them_as_they_are(app, path, written):
    app.show(lambda: TitleScreen(app))
    wait_until(app, lambda: app.screen.ready)
    press(app, "tab", "x")
    assert TITLE in written
