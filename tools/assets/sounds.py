"""Every sound, synthesised from sines and filtered noise."""

import wave
from pathlib import Path

import numpy as np
from scipy.signal import butter, fftconvolve, sosfilt

from .mesh import Floats

RATE = 22_050  # samples a second
AMBIENCE_SECONDS = 16


def _clock(seconds: float) -> Floats:
    return np.arange(round(seconds * RATE)) / RATE


def _hertz(semitones: float) -> float:
    """Counted from middle C."""
    return 261.63 * 2 ** (semitones / 12)


def _glide(hertz: Floats) -> Floats:
    return np.sin(2 * np.pi * np.cumsum(hertz) / RATE)


def _struck(hertz: float, seconds: float, partials: dict[float, float]) -> Floats:
    """A bar or a bell: `partials` maps multiples of the pitch to their strength. High ones die first."""
    time = _clock(seconds)
    tone = np.zeros_like(time)
    for ratio, strength in partials.items():
        tone += strength * np.sin(2 * np.pi * hertz * ratio * time) * np.exp(-6 * time * ratio**0.6 / seconds)
    return tone * np.minimum(time / 0.003, 1)


def _chime(semitones: float, seconds: float = 0.7) -> Floats:
    return _struck(_hertz(semitones), seconds, {1: 1, 2: 0.25, 3.01: 0.12, 4.2: 0.05})


def _marimba(semitones: float, seconds: float = 0.4) -> Floats:
    return _struck(_hertz(semitones), seconds, {1: 1, 4: 0.3, 9.2: 0.05})


def _horn(semitones: float, seconds: float) -> Floats:
    time = _clock(seconds)
    swell = np.minimum(time / 0.04, 1) * np.minimum((seconds - time) / 0.12, 1)
    pitch = _hertz(semitones) * (1 - 0.04 * np.exp(-time * 35) + 0.006 * time * np.sin(34 * time))
    return 0.5 * np.sum([_glide(pitch * n) * swell ** (1 + n / 3) / n**1.4 for n in range(1, 9)], axis=0)


def _hiss(seconds: float, low: float, high: float, seed: int) -> Floats:
    noise = np.random.default_rng(seed).standard_normal(len(_clock(seconds)))
    band = sosfilt(butter(2, (low, high), "bandpass", fs=RATE, output="sos"), noise)
    return band / band.std()


def _mix(*notes: tuple[float, Floats]) -> Floats:
    """Each note starts at its time in seconds."""
    mixed = np.zeros(max(round(start * RATE) + len(note) for start, note in notes))
    for start, note in notes:
        mixed[round(start * RATE) :][: len(note)] += note
    return mixed


def _echoing(sound: Floats) -> Floats:
    tail = _hiss(0.5, 300, 4000, 1) * np.exp(-11 * _clock(0.5)) * 0.008
    return _mix((0, sound), (0.02, fftconvolve(sound, tail)))


def _levelled(sound: Floats, peak: float) -> Floats:
    fade = np.minimum(np.arange(len(sound))[::-1] / (0.01 * RATE), 1)
    return sound * fade * peak / np.abs(sound).max()


def _shot() -> Floats:
    time = _clock(0.35)
    twang = np.tanh(3 * _glide(130 + 170 * np.exp(-time * 30))) * np.exp(-time * 18)
    whoosh = 0.12 * _hiss(0.35, 1200, 4500, 2) * np.sin(np.pi * time / 0.35) ** 2
    return _mix((0, _marimba(19, 0.05)), (0.005, twang + whoosh))


def _stun() -> Floats:
    time = _clock(0.3)
    bonk = _glide(110 + 330 * np.exp(-time * 24)) * np.exp(-time * 15)
    return _mix((0, bonk), *((0.14 + 0.09 * i, 0.16 * _chime(31 - 3 * (i % 2) - i, 0.3)) for i in range(5)))


def _whoosh(seconds: float, low: float, high: float) -> Floats:
    return _hiss(seconds, low, high, 4) * np.sin(np.pi * (_clock(seconds) / seconds) ** 1.6) ** 3


def _thud(hertz: float, seconds: float) -> Floats:
    time = _clock(seconds)
    return _glide(hertz * (1 + 1.5 * np.exp(-time * 40))) * np.exp(-time * 5 / seconds)


def _coins(count: int, seconds: float, rise: float, seed: int) -> Floats:
    """Clinks, whose pitch climbs by `rise` semitones from the first to the last."""
    random = np.random.default_rng(seed)
    starts = np.sort(random.uniform(0, 1, count) ** 1.4)
    clinks = [
        _struck(_hertz(30 + rise * at + random.uniform(-3, 3)), 0.16, {1: 1, 1.51: 0.6, 2.3: 0.3})
        for at in starts
    ]
    return _mix(*zip((starts - starts[0]) * seconds, clinks, strict=True))


def _grunt() -> Floats:
    time = _clock(0.38)
    pitch = 82 + 110 * time
    throat = np.sum([_glide(pitch * n) * np.exp(-(((n - 4) / 4) ** 2)) for n in range(1, 12)], axis=0)
    return 0.25 * throat * np.sin(np.pi * time / 0.38) ** 1.5


