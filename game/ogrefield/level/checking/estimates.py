"""Roughly what each entry of `ogres` can collect, from the field's size and the ogres' speeds alone."""

import math

from ogrefield.level.checking.demands import Limits, Total, episode_seconds
from ogrefield.level.sections.formula import MEASURES
from ogrefield.level.sections.model import ACTIONS_PER_SECOND, Level

STEP = 3.0  # metres
# From one pickup to the next, as a share of the side of the square that each has to itself. Fitted to
# what `uncontested` collects.
WALK = 0.8
LUCK = 1.3  # a good episode, over a usual one
SURE = 0.6  # what a script that never holds back collects at least, likewise
HELPED = 3.0  # by a conductor, or by pickups that lie in patches
UNLIMITED = 100_000
PACES = {"player": 0.65, "random": 0.15}  # of what others collect; the player's is its usual stand-in's


def steps_to_a_pickup(level: Level) -> float:
    walk = WALK * math.sqrt(_area(level) / level.pickups.count) - level.pickups.reach
    return max(walk / STEP + 0.5, 1.0)


def usual_score(level: Level, entry: str) -> float:
    """Of all an entry's ogres together, foraging freely in one episode."""
    ogre, kinds = level.ogres[entry], level.pickup_kinds.values()
    actions = episode_seconds(level) * ACTIONS_PER_SECOND * ogre.speed * ogre.count
    worth = sum(kind.count * kind.worth for kind in kinds) / level.pickups.count
    return actions / steps_to_a_pickup(level) * worth * PACES.get(ogre.control, 1.0)


def estimated_limits(level: Level, progress: float = 1.0) -> Limits:
    """Wide enough that what they rule out is out of reach."""
    limits, seconds = {}, progress * episode_seconds(level)
    armed = bool(level.crossbows or level.clubs)
    plain = not level.uses_map_rules
    luck = LUCK if plain and not level.conductor else LUCK * HELPED
    others = {"hits": armed, "hurt": armed, "stolen": bool(level.camps), "held": bool(level.holds)}
    for name, ogre in level.ogres.items():
        usual = progress * usual_score(level, name)
        steady = ogre.control in ("nearest", "uncontested") and plain and not (armed or ogre.defects)
        # A script may lose pickups to others, where those are few or it is slow.
        pace = ogre.speed * ACTIONS_PER_SECOND * level.ogre_count / level.actions_per_second
        least = (
            steady * SURE * usual * min(level.pickups.count / (3 * level.ogre_count), 1.0) * min(pace, 1.0)
        )
        most = luck * usual + seconds * sum(level.holds.values())
        if level.camps:  # it may also take what others have gathered
            most *= 2
        for moved in {False, bool(ogre.defects)}:
            limits[Total(name, "score", moved)] = float(math.floor(least)), float(round(most))
            for measure in MEASURES[1:]:
                limits[Total(name, measure, moved)] = 0.0, float(UNLIMITED * others.get(measure, True))
    return limits


def _area(level: Level) -> float:
    """That the pickups lie in."""
    if not (tiles := level.tile_map):
        return level.field.size**2
    zones = [kind.in_ for kind in level.pickup_kinds.values()]
    ground = tiles.within(*{zone for some in zones for zone in some}) if all(zones) else tiles.walkable
    return int(ground.sum()) * tiles.tile**2
