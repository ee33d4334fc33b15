"""Whatever the loader accepts must train and play, with numba checking every index."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import yaml
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st

from game.level import LevelError, dump_level, parse_level
from game.training.evaluation import evaluate
from game.training.match import Match
from game.training.trainer import Trainer
from game.training.verdicts import judge_groups

CONTROLS = ["learn", "learn", "learn", "random", "nearest", "uncontested", "polite"]
COMBINES = ["sum", "sum", "average", "balance", "range", "none", "greater", "less", "formula"]


def some(**choices):
    return st.fixed_dictionaries(
        {}, optional={key: st.sampled_from(values) for key, values in choices.items()}
    )


@st.composite
def levels(draw):
    ogre = some(
        count=[1, 2, 5, 40],
        speed=[0.05, 0.7, 10],
        control=CONTROLS,
        crossbow=[False],
        traits=[{"lazy": 3}, {"shy": 3, "high_ground": -3}, {"sociable": 3, "lazy": -1, "high_ground": 3}],
    )
    ogres = {f"o{index}": draw(ogre) for index in range(draw(st.integers(1, 4)))}
    if draw(st.booleans()):
        ogres["you"] = {"control": "player"}
    groups = {}
    if len(ogres) > 1 and draw(st.booleans()):
        first, second, *_ = ogres
        groups = {
            "left": {"combine": "sum", "members": [first]},
            "right": {"combine": "sum", "members": [second]},
        }
        ogres[first] = ogres[first] | {
            "defects": {"from": "left", "to": "right", "when": "left > 0 or progress > 0.5"}
        }
    for index in range(draw(st.integers(0, 4))):
        combine = draw(st.sampled_from(COMBINES))
        most = 2 if combine in ("greater", "less") else 4
        names = draw(st.lists(st.sampled_from([*ogres, *groups]), min_size=1, max_size=most, unique=True))
        group = {
            "combine": combine,
            "members": {name: draw(st.sampled_from([1, 0, 0.3, 1000])) for name in names},
        }
        formula = (
            {"formula": f"sqrt({names[0]}) - {names[-1]} ^ 2 / {names[0]}"} if combine == "formula" else {}
        )
        groups[f"g{index}"] = group | formula | draw(some(ratio=[0.001, 3]))
    learning = draw(
        st.just({})
        | some(
            nearest=[2, 3], others=["none", "each", "both"], trace_length=[1, 200], task=["continuing"]
        ).map(lambda keys: keys | {"preset": "thesis-table"})
    )
    level = {
        "field": draw(some(size=[10, 700, 20000], hills=[0, 100], noise=[0, 1])),
        "pickups": draw(some(count=[1, 2, 33, 300], spacing=[0, 1], clearance=[0, 500], reach=[0.01, 50])),
        "episode": draw(
            st.sampled_from([{"actions": 1}, {"actions": 30}, {"seconds": 0.01}, {"seconds": 8}])
        ),
        "crossbows": draw(
            st.sampled_from([False, True, {"stun": 0, "reload": 0, "range": 9999}, {"stun": 3600}])
        ),
        "ogres": ogres,
        "groups": groups,
        "learning": learning | {"episodes": 3},
    }
    try:
        return parse_level(yaml.safe_dump(level))
    except LevelError:
        reject()


@settings(
    max_examples=200, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(levels())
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
    assert np.isfinite(snapshot.utilities).all() and len(set(snapshot.serials)) == level.pickups.count


def test_any_level_trains_and_plays_within_bounds():
    # numba reads the switch once, on import, so this needs a process of its own.
    environment = os.environ | {
        "NUMBA_BOUNDSCHECK": "1",
        "PYTHONPATH": str(Path(__file__).resolve().parents[2]),
    }
    done = subprocess.run(
        [sys.executable, __file__], env=environment, capture_output=True, text=True, timeout=500
    )
    assert done.returncode == 0, done.stderr


if __name__ == "__main__":
    check_any_level()
