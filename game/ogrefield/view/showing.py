"""A feed with all that is slow to work out for it, so that putting it on takes no time."""

from ogrefield.level import Level
from ogrefield.view.feeds import Feed
from ogrefield.view.hierarchy_layout import lay_out_twice
from ogrefield.view.quality import Quality
from ogrefield.view.scene import Landscape
from ogrefield.view.scene.plan import plan_of
from ogrefield.view.sides import Sides


class Showing:
    """It can be made on any thread. It takes over the landscape `before` it, if that is the same."""

    def __init__(self, feed: Feed, quality: Quality, before: Landscape | None = None) -> None:
        level = feed.level
        self.feed = feed
        self.sides = Sides(level)
        self.layouts = lay_out_twice(level)
        self.seconds = _episode_seconds(level)
        plan = (level.field.size, feed.heights, level.field.seed, quality, plan_of(level))
        self.landscape = before if before and before.is_of(*plan) else Landscape(*plan)


def _episode_seconds(level: Level) -> float:
    """One that is counted in actions goes by their pace on flat ground."""
    return level.episode.seconds or (level.episode.actions or 0) * level.ogre_count / level.actions_per_second
