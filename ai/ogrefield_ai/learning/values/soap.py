"""SOAP (Vyas et al., 2024): Adam, along the principal axes of one layer's gradients.

Inputs that move together, or differ in scale, then no longer slow each other's learning.
"""

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
Moments = dict[str, NDArray[np.float32]]

MOMENTUM, MEMORY = 0.9, 0.99  # of the gradient, and of its squares and products
FRESH_AXES_EVERY = 20  # steps
WARM_UP = 10  # steps, over which the rate rises, since the first moments are rough
SMALL, LARGE = 1e-3, 5e4  # a gradient is not scaled up from below the one, and is cut off at the other


def blank_moments(rows: int, columns: int) -> Moments:
    shapes = {"steps": (1,), "mean": (rows, columns), "squares": (rows, columns)}
    shapes |= {"row_products": (rows, rows), "column_products": (columns, columns)}
    axes = {"row_axes": np.eye(rows, dtype=np.float32), "column_axes": np.eye(columns, dtype=np.float32)}
    return {name: np.zeros(shape, np.float32) for name, shape in shapes.items()} | axes


def soap_step(moments: Moments, gradient: Matrix) -> Matrix:
    """Takes the gradient in, and returns the way to move: by about 1 along each axis that it is sure of."""
    gradient = np.clip(gradient, -LARGE, LARGE)
    moments["steps"] += 1
    steps = int(moments["steps"][0])
    _blend(moments["mean"], gradient, MOMENTUM)
    for side, along in (("row", gradient), ("column", gradient.T)):
        _blend(moments[f"{side}_products"], along @ along.T, MEMORY)
        if steps % FRESH_AXES_EVERY == 1:
            moments[f"{side}_axes"][:] = np.linalg.eigh(moments[f"{side}_products"]).eigenvectors
    rows, columns = moments["row_axes"], moments["column_axes"]
    _blend(moments["squares"], np.square(rows.T @ gradient @ columns), MEMORY)
    spread = np.sqrt(moments["squares"] / (1 - MEMORY**steps)) + SMALL
    # Just after the axes have turned, a spread may belong to another axis.
    turned = np.clip(rows.T @ moments["mean"] @ columns / spread, -1, 1)
    return rows @ turned @ columns.T * min(steps / WARM_UP, 1)


def _blend(average: Matrix, latest: Matrix, kept: float) -> None:
    average += (1 - kept) * (latest - average)
