"""Takes the pictures in docs/images from the real game.

python -m tools.pictures [game] [clip] [title] [play] [watch]
"""

import math
import sys
from collections.abc import Callable
from contextlib import closing

import numpy as np
from PIL import Image

from game.paths import PACKAGE
from game.view import recording
from game.view.app import App, Screen
from game.view.arena import Arena
from game.view.cameras import Shot
from game.view.screens.play import PlayScreen
from game.view.screens.title import TitleScreen
from game.view.screens.watch import WatchScreen
from game.view.sources import read_source

FOLDER = PACKAGE.parent / "docs" / "images"
DRAWN = (2560, 1440)  # and scaled down, which smooths every edge
CLIP_SIZE = (896, 504)
CLIP_SECONDS, CLIP_RATE, CLIP_SPEED = 7, 20, 1.5
CLIP_BYTES = 3_000_000
SEARCHED_EPISODES = 60
HUDDLE = 14.0  # metres from their middle to the furthest ogre, in a good picture


def _open(app: App, screen: Screen) -> None:
    app.show(lambda: screen)
    recording.get_ready(app)


def _save(app: App, name: str, width: int = 1280) -> None:
    picture = recording.still(app).resize((width, width * 9 // 16), Image.Resampling.LANCZOS)
    picture.save(FOLDER / f"{name}.jpg", quality=88, optimize=True)


def _find_huddle(arena: Arena, lead: int) -> tuple[float, float]:
    """Moves the match to `lead` seconds before its ogres come closest together. Returns where they do."""
    match, moments = arena.match, []
    assert match
    for episode in range(SEARCHED_EPISODES):
        match.begin(episode)
        match.advance(22 * 60)
        while match.tick < 42 * 60:
            match.advance(30)
            places = match.snapshot().positions(match.tick)
            middle = places.mean(axis=0)
            off_centre = np.linalg.norm(middle - arena.level.field.size / 2)
            spread = np.linalg.norm(places - middle, axis=1).max()
            moments.append(
                (abs(spread - HUDDLE) + off_centre / 8, episode, match.tick, tuple(middle.tolist()))
            )
    _, episode, tick, spot = min(moments)
    match.begin(episode)
    while match.tick < tick - lead * 60:
        match.advance(10)
        arena.sides.follow(match.snapshot())
    return spot


def _watch_huddle(app: App, lead: int, pitch: float, distance: float) -> Arena:
    screen = WatchScreen(app, read_source("3v1"))
    _open(app, screen)
    camera = screen.arena.camera
    camera.shots["orbit"] = Shot(*_find_huddle(screen.arena, lead), 20, pitch, distance, lift=6)
    camera.pan(-0.06, 0)  # clear of the panels on the left
    camera.cut()
    return screen.arena


def game(app: App) -> None:
    _watch_huddle(app, lead=1, pitch=8, distance=46)
    recording.skip(app, 1)
    _save(app, "game", 1600)


def clip(app: App) -> None:
    """The camera stands still, which keeps the file small."""
    _watch_huddle(app, lead=5, pitch=17, distance=74).playback.speed = CLIP_SPEED
    recording.skip(app, 0.3)
    recording.still(app)
    recording.save_gif(FOLDER / "game.gif", recording.film(app, CLIP_SECONDS, CLIP_RATE), CLIP_RATE)
    if (FOLDER / "game.gif").stat().st_size > CLIP_BYTES:
        sys.exit("The clip is too large for a README. Shorten it.")


def title(app: App) -> None:
    _open(app, TitleScreen(app))
    recording.skip(app, 12)
    _save(app, "title")


def play(app: App) -> None:
    """The player is walked from pickup to pickup, by turning the camera and holding W."""
    screen = PlayScreen(app, read_source("duel-hard"))
    _open(app, screen)
    arena = screen.arena
    app.controls.held.add("raw-w")
    for _ in range(240):
        offsets = arena.snapshot.pickups - arena.positions[arena.subject]
        east, north = offsets[np.linalg.norm(offsets, axis=1).argmin()].tolist()
        arena.camera.shot.yaw = math.degrees(math.atan2(-east, north))
        recording.skip(app, 0.1)
    _save(app, "play")


def watch(app: App) -> None:
    screen = WatchScreen(app, read_source("2v2"), learn=True)
    _open(app, screen)
    screen.buttons_shown, screen.arena.selected, screen.arena.camera.view = True, 2, "follow"
    recording.skip(app, 38, learning=True)
    _save(app, "watch")


def main() -> None:
    shots: dict[str, Callable[[App], None]] = {
        shot.__name__: shot for shot in (game, clip, title, play, watch)
    }
    if unknown := set(sys.argv[1:]) - set(shots):
        sys.exit(f"There is no picture {', '.join(unknown)}. Choose from: {', '.join(shots)}.")
    FOLDER.mkdir(exist_ok=True)
    for name in sys.argv[1:] or shots:
        with closing(App(lambda _: Screen(), True, CLIP_SIZE if name == "clip" else DRAWN, "high")) as app:
            shots[name](app)


if __name__ == "__main__":
    main()
