"""The default learner's senses on a map: the scripts' survey, and how things stand in its groups."""

from enum import IntEnum
from typing import NamedTuple

from ogrefield.agents.maps.context import CONTEXT_NAMES, Outlook, describe_context
from ogrefield.agents.maps.features import HOARD, MAP_NAMES, MOST, PILE, WAIT, State, words_for
from ogrefield.agents.maps.sides import SIDE_NAMES, describe_sides
from ogrefield.agents.maps.survey import EVERYTHING, survey
from ogrefield.agents.senses import sense
from ogrefield.world.maps.company import are_rivals
from ogrefield.world.measures import HELD, HITS, HURT, SCORE, STOLEN
from ogrefield.world.options import Features, Options
from ogrefield.world.state import NONE, World
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.groups.stakes import Stakes, standing, worth_to
from ogrefield_ai.groups.utilities import lead_in, ties_of


class Standing(IntEnum):
    LEAD = len(State)  # of its side, in the nearest relation that compares scores
    SHORTFALL = LEAD + 1  # what its unmet relations have cost it
    WORTH_OF_A_GAIN = LEAD + 2  # its own, beyond the usual 1
    WORTH_OF_A_SACKFUL = LEAD + 3  # likewise, for each point
    WORTH_OF_A_MATES_GAIN = LEAD + 4  # its largest mate, or else its nearest
    WORTH_OF_A_RIVALS_GAIN = LEAD + 5  # its nearest in sight, or else any
    WORTH_OF_A_HIT = LEAD + 6  # by it, apart from what is spilt
    WORTH_OF_A_THEFT = LEAD + 7  # likewise, apart from the loot
    WORTH_OF_HOLDING = LEAD + 8
    COST_OF_BEING_HIT = LEAD + 9
    COST_OF_A_HURT_MATE = LEAD + 10


# Steps. A shorter wait loses too little to be told from other actions, and greedy play then sticks in it.
LEARNERS_WAIT = 8
FIRST_OF_CONTEXT = len(State) + len(Standing)
FIRST_OF_SIDES = FIRST_OF_CONTEXT + len(CONTEXT_NAMES)
LEARNERS_NAMES = MAP_NAMES._replace(
    senses=MAP_NAMES.senses + words_for(Standing) + CONTEXT_NAMES + SIDE_NAMES,
    features=MAP_NAMES.features + words_for(Outlook),
)


class MapSenses(NamedTuple):
    stakes: Stakes


@sense.of(MapSenses)
def _sense(senses: MapSenses, world: World, who: int, options: Options) -> bool:
    survey(world, who, options, EVERYTHING)
    options.rows[WAIT].subject = LEARNERS_WAIT
    describe_context(world, who, options, FIRST_OF_CONTEXT)
    describe_sides(world, options.observation.state, FIRST_OF_SIDES)
    _describe_standing(senses.stakes, world, who, options.observation.state)
    _describe_worths(senses.stakes, world, who, options.observation.state)
    for row in range(options.observation.actions):
        option = options.rows[row]
        if option.worth_feature != NONE:
            worth = worth_to(senses.stakes, who, option.affected, option.measure, option.amount)
            options.observation.features[row, option.worth_feature] = _scaled(world, worth, PILE / 2)
    return False


@kernel
def _scaled(world: World, points: float, pickups: float) -> float:
    """With so many of the cheapest pickup as 1."""
    return min(max(points / (pickups * world.land.settings.unit), -MOST), MOST)


@kernel
def _softly_scaled(world: World, points: float, pickups: float) -> float:
    share = points / (pickups * world.land.settings.unit)
    return share / (1 + abs(share))


@rare_kernel
def _describe_standing(stakes: Stakes, world: World, who: int, state: Features) -> None:
    ledger, ahead, compared, cost = stakes.ledger, 0.0, False, 0.0
    for index in ties_of(ledger, who):
        tie, group = ledger.ties[index], ledger.groups[ledger.ties[index].group]
        if group.is_relation and not group.aim:
            cost -= stakes.ties[index].price * standing(ledger, tie)
        if (
            group.is_relation
            and group.measure == SCORE
            and group.end_step == group.first_step
            and not compared
        ):
            ahead, compared = lead_in(ledger, tie), True
    state[Standing.LEAD.value] = _softly_scaled(world, ahead, HOARD / 2)
    state[Standing.SHORTFALL.value] = _softly_scaled(world, cost, HOARD)


@kernel
def _some_rival(world: World, who: int) -> int:
    """The nearest in sight, or else the level's first or last ogre, if that is a rival."""
    if world.land.rivals.many:
        return world.land.rivals.ogres[0]
    for other in (0, len(world.ogres) - 1):
        if are_rivals(world, who, other):
            return other
    return NONE


@rare_kernel
def _describe_worths(stakes: Stakes, world: World, who: int, state: Features) -> None:
    mates, unit = world.land.mates, world.land.settings.unit
    ward = mates.ogres[0] if mates.largest == NONE and mates.many else mates.largest
    rival, sackful = _some_rival(world, who), PILE * unit
    for place, ogre, measure, amount, usual, pickups in (
        (Standing.WORTH_OF_A_GAIN.value, who, SCORE, unit, unit, 2.0),
        (Standing.WORTH_OF_A_SACKFUL.value, who, SCORE, sackful, sackful, 2.0 * PILE),
        (Standing.WORTH_OF_A_MATES_GAIN.value, ward, SCORE, unit, 0.0, 2.0),
        (Standing.WORTH_OF_A_RIVALS_GAIN.value, rival, SCORE, unit, 0.0, 2.0),
        (Standing.WORTH_OF_A_HIT.value, who, HITS, 1.0, 0.0, 2.0),
        (Standing.WORTH_OF_A_THEFT.value, who, STOLEN, unit, 0.0, 2.0),
        (Standing.WORTH_OF_HOLDING.value, who, HELD, 1.0, 0.0, 2.0),
        (Standing.COST_OF_BEING_HIT.value, who, HURT, 1.0, 0.0, -2.0),
        (Standing.COST_OF_A_HURT_MATE.value, ward, HURT, 1.0, 0.0, -2.0),
    ):
        worth = 0.0 if ogre == NONE else worth_to(stakes, who, ogre, measure, amount)
        state[place] = 2 * _softly_scaled(world, worth - usual, 2 * pickups)
