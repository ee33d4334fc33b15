"""The default learner's senses on a map: the scripts' survey, and how things stand in its groups."""

from enum import IntEnum
from typing import NamedTuple

from ogrefield.agents.maps.context import CONTEXT_NAMES, Outlook, describe_context
from ogrefield.agents.maps.features import HOARD, MAP_NAMES, MOST, PILE, State, words_for
from ogrefield.agents.maps.survey import EVERYTHING, survey
from ogrefield.agents.senses import sense
from ogrefield.world.measures import HITS, HURT, SCORE
from ogrefield.world.options import Features, Options
from ogrefield.world.state import NONE, World
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.groups.stakes import Stakes, worth_to
from ogrefield_ai.groups.utilities import lead


class Standing(IntEnum):
    LEAD = len(State)  # of its side, in the nearest relation
    WORTH_OF_A_GAIN = LEAD + 1  # its own
    WORTH_OF_A_HIT = LEAD + 2  # by it, apart from what is spilt
    COST_OF_BEING_HIT = LEAD + 3  # likewise
    COST_OF_A_HURT_MATE = LEAD + 4  # its largest, or else its nearest


FIRST_OF_CONTEXT = len(State) + len(Standing)
LEARNERS_NAMES = MAP_NAMES._replace(
    senses=MAP_NAMES.senses + words_for(Standing) + CONTEXT_NAMES,
    features=MAP_NAMES.features + words_for(Outlook),
)


class MapSenses(NamedTuple):
    stakes: Stakes


@sense.of(MapSenses)
def _sense(senses: MapSenses, world: World, who: int, options: Options) -> bool:
    survey(world, who, options, EVERYTHING)
    describe_context(world, who, options, FIRST_OF_CONTEXT)
    _describe_standing(senses.stakes, world, who, options.observation.state)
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


@rare_kernel
def _describe_standing(stakes: Stakes, world: World, who: int, state: Features) -> None:
    mates, unit = world.land.mates, world.land.settings.unit
    ward = mates.ogres[0] if mates.largest == NONE and mates.many else mates.largest
    ahead = lead(stakes.ledger, who) / (HOARD / 2 * unit)
    state[Standing.LEAD.value] = ahead / (1 + abs(ahead))
    state[Standing.WORTH_OF_A_GAIN.value] = _scaled(
        world, worth_to(stakes, who, who, SCORE, unit) - unit, 2.0
    )
    state[Standing.WORTH_OF_A_HIT.value] = _scaled(world, worth_to(stakes, who, who, HITS, 1.0), 2.0)
    state[Standing.COST_OF_BEING_HIT.value] = _scaled(world, -worth_to(stakes, who, who, HURT, 1.0), 2.0)
    cost = 0.0 if ward == NONE else -worth_to(stakes, who, ward, HURT, 1.0)
    state[Standing.COST_OF_A_HURT_MATE.value] = _scaled(world, cost, 2.0)
