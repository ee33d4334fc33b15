"""A run's curves as TensorBoard's event files."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

from game.training.kinds import AnyBrain, kind_of

EVENTS = "tensorboard"


def with_events(folder: Path, start: AnyBrain, stretches: Iterable[AnyBrain]) -> Iterator[AnyBrain]:
    """The brains, with each test written as it comes. Earlier files are replaced, so no test shows twice."""
    from tensorboard.summary import Writer

    for old in (folder / EVENTS).glob("events.out.tfevents.*"):
        old.unlink()
    written = 0
    # Absolute, since TensorBoard would take a path such as gs://... for an address.
    with closing(Writer(str((folder / EVENTS).absolute()))) as writer:
        for brain in chain([start], stretches):
            curve = kind_of(brain.level).curve(brain)
            episodes = curve.pop("episode")
            for test in range(written, len(episodes)):
                for name, column in curve.items():
                    writer.add_scalar(name.replace(" of ", "/", 1), column[test], episodes[test])
                writer.flush()
            written = len(episodes)
            yield brain
