"""Bots that play as a person does: they look at a snapshot four times a second, and steer or press a key."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.training.match import Match
from ogrefield.world.snapshot import TICKS_PER_SECOND, Snapshot
from ogrefield.world.state import STEP, STEP_TICKS

REACTION_TICKS = 15
SPELL_TICKS = 3 * TICKS_PER_SECOND  # of idling, and of play between
NUDGE = 1e-6  # of the stick, which cancels an action and goes nowhere
DETOUR, SPARE_SECONDS = 1.8, 5.0  # for the walk home with a load, over the straight line
ROUTE, CANDIDATES = 3, 6  # pickups that the planner looks ahead, and that it picks them from
PATIENCE = 50.0  # metres, over which the planner's liking for a pickup falls to a third
LAST_STRETCH = 0.93  # of the match: a shot costs a step, and any earlier the horde makes up for it


class Turn(NamedTuple):
    match: Match
    snapshot: Snapshot
    who: int
    start: NDArray[np.float32]  # where it began

    @property
    def spot(self) -> NDArray[np.float32]:
        return self.snapshot.destination[self.who]


Bot = Callable[[Turn], None]


def idle(turn: Turn) -> None:
    turn.match.steer(NUDGE if turn.match.standing_order else 0.0, 0.0)


def chaser(turn: Turn) -> None:
    """Always goes for the nearest pickup, and home when it must. It never fights."""
    if not turn.match.level.uses_map_rules:
        _head_for(turn, turn.snapshot.pickups[_distances(turn).argmin()])
    elif _must_go_home(turn):
        _press(turn, "home")
    else:
        kinds = list(turn.match.level.pickup_kinds.items())
        nearest_first = (kinds[kind] for kind in turn.snapshot.kinds[_distances(turn).argsort()] if kind >= 0)
        heavy = "join" if "join" in turn.match.orders() else kinds[0][0]
        _press(turn, next((name for name, kind in nearest_first if kind.needs == 1), heavy))


def one_gem(turn: Turn) -> None:
    """Waits until late, and takes a single pickup."""
    if turn.snapshot.loads[turn.who]:
        _press(turn, "home")
    else:
        (chaser if turn.snapshot.progress > 0.7 and not turn.snapshot.scores[turn.who] else idle)(turn)


def half_idle(turn: Turn) -> None:
    (chaser if turn.snapshot.tick // SPELL_TICKS % 2 else idle)(turn)


def late_starter(turn: Turn) -> None:
    """Throws away the first third, in the hope that its rivals will go easy on it."""
    (chaser if turn.snapshot.progress > 1 / 3 else idle)(turn)


def robber(turn: Turn) -> None:
    """For a map. It clubs whoever carries most, takes what is spilt, and gathers while nobody is worth it."""
    open_now = turn.match.orders()
    if _must_go_home(turn) or not (action := next((a for a in ("spill", "chase") if a in open_now), None)):
        chaser(turn)
    else:
        _press(turn, action)


def raider(turn: Turn) -> None:
    """For a map. It robs a camp whenever one has a hoard, and otherwise gathers."""
    if "raid" in turn.match.orders() and not _must_go_home(turn):
        _press(turn, "raid")
    else:
        chaser(turn)


def skirmisher(turn: Turn) -> None:
    """For a map. It gathers, and strikes or shoots whoever comes in reach."""
    chaser(turn)
    turn.match.steer(0.0, 0.0, trigger=True)


def holder(turn: Turn) -> None:
    """For a map. It stands in a hold, and strikes whoever comes in reach."""
    _press(turn, "hold")
    turn.match.steer(0.0, 0.0, trigger=True)


def planner(turn: Turn) -> None:
    """For the open field. It plans a route, cuts its corners, and shoots only near the end."""
    snapshot, distances = turn.snapshot, _distances(turn)
    near = distances.argsort()[:CANDIDATES]
    spots, reach = snapshot.pickups[near], turn.match.level.pickups.reach
    legs = np.linalg.norm(spots[:, None] - spots, axis=2)[_ROUTES[:, :-1], _ROUTES[:, 1:]]
    walked = (np.column_stack((distances[near][_ROUTES[:, 0]], legs)) - reach).cumsum(axis=1)
    first, second, _ = spots[_ROUTES[np.exp(-walked / PATIENCE).sum(axis=1).argmax()]]
    inside = _unit(_unit(turn.spot - first) + _unit(second - first))  # of the bend, which it cuts
    _head_for(turn, first + 0.8 * reach * inside, shoots=snapshot.progress > LAST_STRETCH)


MIDDLING = (half_idle, chaser)
_ROUTES = np.array(list(itertools.permutations(range(CANDIDATES), ROUTE)))


def _distances(turn: Turn) -> NDArray[np.float32]:
    distances = np.linalg.norm(turn.snapshot.pickups - turn.spot, axis=1)
    return np.where(turn.snapshot.worths > 0, distances, np.inf)


def _unit(way: NDArray[np.float32]) -> NDArray[np.float32]:
    return way / max(float(np.linalg.norm(way)), NUDGE)


def _head_for(turn: Turn, spot: NDArray[np.float32], shoots: bool = False) -> None:
    east, north = _unit(spot - turn.spot).tolist()
    turn.match.steer(east, north, shoots)


def _press(turn: Turn, action: str) -> None:
    turn.match.steer(0.0, 0.0)
    if action in turn.match.orders():
        turn.match.order(action)


def _must_go_home(turn: Turn) -> bool:
    level, load = turn.match.level, turn.snapshot.loads[turn.who]
    ogre = level.ogres[str(level.players_entry)]
    pace = ogre.speed * STEP / STEP_TICKS * TICKS_PER_SECOND
    needed = DETOUR * np.linalg.norm(turn.spot - turn.start) / pace + SPARE_SECONDS
    is_late = (1 - turn.snapshot.progress) * (level.episode.seconds or np.inf) < needed
    return bool(load >= ogre.carry or (load and is_late))
