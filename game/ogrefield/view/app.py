"""The shell: one window, the screen that is showing in it, and the loop. It knows no game's rules."""

import sys
import time
from collections.abc import Callable

from panda3d.core import GraphicsWindow, WindowProperties

from ogrefield.campaign.progress import Progress, load_progress
from ogrefield.errors import printable
from ogrefield.level import Level
from ogrefield.view.controls import Controls
from ogrefield.view.display import LEAST_WINDOW, in_pixels, open_display
from ogrefield.view.gc_freeze import Freezer
from ogrefield.view.jobs import Jobs, telling_failure
from ogrefield.view.music import Music, Piece
from ogrefield.view.quality import QUALITIES, Quality, automatic_quality
from ogrefield.view.scene import Landscape
from ogrefield.view.settings import Settings, load_settings, save_settings
from ogrefield.view.shaders import check_shaders
from ogrefield.view.showing import Showing
from ogrefield.view.sounds import Sounds
from ogrefield.view.widgets.notices import Notices
from ogrefield.view.widgets.ui import Ui

MOST_FRAMES = 144  # a second, where the display doesn't hold the loop back
WAITING_FRAMES = 20  # a second while a screen gets ready, which leaves the processor to that work
LONGEST_STEP = 0.25  # seconds of game time in a frame, however long it took
THREAD_TURN = 0.0005  # seconds for which a background thread may keep the window waiting; Python's is 0.005


class Screen:
    """Only one exists at a time."""

    @property
    def ready(self) -> bool:
        """False while it has only progress to show."""
        return True

    @property
    def music(self) -> Piece | None:
        return "camp"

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
        self._saved_settings = self.settings.model_copy()
        self.base = open_display(
            offscreen, size or self.settings.window, not offscreen, not (offscreen or size)
        )
        self.base.task_mgr.remove("igLoop")  # `frame` renders, once the screen has had its turn
        self.sounds, self._music = Sounds(self.base), Music(self.base)
        self.controls = Controls(self.base)
        self.ui = Ui(self.base.render2d, self.controls, lambda: self.sounds.play("click"))
        self.notices = Notices()
        self.jobs = Jobs()
        self.progress = Progress({}) if offscreen else load_progress()
        if self.progress.notice:
            self.notices.complain(self.progress.notice)
        # What was last on show. The next screen needs no long frame if it can use them.
        self.last_landscape: Landscape | None = None
        self.last_backdrop: tuple[Level, Landscape] | None = None  # that suits the title screen
        self.prepared: Showing | None = None  # on another thread, for the next screen
        self.screen = Screen()
        self.running = True
        self.forced_quality = quality
        self.time_rate = 1.0  # seconds of the game for each real one; filming makes it differ
        self._home, self._size_given = home, size is not None
        self._automatic_quality = automatic_quality(self.base)
        self._next_screen: Callable[[], Screen] | None = lambda: home(self)
        self._fullscreen = False
        self._last_size = (0, 0)
        self._freezer = Freezer()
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

    def keep_settings(self) -> None:
        self._save_settings(self.notices.complain)

    def run(self, until: Callable[[], bool]) -> None:
        last = time.perf_counter()
        while self.running and not until():
            now = time.perf_counter()
            self.frame(min(now - last, LONGEST_STEP))
            last = now
            rate = MOST_FRAMES if self.screen.ready else WAITING_FRAMES
            time.sleep(max(now + 1 / rate - time.perf_counter(), 0))

    def frame(self, dt: float, render: bool = True) -> None:
        self.base.task_mgr.mgr.poll()  # `step` would take Ctrl-C over
        self.jobs.finish(self.notices.complain)
        if self._next_screen:
            make_screen, self._next_screen = self._next_screen, None
            self.screen.close()
            self.screen = Screen()  # so that it isn't closed twice if the next one fails
            self.screen = make_screen()
        self.controls.chosen_keys = self.settings.keys
        self.ui.begin(self.size)
        if self.ui.key("f11"):
            self.settings.fullscreen = not self.settings.fullscreen
        self.screen.frame(dt)
        self.notices.draw(self.ui, dt)
        self.ui.end()
        self._apply_settings()
        self._music.follow(self.screen.music, self.settings.volume * self.settings.music, dt)
        if render:
            self.base.graphics_engine.render_frame()
            check_shaders()

    def close(self) -> None:
        self.screen.close()
        self.jobs.close(_print_error)
        self._save_settings(_print_error)
        self._freezer.close()
        self.controls.ignore_all()
        self.ui.destroy()
        self.base.destroy()

    def _save_settings(self, complain: Callable[[str], None]) -> None:
        if not self.offscreen and self.settings != self._saved_settings:
            self._saved_settings = self.settings.model_copy()
            with telling_failure(lambda reason: complain(f"The settings are not saved. {reason}")):
                save_settings(self.settings)

    def _apply_settings(self) -> None:
        settings, base = self.settings, self.base
        if self.sounds.volume != settings.volume:
            self.sounds.volume = settings.volume
        if not isinstance(base.win, GraphicsWindow):
            return
        if settings.fullscreen != self._fullscreen:
            self._fullscreen = settings.fullscreen
            whole = (base.pipe.get_display_width(), base.pipe.get_display_height())
            size = whole if settings.fullscreen else in_pixels(settings.window, base.pipe)
            base.win.request_properties(WindowProperties(fullscreen=settings.fullscreen, size=size))
        elif not (self._fullscreen or base.win.is_fullscreen() or base.win.get_properties().get_minimized()):
            self._follow_size(base.win)

    def _follow_size(self, window: GraphicsWindow) -> None:
        """Panda3D has no least size, so a small window is asked to grow: once, as a tiled one can't."""
        if self.size == self._last_size:
            return
        (width, height), is_first = self.size, self._last_size == (0, 0)
        self._last_size = self.size
        least, zoom = in_pixels(LEAST_WINDOW, self.base.pipe), max(self.base.pipe.get_display_zoom(), 1)
        if width < least[0] or height < least[1]:
            window.request_properties(WindowProperties(size=(max(width, least[0]), max(height, least[1]))))
        elif not (self._size_given or is_first):
            self.settings.window = round(width / zoom), round(height / zoom)


def _print_error(text: str) -> None:
    print(printable(text), file=sys.stderr)
