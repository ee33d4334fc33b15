"""Loops one piece of music at a time, and fades from one to the next."""

from typing import Literal, get_args

from direct.showbase.ShowBase import ShowBase
from panda3d.core import Filename

from ogrefield.paths import ASSETS

Piece = Literal["camp", "battle"]
FADE_SECONDS = 1.2
LOUDEST = 0.6  # which leaves the match's sounds on top


class Music:
    def __init__(self, base: ShowBase) -> None:
        files = {name: ASSETS / "music" / f"{name}.ogg" for name in get_args(Piece)}
        self._sounds = {
            name: base.musicManager.get_sound(Filename.from_os_specific(str(file)))
            for name, file in files.items()
        }
        self._playing: Piece | None = None
        self._fade = 0.0

    def follow(self, wanted: Piece | None, volume: float, dt: float) -> None:
        """Call once a frame. The piece that is playing fades out before another begins."""
        wanted = wanted if volume > 0 else None
        if wanted != self._playing and (self._playing is None or self._fade == 0):
            if self._playing:
                self._sounds[self._playing].stop()
            self._playing, self._fade = wanted, 0.0
            if wanted:
                self._sounds[wanted].set_volume(0)
                self._sounds[wanted].set_loop(True)
                self._sounds[wanted].play()
        if self._playing:
            way = 1 if wanted == self._playing else -1
            self._fade = min(max(self._fade + way * dt / FADE_SECONDS, 0.0), 1.0)
            self._sounds[self._playing].set_volume(LOUDEST * volume * self._fade)
