"""Takes the pictures in docs/images from the real game.

python -m tools.pictures [game] [clip] [title] [command] [play] [watch] [valley] [crossing] [tavern]
"""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import closing

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ogrefield.level.reading.load import CAMPAIGN
from ogrefield.paths import CHECKOUT
from ogrefield.training.match import Match
from ogrefield.view import recording
from ogrefield.view.app import App, Screen
from ogrefield.view.arena import Arena
from ogrefield.view.cameras import Shot
from ogrefield.view.screens.choose import screen_for
from ogrefield.view.screens.command import CommandScreen
from ogrefield.view.screens.play import PlayScreen
from ogrefield.view.screens.title import TitleScreen
from ogrefield.view.screens.watch import WatchScreen
from ogrefield.view.sources import read_any_source, read_source
from ogrefield.world.snapshot import TICKS_PER_SECOND, Doing, Snapshot

FOLDER = CHECKOUT / "docs" / "images"
DRAWN = (2560, 1440)  # and scaled down, which smooths every edge
CLIP_SIZE = (800, 450)
CLIP_SECONDS, CLIP_RATE, CLIP_SPEED = 6, 50 / 3, 1.75
CLIP_BYTES = 2_800_000
SEARCHED_EPISODES = 30


def _open(app: App, screen: Screen) -> None:
    app.show(lambda: screen)
    recording.get_ready(app)


