"""Levels and screens come and go, and leave nothing behind."""

import gc
import itertools
import threading
import time
from collections import Counter

import pytest

from ogrefield.view.scene import Happening, rim
from ogrefield.view.screens.title import TitleScreen
from tests.view.stepping import open_screen, press, save_and_wait, wait_until
from tools.soak import census, drafts

SCRIPTED = "title: {}\nfield: {{seed: {}}}\nogres: {{a: {{count: {}, control: nearest}}}}"
BOUNDED = (
    "ogrefield.view.widgets",
    "ogrefield.view.controls",
)  # their caches fill slowly, up to a stated size


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.yaml"


def held_by(app):
    for _ in range(2):  # a texture is let go in the frame after its last use
        gc.collect()
        app.frame(0)
    kinds, counts = Counter(map(type, gc.get_objects())), census(app)
    ours = {kind: count for kind, count in kinds.items() if str(kind.__module__).startswith("ogrefield.")}
    return Counter(
        {str(kind): count for kind, count in ours.items() if not kind.__module__.startswith(BOUNDED)}
        | {name: counts[name] for name in ("Files", "Nodes", "Buffers", "Tasks", "Hooks")}
        | {"Frozen": gc.get_freeze_count(), "Threads": sum(each.daemon for each in threading.enumerate())}
    )


def assert_nothing_piles_up(app, lap):
    """Cancelled work may hold on for a moment, so the count gets some tries."""
    for _ in range(2):  # the second finds its brains in the cache, as the rest will
        lap()
    gc.unfreeze()  # or the first count would miss all that was made before the last compiling
    before = held_by(app)
    for _ in range(2):
        lap()
    for _ in range(20):
        if not (grown := held_by(app) - before):
            break
        time.sleep(0.5)
    assert not grown


def test_reloads_leave_nothing_behind(app, path):
    saves = list(itertools.islice(drafts(episodes=3), 4))
    path.write_text(saves[-2])
    screen = open_screen(app, path, "watch", learn=True)

    def lap():
        for number, text in enumerate(saves):
            if "mistake" not in text:
                save_and_wait(app, path, text, f"Draft {number}")
                press(app, "tab")
        screen.loader.training.wait()

    assert_nothing_piles_up(app, lap)


def test_screens_and_edits_leave_nothing_behind(app, path, monkeypatch):
    monkeypatch.setattr(app, "forced_quality", "medium")  # which has buffers for shadows and smoothing
    path.write_text(next(drafts(episodes=3)))

    def lap():
        for mode in ("watch", "play", "edit"):
            screen = open_screen(app, path, mode)
        for key in ("o", "control-z"):
            level = screen.arena.level
            press(app, key)
            wait_until(app, lambda level=level: screen.trials.after and screen.arena.level is not level)
        app.show(lambda: TitleScreen(app))
        app.frame(0, render=False)
        app.go_home()
        app.frame(0)

    assert_nothing_piles_up(app, lap)


def test_sparks_do_not_outlive_an_ogre_that_a_reload_removes(app, path):
    path.write_text(SCRIPTED.format("Many", 1, 6))
    arena = open_screen(app, path, "watch").arena
    while not any(event.kind is Happening.PICKUP and event.ogre > 0 for event in arena.events):
        app.frame(0.1, render=False)
    save_and_wait(app, path, SCRIPTED.format("One", 1, 1), "One")
    assert len(arena.scene.ogre_positions) == 1


def test_no_frame_makes_a_landscape_or_plants_the_woods(app, path, monkeypatch):
    path.write_text(SCRIPTED.format("First", 1, 1))
    arena, planters, plant = open_screen(app, path, "watch").arena, [], rim.plant
    monkeypatch.setattr(
        rim, "plant", lambda *plan: planters.append(threading.current_thread()) or plant(*plan)
    )
    save_and_wait(app, path, SCRIPTED.format("Crowd", 1, 2), "Crowd")
    assert not planters
    save_and_wait(app, path, SCRIPTED.format("Wide", "2, size: 2000", 2), "Wide")
    arena.camera.look_at((0, 0))
    arena.camera.cut()
    wait_until(app, lambda: arena.scene._rim._woods.plot.x < 100)
    assert 2 <= len(planters) <= 3  # the landscape, the whole field if a frame saw it, and the corner
    assert threading.main_thread() not in planters
