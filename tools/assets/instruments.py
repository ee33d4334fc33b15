"""What sounds and music are made of: sines and filtered noise."""

import numpy as np
from scipy.signal import butter, fftconvolve, sosfilt

from .mesh import Floats

RATE = 22_050  # samples a second


def clock(seconds: float) -> Floats:
    return np.arange(round(seconds * RATE)) / RATE


def pitch_of(semitones: float) -> float:
    """Counted from middle C."""
    return 261.63 * 2 ** (semitones / 12)


def glide(hertz: Floats) -> Floats:
    return np.sin(2 * np.pi * np.cumsum(hertz) / RATE)


def struck(hertz: float, seconds: float, partials: dict[float, float]) -> Floats:
    """A bar or a bell: `partials` maps multiples of the pitch to their strength. High ones die first."""
    time = clock(seconds)
    tone = np.zeros_like(time)
    for ratio, strength in partials.items():
        tone += strength * np.sin(2 * np.pi * hertz * ratio * time) * np.exp(-6 * time * ratio**0.6 / seconds)
    return tone * np.minimum(time / 0.003, 1)


def chime(semitones: float, seconds: float = 0.7) -> Floats:
    return struck(pitch_of(semitones), seconds, {1: 1, 2: 0.25, 3.01: 0.12, 4.2: 0.05})


def marimba(semitones: float, seconds: float = 0.4) -> Floats:
    return struck(pitch_of(semitones), seconds, {1: 1, 4: 0.3, 9.2: 0.05})


def horn(semitones: float, seconds: float) -> Floats:
    time = clock(seconds)
    swell = np.minimum(time / 0.04, 1) * np.minimum((seconds - time) / 0.12, 1)
    pitch = pitch_of(semitones) * (1 - 0.04 * np.exp(-time * 35) + 0.006 * time * np.sin(34 * time))
    return 0.5 * np.sum([glide(pitch * n) * swell ** (1 + n / 3) / n**1.4 for n in range(1, 9)], axis=0)


def hiss(seconds: float, low: float, high: float, seed: int) -> Floats:
    noise = np.random.default_rng(seed).standard_normal(len(clock(seconds)))
    band = sosfilt(butter(2, (low, high), "bandpass", fs=RATE, output="sos"), noise)
    return band / band.std()


def mix(*notes: tuple[float, Floats]) -> Floats:
    """Each note starts at its time in seconds."""
    mixed = np.zeros(max(round(start * RATE) + len(note) for start, note in notes))
    for start, note in notes:
        mixed[round(start * RATE) :][: len(note)] += note
    return mixed


def echoing(sound: Floats) -> Floats:
    tail = hiss(0.5, 300, 4000, 1) * np.exp(-11 * clock(0.5)) * 0.008
    return mix((0, sound), (0.02, fftconvolve(sound, tail)))


def levelled(sound: Floats, peak: float) -> Floats:
    fade = np.minimum(np.arange(len(sound))[::-1] / (0.01 * RATE), 1)
    return sound * fade * peak / np.abs(sound).max()


def whoosh(seconds: float, low: float, high: float) -> Floats:
    return hiss(seconds, low, high, 4) * np.sin(np.pi * (clock(seconds) / seconds) ** 1.6) ** 3


def thud(hertz: float, seconds: float) -> Floats:
    time = clock(seconds)
    return glide(hertz * (1 + 1.5 * np.exp(-time * 40))) * np.exp(-time * 5 / seconds)
