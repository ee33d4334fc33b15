"""Paints the shadows of the woods and the fence into a texture, once for each planting."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from ogrefield.view.scene.planting import FENCE_LENGTH, Plot
from ogrefield.view.scene.resources import Floats
from ogrefield.view.scene.sun import TO_SUN

PIXELS = 1024
# Each model's shadow is that of a few spheres: their heights and radii, in metres.
SPHERES: dict[str, list[tuple[float, float]]] = {
    "oak": [(1, 0.7), (2.2, 0.7), (3.4, 0.8), (6.3, 4.0), (8.4, 3.1)],
    "pine": [(1, 0.7), (3, 3.0), (5.5, 2.5), (8, 1.8), (10.3, 1.2), (12.2, 0.7)],
    "bush": [(0.9, 1.9)],
    "rocks": [(0.8, 1.7)],
    "toadstools": [(1.0, 0.8)],
    "hut": [(1, 4.7), (4, 5.6), (7, 3.2), (9, 1.5)],
    "gateway": [(1.5, 2.0), (5, 2.6)],
}
RAIL_HEIGHT = 1.1  # metres


def paint_shade(planted: dict[str, Floats], plot: Plot) -> NDArray[np.uint8]:
    """Red: how much of the sun reaches the ground. Green: how much of the sky."""
    per_metre = PIXELS / plot.side
    corner = np.array([plot.x, plot.y]) - plot.side / 2
    fall = -np.array(TO_SUN.xy) / TO_SUN.z
    sun, sky = Image.new("L", (PIXELS, PIXELS), 255), Image.new("L", (PIXELS // 4, PIXELS // 4), 255)
    sun_pen, sky_pen = ImageDraw.Draw(sun), ImageDraw.Draw(sky)

    fence = planted["fence"]
    starts = fence[:, :2] + fall * RAIL_HEIGHT * fence[:, 3:4] - corner
    for line in (
        np.hstack([starts, starts + fence[:, 4:6] * fence[:, 3:4] * FENCE_LENGTH]) * per_metre
    ).tolist():
        sun_pen.line(line, fill=110)
    for name, spheres in SPHERES.items():
        places, scales = planted[name][:, :2] - corner, planted[name][:, 3:4]
        for height, radius in spheres:
            _discs(sun_pen, (places + fall * height * scales) * per_metre, radius * scales * per_metre)
        widest = max(radius for _, radius in spheres)
        _discs(sky_pen, places * per_metre / 4, scales * widest * per_metre / 4)

    sky = sky.filter(ImageFilter.GaussianBlur(1.6)).resize(sun.size, Image.Resampling.BILINEAR)
    shade = np.dstack([np.asarray(sun.filter(ImageFilter.BoxBlur(1))), np.asarray(sky)])
    # The texture is clamped, so its border is what all the ground beyond the plot gets.
    shade[[0, -1]] = shade[:, [0, -1]] = 255
    return shade


def _discs(pen: ImageDraw.ImageDraw, centres: NDArray[np.floating], radii: NDArray[np.floating]) -> None:
    for box in np.hstack([centres - radii, centres + radii]).tolist():
        pen.ellipse(box, fill=0)
