"""Decides where the fence, trees, stones and huts stand, round the field."""

import itertools
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ogrefield.view.scene.land import Land, ramp
from ogrefield.view.scene.resources import Floats

FENCE_GAP = 2.2  # metres outside the field, so that an ogre at the edge doesn't poke through
FENCE_LENGTH = 5.0  # metres, of the model
POSTS_PER_BANNER = 8
WOODS_START, WOODS_THICKEST, WOODS_END = 9.0, 24.0, 125.0  # metres outside the field
CLEARING = 13.0  # metres round each landmark
# Metres in radius, of the things that are big enough to have to make way for the camera.
GIRTHS = {"oak": 6.0, "pine": 5.5, "hut": 6.0, "gateway": 4.5, "banner": 4.5, "bush": 1.8}

# The model; then where, as shares of the field's side plus metres; then its turn in degrees.
LANDMARKS = [
    ("hut", (0.30, 1), (0, 15), 170),
    ("hut", (0.30, 1), (15, 19), 150),
    ("hut", (1, 0.62), (15, 0), 95),
    ("hut", (0, 0.35), (-15, 0), -80),
    ("hut", (0.7, 0), (0, -15), 10),
    ("gateway", (0, 0), (-8, -8), -45),
    ("gateway", (1, 0), (8, -8), 45),
    ("gateway", (1, 1), (8, 8), -45),
    ("gateway", (0, 1), (-8, 8), 45),
]


@dataclass(frozen=True)
class Plot:
    """The square that is planted. From high over a large field, things are `zoom` times as big."""

    x: float  # of its middle
    y: float
    side: float
    zoom: float


def plant(land: Land, plot: Plot, spacing: float) -> dict[str, Floats]:
    """For each model, rows of x, y, z, scale; its turn's cosine and sine, slope, girth; a colour, stretch."""
    landmarks = _landmarks(land, plot)
    clearings = np.vstack(list(landmarks.values()))[:, :2]
    planted = landmarks | _fence(land, plot) | _woods(land, plot, spacing, clearings)
    for name, girth in GIRTHS.items():
        planted[name][:, 7] = girth
    return {name: rows[land.is_dry(rows[:, 0], rows[:, 1])] for name, rows in planted.items()}


def scenery_rows(land: Land, x: ArrayLike, y: ArrayLike, scale: ArrayLike, turn: ArrayLike) -> Floats:
    rows = np.zeros((np.size(x), 12), np.float32)
    rows[:, 0], rows[:, 1], rows[:, 2], rows[:, 3] = x, y, land.height_at(x, y), scale
    rows[:, 4], rows[:, 5] = np.cos(turn), np.sin(turn)
    return rows


def _landmarks(land: Land, plot: Plot) -> dict[str, Floats]:
    names, shares, metres, turns = (np.array(column) for column in zip(*LANDMARKS, strict=True))
    x, y = (shares * land.extent + metres * plot.zoom).T
    rows = scenery_rows(land, x, y, plot.zoom, np.radians(turns))
    rows[:, 7] = 6.0  # its girth, by which it makes way for the camera
    return {name: rows[names == name] for name in ("hut", "gateway")}


def _fence(land: Land, plot: Plot) -> dict[str, Floats]:
    width, height = (metres + 2 * FENCE_GAP for metres in land.extent)
    corners = np.array([0, width, complex(width, height), height * 1j, 0]) - FENCE_GAP * (1 + 1j)
    sides = [_fence_side(start, end, plot.zoom) for start, end in itertools.pairwise(corners)]
    posts, strides, flagged = (np.concatenate(part) for part in zip(*sides, strict=True))
    within = np.maximum(np.abs(posts.real - plot.x), np.abs(posts.imag - plot.y)) < plot.side / 2
    within &= land.is_dry((posts + strides).real, (posts + strides).imag)
    posts, strides, flagged, length = posts[within], strides[within], flagged[within], np.abs(strides[within])
    fence = scenery_rows(land, posts.real, posts.imag, length / FENCE_LENGTH, np.angle(strides))
    ends = posts + strides
    fence[:, 6] = (land.height_at(ends.real, ends.imag) - fence[:, 2]) / length
    return {"fence": fence, "banner": scenery_rows(land, posts.real, posts.imag, plot.zoom, 0.5)[flagged]}


