"""An ogre's view of a decision on a map. Learners and scripts have the same one."""

from ogrefield.agents.maps.features import WAIT, Feature, describe_option, describe_state
from ogrefield.world.hooks import describe_actions, offer_actions
from ogrefield.world.maps.actions import bearing_to
from ogrefield.world.maps.company import notice
from ogrefield.world.maps.land import Intent
from ogrefield.world.moves import Verb
from ogrefield.world.options import Move, Options, offer
from ogrefield.world.state import NONE, World
from ogrefield_ai.compiled.kernels import rare_kernel

# A script saves time by attending to less: only to actions that involve no rival, or to no senses.
PEACEFUL, ACTIONS, EVERYTHING = range(3)


@rare_kernel
def survey(world: World, who: int, options: Options, attention: int) -> None:
    """Lists the open actions, waiting first."""
    observation = options.observation
    notice(world, who, attention != PEACEFUL)
    observation.actions = 0
    offer(options, WAIT, Move(Verb.STAND.value, 0), 0.0, 0.0, 0.0)
    offer_actions(world.mechanics, world, who, options)
    if attention != EVERYTHING:
        return
    describe_state(world, who, observation.state)
    for row in range(observation.actions):
        option = options.rows[row]
        if option.intent == NONE:
            continue
        describe_option(world, who, option, observation.features[row])
        if option.affected != NONE:
            option.worth_feature = Feature.WORTH_TO_GROUPS.value
        if world.land.settings.bearings:
            option.dx, option.dy = bearing_to(world.land, world.ogres[who], option.x, option.y)
            if option.intent == Intent.FLEE:
                option.dx, option.dy = -option.dx, -option.dy
    describe_actions(world.mechanics, world, who, options)
