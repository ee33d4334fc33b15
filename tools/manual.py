"""Runs the manual's commands, code and levels as a newcomer would, each page in an empty folder.

    python -m tools.manual .venv/bin/python --clone .       # through a clone's ./run, with its tools
    python -m tools.manual /some/venv/bin/python            # through the `ogrefield` installed there

The environment needs every extra. Give --clone a spare clone: some tools rewrite its files. Windows open on
Xvfb. Linux only.
"""

import argparse
import contextlib
import os
import re
import secrets
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from PIL import ImageGrab

from ogrefield.errors import INTERRUPTED
from ogrefield.files import file_stem
from tools.samples import PAGES, Sample, samples

PATIENCE = 900  # seconds; a first start compiles, perhaps on a busy machine
SHOWING = 8  # seconds for which a window must stay up
LEAST_COLOURS = 200  # in a window that has drawn something

SKIPPED = {
    r"pip install": "the environment is given",
    r"^\./run test|pytest": "the tests",
    r"^ssh |^export ": "not Ogrefield's",
    r"tools\.benchmark": "the benchmark",
    r"sweep thesis( --out \S+)?$|tools\.thesis": "needs the whole sweep",
    r"\.replay$": "needs a match to be played first",
}
SLOW = r"(tools|-m tests)\.(?!.*--help)"
# To be over sooner, or to stay on this computer's processor and loopback.
CHANGED = {
    r"train tavern$": r"\g<0> --episodes 400",
    r"sweep crossing( --only \w+)?$|sweep thesis --scheduler \S+$": r"\g<0> --quick",
    r"sweep crossing .*|sweep thesis --scheduler .*": r"\g<0> --set learning.episodes=50",
    r"--device cuda$": "--device cpu --episodes 256",
    r"(--record .*?)( --seconds \d+)?$": r"\1 --seconds 1",
    r"0\.0\.0\.0|den\.example": "127.0.0.1",
    r"THE_SAME_TOKEN": "$OGREFIELD_TOKEN",
}
IN_CLONE = re.compile(r"\./run|.*(tools|-m tests)\.")
WINDOW = re.compile(r"(ogrefield|\./run)( (play|watch|edit) (?!.*--(record|screenshot)).*)?")
# What each prints once it is ready, and the port that it needs.
SERVERS = {
    "ogrefield serve": ("8642", 8642),
    "dask scheduler": ("Scheduler at", 8786),
    "dask worker": ("Registered to", 0),
    "tensorboard": ("http://", 6006),
}


class Failure(Exception):
    pass


class Job:
    def __init__(self, command: str, folder: Path, environment: dict[str, str], user: str | None) -> None:
        self._is_ours = not command.startswith("dask")  # which logs a traceback when a worker leaves
        self._log = tempfile.TemporaryFile("a+", errors="replace")  # noqa: SIM115 (open while the job is)
        self.process = subprocess.Popen(
            ["sh", "-c", f"exec {command}"],
            cwd=folder,
            env=environment,
            user=user,
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=self._log,
            start_new_session=True,
        )

    @property
    def output(self) -> str:
        self._log.seek(0)
        return self._log.read()

    def wait_until(self, is_ready: Callable[[], object]) -> None:
        deadline = time.monotonic() + PATIENCE
        while not is_ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.finish(0, ())
            time.sleep(0.5)

    def finish(self, seconds: float = PATIENCE, statuses: tuple[int, ...] = (0,)) -> None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(seconds)
        status = self.process.poll()
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        if self._is_ours and (traceback := re.search(r"(.*\n)?Traceback(.*\n){0,60}", self.output)):
            raise Failure(traceback[0])
        if status not in statuses:
            raise Failure(f"status {status}\n{self.output[-2000:]}")

    def interrupt(self) -> None:
        self.process.send_signal(signal.SIGINT)
        self.finish(60, (0, INTERRUPTED, -signal.SIGINT))


