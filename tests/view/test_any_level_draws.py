"""Whatever the loader accepts can be watched, played and edited. LEVELS=500 in the environment runs more."""

import os

import numpy as np
import pytest

from ogrefield.level import dump_level
from ogrefield.view.display import capture
from ogrefield.view.scene.stage import Instances
from ogrefield.view.widgets.box_batch import BoxBatch
from tests.any_level import check_levels
from tests.view.stepping import open_screen, press, wait_until


@pytest.fixture
def only_finite_numbers(monkeypatch):
    show_rows, show_boxes = Instances.show, BoxBatch.show

    def rows(instances, rows):
        assert np.isfinite(rows).all()
        show_rows(instances, rows)

    def boxes(batch, boxes, *window):
        assert np.isfinite(np.frombuffer(boxes, np.float32)).all()
        show_boxes(batch, boxes, *window)

    monkeypatch.setattr(Instances, "show", rows)
    monkeypatch.setattr(BoxBatch, "show", boxes)


def shows_the_land(app):
    app.frame(0)
    red, green, blue = capture(app.base).transpose(2, 0, 1)
    return ((green > red) & (green > blue)).mean() > 0.05


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_any_level_is_watched_played_and_edited(app, tmp_path, only_finite_numbers):
    path = tmp_path / "any.yaml"

    def check(level):
        path.write_text(dump_level(level), "utf-8")
        watch = open_screen(app, path, "watch", learn=True)
        press(app, "tab", "g", "c", "c", ".", "t", "space", "t", "c", dt=1)
        assert shows_the_land(app)
        assert watch.loader.training.error is None

        play = open_screen(app, path, "play")
        press(app, "x", "arrow_up", "space", dt=2)
        while not play.arena.feed.over:
            app.frame(60, render=False)
        press(app, "x", "x", dt=2)

        editor = open_screen(app, path, "edit")
        wait_until(app, lambda: editor.trials.after or editor.trials.loader.error)
        assert editor.trials.loader.training.error is None
        press(app, *["tab"] * 6)
        assert shows_the_land(app)

    check_levels(check, int(os.environ.get("LEVELS", 15)))
