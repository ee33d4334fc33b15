"""File -> checked, immutable Level. Knows nothing of the simulation."""

from ogrefield.level.arranging import arranged
from ogrefield.level.kinds import AnyLevel, ClassicLevel
from ogrefield.level.problems import LevelError, Problem
from ogrefield.level.reading.dump import dump_level
from ogrefield.level.reading.load import (
    bundled_levels,
    find_level,
    load_any_level,
    load_level,
    parse_any_level,
    parse_level,
)
from ogrefield.level.sections.arena import Crossbows, Episode, Ground, Pickups
from ogrefield.level.sections.camp import Camp
from ogrefield.level.sections.clubs import Clubs
from ogrefield.level.sections.goal import Goal
from ogrefield.level.sections.group import Combine, GroupSection
from ogrefield.level.sections.learning import Learning
from ogrefield.level.sections.model import Level
from ogrefield.level.sections.ogre import Control, Defection, Ogre, Traits
from ogrefield.level.sections.order import Order
from ogrefield.level.sections.pickup_kind import PickupKind
from ogrefield.level.sections.tile_map import Tile, TileMap

__all__ = [
    "AnyLevel",
    "Camp",
    "ClassicLevel",
    "Clubs",
    "Combine",
    "Control",
    "Crossbows",
    "Defection",
    "Episode",
    "Goal",
    "Ground",
    "GroupSection",
    "Learning",
    "Level",
    "LevelError",
    "Ogre",
    "Order",
    "PickupKind",
    "Pickups",
    "Problem",
    "Tile",
    "TileMap",
    "Traits",
    "arranged",
    "bundled_levels",
    "dump_level",
    "find_level",
    "load_any_level",
    "load_level",
    "parse_any_level",
    "parse_level",
]
