"""The clouds, and the brush strokes that give the ground its grain."""

import numpy as np
from PIL import Image, ImageDraw
from scipy.ndimage import gaussian_filter, map_coordinates

from .mesh import Floats, ramp

GRAIN = 512  # pixels along the side of the ground's tile
SKY_WIDTH, SKY_HEIGHT = 2048, 448  # pixels: half way round the horizon, and up to about 40 degrees


def _noise(shape: tuple[int, int], blur: float | tuple[float, float], seed: int) -> Floats:
    """Seamless, with a standard deviation of 1."""
    noise = gaussian_filter(np.random.default_rng(seed).standard_normal(shape), blur, mode="wrap")
    return (noise - noise.mean()) / noise.std()


def _image(*channels: Floats) -> Image.Image:
    return Image.fromarray((np.clip(np.dstack(channels), 0, 1) * 255).round().astype(np.uint8))


def _dabs(count: int, length: float, width: float, tones: tuple[int, int], ground: int, seed: int) -> Floats:
    """Leaf-shaped dabs of paint on a seamless tile, drawn at twice the size for smooth edges."""
    random = np.random.default_rng(seed)
    side = 2 * GRAIN
    canvas = Image.new("L", (side, side), ground)
    pen = ImageDraw.Draw(canvas)
    outline = np.array([(-1, 0), (-0.5, 0.85), (0.3, 0.9), (1, 0), (0.3, -0.9), (-0.5, -0.85)]) * (
        length,
        width,
    )
    for _ in range(count):
        turn = np.exp(1j * random.uniform(0, 2 * np.pi)) * random.uniform(1.2, 2.6)
        shape = (outline @ (1, 1j)) * turn + complex(*random.uniform(0, side, 2))
        tone = int(random.integers(*tones))
        for shift in (complex(x, y) * side for x in (-1, 0, 1) for y in (-1, 0, 1)):
            pen.polygon([(each.real, each.imag) for each in shape + shift], fill=tone)
    return np.asarray(canvas.reduce(2)) / 255


def grain() -> Image.Image:
    """Red: strokes of grass. Green: pebbles. Blue: daisies."""
    strokes = _dabs(9000, 6, 2.2, (60, 196), 128, seed=1) + 0.07 * _noise((GRAIN, GRAIN), 14, 2)
    pebbles = _dabs(900, 2.6, 2.0, (40, 256), 128, seed=3) + 0.05 * _noise((GRAIN, GRAIN), 8, 4)
    return _image(strokes, pebbles, _dabs(1500, 1.7, 1.6, (254, 256), 0, seed=5))


def _cumulus(random: np.random.Generator, x: float, base: float, width: float) -> tuple[Floats, Floats]:
    """The cover and the light of one cloud: a flat-bottomed heap of spheres."""
    rows, columns = np.mgrid[:SKY_HEIGHT, :SKY_WIDTH].astype(np.float64)
    across = (columns - x + SKY_WIDTH / 2) % SKY_WIDTH - SKY_WIDTH / 2
    depth = np.zeros_like(rows)
    for _ in range(46):
        along = random.uniform(-1, 1)
        peak = (1 - abs(along)) ** 1.2
        radius = width * random.uniform(0.07, 0.15 + 0.14 * peak)
        up = base + radius * 0.3 + width * 0.5 * peak * random.random() ** 1.6
        inside = radius**2 - (across - along * width) ** 2 - ((rows - up) * 1.2) ** 2
        depth = np.maximum(depth, np.sqrt(np.maximum(inside, 0)))
    cover = ramp(0, 0.05 * width, depth) * ramp(base - 0.07 * width, base + 0.03 * width, rows)
    upward, sideways = np.gradient(gaussian_filter(depth, 0.03 * width, mode="wrap"))
    return cover, 0.3 + 0.75 * ramp(base, base + 0.36 * width, rows) - 0.24 * upward + 0.16 * sideways


def clouds() -> Image.Image:
    """Red: how sunlit. Green: how much of the sky it covers."""
    random = np.random.default_rng(11)
    shape = (SKY_HEIGHT, SKY_WIDTH)
    rows, columns = np.mgrid[:SKY_HEIGHT, :SKY_WIDTH].astype(np.float64)
    cover = 0.3 * ramp(0.5, 2.6, _noise(shape, (5, 70), 6)) * ramp(100, 220, rows) * ramp(440, 340, rows)
    light = np.ones(shape)
    heaps = [(120, 95, 150), (520, 190, 110), (760, 80, 120), (1050, 130, 190), (1380, 250, 90)]
    heaps += [(1560, 85, 130), (1850, 170, 120), (330, 280, 60), (830, 290, 70), (1330, 70, 70)]
    for heap in heaps:
        heap_cover, heap_light = _cumulus(random, *heap)
        light += (np.clip(heap_light, 0, 1) - light) * ramp(0, 0.3, heap_cover)
        cover = np.maximum(cover, heap_cover)
    ruffled = [rows + 1.3 * _noise(shape, 4, 7), columns + 1.8 * _noise(shape, 4, 8)]
    light, cover = (
        map_coordinates(gaussian_filter(each, 0.8), ruffled, mode="grid-wrap") for each in (light, cover)
    )
    return _image(light[::-1], cover[::-1], np.zeros(shape))


def images() -> dict[str, Image.Image]:
    return {"grain": grain(), "clouds": clouds()}
