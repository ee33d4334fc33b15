"""A feed on show: its scene, the camera on it, its pace and its sounds. Screens put their HUD over it."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Level
from ogrefield.training.match import Match
from ogrefield.view.app import App
from ogrefield.view.background_tasks import BackgroundTask
from ogrefield.view.cameras import DRAG_TURN, PAN_SPEED, Camera
from ogrefield.view.feeds import Feed
from ogrefield.view.playback import Playback
from ogrefield.view.scene import Event, Happening, Landscape, Scene
from ogrefield.view.showing import Showing
from ogrefield.view.sides import Sides
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Point
from ogrefield.world.maps.company import CLOSE

KEY_TURN = 130.0  # degrees a second, for a key or a stick
DRAG_PAN = 0.0012  # distances for each unit dragged
PICK_REACH = 36.0  # units from an ogre, within which a click picks it
CHEST_HEIGHT = 3.0  # metres
MOST_IN_A_BACKDROP = 100  # ogres
LOUDEST_SPEED = 8  # any faster and the match is silent


def _camera_for(app: App, level: Level) -> Camera:
    return Camera(app.base, level.extent, bool(level.map))


class Arena:
    def __init__(self, app: App, feed: Feed, playback: Playback | None = None) -> None:
        self.app = app
        self.playback = playback or Playback()
        self.audible = True
        self.selected: int | None = None
        self.events: list[Event] = []  # of the last frame
        self.concealed: NDArray[np.bool_] | None = None
        self.level = feed.level
        self.camera = _camera_for(app, feed.level)
        self._next = BackgroundTask[Showing]()
        showing, app.prepared = app.prepared, None
        if not (showing and showing.feed.level is feed.level):
            showing = Showing(feed, app.quality, app.last_landscape)
        showing.feed = feed
        self.scene = Scene(app.base, showing.landscape)
        self._put_on(showing)

    @property
    def match(self) -> Match | None:
        """The feed, if it is a simulation in this process."""
        return self.feed if isinstance(self.feed, Match) else None

    @property
    def colours(self) -> NDArray[np.float32]:
        """[ogre, RGB]."""
        return self.sides.colours

    @property
    def subject(self) -> int:
        """The ogre that a tracking camera keeps in view."""
        player = self.feed.player
        if player is not None and (self.selected is None or self.camera.view == "chase"):
            return player
        return self.selected or 0

    def bring_on(self, feed: Feed | None) -> bool:
        """Call once a frame, with any new feed. Returns True a few frames later, as that comes on."""
        if feed:
            self._next.start(partial(Showing, feed, self.app.quality, self.scene.landscape))
        if showing := self._next.poll():
            self._put_on(showing)
        return showing is not None

    def swap_feed(self, feed: Feed, sides: Sides | None = None) -> None:
        """At once, for another of the same level. It carries on the history of any `sides`."""
        showing = Showing(feed, self.app.quality, self.scene.landscape)
        showing.sides = sides or showing.sides
        self._put_on(showing)

    def frame(self, dt: float) -> None:
        self.playback.run(self.feed, dt)
        self._read_feed()
        if self.scene.landscape.quality != self.app.quality:
            field, plan = self.level.field, self.scene.landscape.plan
            self._build_scene(Landscape(field.size, self.feed.heights, field.seed, self.app.quality, plan))
        if self.camera.tracks:
            self.camera.look_at(self.positions[self.subject])
        player = self.feed.player
        if player is not None and self.camera.view == "chase" and not self.snapshot.over:
            self.camera.keep_in_view(self.positions[self.rivals_in_sight(player)] - self.positions[player])
        obstacles = self.scene.landscape.map and self.scene.landscape.map.obstacles
        self.camera.place(dt, self.scene.height_at, obstacles.rock_height if obstacles else None)
        self._mark()
        self.events = self.scene.update(self.snapshot, self.tick, dt)
        self._cheer()
        if self.audible and self.playback.speed <= LOUDEST_SPEED:
            heard = [event for event in self.events if event.kind is not Happening.DEFECTION]
            self.app.sounds.play_events(heard, self.app.base.camera.get_pos())
            if defectors := [event.ogre for event in self.events if event.kind is Happening.DEFECTION]:
                self._announce(defectors)

    def steer_camera(self, dt: float) -> None:
        """Lets the user turn, zoom and move it."""
        ui, controls, camera, settings = self.app.ui, self.app.controls, self.camera, self.app.settings
        if not ui.listening:
            return
        right, up = controls.look()
        right, down = right * KEY_TURN * dt, -up * KEY_TURN * dt / 2
        if controls.dragged and ui.is_clear(controls.pressed_at):
            x, y = controls.moved
            if camera.tracks or (controls.button == "mouse1" and camera.view == "orbit"):
                right, down = right + x * DRAG_TURN, down + y * DRAG_TURN
            else:
                camera.pan(-x * DRAG_PAN, y * DRAG_PAN)
        gain = 3 ** (2 * settings.look_speed - 1)
        camera.turn(right * gain, down * gain * (-1 if settings.invert_look else 1))
        if controls.wheel and ui.is_clear(controls.pointer):
            camera.zoom(controls.wheel)
        if not camera.tracks:
            camera.pan(*(part * PAN_SPEED * dt for part in controls.movement(arrows=False)))

    def keep_clear_of_panels(self) -> None:
        """Call after drawing them. Until the user moves the camera, it shows the whole field between them."""
        self.camera.frame_field(self.app.ui.window, self.app.ui.panels, self.scene.height_at)

    def take_selection(self) -> None:
        """Lets the user pick an ogre out."""
        ui, controls = self.app.ui, self.app.controls
        if (
            controls.released
            and not controls.dragged
            and controls.pointer
            and ui.is_clear(controls.pressed_at)
        ):
            self.selected = self.ogre_at(controls.pointer)
        if ui.key("tab", "enter"):
            self.selected = 0 if self.selected is None else (self.selected + 1) % self.level.ogre_count

    def project(self, points: NDArray[np.floating]) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """Where places [point, xyz] are on the canvas, and whether each is in front of the camera."""
        base, window = self.app.base, self.app.ui.window
        matrix = np.array(base.render.get_mat(base.cam) * base.camLens.get_projection_mat(), np.float64)
        x, y, _, depth = (points @ matrix[:3] + matrix[3]).T
        scale = 0.5 / np.maximum(np.abs(depth), 1e-6)
        return np.column_stack(
            [(0.5 + x * scale) * window.width, (0.5 - y * scale) * window.height]
        ), depth > 0

    def ogre_at(self, point: Point) -> int | None:
        places, ahead = self.project(self.scene.ogre_positions + np.array([0, 0, CHEST_HEIGHT]))
        misses = np.where(ahead, np.hypot(*(places - point).T), np.inf)
        nearest = int(misses.argmin())
        # A near ogre is large on screen.
        reach = PICK_REACH * max(1.0, 80 / self.camera.now.distance)
        return nearest if misses[nearest] < reach else None

    def rivals_in_sight(self, player: int) -> NDArray[np.bool_]:
        """Those that no wood hides from it."""
        hidden = self._hidden_from(player)
        return self.rivals_of(player) if hidden is None else self.rivals_of(player) & ~hidden

    @property
    def seconds_left(self) -> float:
        """In the episode."""
        return self._length * (1 - self.snapshot.progress)

    def close(self) -> None:
        self.scene.destroy()

    def _put_on(self, showing: Showing) -> None:
        """The camera stays where it is, unless the field has changed size."""
        before, self.feed, self.level = self.level, showing.feed, showing.feed.level
        self.sides, self.layouts, self._length = showing.sides, showing.layouts, showing.seconds
        self.cast = self.sides.cast
        if self.level.extent != before.extent:
            view, self.camera = self.camera.view, _camera_for(self.app, self.level)
            self.camera.view = view
        if self.level.ogre_ranges != before.ogre_ranges:
            self.selected = None
        if showing.landscape is not self.scene.landscape:
            self._build_scene(showing.landscape)
        self.app.last_landscape = showing.landscape
        if self.level.ogre_count <= MOST_IN_A_BACKDROP:
            self.app.last_backdrop = self.level, showing.landscape
        self.scene.cut()
        self._cheered = False
        self._read_feed()
        self._dress()

    def _read_feed(self) -> None:
        self.snapshot = self.feed.snapshot()
        self.tick = self.snapshot.tick + (0 if self.snapshot.over else self.playback.fraction)
        self.positions = self.snapshot.positions(self.tick)
        self.sides.follow(self.snapshot)

    def _build_scene(self, landscape: Landscape) -> None:
        self.scene.destroy()
        self.scene = Scene(self.app.base, landscape)
        self._dress()

    def _dress(self) -> None:
        self._dressed = self.colours
        self.scene.dress(self.colours, self.cast.armed, self.cast.gear)

    def _mark(self) -> None:
        self.scene.select(self.selected)
        self.scene.show_conductor(self.level.conductor)
        if self._dressed is not self.colours:
            self._dress()
        self.scene.mark_player(self.feed.player)
        self.concealed = self._hidden_from(self.feed.player) if self.camera.view == "chase" else None
        self.scene.conceal(self.concealed)

    def _hidden_from(self, player: int | None) -> NDArray[np.bool_] | None:
        """A wood hides rivals from the player, as it does from any other ogre."""
        if player is None or not self.snapshot.hidden.any():
            return None
        far = np.hypot(*(self.positions - self.positions[player]).T) > CLOSE
        return self.snapshot.hidden & far & self.rivals_of(player)

    def rivals_of(self, player: int) -> NDArray[np.bool_]:
        if self.cast.gear and (camp := self.cast.camp_of(self.snapshot, player)) is not None:
            return self.cast.gear.camps_now(self.snapshot.defected) != camp
        return self.sides.others_than(player)

    def _announce(self, defectors: list[int]) -> None:
        move = self.cast.record_of(defectors[0]).defects
        if move:
            others = f" and {len(defectors) - 1} more go" if defectors[1:] else " goes"
            self.app.notices.tell(f"{self.cast.name_of(defectors[0])}{others} over to {move.to}", theme.GOLD)
            self.app.sounds.play("start")

    def _cheer(self) -> None:
        if self.snapshot.over and not self._cheered:
            self.scene.cheer(self._winners())
        self._cheered = self.snapshot.over

    def _winners(self) -> list[int]:
        """A goal decides for the player's side, whatever the scores."""
        player, result = self.feed.player, self.match.result() if self.match else None
        if player is None or result is None:
            return self.sides.winners()
        return np.flatnonzero(self.rivals_of(player) != result.won).tolist()
