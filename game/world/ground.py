"""How the terrain bears on a walk."""

import numpy as np
from numpy.typing import NDArray

from ai.compiled.kernels import kernel
from game.world.terrain import SAMPLES, SPACING

SLOPE_DRAG = 0.5  # the share of extra time for each unit of gradient
MOST_DRAG = 0.2


@kernel
def height_at(heights: NDArray[np.float32], x: float, y: float) -> float:
    u, v = x / SPACING, y / SPACING
    column, row = int(u), int(v)
    u, v = u - column, v - row
    left, right = column % SAMPLES, (column + 1) % SAMPLES
    below, above = row % SAMPLES, (row + 1) % SAMPLES
    return (1 - v) * ((1 - u) * heights[below, left] + u * heights[below, right]) + v * (
        (1 - u) * heights[above, left] + u * heights[above, right]
    )


@kernel
def drag(gradient: float) -> float:
    """How much longer a walk takes than on the flat."""
    return 1 + min(max(SLOPE_DRAG * gradient, -MOST_DRAG), MOST_DRAG)