def _fence_side(start: complex, end: complex, zoom: float) -> tuple[NDArray[Any], ...]:
    """Its posts, the stride from each to the next, and which have a banner."""
    count = math.ceil(abs(end - start) / (FENCE_LENGTH * zoom))
    stride, posts = (end - start) / count, np.arange(count)
    banners = np.linspace(0, count, math.ceil(count / POSTS_PER_BANNER), endpoint=False).astype(int)
    return start + posts * stride, np.full(count, stride), np.isin(posts, banners)


def _scatter(land: Land, plot: Plot, spacing: float, salt: int) -> tuple[Floats, Floats, Floats, Floats]:
    """A jittered grid round the field: x, y, metres outside, and dice that depend only on the place."""
    cell = spacing * plot.zoom
    columns, rows = (
        np.arange((middle - plot.side / 2) // cell, (middle + plot.side / 2) // cell)
        for middle in (plot.x, plot.y)
    )
    column, row = (each.ravel() for each in np.meshgrid(columns, rows))
    outside = land.outside(column * cell, row * cell) / plot.zoom
    near = (outside > 0) & (outside < WOODS_END)
    column, row = column[near], row[near]
    table = np.random.default_rng([land.seed, salt]).random((64, 64, 7))
    dice = table[row.astype(int) % 64, column.astype(int) % 64].T
    x, y = (column + (dice[0] - 0.5) * 0.8) * cell, (row + (dice[1] - 0.5) * 0.8) * cell
    return x, y, land.outside(x, y) / plot.zoom, dice[2:]


def pick(colours: list[tuple[float, float, float]], dice: Floats) -> Floats:
    return np.array(colours, np.float32)[(dice * len(colours)).astype(int)]


def _woods(land: Land, plot: Plot, spacing: float, clearings: Floats) -> dict[str, Floats]:
    def clear(x: Floats, y: Floats) -> Floats:
        return np.hypot(x[:, None] - clearings[:, 0], y[:, None] - clearings[:, 1]).min(axis=1) / plot.zoom

    palette = land.palette
    x, y, outside, (luck, kind, size, turn, hue) = _scatter(land, plot, spacing, salt=4)
    groves = np.sin(x / plot.zoom * 0.07 + 2 * np.sin(y / plot.zoom * 0.045))
    density = ramp(WOODS_START - 8, WOODS_THICKEST, outside) * (1 - 0.8 * ramp(25, 90, outside))
    grows = (
        (luck < palette.woods * density * (1 + 0.3 * groves))
        & (outside > WOODS_START)
        & (clear(x, y) > CLEARING)
    )
    trees = scenery_rows(land, x, y, (0.85 + 0.55 * size + outside / 250) * plot.zoom, turn * 2 * np.pi)
    is_pine = kind < 0.25 + 0.3 * groves + outside / 110
    leaves = np.where(
        (turn * 97 % 1 < 0.3)[:, None], pick(palette.rare_leaves, hue), pick(palette.broadleaves, hue)
    )
    trees[:, 8:11] = np.where(is_pine[:, None], pick(palette.conifers, hue), leaves)
    woods = {"pine": trees[grows & is_pine], "oak": trees[grows & ~is_pine]}

    x, y, outside, (luck, kind, size, turn, hue) = _scatter(land, plot, spacing * 0.6, salt=5)
    grows = (outside > FENCE_GAP + 3) & (outside < 15) & (luck < 0.55) & (clear(x, y) > CLEARING * 0.6)
    undergrowth = scenery_rows(land, x, y, (0.7 + 0.7 * size) * plot.zoom, turn * 2 * np.pi)
    undergrowth[:, 8:11] = pick(palette.broadleaves, hue)
    kinds = np.digitize(kind, (0.6, 0.86))
    return woods | {
        name: undergrowth[grows & (kinds == i)] for i, name in enumerate(("bush", "rocks", "toadstools"))
    }
