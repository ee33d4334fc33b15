"""The default learner's senses on a map."""

from typing import NamedTuple

from ogrefield.agents.default.rewards import worth_of_forecast
from ogrefield.agents.maps.survey import EVERYTHING, survey
from ogrefield.agents.senses import sense
from ogrefield.world.options import Options
from ogrefield.world.state import NONE, World
from ogrefield_ai.learning.critic.state import Critic


class MapSenses(NamedTuple):
    critic: Critic


@sense.of(MapSenses)
def _sense(senses: MapSenses, world: World, who: int, options: Options) -> bool:
    survey(world, who, options, EVERYTHING)
    for row in range(options.observation.actions):
        option = options.rows[row]
        if option.worth_feature != NONE:
            options.observation.features[row, option.worth_feature] = worth_of_forecast(
                senses.critic, world, who, option.affected, option.measure, option.amount
            )
    return False
