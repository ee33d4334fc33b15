import math

import numpy as np
import pytest

from ogrefield import api
from ogrefield.api import InputError, Match, evaluate, load_level, train

LEVEL = load_level("3v1")


def with_grunts(count):
    grunt = LEVEL.ogres["grunt"].model_copy(update={"count": count})
    return LEVEL.model_copy(update={"ogres": LEVEL.ogres | {"grunt": grunt}})


def player():
    match = Match(LEVEL, None)
    match.take_over(3)
    return match


MISUSES = [
    (lambda: load_level(None), "`source` can't be None"),
    (lambda: load_level("3v1", "field.hills=0"), "list of settings"),
    (lambda: load_level("3v1", {"field.hills": 0}), "list of settings"),
    (lambda: api.parse_level({"ogres": {}}), "`text` can't be of the type dict"),
    (lambda: api.load_run(3), "`folder` can't be 3"),
    (lambda: api.input_names("3v1"), "from `load_level`"),
    (lambda: api.export_brain("runs/mine", "brain.onnx"), "from `train`"),
    (lambda: api.evaluate_scripts(LEVEL, -1), "from 1 to 1,000,000"),
    (lambda: train("3v1"), "from `load_level`"),
    (lambda: train(with_grunts(-1)), "ogres.grunt.count"),
    (lambda: train(with_grunts(20_000)), "20,001 ogres"),
    (lambda: train(LEVEL, seed=2**64), "`seed` can't be"),
    (lambda: train(LEVEL, episodes=-1), "`episodes` can't be -1"),
    (lambda: train(LEVEL, episodes=math.inf), "`episodes` can't be inf"),
    (lambda: train(LEVEL, out=True), "`out` can't be True"),
    (lambda: evaluate(LEVEL, "runs/mine"), "from `train`"),
    (lambda: evaluate(LEVEL, None, 0), "`episodes` can't be 0"),
    (lambda: evaluate(LEVEL, None, seed=-1), "`seed` can't be -1"),
    (lambda: Match(LEVEL, None, episode=-1), "`episode` can't be -1"),
    (lambda: player().advance(0.5), "`ticks` can't be 0.5"),
    (lambda: player().advance(2**70), "`ticks` can't be"),
    (lambda: player().inspect(4), "from 0 to 3"),
    (lambda: player().take_over(-1), "from 0 to 3"),
    (lambda: player().use_brain(None), "from `train`"),
    (lambda: player().steer(math.nan, 0), "`x` can't be nan"),
    (lambda: player().steer(0, math.inf), "`y` can't be inf"),
]


@pytest.mark.parametrize(("misuse", "words"), MISUSES)
def test_misuse_is_refused_with_the_remedy(misuse, words):
    with pytest.raises(InputError, match=words):
        misuse()


def test_a_level_changed_in_python_plays_as_the_same_change_in_a_file():
    assert (LEVEL.ogre_count, LEVEL.ogre_ranges["loner"]) == (4, range(3, 4))  # which a copy would inherit
    changed = evaluate(with_grunts(5), None, np.int64(3))
    assert changed.summary() == evaluate(load_level("3v1", ["ogres.grunt.count=5"]), None, 3).summary()


def test_an_enormous_heading_is_full_speed():
    def place(length):
        match = player()
        match.steer(length, length)
        match.advance(60)
        return match.snapshot().destination[3].tolist()

    assert place(1.7e308) == place(1) != place(0)