def save_picture(app: App, name: str, width: int = 1280) -> None:
    picture = recording.still(app).resize((width, width * 9 // 16), Image.Resampling.LANCZOS)
    picture.save(FOLDER / f"{name}.jpg", quality=88, optimize=True)


def _play_by_errands(match: Match, until: int) -> Iterator[Snapshot]:
    """The player strikes whoever it can, and otherwise gathers. Yields four moments a second."""
    while match.tick < until and not match.over:
        match.advance(TICKS_PER_SECOND // 4)
        wanted = ("strike", "chase", *match.level.pickup_kinds, "home")
        if errand := next((name for name in wanted if name in match.orders()), None):
            match.order(errand)
        yield match.snapshot()


def game(app: App) -> None:
    """The liveliest moment round the player, in some episodes of a mission."""
    screen = PlayScreen(app, read_source("campaign/the-ogre-king"))
    _open(app, screen)
    app.controls.press("enter")
    recording.skip(app, 10)
    arena, match, moments = screen.arena, screen.arena.match, []
    assert match
    for episode in range(SEARCHED_EPISODES):
        match.begin(episode)
        for now in _play_by_errands(match, 150 * TICKS_PER_SECOND):
            places, me = now.positions(now.tick), arena.subject
            across, beyond = (places - places[me]).T
            in_the_way = (np.abs(across) < 5) & (np.abs(beyond + 4) < 9)
            if now.tick > 30 * TICKS_PER_SECOND and in_the_way.sum() == 1 and not now.safe[me]:
                moments.append(
                    (_bustle(now, places[me] + (0, 8)) - 2 * now.heading[me, 1], episode, now.tick)
                )
    _, episode, tick = max(moments)
    match.begin(episode)
    for _ in _play_by_errands(match, tick):
        pass
    x, y = match.snapshot().origin[arena.subject].tolist()
    arena.camera.shots["chase"] = Shot(x, y, 0, 17, 40, lift=5)
    arena.camera.cut()
    recording.skip(app, 0.1)
    save_picture(app, "game", 1440)


def clip(app: App) -> None:
    """The camera stands still, which keeps the file small."""
    arena = _watch_valley(app, lead=6)
    arena.playback.speed = CLIP_SPEED
    x, y = np.divide(arena.level.extent, 2).tolist()
    arena.camera.shots["orbit"] = Shot(x, y, -20, 25, 68, lift=2, aside=-0.12)
    arena.camera.cut()
    recording.skip(app, 0.3)
    recording.still(app)
    recording.save_gif(FOLDER / "game.gif", recording.film(app, CLIP_SECONDS, CLIP_RATE), CLIP_RATE)
    if (FOLDER / "game.gif").stat().st_size > CLIP_BYTES:
        sys.exit("The clip is too large for a README. Shorten it.")


def title(app: App) -> None:
    screen = TitleScreen(app, CAMPAIGN)
    _open(app, screen)
    while not screen.arena.match:
        recording.skip(app, 0.1)
    recording.skip(app, 7)
    save_picture(app, "title")


def command(app: App) -> None:
    screen = CommandScreen(app, read_source("campaign/the-last-orchard"))
    _open(app, screen)
    while not len(screen.arena.snapshot.pickups):
        recording.skip(app, 0.1)
    recording.skip(app, 2)
    save_picture(app, "command", 960)


def play(app: App) -> None:
    """The player is walked from pickup to pickup, by turning the camera and holding W."""
    screen = PlayScreen(app, read_source("duel-hard"))
    _open(app, screen)
    arena = screen.arena
    app.controls.held.add("raw-w")
    for _ in range(150):
        offsets = arena.snapshot.pickups - arena.positions[arena.subject]
        east, north = offsets[np.linalg.norm(offsets, axis=1).argmin()].tolist()
        arena.camera.shot.yaw = math.degrees(math.atan2(-east, north))
        recording.skip(app, 0.1)
    save_picture(app, "play")


def watch(app: App) -> None:
    screen = WatchScreen(app, read_source("2v2"), learn=True)
    _open(app, screen)
    screen.buttons_shown, screen.arena.selected, screen.arena.camera.view = True, 2, "follow"
    recording.skip(app, 38, learning=True)
    save_picture(app, "watch")


def _bustle(snapshot: Snapshot, spot: NDArray[np.float64]) -> float:
    """How much is going on round a spot: ogres who stand apart, their loads, and above all one blow."""
    places = snapshot.positions(snapshot.tick)
    near = np.exp(-((np.linalg.norm(places - spot, axis=1) / 26) ** 2))
    crowded = (np.linalg.norm(places[:, None] - places, axis=2) < 7).sum(axis=1) > 2
    crowded |= snapshot.doing == Doing.LIFTING
    facing_south = np.maximum(-snapshot.heading[:, 1], 0)
    blow = (near * (snapshot.doing == Doing.STRIKING)).max()
    return float(near @ (1 + snapshot.loads / 6 + facing_south - 3 * crowded) + 4 * blow)


def _watch_valley(app: App, lead: float) -> Arena:
    """The bundled brain plays it, until `lead` seconds before the liveliest moment by the middle bridge."""
    screen = WatchScreen(app, read_source("valley", [f"ogres.{name}.skill=5" for name in ("red", "blue")]))
    _open(app, screen)
    arena, match, moments = screen.arena, screen.arena.match, []
    assert match
    middle = np.divide(arena.level.extent, 2)
    for episode in range(SEARCHED_EPISODES):
        match.begin(episode)
        match.advance(90 * TICKS_PER_SECOND)
        while not match.over:
            match.advance(TICKS_PER_SECOND // 4)
            moments.append((_bustle(match.snapshot(), middle), episode, match.tick))
    _, episode, tick = max(moments)
    match.begin(episode)
    while match.tick < tick - lead * TICKS_PER_SECOND:
        match.advance(5)
        arena.sides.follow(match.snapshot())
    return arena


def valley(app: App) -> None:
    arena = _watch_valley(app, lead=2)
    middle = np.divide(arena.level.extent, 2)
    arena.camera.shots["orbit"] = Shot(middle[0] + 4, middle[1] + 1, -44, 18, 58, lift=3)
    arena.camera.cut()
    recording.skip(app, 2.6)
    save_picture(app, "valley", 1600)


def crossing(app: App) -> None:
    _open(app, screen_for(app, read_any_source("crossing-team"), "watch"))
    recording.skip(app, 0.7)
    save_picture(app, "crossing", 960)


def tavern(app: App) -> None:
    _open(app, screen_for(app, read_any_source("tavern"), "watch"))
    recording.skip(app, 14)
    save_picture(app, "tavern", 960)


def main() -> None:
    shots: dict[str, Callable[[App], None]] = {
        shot.__name__: shot for shot in (game, clip, title, command, play, watch, valley, crossing, tavern)
    }
    if unknown := set(sys.argv[1:]) - set(shots):
        sys.exit(f"There is no picture {', '.join(unknown)}. Choose from: {', '.join(shots)}.")
    FOLDER.mkdir(exist_ok=True)
    for name in sys.argv[1:] or shots:
        with closing(App(lambda _: Screen(), True, CLIP_SIZE if name == "clip" else DRAWN, "high")) as app:
            shots[name](app)


if __name__ == "__main__":
    main()