class Newcomer:
    """Has a home, a cache and a screen of their own."""

    def __init__(self, options: argparse.Namespace, home: Path, display: str) -> None:
        self._options, self._home, self._display = options, home, display
        self._servers: dict[str, Job] = {}
        home.chmod(0o777)
        if options.clone:
            (home / "ogrefield").write_text(f'#!/bin/sh\nexec "{options.clone / "run"}" "$@"\n')
            (home / "ogrefield").chmod(0o755)
        self._environment = {
            "HOME": str(home),
            "PATH": os.pathsep.join([str(home), str(options.python.parent), os.defpath]),
            "LANG": "C.UTF-8",
            "DISPLAY": display,
            "OMP_NUM_THREADS": "1",  # on a busy machine, torch's threads mostly wait for each other
            "OGREFIELD_TOKEN": secrets.token_hex(),
        } | ({"OGREFIELD_CACHE": str(options.cache)} if options.cache else {})

    def follow(self, page: Path) -> int:
        """Returns the number of failures."""
        folder, found, failures = self._home / page.stem, list(samples(page)), 0
        folder.mkdir()
        folder.chmod(0o777)
        for sample in found:
            if sample.kind == "sweep":
                (folder / "my-sweep.yaml").write_text(sample.text)
        try:
            for sample in found:
                if command := _command_for(sample, folder):
                    failures += not self._report(f"{page.name}:{sample.line}", command, folder)
        finally:
            while self._servers:
                try:
                    self._servers.popitem()[1].interrupt()
                except Failure as failure:
                    failures += 1
                    print(f"FAILED   {page.name}: stopping a server: {failure}", flush=True)
        return failures

    def _report(self, place: str, command: str, folder: Path) -> bool:
        if reason := self._reason_to_skip(command):
            print(f"skipped  {place}  {command}  ({reason})", flush=True)
            return True
        changed, began = command, time.monotonic()
        for pattern, replacement in CHANGED.items():
            changed = re.sub(pattern, replacement, changed)
        said = f"{place}  {command}" + (f"  (as: {changed})" if changed != command else "")
        try:
            self._run(changed, self._options.clone if IN_CLONE.match(command) else folder)
        except Failure as failure:
            print(f"FAILED   {said}: {failure}", flush=True)
            return False
        print(f"ok {time.monotonic() - began:4.0f}s {said}", flush=True)
        return True

    def _reason_to_skip(self, command: str) -> str:
        if IN_CLONE.match(command) and not self._options.clone:
            return "needs a clone"
        if re.search(SLOW, command) and not self._options.slow:
            return "takes minutes: give --slow"
        if "--connect" in command and "ogrefield serve" not in self._servers:
            return "its server isn't running"
        if re.search("dask worker|--scheduler", command) and "dask scheduler" not in self._servers:
            return "its scheduler isn't running"
        return next((reason for pattern, reason in SKIPPED.items() if re.search(pattern, command)), "")

    def _run(self, command: str, folder: Path) -> None:
        server = next((name for name in SERVERS if command.startswith(name)), "")
        if server in self._servers:
            self._servers.pop(server).interrupt()
        if server:
            _require_free(SERVERS[server][1])
        job = Job(command, folder, self._environment, self._options.user)
        if server:
            job.wait_until(lambda: SERVERS[server][0] in job.output)
            self._servers[server] = job
        elif WINDOW.fullmatch(command):
            job.wait_until(lambda: ImageGrab.grab(xdisplay=self._display).getcolors(LEAST_COLOURS) is None)
            time.sleep(SHOWING)
            job.wait_until(lambda: job.process.poll() is None)
            if pictures := self._options.pictures:
                pictures.mkdir(exist_ok=True)
                ImageGrab.grab(xdisplay=self._display).save(
                    pictures / f"{folder.name}-{file_stem(command)}.png"
                )
            job.interrupt()
        else:
            job.finish()


def _command_for(sample: Sample, folder: Path) -> str:
    if sample.kind == "python":
        (folder / f"sample_{sample.line}.py").write_text(sample.text)
        return f"python sample_{sample.line}.py"
    if sample.kind == "level":
        (folder / f"sample-{sample.line}.yaml").write_text(sample.text)
        return f"ogrefield check sample-{sample.line}.yaml"
    return sample.text if sample.kind == "command" else ""


def _require_free(port: int) -> None:
    """Or a client that comes next would reach someone else's server."""
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError as error:
        raise Failure(f"port {port}: {error}") from None


@contextlib.contextmanager
def _x_server() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def main() -> None:
    def absolute(text: str) -> Path:
        return Path(text).absolute()  # not resolved: an environment's python is a link out of it

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("python", type=absolute)
    parser.add_argument("pages", nargs="*", help="such as README or levels; usually all")
    parser.add_argument("--clone", type=absolute, help="whose .venv holds that python")
    parser.add_argument("--user", help="who runs the commands, if you are root")
    parser.add_argument("--cache", type=absolute, help="to keep compiled code in; usually a new folder")
    parser.add_argument("--pictures", type=absolute, help="a folder for a picture of each window")
    parser.add_argument("--slow", action="store_true", help="also run the tools that take minutes")
    options = parser.parse_intermixed_args()
    if unknown := set(options.pages) - {page.stem for page in PAGES}:
        parser.error(f"no such page: {', '.join(unknown)}")
    signal.signal(signal.SIGINT, signal.default_int_handler)  # jobs would inherit an ignored Ctrl-C
    with tempfile.TemporaryDirectory(prefix="ogrefield-manual-") as home, _x_server() as display:
        newcomer = Newcomer(options, Path(home), display)
        failures = sum(newcomer.follow(page) for page in PAGES if page.stem in (options.pages or [page.stem]))
    sys.exit(f"{failures} failed." if failures else 0)


if __name__ == "__main__":
    main()
