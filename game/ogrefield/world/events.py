"""Events: the one record of what happened. Scores, rewards, replays, pictures and sounds follow it."""

import zlib
from typing import NamedTuple

from ogrefield.world.state import NONE, Event, World
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.groups.utilities import add_to_totals

EVENT_NAMES: dict[int, str] = {}  # of every kind, by its code


class EventKind(NamedTuple):
    code: int
    actor_measure: int  # that gains the amount, or NONE
    subject_measure: int
    subject_gains: float  # times the amount: -1 for a loss
    forecast: bool  # the amount is only what is expected to follow, so no measure changes


def code_for(name: str) -> int:
    """A number for a verb or a kind of event that depends on its name alone, so that stored ones keep."""
    return zlib.crc32(name.encode()) >> 1


def event_kind(
    name: str, actor: int = NONE, subject: int = NONE, subject_gains: float = 1, forecast: bool = False
) -> EventKind:
    """`actor` and `subject` are the measures of theirs that it feeds."""
    EVENT_NAMES[code_for(name)] = name
    return EventKind(code_for(name), actor, subject, float(subject_gains), forecast)


@kernel
def event_at(world: World, serial: int) -> Event:
    return world.events[serial & (len(world.events) - 1)]


@rare_kernel
def emit(world: World, kind: EventKind, actor: int, subject: int, amount: float, x: float, y: float) -> None:
    event = event_at(world, world.clock.events)
    event.serial, event.tick, event.kind = world.clock.events, world.clock.tick, kind.code
    event.actor, event.subject, event.amount, event.x, event.y = actor, subject, amount, x, y
    event.actor_measure, event.subject_measure = kind.actor_measure, kind.subject_measure
    event.subject_gains, event.forecast = kind.subject_gains, kind.forecast
    world.clock.events += 1
    for party in range(2):
        who, measure, change = change_in(event, party)
        if measure != NONE and not kind.forecast:
            world.ogres[who].measures[measure] += change
            add_to_totals(world.hierarchy, who, measure, change)


@kernel
def change_in(event: Event, party: int) -> tuple[int, int, float]:
    """For the actor (0) or the subject (1): the ogre, its measure that changes or NONE, and by what."""
    if party == 0:
        return event.actor, event.actor_measure, event.amount
    return event.subject, event.subject_measure, event.subject_gains * event.amount
