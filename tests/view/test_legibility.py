"""What a watcher must be able to see: every ogre, whole names, and bars of any colour."""

from types import SimpleNamespace

import numpy as np
import pytest

from ogrefield.level import colours, parse_level
from ogrefield.view.cast import Cast
from ogrefield.view.display import in_pixels
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import Canvas
from tests.view.stepping import open_screen, press

RIVALS = """
ogres:
  the_night_watchmen: {{count: {0}, control: nearest}}
  snowy_mountaineers: {{count: {0}, control: nearest}}
groups:
  everyone_together: {{combine: balance, members: [the_night_watchmen, snowy_mountaineers]}}
episode: {{seconds: 5}}
"""


def settled(app, tmp_path, mode, count=2):
    (tmp_path / "rivals.yaml").write_text(RIVALS.format(count))
    screen = open_screen(app, tmp_path / "rivals.yaml", mode)
    screen.buttons_shown = True
    press(app, "x", "x", dt=1)
    return screen


@pytest.mark.parametrize(("mode", "count"), [("watch", 2), ("watch", 150), ("edit", 2)])
def test_the_whole_field_opens_clear_of_the_panels(app, tmp_path, mode, count):
    arena = settled(app, tmp_path, mode, count).arena
    size = arena.level.field.size
    corners = [(x, y, arena.scene.height_at(x, y)) for x in (0, size) for y in (0, size)]
    places = arena.project(np.vstack([corners, arena.scene.ogre_positions]))[0].tolist()
    assert all(app.ui.window.holds(place) and app.ui.is_clear(place) for place in places)
    assert np.ptp(places, axis=0)[0] > 0.45 * app.ui.window.width


def test_a_camera_that_the_user_has_moved_stays_put(app, tmp_path):
    camera = settled(app, tmp_path, "watch").arena.camera
    camera.zoom(3)
    distance = camera.shot.distance
    press(app, "tab", "v", "x")
    assert camera.shot.distance == distance


@pytest.mark.parametrize("mode", ["watch", "edit", "play"])
def test_names_are_whole_where_there_is_room(app, tmp_path, monkeypatch, mode):
    lines, shorten = set(), Canvas._shortened

    def shortened(*arguments):
        lines.add(line := shorten(*arguments))
        return line

    monkeypatch.setattr(Canvas, "_shortened", shortened)
    app.ui._line.cache_clear()
    settled(app, tmp_path, mode)
    press(app, "tab", *["x"] * 12, dt=1)
    assert {"the_night_watchmen", "snowy_mountaineers"} <= lines
    assert not [line for line in lines if "…" in line]


def luminance(rgb):
    """As WCAG 2 defines it."""
    rgb = np.array(rgb[:3])
    return np.where(rgb < 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4) @ (0.2126, 0.7152, 0.0722)


@pytest.mark.parametrize("colour", [*colours.NAMED, "#000000", "#000080"])
def test_a_full_bar_stands_out_from_an_empty_one(colour):
    empty = np.add(theme.SOLID_PANEL, theme.TRACK[3] * np.subtract(theme.TRACK, theme.SOLID_PANEL))
    assert (luminance(theme.vivid(colours.rgb(colour))) + 0.05) / (luminance(empty) + 0.05) > 3


@pytest.mark.parametrize(("crossbows", "armed"), [("false", [0, 0, 0]), ("true", [1, 1, 0])])
def test_who_is_drawn_with_a_crossbow(crossbows, armed):
    level = parse_level(f"crossbows: {crossbows}\nogres: {{a: {{count: 2}}, b: {{crossbow: false}}}}")
    assert Cast(level).armed.tolist() == armed


@pytest.mark.parametrize(
    ("screen", "zoom", "size"),
    [((3840, 2160), 2, (2560, 1440)), ((1920, 1080), 1.5, (1728, 972)), ((1280, 720), 1, (1280, 720))],
)
def test_the_window_follows_display_scaling_while_it_fits(screen, zoom, size):
    pipe = SimpleNamespace(
        get_display_width=lambda: screen[0],
        get_display_height=lambda: screen[1],
        get_display_zoom=lambda: zoom,
    )
    assert in_pixels((1280, 720), pipe) == size
