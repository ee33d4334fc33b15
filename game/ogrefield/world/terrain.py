"""Seeded rolling ground: one seamless tile of heights, repeated to cover a field of any size."""

import numpy as np
from numpy.typing import NDArray

SAMPLES = 256  # along each side of the tile; a power of two, so that wrapping is a mask
SPACING = 2.0  # metres between samples
HILL_WIDTH = 80.0  # metres from one crest to the next, typically


def make_heights(hills: float, seed: int) -> NDArray[np.float32]:
    """Heights in metres, indexed [y, x], at most `hills` above or below zero. Between samples, bilinear."""
    noise = np.random.default_rng(seed).standard_normal((SAMPLES, SAMPLES))
    across, along = np.meshgrid(np.fft.rfftfreq(SAMPLES, SPACING), np.fft.fftfreq(SAMPLES, SPACING))
    waves = np.hypot(across, along) * HILL_WIDTH
    ground = np.fft.irfft2(np.fft.rfft2(noise) * waves * np.exp(-(waves**2)))
    # tanh rounds off the rare tall crest, so that ordinary hills reach most of the height.
    return (hills * np.tanh(ground / (2 * ground.std()))).astype(np.float32)
