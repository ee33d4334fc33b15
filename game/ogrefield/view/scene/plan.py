"""As much of a level as its landscape shows. Levels with equal plans can share one."""

from dataclasses import dataclass
from typing import NamedTuple

from ogrefield.level import Level, TileMap
from ogrefield.view.scene.looks import PLAIN_GEM, SPILT, Look, looks_of
from ogrefield.view.scene.palettes import PALETTES, Palette, Rgb


class CampPlan(NamedTuple):
    zone: str
    colour: Rgb


@dataclass(frozen=True)
class Plan:
    palette_name: str = "meadow"
    tile_map: TileMap | None = None
    camps: tuple[CampPlan, ...] = ()  # in the level's order, as are the holds
    holds: tuple[str, ...] = ()
    loot_zones: tuple[str, ...] = ()
    looks: tuple[Look, ...] = (PLAIN_GEM, SPILT)
    usual_worth: float = 1.0  # of a pickup

    @property
    def palette(self) -> Palette:
        return PALETTES[self.palette_name]


OPEN_MEADOW = Plan()
UNOWNED = (0.68, 0.66, 0.62)


def plan_of(level: Level) -> Plan:
    colours = {
        level.camp_of[name]: level.ogres[name].rgb for name in reversed(level.ogres) if name in level.camp_of
    }
    return Plan(
        level.field.palette,
        level.tile_map,
        tuple(CampPlan(camp.zone, colours.get(name, UNOWNED)) for name, camp in level.camps.items()),
        tuple(level.holds),
        tuple(sorted({zone for kind in level.pickups.kinds.values() for zone in kind.in_})),
        looks_of(level),
        sum(kind.count * kind.worth for kind in level.pickup_kinds.values()) / level.pickups.count,
    )
