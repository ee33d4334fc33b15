"""How the terrain bears on a walk."""

import numpy as np
from numpy.typing import NDArray

from ogrefield.world.state import STEP
from ogrefield.world.terrain import SAMPLES, SPACING
from ogrefield_ai.compiled.hints import prefetch
from ogrefield_ai.compiled.kernels import kernel

SLOPE_DRAG = 0.5  # the share of extra time for each unit of gradient
MOST_DRAG = 0.2


@kernel
def height_at(heights: NDArray[np.float32], x: float, y: float) -> float:
    u, v = x / SPACING, y / SPACING
    column, row = int(u), int(v)
    east, north = u - np.floor(u), v - np.floor(v)
    left, right = column % SAMPLES, (column + 1) % SAMPLES
    below, above = heights[row % SAMPLES], heights[(row + 1) % SAMPLES]
    return _between(
        _between(below[left], below[right], east), _between(above[left], above[right], east), north
    )


@kernel
def _between(start: float, end: float, share: float) -> float:
    return start + share * (end - start)


@kernel
def prefetch_ground(heights: NDArray[np.float32], x: float, y: float) -> None:
    for row in range(int(y / SPACING) - 1, int(y / SPACING) + 3):
        prefetch(heights[row % SAMPLES, int(x / SPACING) % SAMPLES :])


@kernel
def drag(climb: float) -> float:
    """How much longer a step that climbs so many metres takes than one on the flat."""
    return min(max(1 + climb * (SLOPE_DRAG / STEP), 1 - MOST_DRAG), 1 + MOST_DRAG)
