import socket
import subprocess
import sys
from multiprocessing.connection import Connection
from pathlib import Path

import pytest

from tests.faults.forker import Job

SERVE = "import sys; from tests.faults.forker import serve; serve(int(sys.argv[1]))"
SWEEP = """
tests: 2
test_episodes: 2
set: {learning.episodes: 10}
studies:
  forage: {levels: [2v1], seeds: 4, set: {learning.preset: thesis-table}}
  classic: {levels: [crossing-2], seeds: 1}
"""

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]


@pytest.fixture(scope="session")
def together():
    """Runs jobs side by side, each in a fork of one warm process."""
    ours, theirs = socket.socketpair()
    command, root = [sys.executable, "-c", SERVE, str(theirs.fileno())], Path(__file__).parents[2]
    with subprocess.Popen(command, cwd=root, pass_fds=[theirs.fileno()]), Connection(ours.detach()) as line:
        theirs.close()

        def run(*jobs):
            line.send(jobs)
            outcomes = line.recv()
            for done in outcomes:
                assert "Traceback" not in done.stderr and "Exception ignored" not in done.stderr, done.stderr
            return outcomes

        yield run


@pytest.fixture
def forked(together, tmp_path):
    """Runs the real command in a scratch folder, and checks its exit status unless that is None."""

    def run(*arguments, status=0, mishap=None, folder=tmp_path):
        (done,) = together(Job(folder, arguments, mishap))
        assert status in (None, done.status), done.stderr
        return done

    return run


@pytest.fixture
def sweep(tmp_path):
    """The arguments for a sweep of 13 quick runs, 5 of which learn and are kept."""
    (tmp_path / "sweep.yaml").write_text(SWEEP)
    return "sweep", "sweep.yaml", "--workers", 2, "--keep-runs", "--json"
