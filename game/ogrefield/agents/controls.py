"""Who picks each ogre's moves."""

from enum import IntEnum

from ogrefield.level import Level
from ogrefield_ai.compiled.records import Record, Rows


class Control(IntEnum):
    LEARN = 0
    PLAYER = 1
    STAND_IN = 2  # plays the player's part when nobody is at the controls
    RANDOM = 3
    NEAREST = 4
    UNCONTESTED = 5
    POLITE = 6
    CAREFUL = 7
    TACTICIAN = 8


class Controller(Record):
    control: int
    decided_at: int  # the tick of a learner's latest decision


def make_controllers(level: Level) -> Rows[Controller]:
    controls = [entry.control for entry in level.ogres.values() for _ in range(entry.count)]
    return Controller.rows(
        len(controls),
        control=[Control.STAND_IN if name == "player" else Control[name.upper()] for name in controls],
    )
