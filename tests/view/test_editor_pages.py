"""The editor's pages, stepped offscreen."""

import numpy as np
import pytest

from ogrefield.level import load_level
from ogrefield.level.editing.keys import set_key
from ogrefield.level.starter import on_generated_map
from ogrefield.view.display import capture
from ogrefield.view.editor import trials
from tests.view.stepping import click, open_screen, press, wait_until
from tools.benchmark.probes.editor import place_of

UNTRAINED = "learning: {steps: 0}\n"
UNEVEN = "ogres: {red: {count: 3}, blue: {}}\ngroups: {match: {combine: balance, members: [red, blue]}}\n"


@pytest.fixture
def edit(app, tmp_path):
    def open_text(text):
        (tmp_path / "mine.yaml").write_text(text, "utf-8")
        editor = open_screen(app, tmp_path / "mine.yaml", "edit")
        press(app, "x", dt=5)  # the camera settles
        return editor

    yield open_text
    press(app, "control-s")


def shown(app, texts):
    texts.clear()
    app.frame(0, render=False)
    return " ".join(texts)


def test_a_stroke_is_in_the_next_picture_and_is_one_step_to_undo(app, edit):
    editor = edit("map: |\n" + ("  " + "." * 12 + "\n") * 12 + "ogres: {a: {}}\n" + UNTRAINED)
    press(app, "2", "x", "x", dt=5)
    before, (x, y) = editor.state.level.map, np.multiply(place_of(editor, 6, 6), app.ui.scale).astype(int)
    colours = []
    app.controls.press("mouse1")
    for column in (1, 10):
        app.controls.pointer = place_of(editor, 6, column)
        app.frame(0)
        colours.append(capture(app.base)[y, x].argmax())
    assert (colours, editor.state.level.map) == ([1, 2], before)  # green, then blue
    app.controls.release("mouse1")
    app.frame(0, render=False)
    assert editor.state.level.map.split()[6] == ".~~~~~~~~~~~"
    wait_until(app, lambda: editor.arena.level is editor.state.level)
    press(app, "control-z")
    assert editor.state.level.map == before


def test_the_table_says_what_a_gap_is_between(app, edit, texts):
    editor = edit(UNEVEN + "learning: {episodes: 20}")
    wait_until(app, lambda: editor.trials.after)
    red = editor.trials.after.tested.score("red").mean()
    assert "between the top and the bottom of red's 3 ogres and blue, each ogre alone" in shown(app, texts)
    assert f"3 × {red / 3:.1f}" in texts


def test_a_long_training_is_explained_along_the_way(app, edit, texts, monkeypatch):
    monkeypatch.setattr(trials, "FIRST_LOOK", 0)
    editor = edit("ogres: {a: {}}\ngroups: {it: {formula: a >= 5}}\nlearning: {episodes: 0}")
    editor.state.change(set_key, ("learning",), {"episodes": 10**8, "alpha": 1e-9})
    press(app, "6")
    wait_until(app, lambda: editor.arena.level is editor.state.level)
    wait_until(app, lambda: "Likely cause: still learning. The ogres have had 0%" in shown(app, texts))
    found = editor.findings.explanation
    click(app, texts, "Watch a failing episode")
    wait_until(app, lambda: editor.arena.match.episode == found.episodes["it"] > 0)
    editor.arena.match.advance(10**6)
    assert editor.arena.match.snapshot().scores[0] < 5
    press(app, "escape")
    wait_until(app, lambda: editor.arena.match is editor.trials.loader.match)


def test_an_order_is_made_with_the_mouse_and_holds_only_under_itself(app, edit, texts, tmp_path):
    edit(on_generated_map(0) + UNTRAINED)
    for words in ("Mission", "+ Order", "such as red.stolen"):
        click(app, texts, words)
    app.controls._type("blue.")
    app.frame(0, render=False)
    for words in ("hurt", "Groups (0)"):  # the second click confirms the formula
        click(app, texts, words)
    app.frame(5, render=False)
    for words in ("war", "balance", "Done with Order 1", "Save"):
        app.frame(5, render=False)
        click(app, texts, words)
    level = load_level(tmp_path / "mine.yaml")
    ordered = {name: group.formula or group.combine for name, group in level.orders["Order 1"].groups.items()}
    assert (ordered, level.groups["war"].combine) == ({"wish1": "blue.hurt", "war": "balance"}, "contest")


def test_quitting_in_the_middle_of_play_asks_about_unsaved_work(app, edit, texts):
    editor = edit(UNEVEN + UNTRAINED)
    press(app, "o", "p", "x")
    wait_until(app, lambda: editor.ready)
    assert (editor.arena.level.ogre_count, editor.arena.feed.player is not None) == (5, True)
    app.quit()
    assert (app.running, "Save before leaving?" in shown(app, texts)) == (True, True)
    click(app, texts, "Cancel")
