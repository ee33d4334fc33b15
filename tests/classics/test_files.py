"""Level files and brain files."""

from dataclasses import replace

import numpy as np
import pytest
from pydantic import ValidationError

from ogrefield.classics.storage import BUNDLED, bundled_brain, load_brain, ready_brain, save_brain
from ogrefield.errors import InputError
from ogrefield.level.sections.crossing import CrossingLevel
from ogrefield.level.sections.tavern import TavernLevel
from tests.classics.levels import tavern_level

A, B = {"start": 0, "goal": 8}, {"start": 2, "goal": 6}


def team(*members, combine="sum"):
    return {"combine": combine, "members": list(members)}


@pytest.mark.parametrize(
    ("changes", "remedy"),
    [
        ({"ogres": {"a": A}}, "List exactly two"),
        ({"ogres": {"a": A, "b": A}}, "`start` of its own"),
        ({"ogres": {"a": A, "b": B | {"goal": 2}}}, "Move `start` or `goal`"),
        ({"ogres": {"a": A, "b": B | {"start": 9}}}, "`b` starts on stone 9. Use 0 to 8"),
        ({"grid": {"height": 2}}, "The goal of `a` is stone 8. Use 0 to 5"),
        ({"ogres": {"a": A, "b": B | {"control": "Detour"}}}, "start from crossing-2"),
        ({"barriers": [{"stone": 12, "move": "up"}]}, "A barrier is on stone 12"),
        ({"barriers": [{"stone": 2, "move": "right"}]}, "no stone right from stone 2"),
        ({"barriers": [{"stone": 2, "move": "up"}] * 2}, "Keep one"),
        ({"groups": {"a": team("b")}}, "Rename one"),
        ({"groups": {"team": team("a", "teams"), "teamz": team("b")}}, "Did you mean `teamz`"),
        ({"groups": {"x": team("y"), "y": team("x")}}, "x -> y -> x"),
        ({"groups": {"x": team("a", combine="less")}}, "exactly two members"),
        ({"groups": {str(n): team("a") for n in range(21)}}, "the limit is 20"),
    ],
)
def test_a_bad_crossing_is_told_its_remedy(changes, remedy):
    with pytest.raises(ValidationError) as caught:
        CrossingLevel.model_validate({"ogres": {"a": A, "b": B}} | changes)
    assert [remedy in error["msg"] for error in caught.value.errors()] == [True]


def test_ogres_get_colours_of_their_own():
    first, second = CrossingLevel(ogres={"a": A, "b": B | {"color": "Red"}}).pair
    assert second.colour == "red"
    assert first.rgb != second.rgb


def test_hidden_units_come_in_eights():
    with pytest.raises(ValidationError, match="such as 48 or 56"):
        TavernLevel(learning={"hidden": 50})


def test_the_bundled_brain_is_the_whole_run_of_the_bundled_level():
    level, brain = tavern_level(), bundled_brain()
    assert (brain.level, brain.seed, brain.episodes) == (level, 0, level.learning.episodes)
    assert ready_brain(level.model_copy(update={"plies": 1})).tensors is brain.tensors
    assert ready_brain(level, seed=1) is ready_brain(TavernLevel()) is None


@pytest.mark.parametrize(
    "spoil",
    [
        lambda brain: replace(brain, level=TavernLevel()),
        lambda brain: replace(brain, curve={}),
        lambda brain: replace(brain, tensors={name: t * np.nan for name, t in brain.tensors.items()}),
    ],
)
def test_a_damaged_brain_is_refused(spoil, tmp_path):
    save_brain(spoil(bundled_brain()), tmp_path / "brain")
    with pytest.raises(InputError, match="damaged"):
        load_brain(tmp_path / "brain")


def test_a_brain_cut_short_is_refused(tmp_path):
    (tmp_path / "brain").write_bytes(BUNDLED.read_bytes()[:-100])
    with pytest.raises(InputError, match="cut short"):
        load_brain(tmp_path / "brain")
