import os
import re

import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from ogrefield.api import load_level, load_run
from ogrefield.training.events import with_events
from ogrefield.training.runs import save_run
from ogrefield.training.trainer import Trainer


def test_event_files_hold_the_whole_curve_once_and_need_no_torch(ogrefield, tmp_path):
    level = load_level("3v1")
    trainer = Trainer(level)
    (tmp_path / "run").mkdir()
    save_run(tmp_path / "run", list(with_events(tmp_path / "run", trainer.brain, trainer.stretches(30)))[-1])
    timed = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = ogrefield("train", "run", "--resume", "--episodes", 120, "--tensorboard", "--json", env=timed)
    assert not re.search(r"\| +(torch|panda3d)$", done.stderr, re.MULTILINE)

    curve = load_run(tmp_path / "run")[1].curve
    events = EventAccumulator(str(tmp_path / "run" / "tensorboard"), {"scalars": 0}).Reload()
    for tag, column in {"pickups": curve.pickups, "gap/match": curve.gaps[:, 1]}.items():
        points = events.Scalars(tag)
        assert [point.step for point in points] == curve.episodes.tolist()
        assert [point.value for point in points] == pytest.approx(column.tolist())
