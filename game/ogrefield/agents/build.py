"""From a level's `learning` section to the minds that play it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ogrefield.agents.budget import planned_episodes
from ogrefield.agents.conductor import NoConductor, make_conductor
from ogrefield.agents.controls import Control, make_controllers
from ogrefield.agents.default.ablations import make_ablations
from ogrefield.agents.default.layout import give_slots, options_for
from ogrefield.agents.default.rewards import make_default_rewards
from ogrefield.agents.default.senses import make_default_senses
from ogrefield.agents.layouts import layout_of
from ogrefield.agents.learned import has_critic
from ogrefield.agents.loop import LoopState, Minds
from ogrefield.agents.maps.rewards import make_map_rewards, stakes_in
from ogrefield.agents.maps.scripts import for_a_map
from ogrefield.agents.maps.senses import MapSenses
from ogrefield.agents.scripts import SCRIPT_SIGHT, make_scripts
from ogrefield.agents.thesis import make_thesis_rewards, make_thesis_senses
from ogrefield.level import Level
from ogrefield.world.build import Purpose
from ogrefield.world.state import NONE, World
from ogrefield_ai.compiled.records import Rows
from ogrefield_ai.compiled.streams import make_stream
from ogrefield_ai.learning.critic.network import untrained_critic
from ogrefield_ai.learning.critic.state import CriticState, make_critic
from ogrefield_ai.learning.sarsa import Learner, Memory, Settings, make_memories
from ogrefield_ai.learning.values import Update

EPSILON_SKEW = 3.0  # so that the critic also sees episodes with almost no random actions
LOUDEST_ENTRY = 3  # times the smallest learning entry
QUIETEST = 0.1  # of the full learning rate, however outnumbering an entry is
LOUDEST_CROWD = 500  # ogres at the full learning rate


def _memories(level: Level) -> Rows[Memory]:
    """Ogres that share a network must share the teaching of it.

    A host would drown out its few rivals, and its random actions alone would outscore them. And a crowd
    meets the same situation all at once, so its updates add up like one large step.
    """
    if (
        level.learning.senses == "thesis"
        or level.uses_map_rules
        or not (learners := [o.count for o in level.ogres.values() if o.control == "learn"])
    ):
        return make_memories(level.ogre_count)
    counts = np.array([ogre.count for ogre in level.ogres.values()])
    voices = np.repeat(np.minimum(LOUDEST_ENTRY * min(learners) / counts, 1), counts)
    alphas = np.maximum(voices, QUIETEST)
    return make_memories(len(voices), alphas * min(LOUDEST_CROWD / alphas.sum(), 1), voices)


def _settings(level: Level, purpose: Purpose) -> Settings:
    learning = level.learning
    softmax = learning.exploration == "softmax"
    epsilon = 0 if softmax else learning.epsilon
    return Settings.one(
        learning=purpose == Purpose.TRAINING,
        off_policy=learning.algorithm == "q-learning",
        gamma=learning.gamma,
        lambda_=learning.lambda_,
        episodes=planned_episodes(level),
        first_alpha=learning.alpha_at(0),
        last_alpha=learning.alpha_at(1),
        first_epsilon=epsilon,
        first_temperature=learning.temperature_at(0) * softmax,
        last_temperature=learning.temperature_at(1) * softmax,
        epsilon_skew=EPSILON_SKEW * has_critic(level),
        last_epsilon=epsilon * (1 - learning.epsilon_falls_by),
    )


def build_minds(
    level: Level, world: World, values: Any, others: Mapping[str, Rows[Any]], seed: int, purpose: Purpose
) -> Minds:
    """They learn, in the very values and weights that are given, if the purpose is training.

    The world is told how far its ogres must see, and whether anyone needs to know where they are heading.
    """
    layout, controllers = layout_of(level), make_controllers(level)
    sights = SCRIPT_SIGHT | {Control.LEARN: layout.sight}
    world.ogres.sight[:] = [sights.get(control, 2) for control in controllers.control]
    options = options_for(level, layout)
    senses: Any
    rewards: Any
    if level.learning.senses == "thesis":
        senses, rewards = (
            make_thesis_senses(level.learning, world, options),
            make_thesis_rewards(level.learning),
        )
        all_learn = (controllers.control == Control.LEARN).all()
        world.rules.tracking = purpose != Purpose.TRAINING or level.conductor or not all_learn
    elif level.uses_map_rules:
        give_slots(level, world)
        stakes = stakes_in(level, world.hierarchy)
        gamma = level.learning.gamma if purpose == Purpose.TRAINING else 1.0
        senses, rewards = MapSenses(stakes), make_map_rewards(stakes, level.ogre_count, gamma)
    else:
        parts = make_ablations(level.learning)
        learns = purpose == Purpose.TRAINING and parts.critic
        state = CriticState.one(learning=learns, foresight=parts.foresight, episodes=planned_episodes(level))
        critic = make_critic(world.hierarchy, others.get("critic", untrained_critic(0, seed)), state)
        senses = make_default_senses(level, world, critic)
        rewards = make_default_rewards(parts, critic, controllers, world.hierarchy)
    scripts: Any = make_scripts(level, world, controllers, make_stream(seed, purpose, 2))
    if world.mechanics:
        world.mechanics.link(world, scripts.options)  # which are like any others that hooks are given
    if level.uses_map_rules:
        scripts = for_a_map(scripts, world)
    stream = make_stream(seed, purpose, 1)
    return Minds(
        state=LoopState.one(waiting=NONE, watched=NONE),
        controllers=controllers,
        scripts=scripts,
        senses=senses,
        rewards=rewards,
        learner=Learner(_settings(level, purpose), values, _memories(level), Update.one(), stream),
        conductor=make_conductor(level, others["conductor"]) if level.conductor else NoConductor(),
        options=options,
        watched=np.zeros(1, np.asarray(options.observation).dtype).view(np.recarray),
    )
