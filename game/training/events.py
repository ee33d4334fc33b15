"""A run's curves as TensorBoard's event files."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

from game.training.brain import Brain

EVENTS = "tensorboard"


def with_events(folder: Path, start: Brain, stretches: Iterable[Brain]) -> Iterator[Brain]:
    """The brains, with each test written as it comes. Earlier files are replaced, so no test shows twice."""
    from tensorboard.summary import Writer

    for old in (folder / EVENTS).glob("events.out.tfevents.*"):
        old.unlink()
    written = 0
    # Absolute, since TensorBoard would take a path such as gs://... for an address.
    with closing(Writer(str((folder / EVENTS).absolute()))) as writer:
        for brain in chain([start], stretches):
            for episode, pickups, gaps in zip(*(column[written:] for column in brain.curve), strict=True):
                writer.add_scalar("pickups", pickups, episode)
                for name, gap in zip(brain.level.groups, gaps, strict=True):
                    writer.add_scalar(f"gap/{name}", gap, episode)
                writer.flush()
            written = len(brain.curve.episodes)
            yield brain
