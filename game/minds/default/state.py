"""What the default outlook keeps track of."""

from typing import NamedTuple

from ai.blame import Ledger, make_ledger
from ai.compiled.records import Record
from game.level import Learning
from game.level.learning import DEPARTURES
from game.world.state import STEP_TICKS, World

# How soon a rival's next pickup must be due to excuse taking a lead, at affiliation 1 and at the largest.
PATIENCE = 40 * STEP_TICKS
LEAST_PATIENCE = 3 * STEP_TICKS


class Method(Record):
    """The departures from the thesis. `learning.without` switches them off."""

    blame: bool
    foresight: bool
    circling: bool
    rivals: bool
    lookahead: bool
    poise: bool

    # Of the ogre that is deciding:
    reversals: int  # so far
    quarry: int  # whom it could shoot
    choices: int  # how many pickups it could head for
    harm: float  # that a pickup of its would do
    takes_from_mate: bool  # a closer team-mate is heading for its nearest pickup


class DefaultOutlook(NamedTuple):
    method: Method
    ledger: Ledger


def make_default_outlook(learning: Learning, world: World) -> DefaultOutlook:
    method = Method.one(**{name: name not in learning.without for name in DEPARTURES})
    return DefaultOutlook(method, make_ledger(world.hierarchy, PATIENCE, LEAST_PATIENCE))
