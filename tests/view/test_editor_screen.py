"""The editor's screen, stepped offscreen. Keys are sent as each system's Panda3D window sends them."""

from functools import partial
from types import SimpleNamespace

import pytest
from pydantic import Field

from ogrefield.level import Level, parse_level
from ogrefield.level.checking.sentences import sentences
from ogrefield.level.editing import changes
from ogrefield.training.background import BackgroundTraining
from ogrefield.view import controls
from ogrefield.view.editor import level_form
from ogrefield.view.level_watcher import _same_name
from ogrefield.view.screens.title import TitleScreen
from tests.view.stepping import open_screen, press, save_and_wait, wait_until

LEVEL = """
title: Mine
ogres: {a: {}, b: {}}
groups: {match: {formula: -abs(a - b)}}
learning: {episodes: 20}
"""
TITLE_FIELD = (100, 490)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "mine.yaml").write_text(LEVEL)
    return tmp_path / "mine.yaml"


def test_renaming_keeps_both_figures_and_the_brain(app, path, monkeypatch):
    editor = open_screen(app, path, "edit")
    state, trials = editor.state, editor.trials
    wait_until(app, lambda: trials.after)
    state.change(changes.set_ogre, "a", "speed", 2)
    wait_until(app, lambda: trials.before and trials.after)
    figures = trials.before.figures["a"], trials.after.figures["a"]

    monkeypatch.setattr(BackgroundTraining, "_train", None)
    for name, step in (("the hare", lambda: state.rename("a", "the hare")), ("a", state.session.undo)):
        step()
        wait_until(app, lambda name=name: name in editor.arena.level.ogres or trials.loader.error)
        assert (trials.loader.error, trials.before.figures[name], trials.after.figures[name]) == (
            None,
            *figures,
        )


@pytest.mark.parametrize("name", ["3v1", "duel-easy"])
def test_the_title_screen_selects_the_copy_of_a_bundled_level(app, tmp_path, monkeypatch, name):
    monkeypatch.setattr(app.settings, "level", "3v1")
    (tmp_path / "duel.yaml").write_text(LEVEL)
    open_screen(app, name, "edit")
    press(app, "control-s")
    app.show(lambda: TitleScreen(app))
    wait_until(app, lambda: app.screen.ready)
    assert app.screen.picked.path.resolve() == tmp_path / f"{name.removesuffix('-easy')}.yaml"


def test_a_watched_file_that_is_renamed_is_missed_in_one_line(app, tmp_path, texts):
    path = tmp_path.joinpath("3v1.yaml").relative_to(tmp_path)  # a bundled level must not take its place
    path.write_text(LEVEL)
    screen = open_screen(app, path, "watch")
    save_and_wait(app, path, LEVEL.replace("Mine", "Watched"), "Watched")
    path.rename("other.yaml")
    wait_until(app, lambda: any("3v1.yaml has been renamed or removed" in text for text in texts))
    assert screen.arena.level.title == "Watched"
    save_and_wait(app, path, LEVEL, "Mine")


def test_the_watcher_compares_names_as_macos_does():
    assert _same_name("Gro\u0308ße.YAML", "größe.yaml")
    assert not _same_name("grose.yaml", "größe.yaml")


class LaterLevel(Level):
    fog: bool = Field(default=False, description="True hides far pickups; see the manual.")
    wind_speed: float = Field(default=0, ge=0, le=40, title="Wind", description="Metres a second.")


def test_a_new_key_of_the_model_is_offered_and_explained(app, path, texts, monkeypatch):
    level = LaterLevel.model_validate({"ogres": {"a": {}}, "fog": True, "wind_speed": 2.5})
    assert sentences(level)[1:] == [
        "`fog` is on: it hides far pickups.",
        "`wind_speed` is 2.5: metres a second.",
    ]
    assert sentences(parse_level("ogres: {a: {}}\ncrossbows: {range: 9}"))[1].startswith("`crossbows` is on")

    editor, made = open_screen(app, path, "edit"), []
    form = editor._form
    form.state = SimpleNamespace(level=level, change=lambda _, *setting: made.append(setting) or True)
    monkeypatch.setattr(editor, "_draw_form", partial(level_form.draw_level_form, form))
    press(app, "x")
    for place in (texts["off"], texts["2.5"]):
        app.controls.pointer = (place[0] + 2, place[1])
        press(app, "mouse1", "x")
    app.controls._type("7")
    press(app, "enter")
    assert made == [("fog", False), ("wind_speed", 7)]
    assert {"Fog", "Wind", "Metres a second."} <= texts.keys()


def on_a_mac(app, key, modifier=None, raw=None):
    """The order of handle_key_event in Panda3D's cocoaGraphicsWindow.mm."""
    send = app.controls
    if modifier:
        send.press(modifier)
    send.held.add(f"raw-{raw or key}")
    send._type(key if len(key) == 1 else "\x7f")
    send.press(f"{modifier}-{key}" if modifier else key)
    send.held.clear()
    app.frame(0.1, render=False)


@pytest.mark.parametrize("modifier", ["control", "meta"])
def test_a_macs_shortcuts_work_in_a_text_field_and_type_nothing(app, path, modifier):
    editor = open_screen(app, path, "edit")
    app.controls.pointer = TITLE_FIELD
    press(app, "mouse1", "x", "end")
    on_a_mac(app, "a", modifier)
    for letter in "abc":
        on_a_mac(app, letter)
    press(app, "home")
    on_a_mac(app, "backspace", raw="delete")
    on_a_mac(app, "s", modifier)
    assert "title: bc\n" in path.read_text()
    on_a_mac(app, "z", modifier)
    assert editor.state.level.title == "Mine"
    press(app, f"shift-{modifier}-z")
    assert editor.state.level.title == "bc"


def test_a_macs_delete_key_removes_the_selection(app, path):
    editor = open_screen(app, path, "edit")
    editor.state.select("match")
    on_a_mac(app, "backspace")
    assert not editor.state.level.groups
    editor.state.session.undo()


def test_altgr_still_types(app):
    app.controls.held |= {"control", "alt"}
    app.controls._type("@")
    app.controls.held.clear()
    app.frame(0, render=False)
    assert app.controls.typed == "@"


@pytest.mark.parametrize("key", ["f11", "alt-enter", "control-meta-f"])
def test_full_screen_has_keys_that_every_system_delivers(app, monkeypatch, key):
    monkeypatch.setattr(app.settings, "fullscreen", False)
    press(app, key)
    app.controls.held.clear()
    assert app.settings.fullscreen


def test_a_swipe_on_a_macs_trackpad_is_a_few_notches(app, monkeypatch):
    clock = iter(range(1000))
    monkeypatch.setattr(controls, "FASTEST_WHEEL", 10)
    monkeypatch.setattr(controls, "time", SimpleNamespace(perf_counter=lambda: next(clock) / 125))
    monkeypatch.setattr(app.controls, "_wheel_ready", 0)
    for _ in range(60):  # half a second's movements
        app.controls.press("wheel_up")
    app.frame(0, render=False)
    assert app.controls.wheel == 5