def _map_effects() -> dict[str, Floats]:
    """Named after the events that they stand for."""
    crack = _hiss(0.06, 700, 3500, 5) * np.exp(-_clock(0.06) * 70)
    pop = _glide(380 + 9000 * _clock(0.07)) * np.sin(np.pi * _clock(0.07) / 0.07)
    chord = [(0.3 + 0.06 * i, 0.5 * _chime(note, 0.9)) for i, note in enumerate((7, 12, 16, 19, 24))]
    sneak = [(0.11 * i, _marimba(note, 0.25)) for i, note in enumerate((3, 2, -4))]
    return {
        "take": _levelled(_mix((0, _chime(19, 0.4)), (0.06, _chime(24, 0.4)), (0.16, _thud(120, 0.15))), 0.5),
        "berry": _levelled(_mix((0, 0.2 * _whoosh(0.16, 1800, 6000)), (0.08, pop)), 0.45),
        "chest": _levelled(_echoing(_mix((0, _grunt()), (0.35, 0.3 * _coins(12, 0.5, 0, 1)), *chord)), 0.65),
        "bank": _levelled(_echoing(_mix((0, 0.5 * _coins(18, 0.55, 5, 2)), (0.5, _chime(24)))), 0.6),
        "raid": _levelled(_echoing(_mix(*sneak, (0.2, 0.3 * _coins(4, 0.2, -3, 3)))), 0.55),
        "swing": _levelled(_whoosh(0.3, 250, 1300), 0.4),
        "club": _levelled(_mix((0, _thud(75, 0.3)), (0, 0.4 * crack), (0, 0.6 * _marimba(-3, 0.2))), 0.75),
        "spill": _levelled(_coins(14, 0.6, -9, 4), 0.5),
        "loot": _levelled(_coins(6, 0.22, 7, 5), 0.5),
        "regrow": _levelled(_mix((0, _marimba(16, 0.2)), (0.07, _marimba(21, 0.3))), 0.16),
        "capture": _levelled(
            _echoing(_mix((0, _horn(0, 0.13)), (0.15, _horn(0, 0.13)), (0.3, _horn(7, 0.5)))), 0.5
        ),
        "hold": _levelled(_chime(12, 0.3), 0.14),
    }


def _birdsong(random: np.random.Generator) -> Floats:
    pitch, sweep, length = random.uniform(2300, 3600), random.uniform(-900, 1100), random.uniform(0.06, 0.13)
    along = _clock(length) / length
    chirps = [
        (i * length * 1.6, _glide(pitch - 70 * i + sweep * along**2) * np.sin(np.pi * along) ** 2)
        for i in range(random.integers(2, 6))
    ]
    return _echoing(_mix(*chirps)) * random.uniform(0.25, 0.8)


def _ambience() -> Floats:
    """Wind and birds. The wind's last second fades into its first, so the loop has no seam."""
    random = np.random.default_rng(3)
    wind = _hiss(AMBIENCE_SECONDS + 1, 150, 700, 3)
    blend = _clock(1) * np.pi / 2
    wind[:RATE] = wind[:RATE] * np.sin(blend) + wind[-RATE:] * np.cos(blend)
    turn = 2 * np.pi * _clock(AMBIENCE_SECONDS) / AMBIENCE_SECONDS
    gusts = 0.09 + 0.035 * np.sin(2 * turn) + 0.02 * np.sin(3 * turn + 1)
    songs = [(start, _birdsong(random)) for start in (0.8, 3.1, 4.0, 7.7, 10.9, 11.6, 14.0)]
    return 0.3 * _mix((0, wind[:-RATE] * gusts), *songs)


def recordings() -> dict[str, Floats]:
    fanfare = [
        (0, 0, 0.16),
        (0.16, 4, 0.16),
        (0.32, 7, 0.16),
        (0.48, 12, 0.9),
        (0.48, 4, 0.9),
        (0.48, -5, 0.9),
    ]
    lament = [(0, -5, 0.34), (0.34, -6, 0.34), (0.68, -7, 0.34), (1.02, -8, 0.9)]
    sparkle = [(0.055 * i, _chime(note)) for i, note in enumerate((12, 19, 24, 28))]
    return _map_effects() | {
        "click": _levelled(_marimba(14, 0.09), 0.4),
        "tick": _levelled(_marimba(19, 0.2), 0.45),
        "start": _levelled(_echoing(_mix((0, _horn(-5, 0.22)), (0.22, _horn(0, 0.7)))), 0.55),
        "win": _levelled(_echoing(_mix(*((at, _horn(note, held)) for at, note, held in fanfare))), 0.65),
        "lose": _levelled(_echoing(_mix(*((at, _horn(note, held)) for at, note, held in lament))), 0.5),
        "pickup": _levelled(_echoing(_mix(*sparkle)), 0.55),
        "shot": _levelled(_shot(), 0.55),
        "stun": _levelled(_stun(), 0.65),
        "ambience": _ambience(),
    }


def save(samples: Floats, path: Path) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * 32767).round().astype("<i2").tobytes())
