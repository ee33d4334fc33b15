"""What differs on Windows. There these meet the real thing, and elsewhere a stand-in that fails alike."""

import errno
import itertools
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

import ogrefield as api
from ogrefield import files
from ogrefield.command_lines import command_line
from ogrefield.errors import InputError
from ogrefield.level.editing.edit_session import EditSession
from ogrefield.level.starter import write_starter
from ogrefield.server.broadcast import FRAME_SECONDS, PROCESSOR_SHARE, FrameBudget
from ogrefield.training.checkpoints import SPARE_BRAIN
from ogrefield.training.runs import BRAIN
from ogrefield.view import recording
from ogrefield.view.editor.editor_state import EditorState
from ogrefield.view.editor.save_prompts import SavePrompts

LEVEL = "ogres: {a: {}}\nlearning: {episodes: 20}\n"


@pytest.fixture
def opened(monkeypatch):
    """Holds a file open, as another program would."""
    held, replace = set(), Path.replace

    def refusing(draft, path):
        if path in held:
            error = PermissionError(errno.EACCES, "Access is denied")
            error.winerror = 5
            raise error
        return replace(draft, path)

    @contextmanager
    def hold(path):
        with path.open("rb"):
            held.add(path)
            yield
            held.clear()

    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr("ogrefield_ai.files.PAUSES", (0, 0))
    return hold


def test_a_write_outwaits_a_brief_reader(opened, tmp_path, monkeypatch):
    path = tmp_path / "a.txt"
    path.write_text("old")
    reader = opened(path)
    reader.__enter__()
    monkeypatch.setattr("time.sleep", lambda _: reader.__exit__(None, None, None))
    files.write_atomically(path, "new")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("new", [path])


@pytest.mark.parametrize("name", ["metrics.csv", "report.html", "curves.png"])
def test_training_goes_on_while_its_table_or_report_is_open(opened, tmp_path, caplog, name):
    level = api.parse_level(LEVEL)
    api.train(level, episodes=10, out=tmp_path)
    with opened(tmp_path / name):
        api.train(level, out=tmp_path, resume=True)
    assert api.load_run(tmp_path)[1].episodes == 20
    assert [name in message and "out of date" in message for message in caplog.messages] == [True]


def test_a_brain_that_cannot_be_replaced_is_saved_beside_it(opened, tmp_path):
    level = api.parse_level(LEVEL)
    api.train(level, episodes=10, out=tmp_path)
    with opened(tmp_path / BRAIN), pytest.raises(InputError, match=SPARE_BRAIN):
        api.train(level, out=tmp_path, resume=True)
    assert api.load_run(tmp_path)[1].episodes == 10
    (tmp_path / SPARE_BRAIN).replace(tmp_path / BRAIN)
    assert api.load_run(tmp_path)[1].episodes == 20


def test_the_editor_keeps_its_work_until_the_file_is_free(opened, tmp_path):
    path = tmp_path.resolve() / "a.yaml"
    path.write_text(LEVEL)
    state = EditorState(EditSession(path, ["title=New"]))
    with opened(path):
        SavePrompts(state).save()
    assert ("open in another program" in state.news[0], state.session.unsaved) == (True, True)
    SavePrompts(state).save()
    assert api.load_level(path).title == "New"


def test_commands_are_quoted_for_cmd(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert (
        command_line("watch", r"runs\Größe-1", r"C:\my runs\a", "a&b")
        == r'watch runs\Größe-1 "C:\my runs\a" "a&b"'
    )


@pytest.mark.parametrize("name", ["plain", "my run", "it's", "a&b (2)"])
def test_the_shell_here_hands_a_printed_path_on_whole(tmp_path, name):
    command = command_line(sys.executable, "-c", "import sys; print(sys.argv[1])", tmp_path / name)
    assert subprocess.check_output(command, shell=True, text=True).strip() == str(tmp_path / name)


@pytest.mark.parametrize(("cost", "longest"), [(0.0005, FRAME_SECONDS), (0.005, 0.16), (0.05, 1.6)])
def test_a_coarse_clock_neither_freezes_spectators_nor_hides_the_cost(cost, longest):
    clock = np.floor(np.arange(1000) * cost * 64) / 64
    budget = FrameBudget()
    pauses = [budget.pause_after(shown) for shown in np.diff(clock)][200:]
    assert max(pauses) < longest
    assert cost / np.mean(pauses) == pytest.approx(PROCESSOR_SHARE, rel=0.05)


@pytest.mark.parametrize("number", [None, errno.EINVAL])
def test_an_ffmpeg_that_fails_is_reported(tmp_path, monkeypatch, number):
    def frames():
        yield from itertools.repeat(np.zeros((64, 64, 3), np.uint8), 0 if number else 10_000)
        if number:
            raise OSError(number, "Invalid argument")

    monkeypatch.setattr(recording, "H264", "-vcodec no-such-codec")
    with pytest.raises(InputError, match="ffmpeg failed"):
        recording.save_mp4(tmp_path / "a.mp4", frames(), 30, (64, 64))
    assert not list(tmp_path.iterdir())


def test_a_new_level_is_not_hidden_behind_a_colon(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(InputError, match="no colon"):
        write_starter(str(tmp_path / "big: fight"))
