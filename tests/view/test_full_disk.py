"""A save that fails is told, leaves nothing half made, and loses nothing."""

import resource
from contextlib import contextmanager

import numpy as np
import pytest

from ogrefield.errors import InputError
from ogrefield.view import recording
from ogrefield.view.jobs import Jobs
from tests.view.stepping import open_screen, press, wait_until

LEVEL = "title: Mine\nogres: {a: {}}\nlearning: {episodes: 2}\n"


@contextmanager
def disk_full(room=0):
    """The system refuses to make any file longer."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "mine.yaml").write_text(LEVEL)
    return tmp_path / "mine.yaml"


@pytest.fixture
def complaints(app, monkeypatch):
    told = []
    monkeypatch.setattr(app.notices, "complain", told.append)
    return told


def contents(folder):
    return {file.name: file.read_text() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize(("key", "folder"), [("r", "replays"), ("k", "runs")])
def test_a_replay_or_a_run(app, path, complaints, key, folder):
    open_screen(app, path, "watch")
    with disk_full():
        press(app, key)
        wait_until(app, lambda: complaints)
    assert f"{folder}/mine-1" in complaints[0]
    assert not list((path.parent / folder).iterdir())


def test_one_that_fails_as_the_window_closes_is_still_told(tmp_path):
    jobs, told = Jobs(), []
    jobs.save((tmp_path / "no folder" / "file").touch, print)
    jobs.close(told.append)
    assert "no folder" in told[0]


def test_the_settings(app, tmp_path, complaints, monkeypatch):
    monkeypatch.setenv("OGREFIELD_SETTINGS", str(tmp_path))
    monkeypatch.setattr(app, "offscreen", False)
    monkeypatch.setattr(app, "settings", app.settings.model_copy(update={"volume": 0.1}))
    app.keep_settings()
    before, app.settings.volume = contents(tmp_path), 0.2
    with disk_full():
        app.keep_settings()
        app.keep_settings()
    assert len(complaints) == 1
    assert contents(tmp_path) == before != {}


def test_the_editors_level_is_printed_if_nothing_else_can_keep_it(app, path, capsys):
    editor = open_screen(app, path, "edit")
    with disk_full():
        press(app, "o", "control-s")
        assert "mine.yaml" in editor.state.news[0]
        assert editor.state.session.unsaved
        app.go_home()
        app.frame(0, render=False)
    assert editor.state.session.draft.text in capsys.readouterr().out
    assert path.read_text() == LEVEL


@pytest.mark.parametrize("count", [2, 100])
def test_a_clip_leaves_the_file_that_it_would_replace(tmp_path, count):
    (tmp_path / "clip.mp4").write_text("An earlier one")
    frames = np.random.default_rng(0).integers(0, 255, (count, 64, 64, 3), np.uint8)
    with disk_full(room=100), pytest.raises(InputError, match=r"clip\.mp4"):
        recording.save_mp4(tmp_path / "clip.mp4", frames, 30, (64, 64))
    assert contents(tmp_path) == {"clip.mp4": "An earlier one"}
