from types import SimpleNamespace

import numpy as np
import pytest

from ogrefield.view.controls import Axis, Controls
from ogrefield.view.display import capture
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

FIRST, SECOND = Rect(100, 100, 200, 50), Rect(100, 200, 200, 50)


@pytest.fixture
def ui(base):
    ui = Ui(base.render2d, Controls(base), on_click=lambda: None)
    yield ui
    ui.destroy()


def frame(ui, draw):
    ui.begin((640, 360))
    result = draw()
    ui.end()
    return result


def ink(base, ui, draw):
    """Which pixels it makes white."""
    frame(ui, lambda: (ui.box(ui.window, theme.INK), draw()))
    base.graphics_engine.render_frame()
    return capture(base).min(axis=2) > 128


def two_buttons(ui):
    ui.navigable = True
    return ui.button(FIRST, "First"), ui.button(SECOND, "Second", primary=True)


def test_units_scale_with_the_window_and_clipping_cuts(base, ui):
    def draw():
        with ui.clipped(Rect(0, 0, 200, 720)):
            ui.box(FIRST, theme.WHITE)

    rows, columns = np.nonzero(ink(base, ui, draw))
    assert (columns.min(), columns.max(), rows.min(), rows.max()) == (50, 99, 50, 74)


@pytest.mark.parametrize(
    "name", ["\1red\1name\2", "<b>$x$", "Ωμέγα Привет", "鬼👹", "w" * 5000, "e\u0301\n\t"]
)
def test_any_name_is_drawn_and_keeps_within_its_room(base, ui, name, capfd):
    _, columns = np.nonzero(ink(base, ui, lambda: ui.text(name, (200, 300), theme.BANNER, room=400)))
    assert 98 <= columns.min() < columns.max() <= 302
    assert capfd.readouterr() == ("", "")


def test_pandas_text_codes_hide_nothing(ui):
    assert ui.measure("\1red\1name", theme.BODY) > ui.measure("redname", theme.BODY)


def test_a_click_that_fits_inside_one_slow_frame_still_counts_once(ui):
    ui.controls.pointer = FIRST.centre
    ui.controls.press("shift-mouse1")
    ui.controls.release("mouse1")
    assert [frame(ui, lambda: two_buttons(ui))[0] for _ in range(3)] == [False, True, False]


def test_sliding_off_a_button_before_letting_go_presses_nothing(ui):
    ui.controls.pointer = FIRST.centre
    ui.controls.press("mouse1")
    frame(ui, lambda: two_buttons(ui))
    ui.controls.pointer = SECOND.centre
    ui.controls.release("mouse1")
    assert frame(ui, lambda: two_buttons(ui)) == (False, False)


def test_enter_presses_the_primary_button_until_an_arrow_moves_on(ui):
    pressed = []
    for key in ("x", "enter", "arrow_up", "enter"):
        ui.controls.press(key)
        pressed.append(frame(ui, lambda: two_buttons(ui)))
    assert pressed == [(False, False), (False, True), (False, False), (True, False)]


def test_a_gamepad_walks_looks_and_shoots_but_a_resting_stick_does_not(ui):
    controls, axes = ui.controls, {Axis.left_x: 0.1, Axis.right_x: -1.0}
    controls.pad = SimpleNamespace(find_axis=lambda axis: SimpleNamespace(value=axes.get(axis, 0.0)))
    assert (controls.movement(), controls.look(), controls.trigger()) == ((0, 0), (-1, 0), False)
    axes |= {Axis.left_x: 0.0, Axis.left_y: 0.59, Axis.right_trigger: 1.0}
    assert controls.movement() == pytest.approx((0, 0.5))
    assert controls.trigger()
