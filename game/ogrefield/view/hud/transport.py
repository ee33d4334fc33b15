"""The bar at the foot of the window: pause, step, speed and camera, and a replay's seek bar."""

from ogrefield.training.replay import Replay
from ogrefield.view.arena import Arena
from ogrefield.view.cameras import VIEWS
from ogrefield.view.hud.pace import draw_pause, draw_speed, take_pace_keys
from ogrefield.view.hud.scoreboard import clock_text
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE, RIGHT
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui
from ogrefield.world.snapshot import TICKS_PER_SECOND

HEIGHT = 46
SHIFT = 66  # to the right, which centres it between the panels on the left and the minimap
BUTTON = 34
SPEED_WIDTH = 58
VIEWS_WIDTH = 222
ACTION_WIDTH = 88
SEEK_SECONDS = 5  # for an arrow key


def take_view_key(ui: Ui, arena: Arena) -> None:
    camera = arena.camera
    if camera.view in VIEWS and ui.key("c"):
        camera.view = VIEWS[(VIEWS.index(camera.view) + 1) % len(VIEWS)]


def take_transport_keys(ui: Ui, arena: Arena) -> None:
    take_pace_keys(ui, arena.playback, playing=arena.camera.view == "chase")
    if ui.key("."):
        arena.playback.step(arena.feed)
    take_view_key(ui, arena)
    if isinstance(arena.feed, Replay) and (way := ui.key("arrow_right") - ui.key("arrow_left")):
        arena.feed.seek(arena.feed.tick + way * SEEK_SECONDS * TICKS_PER_SECOND)


def draw_transport(ui: Ui, arena: Arena, actions: dict[str, str]) -> str | None:
    """`actions` are the screen's own buttons, each with a hint. Returns the one pressed, or "Menu"."""
    playback, camera = arena.playback, arena.camera
    widths = [*[BUTTON] * 3, SPEED_WIDTH, BUTTON, VIEWS_WIDTH, *[ACTION_WIDTH] * len(actions), BUTTON]
    whole = sum(widths) + 4 * len(widths) + 8
    bar = Rect(
        round((ui.window.width - whole) / 2 + SHIFT), ui.window.bottom - theme.MARGIN - HEIGHT, whole, HEIGHT
    )
    ui.panel(bar)
    pause, step, slower, speed, faster, views, *own, menu = (
        Rect(bar.x + 6 + sum(widths[:index]) + 4 * index, bar.y + 6, width, BUTTON)
        for index, width in enumerate(widths)
    )
    draw_pause(ui, pause, playback)
    if ui.button(step, icon="step", hint="One step (.)"):
        playback.step(arena.feed)
    draw_speed(ui, slower, speed, faster, playback)
    if camera.view in VIEWS:
        camera.view = ui.choice(views, VIEWS, camera.view, theme.SMALL)
    else:
        ui.text("T gives the ogre back", views.centre, theme.SMALL, theme.MUTED, CENTRE)
    if isinstance(arena.feed, Replay):
        _draw_seek_bar(ui, Rect(bar.x, bar.y - 40, bar.width, 34), arena.feed)
    pressed = [
        label
        for (label, hint), rect in zip(actions.items(), own, strict=True)
        if ui.button(rect, label, hint=hint, font=theme.SMALL)
    ]
    return "Menu" if ui.button(menu, icon="menu", hint="Menu (Esc)") else next(iter(pressed), None)


def _draw_seek_bar(ui: Ui, rect: Rect, replay: Replay) -> None:
    ui.panel(rect)
    middle = rect.centre[1]
    ui.text(clock_text(replay.tick // TICKS_PER_SECOND), (rect.x + 14, middle), theme.SMALL)
    ui.text(
        clock_text(replay.length // TICKS_PER_SECOND), (rect.right - 14, middle), theme.SMALL, align=RIGHT
    )
    share = replay.tick / max(replay.length, 1)
    wanted = ui.slider(Rect(rect.x + 60, middle - 8, rect.width - 120, 16), share)
    if wanted != share:
        replay.seek(round(wanted * replay.length))
