"""How long a level's episodes and its training are."""

import math

from ogrefield.level import Level

# A budget in steps gives a crowd few episodes, so it stretches to this many, by this much at most.
LEAST_EPISODES, MOST_STRETCH = 120, 5
LEAST_ROUNDS = 8  # in the planned training, for α and ε to fall over
# On a map, one round has so many shares, unless that would make it very long or the rounds too few.
SHARES, LONGEST_ROUND = 16, 1_000_000  # steps
LEAST_SHARE = 2_000  # steps, below which handing it to a thread costs more than it saves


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


def round_of(level: Level) -> tuple[int, int]:
    """How many shares a round of training on a map has, and how many episodes are in each."""
    work = episode_work(level)
    most = max(min(planned_episodes(level) // LEAST_ROUNDS, LONGEST_ROUND // work), 2)
    shares = min(SHARES, most)
    return shares, max(min(LEAST_SHARE // work, most // shares), 1)
