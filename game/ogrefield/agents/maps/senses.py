"""The default learner's senses on a map."""

from typing import NamedTuple

from ogrefield.agents.maps.survey import survey
from ogrefield.agents.senses import sense
from ogrefield.world.options import Options
from ogrefield.world.state import NONE, World
from ogrefield_ai.groups.blame import relations_gain


class MapSenses(NamedTuple):
    pass


@sense.of(MapSenses)
def _sense(senses: MapSenses, world: World, who: int, options: Options) -> bool:
    survey(world, who, options, True)
    for row in range(options.observation.actions):
        option = options.rows[row]
        if option.worth_feature != NONE:
            worth = relations_gain(world.hierarchy, who, option.affected, -1.0)
            options.observation.features[row, option.worth_feature] = -option.amount * worth
    return False
