"""`watch --screenshot` and `--record`: what to make, checked first and then made with no window."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ogrefield.cli.progress import progress_bar, say, trained
from ogrefield.errors import InputError
from ogrefield.server.spectator import Spectator
from ogrefield.training.kinds import kind_of
from ogrefield.view import recording
from ogrefield.view.app import App, Screen
from ogrefield.view.screens.choose import screen_for
from ogrefield.view.screens.spectate import SpectateScreen
from ogrefield.view.sources import AnySource

SECONDS = 10.0
SIZE = (1280, 720)
GIF_SIZE = (800, 450)
GIF_PIXELS = 1_000_000_000  # in all its frames, which are held in memory


class Filming:
    def __init__(
        self,
        picture: Path | None,
        clip: Path | None,
        seconds: float | None,
        size: tuple[int, int] | None,
        quality: str | None,
    ) -> None:
        self._picture, self._clip = picture, clip
        self._format = clip.suffix.lower() if clip else ""
        self._seconds = SECONDS if seconds is None else seconds
        self._size = size or (GIF_SIZE if self._format == ".gif" else SIZE)
        self._quality = quality or ("auto" if clip else "high")  # one frame is quick at any quality
        self._check()

    def _check(self) -> None:
        if self._picture:
            recording.check_output(self._picture, [".png"], "--screenshot")
        if self._clip:
            recording.check_output(self._clip, recording.FRAME_RATES, "--record")
        width, height = self._size
        if self._format == ".mp4" and (width % 2 or height % 2):
            raise InputError(f"--size {width}x{height}: an MP4 needs even numbers.")
        if (
            self._format == ".gif"
            and width * height * self._seconds * recording.FRAME_RATES[".gif"] > GIF_PIXELS
        ):
            raise InputError("That GIF would be too large. Lower --seconds or --size, or record an MP4.")

    def shoot(self, source: AnySource, speed: float, learn: bool) -> None:
        app = App(lambda _: Screen(), True, self._size, self._quality)
        try:
            # Here, and not behind the screen, so that progress and errors reach the terminal.
            if source.replay is None:
                kind_of(source.level).warm_up(source.level)
            if source.is_level_file and not learn:
                source = replace(source, brain=trained(source.level, source.seed))
            app.show(lambda: screen_for(app, source, "watch", speed, learn))
            recording.get_ready(app)
            if self._clip:
                self._record(app, self._clip)
            else:
                recording.skip(app, self._seconds, learn)
            self._save_picture(app)
        finally:
            app.close()

    def shoot_server(self, spectator: Spectator) -> None:
        """A server keeps real time, so the wait before the picture is real too."""
        app = App(lambda app: SpectateScreen(app, spectator), True, self._size, self._quality)
        try:
            for _ in range(round(self._seconds / recording.SKIP_STEP)):
                recording.timed_frame(app, recording.SKIP_STEP, render=False, least=recording.SKIP_STEP)
            if spectator.lost:
                raise InputError(spectator.lost)
            self._save_picture(app)
        finally:
            app.close()

    def _save_picture(self, app: App) -> None:
        if self._picture:
            recording.save_png(self._picture, recording.still(app))
            say(f"Saved {self._picture}")

    def _record(self, app: App, clip: Path) -> None:
        rate = recording.FRAME_RATES[self._format]
        if self._format == ".gif":
            recording.save_gif(clip, self._frames(app, rate), rate)
        else:
            recording.save_mp4(clip, self._frames(app, rate), rate, self._size)
        say(f"Saved {clip}")

    def _frames(self, app: App, rate: int) -> Iterator[recording.Frame]:
        recording.still(app)
        with progress_bar("Recording", max(round(self._seconds * rate), 1), "frame") as show:
            for count, frame in enumerate(recording.film(app, self._seconds, rate), 1):
                show(count, "")
                yield frame
