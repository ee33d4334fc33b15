"""How long a level's episodes and its training are."""

import math

from ogrefield.level import Level

# A budget in steps gives a crowd few episodes, so it stretches to this many, by this much at most.
LEAST_EPISODES, MOST_STRETCH = 120, 5


def episode_steps(level: Level) -> int:
    """About how many actions an episode takes."""
    if level.episode.actions:
        return level.episode.actions * level.ogre_count
    return max(round(level.actions_per_second * (level.episode.seconds or 0)), level.ogre_count)


def episode_work(level: Level) -> int:
    """Its cost, for budgets in steps. Placing a pickup costs about as much as an action."""
    return max(episode_steps(level), level.pickups.count)


def planned_episodes(level: Level) -> int:
    """The length of training, which α's and ε's schedules span."""
    if level.learning.episodes is not None:
        return level.learning.episodes
    episodes = level.learning.steps / episode_work(level)
    return math.ceil(max(episodes, min(LEAST_EPISODES, MOST_STRETCH * episodes)))
