"""Runs the real `ogrefield` command, and notes after each frame what a user could read in its window.

Usage: python spy.py NOTES.json ARGUMENTS...
"""

import json
import sys
from pathlib import Path

import numpy as np

from ogrefield.cli.main import main
from ogrefield.view.app import App
from ogrefield.view.widgets.canvas import Canvas

notes = Path(sys.argv.pop(1))
draw_text, draw_frame = Canvas.text, App.frame
texts, frames = {}, 0


def text(canvas, words, at, *arguments, **options):
    texts[words] = [round(part * canvas.scale) for part in at]
    draw_text(canvas, words, at, *arguments, **options)


def frame(app, dt):
    global frames
    texts.clear()
    draw_frame(app, dt)
    frames += 1
    seen = {"frame": frames, "texts": texts, "size": app.size}
    seen["window"] = app.base.win.get_window_handle().get_int_handle()
    if arena := getattr(app.screen, "arena", None):
        seen |= {"tick": arena.snapshot.tick, "player": arena.feed.player, "yaw": arena.camera.shot.yaw}
        seen["ogres"] = arena.positions[:8].tolist()
        seen["on_screen"] = (arena.project(arena.scene.ogre_positions[:8])[0] * app.ui.scale).tolist()
    if getattr(app.screen, "page", None) == "Map" and (tile_map := app.screen.state.level.tile_map):
        x, y = tile_map.centres(np.ones(tile_map.tiles.shape, bool)).T
        places = arena.project(np.column_stack([x, y, arena.scene.height_at(x, y)]))[0] * app.ui.scale
        seen["tiles"] = places.round().astype(int).reshape(*tile_map.tiles.shape, 2)[::-1].tolist()
    draft = notes.with_suffix(".draft")
    draft.write_text(json.dumps(seen))
    draft.replace(notes)


Canvas.text, App.frame = text, frame
Canvas.memo = lambda canvas, name, key, draw: draw()
main()
