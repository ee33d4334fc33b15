"""File -> checked, immutable Level. Knows nothing of the simulation."""

from game.level.arena import Crossbows, Episode, Ground, Pickups
from game.level.dump import dump_level
from game.level.group import Combine, Group
from game.level.kinds import AnyLevel, ClassicLevel
from game.level.learning import Learning
from game.level.load import (
    bundled_levels,
    find_level,
    load_any_level,
    load_level,
    parse_any_level,
    parse_level,
)
from game.level.model import Level
from game.level.ogre import Control, Defection, Ogre, Traits
from game.level.problems import LevelError, Problem

__all__ = [
    "AnyLevel",
    "ClassicLevel",
    "Combine",
    "Control",
    "Crossbows",
    "Defection",
    "Episode",
    "Ground",
    "Group",
    "Learning",
    "Level",
    "LevelError",
    "Ogre",
    "Pickups",
    "Problem",
    "Traits",
    "bundled_levels",
    "dump_level",
    "find_level",
    "load_any_level",
    "load_level",
    "parse_any_level",
    "parse_level",
]
