"""Every sound effect, and the wind and birds."""

import wave
from pathlib import Path

import numpy as np

from .instruments import (
    RATE,
    chime,
    clock,
    echoing,
    glide,
    hiss,
    horn,
    levelled,
    marimba,
    mix,
    pitch_of,
    struck,
    thud,
    whoosh,
)
from .mesh import Floats

AMBIENCE_SECONDS = 16


def _shot() -> Floats:
    time = clock(0.35)
    twang = np.tanh(3 * glide(130 + 170 * np.exp(-time * 30))) * np.exp(-time * 18)
    whoosh = 0.12 * hiss(0.35, 1200, 4500, 2) * np.sin(np.pi * time / 0.35) ** 2
    return mix((0, marimba(19, 0.05)), (0.005, twang + whoosh))


def _stun() -> Floats:
    time = clock(0.3)
    bonk = glide(110 + 330 * np.exp(-time * 24)) * np.exp(-time * 15)
    return mix((0, bonk), *((0.14 + 0.09 * i, 0.16 * chime(31 - 3 * (i % 2) - i, 0.3)) for i in range(5)))


def _coins(count: int, seconds: float, rise: float, seed: int) -> Floats:
    """Clinks, whose pitch climbs by `rise` semitones from the first to the last."""
    random = np.random.default_rng(seed)
    starts = np.sort(random.uniform(0, 1, count) ** 1.4)
    clinks = [
        struck(pitch_of(30 + rise * at + random.uniform(-3, 3)), 0.16, {1: 1, 1.51: 0.6, 2.3: 0.3})
        for at in starts
    ]
    return mix(*zip((starts - starts[0]) * seconds, clinks, strict=True))


def _grunt() -> Floats:
    time = clock(0.38)
    pitch = 82 + 110 * time
    throat = np.sum([glide(pitch * n) * np.exp(-(((n - 4) / 4) ** 2)) for n in range(1, 12)], axis=0)
    return 0.25 * throat * np.sin(np.pi * time / 0.38) ** 1.5


def _map_effects() -> dict[str, Floats]:
    """Named after the events that they stand for."""
    crack = hiss(0.06, 700, 3500, 5) * np.exp(-clock(0.06) * 70)
    pop = glide(380 + 9000 * clock(0.07)) * np.sin(np.pi * clock(0.07) / 0.07)
    chord = [(0.3 + 0.06 * i, 0.5 * chime(note, 0.9)) for i, note in enumerate((7, 12, 16, 19, 24))]
    sneak = [(0.11 * i, marimba(note, 0.25)) for i, note in enumerate((3, 2, -4))]
    return {
        "take": levelled(mix((0, chime(19, 0.4)), (0.06, chime(24, 0.4)), (0.16, thud(120, 0.15))), 0.5),
        "berry": levelled(mix((0, 0.2 * whoosh(0.16, 1800, 6000)), (0.08, pop)), 0.45),
        "chest": levelled(echoing(mix((0, _grunt()), (0.35, 0.3 * _coins(12, 0.5, 0, 1)), *chord)), 0.65),
        "bank": levelled(echoing(mix((0, 0.5 * _coins(18, 0.55, 5, 2)), (0.5, chime(24)))), 0.6),
        "raid": levelled(echoing(mix(*sneak, (0.2, 0.3 * _coins(4, 0.2, -3, 3)))), 0.55),
        "swing": levelled(whoosh(0.3, 250, 1300), 0.4),
        "club": levelled(mix((0, thud(75, 0.3)), (0, 0.4 * crack), (0, 0.6 * marimba(-3, 0.2))), 0.75),
        "spill": levelled(_coins(14, 0.6, -9, 4), 0.5),
        "loot": levelled(_coins(6, 0.22, 7, 5), 0.5),
        "regrow": levelled(mix((0, marimba(16, 0.2)), (0.07, marimba(21, 0.3))), 0.16),
        "capture": levelled(
            echoing(mix((0, horn(0, 0.13)), (0.15, horn(0, 0.13)), (0.3, horn(7, 0.5)))), 0.5
        ),
        "hold": levelled(chime(12, 0.3), 0.14),
    }


def _players_effects() -> dict[str, Floats]:
    """Heard only by the player, of what befalls its own ogre."""
    pants = [(0.42 * i, whoosh(0.3, 500 + 200 * (i % 2), 1900) * (1 - 0.2 * i)) for i in range(4)]
    alarm = [(0.17 * i, horn((9, 4)[i % 2], 0.16)) for i in range(4)]
    return {
        "hurt": levelled(mix((0, thud(55, 0.4)), (0.03, 0.8 * _grunt()[::-1])), 0.8),
        "alarm": levelled(echoing(mix(*alarm)), 0.55),
        "sprint": levelled(whoosh(0.45, 400, 2600), 0.3),
        "winded": levelled(mix(*pants), 0.22),
        "order": levelled(echoing(mix((0, horn(-3, 0.12)), (0.13, horn(4, 0.35)))), 0.5),
        "star": levelled(echoing(mix((0, chime(19)), (0.05, chime(24, 1.0)))), 0.5),
    }


def _birdsong(random: np.random.Generator) -> Floats:
    pitch, sweep, length = random.uniform(2300, 3600), random.uniform(-900, 1100), random.uniform(0.06, 0.13)
    along = clock(length) / length
    chirps = [
        (i * length * 1.6, glide(pitch - 70 * i + sweep * along**2) * np.sin(np.pi * along) ** 2)
        for i in range(random.integers(2, 6))
    ]
    return echoing(mix(*chirps)) * random.uniform(0.25, 0.8)


def _ambience() -> Floats:
    """Wind and birds. The wind's last second fades into its first, so the loop has no seam."""
    random = np.random.default_rng(3)
    wind = hiss(AMBIENCE_SECONDS + 1, 150, 700, 3)
    blend = clock(1) * np.pi / 2
    wind[:RATE] = wind[:RATE] * np.sin(blend) + wind[-RATE:] * np.cos(blend)
    turn = 2 * np.pi * clock(AMBIENCE_SECONDS) / AMBIENCE_SECONDS
    gusts = 0.09 + 0.035 * np.sin(2 * turn) + 0.02 * np.sin(3 * turn + 1)
    songs = [(start, _birdsong(random)) for start in (0.8, 3.1, 4.0, 7.7, 10.9, 11.6, 14.0)]
    return 0.3 * mix((0, wind[:-RATE] * gusts), *songs)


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
    sparkle = [(0.055 * i, chime(note)) for i, note in enumerate((12, 19, 24, 28))]
    return (
        _map_effects()
        | _players_effects()
        | {
            "click": levelled(marimba(14, 0.09), 0.4),
            "tick": levelled(marimba(19, 0.2), 0.45),
            "start": levelled(echoing(mix((0, horn(-5, 0.22)), (0.22, horn(0, 0.7)))), 0.55),
            "win": levelled(echoing(mix(*((at, horn(note, held)) for at, note, held in fanfare))), 0.65),
            "lose": levelled(echoing(mix(*((at, horn(note, held)) for at, note, held in lament))), 0.5),
            "pickup": levelled(echoing(mix(*sparkle)), 0.55),
            "shot": levelled(_shot(), 0.55),
            "stun": levelled(_stun(), 0.65),
            "ambience": _ambience(),
        }
    )


def save(samples: Floats, path: Path) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * 32767).round().astype("<i2").tobytes())
