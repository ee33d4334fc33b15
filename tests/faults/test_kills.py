"""Over a hundred kills, and Ctrl-C and SIGTERM at awkward moments."""

import itertools
import os
import random
import shlex
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from signal import SIGINT, SIGKILL, SIGTERM

import pytest

from ogrefield.files import DRAFTS
from ogrefield.sweeps.journal import JOURNAL
from ogrefield.training.runs import BRAIN, LEVEL, METRICS, is_run, open_any_run
from tests.faults.forker import LEVELS, contents
from tests.faults.mishaps import PHASES, Moment, kill_after, pretend_cores, signal_at

MAIN = Path(__file__).parents[2] / "main.py"
SERVE = ("serve", "--port", 0, "--exit-when-done")
TRAIN = ("train", "--json")


def moments_in(luck, names, latest=1):
    return [Moment(name, luck.choice(PHASES), luck.randint(1, latest), luck.randint(1, 30)) for name in names]


def kill_at_each(moments, forked, command, tmp_path):
    """A moment is in the writing of a file, or a time in seconds. Each kill follows on from the last."""
    forked(*command, "--out", "whole")
    whole, folder = contents(tmp_path / "whole"), tmp_path / "killed"
    for moment in moments:
        is_write = isinstance(moment, Moment)
        mishap = partial(signal_at, moment, SIGKILL) if is_write else partial(kill_after, moment)
        if not (done := forked(*command, "--out", folder, mishap=mishap, status=None)).status:
            assert contents(folder) == whole  # it finished first
            shutil.rmtree(folder)
            done = forked(*command, "--out", folder, mishap=mishap, status=None)
        assert done.status == -SIGKILL, done.stderr
        drafts = [draft.stat().st_size for draft in folder.rglob(DRAFTS)]
        assert len(drafts) <= 2  # in a sweep, one in its folder and one in a kept run's
        if is_write:
            assert f"Signalled {moment.phase} {moment.name}" in done.stderr
            assert moment.phase != "amid" or moment.name == JOURNAL or moment.written in drafts
        for run in filter(is_run, [folder, *folder.glob("runs/*")]):
            open_any_run(run)
    forked(*command, "--out", folder)
    assert contents(folder) == whole


@pytest.mark.parametrize(
    ("command", "level"),
    [*((TRAIN, level) for level in LEVELS), (SERVE, "default")],
    ids=[*LEVELS, "serve"],
)
def test_fifteen_kills_leave_a_run_as_if_unbroken(forked, tmp_path, command, level):
    luck = random.Random(f"{command} {level}")
    first_save = [*(Moment(BRAIN, phase) for phase in PHASES[1:]), *moments_in(luck, [METRICS, LEVEL])]
    later = moments_in(luck, [BRAIN, METRICS] * 2, latest=6) + [luck.uniform(0.01, 0.15) for _ in range(6)]
    luck.shuffle(later)
    moments = first_save + later + moments_in(luck, [luck.choice(["curves.png", "report.html"])])
    assert len(moments) == 15
    kill_at_each(moments, forked, (*command, *LEVELS[level], "--resume"), tmp_path)


def test_twenty_five_kills_leave_a_sweep_as_if_unbroken(forked, sweep, tmp_path):
    luck = random.Random(0)
    heading = [Moment(JOURNAL, phase) for phase in PHASES]
    later = moments_in(luck, [JOURNAL] * 7 + [BRAIN, METRICS, LEVEL] * 2, latest=2)
    later += [luck.uniform(0.01, 0.2) for _ in range(6)]
    luck.shuffle(later)
    moments = heading + later + moments_in(luck, ["results.csv", "summary.csv", "report.html"])
    assert len(moments) == 25
    kill_at_each(moments, forked, sweep, tmp_path)


def test_signals_in_a_save_lose_nothing_and_the_advice_finishes_the_run(forked, tmp_path):
    command = *TRAIN, *LEVELS["default"], "--episodes", 120, "--resume", "--out"
    forked(*command, "whole")
    folder = tmp_path / "my run"
    for numbers, status in (
        ([SIGINT] * 2, 130),
        ([SIGINT] * 3, 130),
        ([SIGTERM] * 2, -SIGTERM),
        ([SIGTERM], 130),
    ):
        before = open_any_run(folder)[1].episodes if is_run(folder) else 0
        mishap = partial(signal_at, Moment(BRAIN, "after", time=3), *numbers)
        done = forked(*command, folder, mishap=mishap, status=status)
        assert open_any_run(folder)[1].episodes > before
    advice = shlex.split(done.stderr.partition("To go on: ogrefield")[2])
    forked(*advice, mishap=partial(signal_at, Moment("report.html"), SIGINT), status=130)
    assert contents(folder) == contents(tmp_path / "whole")


def test_a_map_that_is_stopped_and_resumed_on_other_numbers_of_cores_ends_the_same(forked, tmp_path):
    command = *TRAIN, *LEVELS["map"], "--resume", "--out"
    forked(*command, "whole", mishap=partial(pretend_cores, 1))
    for cores, number, status in ((5, SIGINT, 130), (2, SIGKILL, -SIGKILL), (3, SIGTERM, 130)):
        stop = partial(signal_at, Moment(BRAIN, "after", time=3), number)
        forked(*command, "broken", mishap=partial(pretend_cores, cores, stop), status=status)
    forked(*command, "broken", mishap=partial(pretend_cores, 16))
    assert contents(tmp_path / "broken") == contents(tmp_path / "whole")


def test_two_ctrl_cs_as_a_sweep_writes_its_journal_stop_it_and_its_workers(forked, sweep):
    forked(*sweep, mishap=partial(signal_at, Moment(JOURNAL, "after", time=3), SIGINT, SIGINT), status=130)
    assert "of 13 runs are in" in forked(*sweep).stderr


@pytest.mark.parametrize("cue", [" typer.", " numpy._core", " pydantic_core", " numba.core", "Compiling"])
def test_two_ctrl_cs_while_it_starts_or_compiles_end_it_quietly(tmp_path, cue):
    command = [sys.executable, "-X", "importtime", MAIN, "train", "3v1"]
    environment = os.environ | {"OGREFIELD_CACHE": str(tmp_path / "empty")}
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE, text=True
    ) as process:
        next(itertools.dropwhile(lambda line: cue not in line, process.stderr))
        time.sleep(0.5 if cue == "Compiling" else 0)
        for _ in range(2):
            process.send_signal(SIGINT)
            time.sleep(0.002)
        said = [line for line in process.stderr if not line.startswith(("import time", "Compiling"))]
    assert said == []
    assert process.returncode in (130, -SIGINT)  # which a shell shows alike
