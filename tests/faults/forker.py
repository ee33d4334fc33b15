"""A warm process that forks the real command, so that a test pays nothing for imports or compiled code."""

import multiprocessing
import os
import selectors
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable
from contextlib import chdir, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

PATIENCE = 240  # seconds with no output; enough to compile on a busy machine
LEVELS = {
    "default": ("3v1", "--set", "learning.episodes=100"),
    "table": ("2v1", "--set", "learning={preset: thesis-table, nearest: 2, episodes: 100}"),
    "map": ("valley", "--set", "learning.episodes=48"),
    "crossing": ("crossing-2", "--set", "learning.episodes=40"),
    "tavern": ("tavern", "--set", "learning={episodes: 8, hidden: 80}"),
}


class Job(NamedTuple):
    folder: Path
    arguments: tuple  # of the command; or a function of tests.faults.programs, and then its own
    mishap: Callable[[], None] | None = None  # called in the fork, before the command


class Done(NamedTuple):
    status: int
    stdout: str
    stderr: str


def serve(descriptor):
    line = Connection(descriptor)
    warm_up()
    with suppress(EOFError):
        while True:
            started = [start(job) for job in line.recv()]
            line.send([finish(*each) for each in started])


def warm_up():
    import ogrefield.cli.lesson
    import ogrefield.cli.results
    import ogrefield.cli.sweep_results
    import ogrefield.server.broadcast
    import ogrefield.server.pacing
    import ogrefield.view.sources  # noqa: F401
    from ogrefield.cli.app import app
    from ogrefield.level import load_any_level
    from ogrefield.training.kinds import kind_of

    for name, _, setting in LEVELS.values():
        level = load_any_level(name, [setting])
        kind_of(level).trainer(level, 0)
        kind_of(level).warm_up(level)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        app(["train", *LEVELS["default"], "--json"], standalone_mode=False)
    fork_workers()


def fork_workers():
    from ogrefield.sweeps import local

    local.SPAWN = multiprocessing.get_context("fork")


def contents(folder):
    """Every file under it, hidden ones too, but for the journal, which has timings."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != "journal.jsonl")
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def start(job):
    pipes = os.pipe(), os.pipe()
    if not (process := os.fork()):
        os.setsid()
        for number, (reading, writing) in enumerate(pipes, 1):
            os.dup2(writing, number)
            os.close(reading)
        sys.stdout, sys.stderr = (os.fdopen(number, "w", buffering=1) for number in (1, 2))
        os._exit(run(job))
    for _, writing in pipes:
        os.close(writing)
    return process, [reading for reading, _ in pipes]


def run(job):
    from ogrefield.cli.main import main

    sys.dont_write_bytecode = True  # which a mishap could cut short
    try:
        os.chdir(job.folder)
        sys.argv[1:] = map(str, job.arguments)
        if job.mishap:
            job.mishap()
        first, *rest = job.arguments
        first(*rest) if callable(first) else main()
        return 0
    except SystemExit as end:
        return end.code or 0
    except BaseException:
        traceback.print_exc()
    return 1


def finish(process, pipes):
    """Workers share the pipes, so these close only once the last worker has gone too."""
    heard = dict.fromkeys(pipes, b"")
    with selectors.DefaultSelector() as selector:
        for pipe in pipes:
            selector.register(pipe, selectors.EVENT_READ)
        while selector.get_map():
            if not (ready := selector.select(PATIENCE)):
                os.killpg(process, signal.SIGKILL)
                heard[pipes[1]] += b"\nTraceback: none, but the command or a worker of its hung."
            for key, _ in ready:
                heard[key.fd] += (chunk := os.read(key.fd, 65536))
                if not chunk:
                    selector.unregister(key.fd)
                    os.close(key.fd)
    return Done(os.waitstatus_to_exitcode(os.waitpid(process, 0)[1]), *map(bytes.decode, heard.values()))
