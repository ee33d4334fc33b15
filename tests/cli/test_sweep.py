"""Whole sweeps, in real processes that are stopped, killed and put on a cluster."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from ogrefield.cli.sweep import sweep
from ogrefield.errors import InputError
from ogrefield.sweeps import cluster
from ogrefield.training.evaluation import evaluate
from ogrefield.training.runs import open_run

ROOT = Path(__file__).resolve().parents[2]
PATIENCE = 180  # seconds; enough to compile on a busy machine
RUNS = 3 * 2 * 12
OUTPUTS = ("results.csv", "curves.csv", "summary.csv", "report.html")
SWEEP = """
levels: [2v1]
seeds: 12
tests: 2
test_episodes: 10
set: {learning.preset: thesis-table}
vary:
  match: {"[red]": {groups.match.combine: none}, balanced: }
"""

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def running(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, text=True, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def sweeping(file, out, *options):
    arguments = ROOT / "main.py", "sweep", file, "--out", out, *options
    return running(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def finish(process):
    printed, said = process.communicate(timeout=PATIENCE)
    assert process.returncode == 0, said
    return printed


def journalled(out):
    return (out / "journal.jsonl").read_bytes().count(b"\n") if (out / "journal.jsonl").exists() else 0


def outputs(out):
    return [(out / name).read_bytes() for name in OUTPUTS]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("sweep") / "matches.yaml"
    path.write_text(SWEEP)
    return path


@pytest.fixture(scope="module")
def unbroken(file):
    with sweeping(file, file.parent / "unbroken", "--json", "--workers", 2) as process:
        return json.loads(finish(process))


def test_balance_narrows_the_gap_and_only_metrics_are_kept(unbroken):
    free, balanced = (cell["metrics"] for cell in unbroken["studies"]["sweep"])
    assert (unbroken["runs"], unbroken["ran"], unbroken["failed"]) == (RUNS, RUNS, 0)
    assert balanced["gap"]["t"] < 0
    assert balanced["gap"]["p"] < 0.001
    assert free["pickups"]["nearest"] > balanced["pickups"]["mean"] > 3 * free["pickups"]["random"]
    assert not (Path(unbroken["folder"]) / "runs").exists()


def test_a_finished_sweep_only_prints_its_table_again(file, unbroken, capsys):
    sweep(str(file), out=Path(unbroken["folder"]))
    assert journalled(Path(unbroken["folder"])) == RUNS
    assert "[red]" in capsys.readouterr().out


def test_stops_kills_and_a_lost_worker_change_nothing(file, unbroken, tmp_path):
    for number, status in ((signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -signal.SIGKILL)):
        before = journalled(tmp_path)
        with sweeping(file, tmp_path, "--workers", 1) as process:
            wait_until(lambda: journalled(tmp_path) > before)  # noqa: B023 (called at once)
            workers = psutil.Process(process.pid).children()
            # A terminal sends Ctrl-C to the workers too.
            (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)
            _, said = process.communicate(timeout=PATIENCE)
            assert (process.returncode, "Traceback" in said) == (status, False)
            wait_until(lambda: all(map(has_ended, workers)))  # noqa: B023

    before = journalled(tmp_path)
    with sweeping(file, tmp_path, "--workers", 1, "--json") as process:
        wait_until(lambda: journalled(tmp_path) > before)
        (worker,) = (
            each for each in psutil.Process(process.pid).children() if "spawn_main" in str(each.cmdline())
        )
        worker.kill()
        assert json.loads(finish(process))["ran"] < RUNS
    assert journalled(tmp_path) == RUNS
    assert outputs(tmp_path) == outputs(Path(unbroken["folder"]))


def test_a_cluster_that_loses_a_worker_gives_the_same_results(file, unbroken, tmp_path):
    pytest.importorskip("distributed")
    contact, out = tmp_path / "scheduler.json", tmp_path / "out"
    options = {"cwd": tmp_path, "stderr": subprocess.DEVNULL}
    loopback = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    loopback += "--scheduler-file", contact
    with ExitStack() as stack:
        stack.enter_context(running("-m", "dask", "scheduler", "--port", 0, *loopback, **options))
        wait_until(lambda: contact.exists() and contact.read_text().strip().endswith("}"))
        worker = "-m", "dask", "worker", "--no-nanny", "--nthreads", 1, *loopback
        doomed = stack.enter_context(running(*worker, **options))
        address = json.loads(contact.read_text())["address"]
        process = stack.enter_context(sweeping(file, out, "--scheduler", address))
        wait_until(lambda: journalled(out) or process.poll())
        doomed.kill()
        stack.enter_context(running(*worker, **options))
        finish(process)
    assert journalled(out) == RUNS
    assert outputs(out) == outputs(Path(unbroken["folder"]))


def test_kept_runs_open_and_score_as_the_sweep_said(tmp_path, capsys):
    (tmp_path / "odd.yaml").write_text("title: ../x\nogres: {solo: }\nlearning: {preset: thesis-table}")
    (tmp_path / "keep.yaml").write_text("{levels: [odd.yaml], seeds: 1, first_seed: 5}")
    sweep(str(tmp_path / "keep.yaml"), out=tmp_path / "out", workers=1, keep_runs=True, as_json=True)
    (cell,) = json.loads(capsys.readouterr().out)["studies"]["sweep"]
    (run,) = (tmp_path / "out" / "runs").iterdir()
    level, brain = open_run(run)
    assert evaluate(level, brain, 50, 5).pickups.mean() == cell["metrics"]["pickups"]["mean"]
    assert f"runs/{run.name}" in (tmp_path / "out" / "results.csv").read_text()


def test_a_scheduler_that_does_not_answer_is_bad_input(file, tmp_path, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        for wrong in (address, address.replace("tcp", "tpc")):
            with pytest.raises(InputError, match="No Dask scheduler answers"):
                sweep(str(file), out=tmp_path, scheduler=wrong)
        with pytest.raises(InputError, match="--workers is for this machine"):
            sweep(str(file), out=tmp_path, scheduler=address, workers=2)
