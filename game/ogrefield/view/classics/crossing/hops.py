"""The path of an ogre through one step, in stones from the bottom left and metres up."""

import math
from typing import NamedTuple

from ogrefield.classics.crossing.match import Stride
from ogrefield.level.sections.stones import STRIDES, Grid

HEIGHT = 2.6  # metres, at the top of a jump
DUNK = -2.3  # metres: where the feet of an ogre that has slipped end up
MISHAP = 0.45  # how far through the step a bump or a slip comes
ELBOW_ROOM = 0.19  # stones, to each side, for two that pass or share a stone


class Pose(NamedTuple):
    column: float
    row: float
    height: float = 0.0
    leap: float | None = None
    dazed: bool = False


def pose_in(grid: Grid, stride: Stride, ogre: int, share: float) -> Pose:
    """`share` runs from 0 to 1."""
    (column, row), (across, up) = grid.place(stride.origins[ogre]), STRIDES[stride.moves[ogre]]
    landings, slipped = stride.outcome.landings, stride.slipped(ogre)
    if slipped or stride.outcome.collided:
        furthest, height = (0.42, DUNK) if slipped else (0.8, 1.2)
        out = min(share / MISHAP, (1 - share) / (0.3 if slipped else 1 - MISHAP), 1)
        way = furthest * out
        lift = height * out + HEIGHT * (1 if slipped else 0.5) * math.sin(math.pi * out)
        return Pose(column + across * way, row + up * way, lift, share if out < 1 else None, share > MISHAP)
    aside = ELBOW_ROOM * math.sin(math.pi * share) * (landings == stride.origins[::-1])
    x, y = column + across * share + up * aside, row + up * share - across * aside
    if landings[0] == landings[1]:
        own, other = ((grid.place(stride.origins[each])[0], each) for each in (ogre, 1 - ogre))
        x += ELBOW_ROOM * share * (-1 if own < other else 1)
    return Pose(x, y, HEIGHT * 4 * share * (1 - share), share if share < 1 else None)
