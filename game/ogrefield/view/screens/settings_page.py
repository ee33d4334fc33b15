"""The settings page. Each change shows at once, and is saved."""

from typing import Any

from ogrefield.view.app import App
from ogrefield.view.quality import QUALITIES
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect

LABELS = (
    "Graphics",
    "Volume",
    "Music",
    "Look speed",
    "Invert look",
    "Shake and flash",
    "Full screen",
    "Keys",
)
ROW = 48
LABEL_WIDTH = 140
SETTINGS_SIZE = (480, len(LABELS) * ROW)


def draw_settings(app: App, area: Rect) -> bool:
    """Returns whether the page of keys is wanted."""
    ui, settings = app.ui, app.settings
    rows = [
        Rect(area.x + LABEL_WIDTH, area.y + ROW * row, area.width - LABEL_WIDTH, 36)
        for row in range(len(LABELS))
    ]
    for label, row in zip(LABELS, rows, strict=True):
        ui.text(label, (area.x, row.centre[1]), theme.BODY)
    shown = app.forced_quality or settings.quality
    quality: Any = ui.choice(rows[0], ["auto", *QUALITIES], shown)
    if quality != shown:
        settings.quality, app.forced_quality = quality, None
    settings.volume = ui.slider(rows[1].inset(8), settings.volume)
    settings.music = ui.slider(rows[2].inset(8), settings.music)
    settings.look_speed = ui.slider(rows[3].inset(8), settings.look_speed)
    settings.invert_look = ui.switch(rows[4], settings.invert_look)
    settings.shake = ui.switch(rows[5], settings.shake)
    settings.fullscreen = ui.switch(rows[6], settings.fullscreen)
    if ui.controls.button is None:  # a slider is saved when it is let go
        app.keep_settings()
    return ui.button(rows[7], "Change the keys")
