"""The dice: they tumble in from the thrower's side, and dim as they are used."""

import math
from collections.abc import Iterator

from panda3d.core import Quat, Vec3

from ogrefield.classics.tavern.match import TavernMatch
from ogrefield.view.classics.props import turned

SIZE = 0.52  # of the board's units, from the middle to a face
APART = 1.45
THROW_SECONDS = 0.6
LEAN = turned(14, (1, 0, 0))  # towards the camera, which makes the top easier to read
# The turn that brings each number to the top: the opposite of the one in tools/assets/tavern.py.
FACES_UP = {
    1: turned(0),
    2: turned(-90, (1, 0, 0)),
    3: turned(-90, (0, 1, 0)),
    4: turned(90, (0, 1, 0)),
    5: turned(90, (1, 0, 0)),
    6: turned(180, (1, 0, 0)),
}


def thrown_dice(match: TavernMatch, seconds: float) -> Iterator[tuple[Vec3, Quat, bool]]:
    """Each die's place and turn so long after the throw, and whether it is unused. A double is four."""
    if not match.dice:
        return
    faces = sorted(match.dice * (2 if match.dice[0] == match.dice[1] else 1), reverse=True)
    left, to_go, own = list(match.dice_left), max(1 - seconds / THROW_SECONDS, 0), 1 if match.side else -1
    for index, face in enumerate(faces):
        unused = face in left
        if unused:
            left.remove(face)
        rest = Vec3(-own * 4.25 + (index - (len(faces) - 1) / 2) * APART, 0, SIZE * 1.15)
        flight = Vec3(0, own * 5 * to_go**2, 2.5 * to_go * abs(math.sin(to_go * 8 + index)))
        tumble = turned(700 * to_go**2, (own, 0.4 * index, 0.3))
        yield (
            rest + flight,
            FACES_UP[face] * turned((face * 37 + index * 53) % 30 - 15) * tumble * LEAN,
            unused,
        )
