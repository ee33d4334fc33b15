import contextlib
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from ogrefield.api import load_level, load_run, train
from ogrefield.server.spectator import Spectator
from ogrefield.training.brain import pack_brain
from ogrefield.training.runs import BRAIN

MAIN = Path(__file__).parents[2] / "main.py"


@contextlib.contextmanager
def server(folder, *arguments):
    command = [sys.executable, MAIN, "serve", "3v1", "--port", "0", "--out", folder, *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process, line_with(process, "--connect").split()[-1]
        finally:
            process.kill()


def line_with(process, words):
    return next(line for line in process.stderr if words in line)


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
def test_a_served_run_stops_resumes_and_equals_a_trained_one(tmp_path):
    (tmp_path / "unbroken").write_bytes(pack_brain(train(load_level("3v1"), seed=4, episodes=300)))
    run = tmp_path / "run"
    with server(run, "--seed", "4", "--speed", "100") as (process, address), Spectator(address) as spectator:
        assert spectator.speed == 100
        while spectator.progress.episodes == 0 and not spectator.lost:
            time.sleep(0.02)
        process.send_signal(signal.SIGTERM)
        assert process.wait(120) == 130
        assert "Stopped and saved" in process.stderr.read()
    assert 0 < load_run(run)[1].episodes < 300

    with server(run, "--resume", "--episodes", "300") as (process, address):
        line_with(process, "Still serving")
        with Spectator(address) as spectator:
            assert spectator.progress.episodes == 300
        process.send_signal(signal.SIGTERM)
        assert process.wait(120) == 0
    assert (run / BRAIN).read_bytes() == (tmp_path / "unbroken").read_bytes()
    assert (run / "report.html").exists()


def test_a_taken_port_is_refused_before_a_run_is_made(ogrefield, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is taken" in ogrefield("serve", "3v1", "--port", taken.getsockname()[1], status=2).stderr
    assert not list(tmp_path.iterdir())
