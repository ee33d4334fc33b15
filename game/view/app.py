"""The shell: one window, the screen that is showing in it, and the loop. It knows no game's rules."""

import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from panda3d.core import GraphicsWindow, WindowProperties

from game.errors import InputError
from game.view.controls import Controls
from game.view.display import open_display
from game.view.quality import QUALITIES, Quality, automatic_quality
from game.view.settings import Settings, load_settings, save_settings
from game.view.sounds import Sounds
from game.view.widgets import theme
from game.view.widgets.notices import Notices
from game.view.widgets.ui import Ui

MOST_FRAMES = 144  # a second, where the display doesn't hold the loop back
WAITING_FRAMES = 20  # a second while a screen gets ready, which leaves the processor to that work
LONGEST_STEP = 0.25  # seconds of game time in a frame, however long it took
THREAD_TURN = 0.0005  # seconds for which a background thread may keep the window waiting; Python's is 0.005

Result = TypeVar("Result")


class Screen:
    """Only one exists at a time."""

    @property
    def ready(self) -> bool:
        """False while it has only progress to show."""
        return True

    def frame(self, dt: float) -> None:
        """Takes input, moves on by `dt` seconds, and draws."""

    def may_quit(self) -> bool:
        """Asked when the user closes the window. A screen with unsaved work can ask them first."""
        return True

    def close(self) -> None:
        """Takes down all that it put up."""


class App:
    def __init__(
        self,
        home: Callable[["App"], Screen],
        offscreen: bool = False,
        size: tuple[int, int] | None = None,
        quality: str | None = None,
    ) -> None:
        """`size` and `quality` hold for this start only. Offscreen, remembered settings play no part."""
        self.offscreen = offscreen
        self.settings = Settings() if offscreen else load_settings()
        self.base = open_display(offscreen, size or self.settings.window, sound=not offscreen)
        self.base.task_mgr.remove("igLoop")  # `frame` renders, once the screen has had its turn
        self.sounds = Sounds(self.base)
        self.controls = Controls(self.base)
        self.ui = Ui(self.base.render2d, self.controls, lambda: self.sounds.play("click"))
        self.notices = Notices()
        self.screen = Screen()
        self.running = True
        self.forced_quality = quality
        self.time_rate = 1.0  # seconds of the game for each real one; filming makes it differ
        self._home, self._size_given = home, size is not None
        self._automatic_quality = automatic_quality(self.base)
        self._next_screen: Callable[[], Screen] | None = lambda: home(self)
        self._workers = ThreadPoolExecutor(2)
        self._jobs: list[tuple[Future[Any], Callable[[Any], None]]] = []
        self._fullscreen = False
        sys.setswitchinterval(THREAD_TURN)
        if isinstance(self.base.win, GraphicsWindow):
            self.base.win.set_close_request_event("close-request")
            self.controls.accept("close-request", self.quit)

    @property
    def size(self) -> tuple[int, int]:
        """In pixels."""
        return self.base.win.get_x_size(), self.base.win.get_y_size()

    @property
    def quality(self) -> Quality:
        name = self.forced_quality or self.settings.quality
        return QUALITIES[self._automatic_quality if name == "auto" else name]

    def show(self, make_screen: Callable[[], Screen]) -> None:
        """At the start of the next frame, closes this screen and then makes that one."""
        self._next_screen = make_screen

    def go_home(self) -> None:
        self.show(lambda: self._home(self))

    def quit(self) -> None:
        self.running = self.running and not self.screen.may_quit()

    def in_background(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        """`then` runs in a later frame. Bad input or a failed file shows as a notice instead."""
        self._jobs.append((self._workers.submit(work), then))

    def run(self) -> None:
        last = time.perf_counter()
        while self.running:
            now = time.perf_counter()
            self.frame(min(now - last, LONGEST_STEP))
            last = now
            time.sleep(
                max(now + 1 / (MOST_FRAMES if self.screen.ready else WAITING_FRAMES) - time.perf_counter(), 0)
            )

    def frame(self, dt: float, render: bool = True) -> None:
        self.base.task_mgr.step()
        self._finish_jobs()
        if self._next_screen:
            make_screen, self._next_screen = self._next_screen, None
            self.screen.close()
            self.screen = make_screen()
        self.ui.begin(self.size)
        if self.ui.key("f11"):
            self.settings.fullscreen = not self.settings.fullscreen
        self.screen.frame(dt)
        self.notices.draw(self.ui, dt)
        self.ui.end()
        self._apply_settings()
        if render:
            self.base.graphics_engine.render_frame()

    def close(self) -> None:
        if not self.offscreen:
            save_settings(self.settings)
        self.screen.close()
        self._workers.shutdown()  # lets a save finish
        self.controls.ignore_all()
        self.ui.destroy()
        self.base.destroy()

    def _finish_jobs(self) -> None:
        for job in [job for job in self._jobs if job[0].done()]:
            self._jobs.remove(job)
            try:
                job[1](job[0].result())
            except InputError as error:
                self.notices.tell(str(error), theme.BAD)
            except OSError as error:
                self.notices.tell(f"Can't use {error.filename}: {error.strerror}.", theme.BAD)

    def _apply_settings(self) -> None:
        settings, base = self.settings, self.base
        if self.sounds.volume != settings.volume:
            self.sounds.volume = settings.volume
        if not isinstance(base.win, GraphicsWindow):
            return
        if settings.fullscreen != self._fullscreen:
            self._fullscreen = settings.fullscreen
            whole = (base.pipe.get_display_width(), base.pipe.get_display_height())
            size = whole if settings.fullscreen else settings.window
            base.win.request_properties(WindowProperties(fullscreen=settings.fullscreen, size=size))
        elif not (self._size_given or self._fullscreen or base.win.is_fullscreen()):
            settings.window = self.size
