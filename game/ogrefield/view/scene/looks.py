"""How each kind of pickup is drawn, which follows from its rules."""

import itertools
import math
from enum import StrEnum
from typing import NamedTuple

from ogrefield.level import Level
from ogrefield.view.scene.palettes import Rgb


class Shape(StrEnum):
    GEM = "gem"
    CHEST = "chest"
    BERRY = "berry"
    COINS = "coins"  # spilt loot


class Look(NamedTuple):
    shape: Shape
    colour: Rgb
    size: float = 1.0
    needs: int = 1


OPAL = (1.0, 1.0, 1.0)  # which assets/shaders/gem.glsl draws in every colour
GOLD = (1.0, 0.8, 0.2)
COLOURS = {
    Shape.GEM: [OPAL, (0.35, 1.0, 0.6), (1.0, 0.8, 0.25), (0.8, 0.5, 1.0), (0.4, 0.95, 1.0), (1.0, 0.5, 0.7)],
    Shape.CHEST: [GOLD],
    Shape.BERRY: [(1.0, 0.16, 0.42), (0.55, 0.4, 1.0), (1.0, 0.72, 0.1), (0.95, 0.95, 1.0)],
}
PLAIN_GEM = Look(Shape.GEM, OPAL)
SPILT = Look(Shape.COINS, GOLD)
LARGEST = 1.5  # times the size of the cheapest kind of the same shape


def looks_of(level: Level) -> tuple[Look, ...]:
    """One for each kind, then one for spilt loot, so that a snapshot's `kinds` index it."""
    kinds = list(level.pickup_kinds.values())
    shapes = [Shape.BERRY if kind.regrows else Shape.CHEST if kind.needs > 1 else Shape.GEM for kind in kinds]
    colours = {shape: itertools.cycle(COLOURS[shape]) for shape in shapes}
    looks = []
    for kind, shape in zip(kinds, shapes, strict=True):
        cheapest = min(other.worth for other, alike in zip(kinds, shapes, strict=True) if alike is shape)
        size = min(1 + 0.2 * math.log2(kind.worth / cheapest), LARGEST)
        looks.append(Look(shape, next(colours[shape]), size, kind.needs))
    return *looks, SPILT
