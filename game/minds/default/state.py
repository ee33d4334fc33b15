"""What the default outlook keeps track of."""

from typing import NamedTuple

import numpy as np

from ai.blame import Ledger, make_ledger
from ai.combining import Combine
from ai.compiled.records import Record, Rows
from game.level import Level
from game.level.learning import DEPARTURES
from game.world.build import level_hierarchy
from game.world.state import STEP_TICKS, World

# How soon a rival's next pickup must be due to excuse taking a lead, at affiliation 1 and at the largest.
PATIENCE = 40 * STEP_TICKS
LEAST_PATIENCE = 3 * STEP_TICKS


class Method(Record):
    """The departures from the thesis. `learning.without` switches them off."""

    blame: bool
    pledges: bool
    foresight: bool
    circling: bool
    rivals: bool
    lookahead: bool
    poise: bool
    quarry: int  # whom the ogre last sensed could shoot
    choices: int  # how many pickups it could head for


class Account(Record):
    """One ogre's action under way."""

    pledged: bool  # it will collect, so the ledger already counts that
    worth: float  # of that pickup to the ogre, judged as it set off
    owed: float  # the rest of the action's reward
    reversals: int
    team_share: float  # of a pickup's worth that comes through `sum` and `average` groups


class DefaultOutlook(NamedTuple):
    method: Method
    ledger: Ledger
    accounts: Rows[Account]


def make_default_outlook(level: Level, world: World) -> DefaultOutlook:
    hierarchy = level_hierarchy(level)
    agents, ties, groups = hierarchy.agents, hierarchy.ties, hierarchy.groups
    # A pickup adds 1 to a sum and 1/n to an average (equation 3.9); all of that, with its own 1, is worth 1.
    adds = (groups.combine == Combine.SUM) + (groups.combine == Combine.AVERAGE) / groups.agents
    terms = ties.affiliation * adds[ties.group]
    owners = np.repeat(np.arange(len(agents)), agents.end_tie - agents.first_tie)
    team = np.bincount(owners, terms, len(agents))
    method = Method.one(**{name: name not in level.learning.without for name in DEPARTURES})
    return DefaultOutlook(
        method,
        make_ledger(hierarchy, PATIENCE, LEAST_PATIENCE),
        Account.rows(len(agents), team_share=team / (1 + team)),
    )
