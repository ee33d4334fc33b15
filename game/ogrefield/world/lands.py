"""What depends on the lie of the land. These bodies are the open field's; maps/rules.py has a map's."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.world.cells import add_pickup, nearest_ogre, remove_pickup, spot_of
from ogrefield.world.options import Move
from ogrefield.world.pickups import find_spot, place_pickup
from ogrefield.world.sight import look
from ogrefield.world.state import CELL_SLOTS, NONE, World
from ogrefield_ai.compiled.kernels import Generic
from ogrefield_ai.compiled.streams import uniform


class OpenField(NamedTuple):
    pass


@Generic
def starting_spot(land: Any, world: World, who: int) -> tuple[float, float]:
    return uniform(world.stream) * world.rules.size, uniform(world.stream) * world.rules.size


@Generic
def place_pickups(land: Any, world: World) -> None:
    """As an episode begins, once the ogres are in place."""
    for row in range(world.rules.pickups):
        place_pickup(world, row)


@Generic
def before_turn(land: Any, world: World) -> None:
    """Once the clock has moved on."""


@Generic
def before_sensing(land: Any, world: World, who: int) -> None:
    look(world, world.ogres[who])


@Generic
def kept_move(land: Any, world: World, who: int) -> Move:
    """The action that the ogre is keeping to. If its verb is NONE, the ogre must choose."""
    return Move(NONE, 0)


@Generic
def choose_afresh(land: Any, world: World, who: int) -> None:
    """Ends whatever action the ogre is keeping to."""


@Generic
def rival_in_range(land: Any, world: World, who: int, reach: float) -> int:
    """The nearest that could be shot, or NONE."""
    ogre = world.ogres[who]
    return nearest_ogre(world, ogre.x, ogre.y, reach, who, ogre.team)[0]


@Generic
def change_camp(land: Any, world: World, who: int) -> None:
    """As the ogre changes sides."""


@Generic
def lift_newest(land: Any, world: World) -> int:
    """Takes away the pickup that was last placed, to be put somewhere else. Returns its row."""
    return remove_pickup(world, world.clock.newest)


@Generic
def spot_for(land: Any, world: World, row: int) -> tuple[float, float]:
    """A random spot where that row's pickup may appear."""
    return find_spot(world)


@Generic
def put_pickup(land: Any, world: World, row: int, x: float, y: float) -> None:
    add_pickup(world, x, y, row)


@Generic
def pickup_spot(land: Any, world: World, pickup: int) -> tuple[float, float]:
    """Of an ogre's `target`."""
    return spot_of(world, pickup)


@Generic
def show_land(land: Any, world: World) -> dict[str, NDArray[Any]]:
    """Its fields of a snapshot."""
    ogres, cells = np.asarray(world.ogres), np.asarray(world.cells)
    homes, slots = np.divmod(world.pickups, CELL_SLOTS)
    serials = cells["serials"][homes, slots]
    targets = ogres["target_serial"] % len(serials)
    still_there = (ogres["target"] != NONE) & (serials[targets] == ogres["target_serial"])
    return {
        "pickups": cells["spots"][homes, :, slots],
        "serials": serials,
        "target": np.where(still_there, targets, NONE).astype(np.int32),
    }
