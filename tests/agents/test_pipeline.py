"""Our changes to numba's pipeline alter no result: generated levels train to the same bytes as with its own.

With a count, it tries so many levels with every learner and mechanic: python -m tests.agents.test_pipeline 50
"""

import json
import subprocess
import sys

from ogrefield.level import dump_level
from ogrefield.world.mechanics import used_mechanics
from tests.any_level import ANY_LEARNER, EVERY, check_levels, preset

# Kernels take their options as they are imported, so each pipeline needs a process of its own.
PROGRAM = """
import json, sys, zlib
from ogrefield_ai.compiled.kernels import OPTIONS
OPTIONS["fastmath"] = set()  # or each would fuse other multiplies and adds, and round otherwise
if sys.argv[1] == "stock":
    del OPTIONS["pipeline_class"]
from ogrefield.level import parse_level
from ogrefield.training.evaluation import evaluate
from ogrefield.training.trainer import Trainer

for level in map(parse_level, json.load(sys.stdin)):
    brain = Trainer(level, test_steps=1).train()
    tested = evaluate(level, brain, 2)
    learned = {name: zlib.crc32(each.tobytes()) for name, each in brain.tensors.items()}
    print(json.dumps([tested.pickups.tolist(), tested.running_gaps.tolist(), learned]))
"""


def compare(levels):
    texts = list(map(dump_level, levels))
    ours, stock = (
        subprocess.check_output([sys.executable, "-c", PROGRAM, which], input=json.dumps(texts), text=True)
        for which in ("ours", "stock")
    )
    for text, found, expected in zip(texts, ours.splitlines(), stock.splitlines(), strict=True):
        assert found == expected, text
    return list(map(json.loads, ours.splitlines()))


def generated(count, learners):
    levels = []
    check_levels(lambda level: levels.append(level), count, learners)
    return levels


def without_mechanics(level):
    """A level with any has a loop of its own, which takes stock numba long."""
    plain = {"traits": None, "defects": None}
    ogres = {name: ogre.model_copy(update=plain) for name, ogre in level.ogres.items()}
    return level.model_copy(update={"crossbows": None, "ogres": ogres})


def test_generated_levels_train_to_the_same_bytes_as_with_stock_numba():
    levels = map(without_mechanics, generated(30, preset("default", **ANY_LEARNER)))
    outcomes = compare([level for level in levels if not used_mechanics(level)])
    assert sum(any(pickups) and bool(learned) for pickups, _, learned in outcomes) >= 8


if __name__ == "__main__":
    print(len(compare(generated(int(sys.argv[1]), EVERY))), "levels agree.")
