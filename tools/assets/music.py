"""The two pieces of music, as scores and a small band to play them, in the key of the sound effects."""

import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from scipy.signal import fftconvolve

from .instruments import RATE, chime, clock, glide, hiss, horn, marimba, mix, pitch_of, struck, thud
from .mesh import Floats

Notes = Iterator[tuple[float, Floats]]  # each with its time, in quavers
Voice = Callable[[float, float], Floats]  # from semitones above middle C, and seconds

SEMITONES = dict(zip("CDEFGAB", (0, 2, 4, 5, 7, 9, 11), strict=True))
CHORDS = {
    "C": (0, 4, 7),
    "Dm": (2, 5, 9),
    "Em": (4, 7, 11),
    "F": (5, 9, 12),
    "G": (-5, -1, 2),
    "Am": (-3, 0, 4),
}

# A tune has a sign for each quaver: a note, which in lower case is an octave up, - to hold it, or . to rest.
# Its chords are one to a bar.
CAMP_TUNE = ("G-EG-c B-GD-- A-cA-E F-Ac-- e-dc-G A-cF-A G-ED-E C----.", "C G Am F C F G C")
CAMP_ANSWER = ("A-ce-d B-GE-- F-Ac-f e-cG-- f-ed-A e-dc-A F-Ad-c B--G-.", "Am Em F C Dm Am Dm G")
BATTLE_TUNE = (
    "A-.AE-AB c-BAE-.. F-.Fc-AF G-BdB-G. A-.AE-AB c-dec-A. d-cAB-G- A-----..",
    "Am Am F G Am Am G Am",
)
BATTLE_ANSWER = (
    "c-.cf-ec d-.dg-dB e-.eg-ec e-d-c-A. f-.fe-dA c-.cA-cf e-.eB-GB d---B-G-",
    "F G C Am Dm F Em G",
)


def _lute(semitones: float, seconds: float) -> Floats:
    return struck(pitch_of(semitones), seconds + 0.6, {n: 1 / n**1.3 for n in range(1, 8)}) * 0.6


def _flute(semitones: float, seconds: float) -> Floats:
    time = clock(seconds)
    pitch = pitch_of(semitones) * (1 + 0.005 * np.minimum(time * 2, 1) * np.sin(31 * time))
    tone = (
        glide(pitch) + 0.2 * glide(2 * pitch) + 0.06 * glide(3 * pitch) + 0.02 * hiss(seconds, 1500, 4000, 6)
    )
    return 0.55 * tone * np.minimum(time / 0.05, 1) * np.minimum((seconds - time) / 0.1, 1)


def _bars(semitones: float, seconds: float) -> Floats:
    return marimba(semitones, seconds + 0.4)


def _bells(semitones: float, seconds: float) -> Floats:
    return 0.6 * chime(semitones + 12, seconds + 0.9)


def _low_horn(semitones: float, seconds: float) -> Floats:
    return horn(semitones - 12, seconds)


def _melody(tune: str, voice: Voice, quaver: float) -> Notes:
    signs = tune.replace(" ", "")
    for at, sign in enumerate(signs):
        if sign.isalpha():
            held = len(signs[at + 1 :]) - len(signs[at + 1 :].lstrip("-")) + 1
            yield at, voice(SEMITONES[sign.upper()] + 12 * sign.islower(), held * quaver)


def _camp_backing(chord: tuple[int, ...], quaver: float, is_full: bool) -> Notes:
    low, middle, high = (note - 12 for note in chord)
    for at, note in enumerate((low, high, low + 12, middle + 12, low + 12, high)):
        yield at, _lute(note, 2 * quaver) * (0.55 if at % 3 == 0 else 0.35)
    if is_full:
        yield 0, 0.5 * _lute(low - 12, 6 * quaver)
        yield 3, 0.25 * thud(110, 0.15)


def _battle_backing(chord: tuple[int, ...], quaver: float, is_full: bool) -> Notes:
    root, shaker = chord[0] - 12, hiss(0.07, 4000, 9000, 7) * np.exp(-clock(0.07) * 70)
    rim = hiss(0.12, 600, 3000, 8) * np.exp(-clock(0.12) * 38)
    for at, step in ((0, 0), (2, 0), (3, 7), (4, 0), (6, 7), (7, 12)):
        yield at, 0.6 * _lute(root - 12 + step, quaver / 2)
    for at in (0, 3, 4):
        yield at, 0.7 * thud(62, 0.3)
    for at in range(8):
        yield at, shaker * (0.07 if at % 2 else 0.035)
        if is_full:
            yield at, 0.22 * marimba(chord[(0, 2, 1, 2)[at % 4]], 0.3)
    for at in (2, 6) if is_full else (6,):
        yield at, 0.16 * rim


def _played(
    parts: list[tuple[tuple[str, str], Voice | None, bool]],
    backing: Callable[[tuple[int, ...], float, bool], Notes],
    quaver: float,
) -> Floats:
    """Each part is a tune, who plays it, and whether the whole band backs it. What rings on wraps round."""
    notes, start = [], 0
    for (tune, chords), voice, is_full in parts:
        bar = len(tune.split()[0])
        for index, chord in enumerate(chords.split()):
            notes += [
                (start + index * bar + at, note) for at, note in backing(CHORDS[chord], quaver, is_full)
            ]
        notes += [(start + at, note) for at, note in (_melody(tune, voice, quaver) if voice else ())]
        start += bar * len(chords.split())
    dry = mix(*((at * quaver, note) for at, note in notes))
    hall = hiss(1.4, 200, 3000, 9) * np.exp(-4.5 * clock(1.4)) * 0.004
    wet, length = mix((0, dry), (0.03, fftconvolve(dry, hall))), round(start * quaver * RATE)
    wet[: len(wet) - length] += wet[length:]
    return 0.8 * wet[:length] / np.abs(wet).max()


def pieces() -> dict[str, Floats]:
    camp: list[tuple[tuple[str, str], Voice | None, bool]] = [
        (CAMP_TUNE, _bars, False),
        (CAMP_TUNE, _flute, True),
        (CAMP_ANSWER, _flute, True),
        (CAMP_TUNE, _bells, True),
        (CAMP_ANSWER, _bars, False),
        (CAMP_TUNE, None, False),
    ]
    battle: list[tuple[tuple[str, str], Voice | None, bool]] = [
        (BATTLE_TUNE, None, False),
        (BATTLE_TUNE, _low_horn, True),
        (BATTLE_ANSWER, _flute, True),
        (BATTLE_TUNE, _bars, False),
        (BATTLE_ANSWER, _low_horn, True),
        (BATTLE_TUNE, _flute, True),
    ]
    return {"camp": _played(camp, _camp_backing, 0.3), "battle": _played(battle, _battle_backing, 0.225)}


def save(samples: Floats, path: Path) -> None:
    """As Ogg Vorbis, which needs the extra `video`."""
    import imageio_ffmpeg

    options = f"-v error -y -f f32le -ar {RATE} -ac 1 -i - -c:a libvorbis -q:a 3 -bitexact"
    command = [imageio_ffmpeg.get_ffmpeg_exe(), *options.split(), path]
    subprocess.run(command, input=samples.astype("<f4").tobytes(), check=True)
