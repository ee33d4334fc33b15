"""The names of what the default outlook senses, and of its actions."""

from enum import IntEnum

from ogrefield.agents.outlook import Layout
from ogrefield.level import Level

CHOICES = 3  # the nearest pickups, which an ogre may head for


class State(IntEnum):
    """Not the clock: a crowd all sees the same time at once, and a network unlearns the other times."""

    PICKUP_WOULD_HARM = 0
    PICKUP_WOULD_HELP = 1


class Feature(IntEnum):
    """Of each action. Those that few levels need come last, so that the network can stop short of them."""

    NEARNESS = 0
    NEXT_PICKUP_NEARNESS = 1
    RIVAL_FIRST = 2
    RIVAL_HOLDS_BACK = 3
    TEAM_MATE_FIRST = 4
    COLLECTS = 5
    COLLECTS_TO_HARM = 6
    TURNS_BACK = 7
    HOLDS_BACK = 8
    HOLDS_BACK_NEEDLESSLY = 9
    SHOOTS = 10
    SHOT_WORTH = 11
    PLEASURE_NOW = 12
    PLEASURE_AHEAD = 13
    INDULGES = 14


class Action(IntEnum):
    """One that isn't open, but comes before one that is, stands for circling."""

    CIRCLE_NEAREST_PICKUP = 0
    TOWARDS_NEAREST_PICKUP = 1
    TOWARDS_SECOND_NEAREST = 2
    TOWARDS_THIRD_NEAREST = 3
    SHOOT = 4
    REST = 5
    SEEK_OR_SHUN_COMPANY = 6
    CLIMB_OR_DESCEND = 7


def _words(names: type[IntEnum]) -> tuple[str, ...]:
    return tuple(name.lower().replace("_", " ") for name in names.__members__)


LAYOUT = Layout(dict.fromkeys(_words(State), 0), _words(Feature), _words(Action), CHOICES)


def features_in_use(level: Level) -> int:
    """The rest are always zero in this level."""
    if any(ogre.traits for ogre in level.ogres.values()):
        return len(Feature)
    return Feature.PLEASURE_NOW if level.crossbows else Feature.SHOOTS
