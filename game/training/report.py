"""A run's report: its learning curves, as a picture and in a page."""

import base64
import html
import io
from pathlib import Path

from matplotlib.figure import Figure

from game.files import write_atomically
from game.training.brain import Brain

MOST_LINES = 8


def write_report(folder: Path, brain: Brain) -> None:
    picture = io.BytesIO()
    curves(brain).savefig(picture, format="png", dpi=110)
    write_atomically(folder / "curves.png", picture.getvalue())
    title = html.escape(brain.level.title)
    write_atomically(
        folder / "report.html",
        f'<!doctype html><meta charset="utf-8"><title>{title}</title><h1>{title}</h1>'
        f'<img alt="Learning curves" src="data:image/png;base64,{base64.b64encode(picture.getvalue()).decode()}">',
    )


def curves(brain: Brain) -> Figure:
    figure = Figure(figsize=(9, 3.4), layout="constrained")
    pickups, gaps = figure.subplots(1, 2)
    pickups.plot(brain.curve.episodes, brain.curve.pickups)
    pickups.set(xlabel="episodes of training", ylabel="pickups in a test episode", ylim=(0, None))
    names = list(brain.level.groups)[-MOST_LINES:]
    if names:
        legend = gaps.legend(gaps.plot(brain.curve.episodes, brain.curve.gaps[:, -MOST_LINES:]), names)
        for text in legend.get_texts():
            text.set_parse_math(False)
    gaps.set(xlabel="episodes of training", ylabel="gap at its end", ylim=(0, None))
    return figure
