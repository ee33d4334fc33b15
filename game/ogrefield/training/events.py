"""A run's curves as TensorBoard's event files."""

import time
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from ogrefield.errors import printable
from ogrefield.files import blaming
from ogrefield.training.kinds import AnyBrain, kind_of

EVENTS = "tensorboard"
MOST_CHARTS = 200


def with_events(folder: Path, start: AnyBrain, stretches: Iterable[AnyBrain]) -> Iterator[AnyBrain]:
    """The brains, with each test written as it comes. Earlier files are replaced, so no test shows twice."""
    # Not TensorBoard's own writer, whose thread hangs its caller once the disk is full.
    from tensorboard.compat.proto.event_pb2 import Event
    from tensorboard.summary.writer.record_writer import RecordWriter

    (folder / EVENTS).mkdir(exist_ok=True)
    for old in (folder / EVENTS).glob("events.out.tfevents.*"):
        old.unlink()
    path = folder / EVENTS / f"events.out.tfevents.{time.time_ns()}"
    events, written = [Event(wall_time=time.time(), file_version="brain.Event:2")], 0
    for brain in chain([start], stretches):
        curve = kind_of(brain.level).curve(brain)
        episodes = curve.pop("episode")
        for test in range(written, len(episodes)):
            events.append(Event(wall_time=time.time(), step=episodes[test]))
            for name, column in islice(curve.items(), MOST_CHARTS):
                tag = printable(name.replace(" of ", "/", 1))
                events[-1].summary.value.add(tag=tag, simple_value=column[test])
        with blaming(path), path.open("ab") as file:
            for event in events:
                RecordWriter(file).write(event.SerializeToString())
        events, written = [], len(episodes)
        yield brain
