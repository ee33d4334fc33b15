"""Drives the game's real window on an X server of its own, as a user would."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab

from ogrefield.view.display import OFFSCREEN_PACKAGES, WINDOW_PACKAGES

PACKAGES = f"xvfb xdotool {WINDOW_PACKAGES}"
PATIENCE = 300  # seconds; the first start compiles, perhaps on a busy machine
NO_DISPLAY = {name: value for name, value in os.environ.items() if name != "DISPLAY"}


def lacks_graphics(reason):
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@cache
def can_draw(display):
    """In a window on that display or, given None, offscreen. Panda3D gets a process of its own."""
    probe = (
        f"from ogrefield.view.display import open_display; open_display({display is None}, (160, 160), False)"
    )
    environment = NO_DISPLAY | ({"DISPLAY": display} if display else {})
    root = Path(__file__).parents[2]
    return subprocess.run([sys.executable, "-c", probe], cwd=root, env=environment).returncode == 0


def require_offscreen():
    if not can_draw(None):
        lacks_graphics(f"Drawing with no display needs these Debian packages: {OFFSCREEN_PACKAGES}")


@contextmanager
def x_server():
    """Yields its display's name."""
    advice = f"Window tests need these Debian packages: {PACKAGES}"
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        lacks_graphics(advice)
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            display = f":{server.stdout.readline().strip()}"
            if not can_draw(display):
                lacks_graphics(advice)
            yield display
        finally:
            server.terminate()


class Game:
    def __init__(self, display, folder, *arguments, **environment):
        self._display, self._notes, self._console = display, folder / ".seen.json", folder / ".console"
        self._notes.unlink(missing_ok=True)
        self._environment = os.environ | {
            "DISPLAY": display,
            "OGREFIELD_SETTINGS": str(folder / ".settings"),
            "ALSOFT_DRIVERS": "none",  # no such driver, so no sound device
            **environment,
        }
        command = [sys.executable, Path(__file__).with_name("spy.py"), self._notes, *arguments]
        with self._console.open("w") as console:
            self.process = subprocess.Popen(
                command, cwd=folder, env=self._environment, stdout=console, stderr=console
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    @property
    def seen(self):
        return json.loads(self._notes.read_text()) if self._notes.exists() else {"frame": 0, "texts": {}}

    def wait_until(self, condition, what="a change"):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition(seen := self.seen)):
            assert self.process.poll() is None or condition(seen), self._console.read_text()
            assert time.monotonic() < deadline, f"Never saw {what}, only {seen}"
            time.sleep(0.02)
        return found

    def wait_for(self, words):
        """Returns where they are: as a whole text if there is one, or else as part of one."""

        def place(seen):
            texts = seen["texts"]
            return texts.get(words) or next((at for text, at in texts.items() if words in text), None)

        return self.wait_until(place, repr(words))

    def settle(self, frames=3):
        """Long enough for input to be taken and its effect drawn."""
        wanted = self.seen["frame"] + frames
        self.wait_until(lambda seen: seen["frame"] >= wanted or self.process.poll() == 0)

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self._environment, check=True)
        self.settle()

    def point(self, x, y):
        self.xdotool("mousemove", "--window", self.seen["window"], round(x), round(y))

    def click_at(self, x, y):
        self.point(x, y)
        self.xdotool("click", 1)

    def click(self, words):
        x, y = self.wait_for(words)
        self.click_at(x + 2, y)

    def drag(self, start, end):
        self.point(*start)
        self.xdotool("mousedown", 1)
        self.point(*end)
        self.xdotool("mouseup", 1)

    def press(self, *keys):
        for key in keys:
            self.xdotool("key", key)

    def picture(self):
        """What the X server shows of the window, [row, column, RGB]."""
        self.settle()
        geometry = ["xdotool", "getwindowgeometry", "--shell", str(self.seen["window"])]
        lines = subprocess.run(geometry, env=self._environment, capture_output=True, text=True).stdout.split()
        place = {name: int(value) for name, value in (line.split("=") for line in lines)}
        box = (place["X"], place["Y"], place["X"] + place["WIDTH"], place["Y"] + place["HEIGHT"])
        return np.asarray(ImageGrab.grab(box, xdisplay=self._display))

    def finish(self):
        """Waits for it to end well. Returns all that it printed."""
        assert self.process.wait(PATIENCE) == 0, self._console.read_text()
        return self._console.read_text()
