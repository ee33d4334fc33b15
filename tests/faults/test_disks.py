"""Full disks, folders that can't be written to, rival processes and closed pipes."""

import json
import os
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from ogrefield import paths
from ogrefield.sweeps.journal import JOURNAL
from ogrefield.training.runs import BRAIN, LEVEL, METRICS, open_run
from tests.faults.forker import LEVELS, Job, contents
from tests.faults.mishaps import (
    Moment,
    close_reader,
    fill_disk,
    fill_disk_at,
    lose_folder,
    obey_modes,
    tell_of_writes,
    use_cache,
)

MAIN = Path(__file__).parents[2] / "main.py"
TRAIN = ("train", *LEVELS["default"], "--json")
EVAL = ("eval", *LEVELS["default"], "--episodes", 2, "--json")


def test_a_disk_that_fills_is_named_and_the_command_goes_on_later(forked, sweep, tmp_path):
    run = [Moment(BRAIN), Moment(LEVEL), Moment(BRAIN, time=2), Moment(METRICS), Moment("report.html")]
    swept = [Moment(JOURNAL), Moment(JOURNAL, time=2), Moment(BRAIN), Moment("results.csv")]
    on_a_map = "train", *LEVELS["map"], "--json", "--resume"
    for command, moments in (((*TRAIN, "--resume"), run), (on_a_map, run), (sweep, swept)):
        whole, cramped = tmp_path / f"whole {command[1]}", tmp_path / f"cramped {command[1]}"
        forked(*command, "--out", whole)
        for moment in moments:
            said = forked(*command, "--out", cramped, mishap=partial(fill_disk_at, moment), status=2).stderr
            assert moment.name in said and "Free some space" in said
            assert not list(cramped.rglob("*.draft"))
        forked(*command, "--out", cramped)
        assert contents(cramped) == contents(whole)


def test_a_full_disk_spares_the_last_save(forked, tmp_path):
    forked(*TRAIN, "--out", "run", "--episodes", 10)
    before = contents(tmp_path)
    forked("train", "run", "--resume", mishap=fill_disk, status=2)
    assert contents(tmp_path) == before
    assert open_run(tmp_path / "run")[1].episodes == 10


def test_a_cache_that_is_full_read_only_or_missing_only_costs_time(forked, tmp_path):
    cache = tmp_path / "cache"
    (tmp_path / "file").touch()
    results = {
        forked(*EVAL, mishap=partial(use_cache, tmp_path / "file" / "cache")).stdout,
        forked(*EVAL, mishap=partial(use_cache, cache, fill_disk)).stdout,
    }
    assert not contents(cache)
    results.add(forked(*EVAL, mishap=partial(use_cache, cache)).stdout)
    for path in cache.rglob("*"):
        path.chmod(0o555)
    again = forked(*EVAL, mishap=partial(use_cache, cache, obey_modes))
    assert "Training" not in again.stderr
    assert results == {again.stdout}
    assert "Training" in forked(*EVAL, "--seed", 1, mishap=partial(use_cache, cache, obey_modes)).stderr


def test_a_user_with_no_home_gets_no_cache(monkeypatch):
    def unknown(*_):
        raise RuntimeError("could not determine the home directory")

    monkeypatch.delenv("OGREFIELD_CACHE")
    monkeypatch.setattr("platformdirs.user_cache_dir", unknown)
    with pytest.raises(OSError):
        paths.cache_folder().mkdir(parents=True)


def test_a_folder_that_is_read_only_or_gone_is_refused_with_a_remedy(forked, sweep, tmp_path):
    forked(*TRAIN, "--out", "run")
    for folder in (tmp_path / "run", tmp_path):
        folder.chmod(0o555)
    for command in (TRAIN, ("train", "run", "--resume"), ("serve", "3v1", "--port", 0), sweep, ("new", "x")):
        assert "permissions" in forked(*command, mishap=obey_modes, status=2).stderr
    forked("eval", "run", "--episodes", 2, mishap=obey_modes)
    tmp_path.chmod(0o755)
    (tmp_path / "runs").symlink_to("nowhere")
    assert "Can't use runs" in forked(*TRAIN, status=2).stderr
    (tmp_path / "gone").mkdir()
    assert "Can't use runs" in forked(*TRAIN, folder=tmp_path / "gone", mishap=lose_folder, status=2).stderr


def test_nothing_is_written_inside_the_install(forked, sweep, tmp_path):
    for command in (TRAIN, (*EVAL, "--seed", 77), sweep):
        lines = forked(*command, mishap=partial(use_cache, tmp_path / "cache", tell_of_writes)).stderr
        written = [
            Path(line.removeprefix("Wrote ")) for line in lines.splitlines() if line.startswith("Wrote")
        ]
        assert written and all(path.is_relative_to(tmp_path) or path.parts[1] == "dev" for path in written)


def test_a_folder_that_is_refused_is_left_as_it_was(forked, sweep, tmp_path):
    (tmp_path / ".letter.draft").write_text("mine")
    before = contents(tmp_path)
    for command in (TRAIN, sweep):
        assert "holds other files" in forked(*command, "--out", ".", status=2).stderr
    assert contents(tmp_path) == before


def test_rivals_for_a_folder_are_turned_away(together, forked, sweep, tmp_path):
    for command in (TRAIN, sweep):
        forked(*command, "--out", f"alone {command[0]}")
        outcomes = together(*[Job(tmp_path, (*command, "--out", command[0]))] * 3)
        assert any(done.status == 0 for done in outcomes)
        assert all(done.status == 0 or "another --out" in done.stderr for done in outcomes)
        assert contents(tmp_path / command[0]) == contents(tmp_path / f"alone {command[0]}")
    unnamed = together(*[Job(tmp_path, TRAIN)] * 2)
    assert {json.loads(done.stdout)["run"] for done in unnamed} == {"runs/3v1-1", "runs/3v1-2"}


def test_rivals_fill_one_cache(together, tmp_path):
    job = Job(tmp_path, EVAL, partial(use_cache, tmp_path))
    outcomes = together(*[job] * 4) + together(job)
    assert {(done.status, done.stdout) for done in outcomes} == {(0, outcomes[0].stdout)}
    assert "Training" not in outcomes[-1].stderr
    assert len(contents(tmp_path)) == 1


def test_a_closed_pipe_ends_a_command_quietly_with_its_run_saved(forked, tmp_path):
    done = forked(*TRAIN, "--out", "run", mishap=partial(close_reader, 1), status=1)
    assert done.stderr == "Training Three against one: 100 episodes.\n"
    assert open_run(tmp_path / "run")[1].episodes == 100


@pytest.mark.parametrize("form", [(), ("--json",)])
def test_output_that_cannot_be_written_is_no_crash_even_as_python_exits(form):
    def check(stdout):
        command = [sys.executable, MAIN, "check", "3v1", *form]
        usual = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
        done = subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True, env=usual)
        os.close(stdout)
        return done.returncode, done.stderr.partition(".")[0]

    reading, writing = os.pipe()
    os.close(reading)
    assert check(writing) == (1, "")
    assert check(os.open("/dev/full", os.O_WRONLY)) == (2, "The system refused: No space left on device")
