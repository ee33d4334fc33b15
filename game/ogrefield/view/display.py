"""Opens the window, or a stand-in for it that needs no screen."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from direct.showbase.ShowBase import ShowBase
from numpy.typing import NDArray
from panda3d.core import (
    GraphicsPipe,
    GraphicsPipeSelection,
    load_prc_file_data,
)

from ogrefield.errors import InputError

WINDOW_PACKAGES = "libgl1 libglx-mesa0 libgl1-mesa-dri"
OFFSCREEN_PACKAGES = "libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri"
FIELD_OF_VIEW = 42  # degrees from the bottom of the window to the top
LEAST_WINDOW = (640, 360)  # any smaller and its text can't be read
FULLEST = 0.9  # of the screen's width or height, that display scaling may make the window

SETTINGS = """
window-title Ogrefield
gl-version 3 2
framebuffer-alpha false
alpha-bits 0
depth-bits 24
framebuffer-stencil true
stencil-bits 8
textures-power-2 none
model-cache-dir
print-pipe-types false
notify-level error
notify-level-device fatal
notify-level-display fatal
notify-level-glgsg error
notify-level-audio fatal
default-directnotify-level error
"""


@contextmanager
def _drivers_silenced() -> Iterator[None]:
    """Graphics and sound drivers complain straight to standard error while they look for devices."""
    if sys.stderr is None:
        yield
        return
    sys.stderr.flush()
    console = os.dup(2)
    sink = os.open(os.devnull, os.O_WRONLY)
    os.dup2(sink, 2)
    try:
        yield
    finally:
        os.dup2(console, 2)
        os.close(console)
        os.close(sink)


def _pipe(module: str) -> GraphicsPipe | None:
    pipe = GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)
    return pipe if pipe is not None and pipe.is_valid() else None


def has_display() -> bool:
    """Whether there is a screen to open a window on."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        return False
    with _drivers_silenced():
        return _pipe("pandagl") is not None


def in_pixels(size: tuple[int, int], pipe: GraphicsPipe) -> tuple[int, int]:
    """A window's size, enlarged by the system's display scaling as far as the screen has room."""
    room = FULLEST * min(pipe.get_display_width() / size[0], pipe.get_display_height() / size[1])
    zoom = max(min(pipe.get_display_zoom(), room), 1)
    return round(size[0] * zoom), round(size[1] * zoom)


def _open_window(base: ShowBase, module: str, size: tuple[int, int], scaled: bool) -> bool:
    pipe = _pipe(module)
    if pipe is None:
        return False
    base.pipe = pipe
    width, height = in_pixels(size, pipe) if scaled else size
    load_prc_file_data("ogrefield", f"win-size {width} {height}")
    base.open_default_window(requireWindow=False)
    return base.win is not None and base.win.get_gsg().get_supports_buffer_texture()


def open_display(
    offscreen: bool, size: tuple[int, int], sound: bool = True, scaled: bool = False
) -> ShowBase:
    """Only one can be open at a time; `destroy()` closes it. A `scaled` size follows display scaling."""
    load_prc_file_data("ogrefield", SETTINGS)
    load_prc_file_data("ogrefield", f"audio-library-name {'p3openal_audio' if sound else 'null'}")
    modules = ["p3headlessgl"] if offscreen and sys.platform == "linux" else []
    modules += ["pandagl"] if has_display() else []
    with _drivers_silenced():
        base = ShowBase(windowType="none")
        base.windowType = "offscreen" if offscreen else "onscreen"
        opened = any(_open_window(base, module, size, scaled) for module in modules)
    if not opened:
        base.destroy()
        needs, packages = ("", OFFSCREEN_PACKAGES) if offscreen else ("a screen and ", WINDOW_PACKAGES)
        raise InputError(
            f"Drawing the game needs {needs}OpenGL 3.2.\n"
            f"On Debian or Ubuntu, run: sudo apt install {packages}\n"
            "On other systems, update the graphics driver."
        )
    base.disable_mouse()
    base.win.set_clear_stencil_active(True)
    base.camLens.set_min_fov(FIELD_OF_VIEW)
    return base


def capture(base: ShowBase) -> NDArray[np.uint8]:
    """The last rendered frame, [row from the top, column, RGB]."""
    shot = base.win.get_screenshot()
    pixels = np.frombuffer(bytes(shot.get_ram_image_as("RGB")), np.uint8)
    return pixels.reshape(shot.get_y_size(), shot.get_x_size(), 3)[::-1].copy()
