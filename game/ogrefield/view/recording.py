"""Screenshots and clips of a screen. They need no display."""

import errno
import io
import os
import subprocess
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ogrefield.errors import InputError
from ogrefield.extras import require
from ogrefield.files import put_in_place, write_atomically
from ogrefield.view.app import App
from ogrefield.view.display import capture

FRAME_RATES = {".mp4": 30, ".gif": 20}
H264 = "-vcodec libx264 -pix_fmt yuv420p -crf 15 -xerror"
CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # the second is what Windows says
FAINT_CHANGE = 7  # out of 255
SKIP_STEP = 1 / 30  # seconds in each frame that isn't drawn
FASTEST_LESSON = 10.0  # times real time; learning runs on a thread of its own, which has to keep up

Frame = NDArray[np.uint8]


def check_output(path: Path, suffixes: Iterable[str], option: str) -> None:
    """Refuses now what would fail after minutes of work."""
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{option} {path}: end the file's name in {' or '.join(suffixes)}.")
    if path.is_dir():
        raise InputError(f"{option} {path}: this is a folder. Name a file.")
    if not path.parent.is_dir():
        raise InputError(f"{option} {path}: there is no folder {path.parent}. Make it first.")
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"{option} {path}: its folder can't be written to. Name another.")
    if path.suffix.lower() == ".mp4":
        require("video", "Recording an MP4, unlike a GIF,")


def get_ready(app: App) -> None:
    """Waits for the screen, without letting any of the game's time pass."""
    app.time_rate = 0.0
    app.frame(0, render=False)
    while not app.screen.ready:
        time.sleep(0.02)
        app.frame(0, render=False)


def film(app: App, seconds: float, rate: float) -> Iterator[Frame]:
    for _ in range(max(round(seconds * rate), 1)):
        timed_frame(app, 1 / rate, render=True)
        yield capture(app.base)


def skip(app: App, seconds: float, learning: bool = False) -> None:
    for _ in range(round(seconds / SKIP_STEP)):
        timed_frame(app, SKIP_STEP, render=False, least=SKIP_STEP / FASTEST_LESSON if learning else 0)


def timed_frame(app: App, dt: float, render: bool, least: float = 0) -> None:
    """A frame of `dt` in the game, taking at `least` so many real seconds."""
    began = time.perf_counter()
    app.frame(dt, render)
    time.sleep(max(began + least - time.perf_counter(), 0))
    app.time_rate = dt / (time.perf_counter() - began)


def still(app: App) -> Image.Image:
    app.frame(0)  # buffers that the scene draws into are ready only after a frame
    app.frame(0)
    return Image.fromarray(capture(app.base))


def save_png(path: Path, picture: Image.Image) -> None:
    content = io.BytesIO()
    picture.save(content, "PNG")
    write_atomically(path, content.getvalue())


def save_gif(path: Path, frames: Iterable[Frame], rate: float) -> None:
    first, *rest = _steadied(frames)
    content = io.BytesIO()
    first.save(content, "GIF", save_all=True, append_images=rest, duration=1000 / rate, loop=0)
    write_atomically(path, content.getvalue())


def _steadied(frames: Iterable[Frame]) -> Iterator[Image.Image]:
    """In one palette, with faint changes left out: a GIF pays nothing for a pixel that stays the same."""
    palette, shown = None, np.zeros(0, np.uint8)
    for frame in frames:
        if palette is None:
            # One entry is kept free, for Pillow to mark unchanged pixels with.
            palette, shown = (
                Image.fromarray(frame).quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=200),
                frame,
            )
        changed = np.abs(frame.astype(np.int16) - shown).max(axis=2, keepdims=True) > FAINT_CHANGE
        shown = np.where(changed, frame, shown)
        yield Image.fromarray(shown).quantize(palette=palette, dither=Image.Dither.NONE)


def save_mp4(path: Path, frames: Iterable[Frame], rate: float, size: tuple[int, int]) -> None:
    import imageio_ffmpeg

    # ffmpeg is run here since the library's own writer ignores its failing, as it does on a full disk.
    draft = path.resolve().with_name(f".{os.getpid()}.draft.mp4")
    source = f"-f rawvideo -pix_fmt rgb24 -s {size[0]}x{size[1]} -r {rate} -i -"
    command = [imageio_ffmpeg.get_ffmpeg_exe(), *f"-v error -y {source} {H264}".split(), draft]
    try:
        ffmpeg = subprocess.Popen(command, stdin=subprocess.PIPE)
        assert ffmpeg.stdin
        try:
            with ffmpeg:
                ffmpeg.stdin.writelines(frame.tobytes() for frame in frames)
        except OSError as error:
            if error.errno not in CLOSED_PIPE or not ffmpeg.returncode:
                raise
        if ffmpeg.returncode:
            raise InputError(f"Can't use {path}: ffmpeg failed to write it. See that the disk has room.")
        put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)
