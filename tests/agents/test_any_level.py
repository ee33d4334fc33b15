"""Whatever the loader accepts must train and play, with numba checking every index.

At length, with every learner and on maps: NUMBA_BOUNDSCHECK=1 python -m tests.agents.test_any_level 2000
"""

import os
import subprocess
import sys

import numpy as np

from ogrefield.level import dump_level, parse_level
from ogrefield.training.evaluation import evaluate
from ogrefield.training.match import Match
from ogrefield.training.trainer import Trainer
from ogrefield.training.verdicts import judge_groups
from tests.any_level import EVERY, FEWEST, ON_MAPS, check_levels


def check_any_level(level):
    assert parse_level(dump_level(level)) == level
    brain = Trainer(level, test_steps=1).train()
    result = evaluate(level, brain, 2)
    assert len(judge_groups(result)) == len(level.groups)
    assert all(np.isfinite(column).all() for column in (result.entries, result.running_gaps, result.idle))
    match = Match(level, brain)
    match.take_over(0)
    match.steer(1, -1, True)
    match.inspect(level.ogre_count - 1)
    match.advance(200)
    snapshot = match.snapshot()
    for places in (snapshot.destination, snapshot.pickups):
        assert ((places >= 0) & (places <= level.field.size)).all()
    assert np.isfinite(snapshot.utilities).all()
    assert len(set(snapshot.serials[: level.pickups.count])) == level.pickups.count
    if tile_map := level.tile_map:
        columns, rows = (snapshot.destination // tile_map.tile).astype(int).T
        assert tile_map.walkable[rows, columns].all()


def test_any_level_trains_and_plays_within_bounds():
    # numba reads the switch once, on import, so this needs a process of its own.
    environment = os.environ | {
        "NUMBA_BOUNDSCHECK": "1",
    }
    done = subprocess.run(
        [sys.executable, __file__], env=environment, capture_output=True, text=True, timeout=800
    )
    assert done.returncode == 0, done.stderr


if __name__ == "__main__":
    count, learners = (int(sys.argv[1]), EVERY) if sys.argv[1:] else (200, FEWEST)
    check_levels(check_any_level, count, learners)
    if sys.argv[1:]:  # maps take minutes to compile with the checks
        check_levels(check_any_level, count // 3, ON_MAPS, on_maps=True)
