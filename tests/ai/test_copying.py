"""A copy of kernels' state has the same shape in memory, and none of the same memory."""

import copy
import pickle

import numpy as np
import pytest
from mpe2 import simple_tag_v4

from ogrefield_ai import Group, GroupRewards
from ogrefield_ai.compiled.copying import Copyable
from ogrefield_ai.compiled.records import CACHE_LINE, Record, block
from ogrefield_ai.pettingzoo import GroupRewardsWrapper

each_way = pytest.mark.parametrize("copied", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])


class Row(Record):
    flag: bool
    score: int
    wide: np.ndarray = block(np.float32, 20)


class Holder(Copyable):
    def __init__(self):
        self.rows, self.lone = Row.rows(3, score=[1, 2, 3]), Row.one(score=7)
        self.record, self.column = self.rows[1], np.asarray(self.rows)["score"]
        self.grid = np.arange(6.0).reshape(2, 3)
        self.pair = self.grid.T[::-1], self.lone
        self.fixed, self.empty = np.frombuffer(b"abc", np.uint8), Row.rows(0)


@each_way
def test_views_still_share_their_memory_and_rows_are_aligned(copied):
    original = Holder()
    twin = copied(original)
    twin.record.score, twin.grid[0, 2], twin.lone.score = 20, -1, 8
    assert twin.rows.score.tolist() == twin.column.tolist() == [1, 20, 3]
    assert (twin.pair[0].tolist(), twin.pair[1].score) == ([[-1, 5], [1, 4], [0, 3]], 8)
    assert (original.column.tolist(), original.grid[0, 2], original.lone.score) == ([1, 2, 3], 2, 7)
    assert twin.rows.ctypes.data % CACHE_LINE == np.asarray(twin.lone).ctypes.data % CACHE_LINE == 0
    assert (twin.fixed.tobytes(), twin.fixed.flags.writeable) == (b"abc", False)
    for name in ("rows", "record", "empty"):
        old, new = getattr(original, name), getattr(twin, name)
        assert (type(new), new.dtype, new.dtype.isalignedstruct) == (type(old), old.dtype, True)


def test_a_deep_copy_keeps_functions_that_have_no_global_name():
    holder = Holder()
    holder.function = lambda: None
    assert copy.deepcopy(holder).function is holder.function


@each_way
def test_group_rewards_go_on_from_their_totals(copied):
    groups = GroupRewards(["a", "b"], {"race": Group("balance", ["a", "b"])})
    groups.step({"a": 3})
    twin = copied(groups)
    assert twin.step({"b": 1}) == {"b": 0.0}
    assert (twin.totals, groups.totals) == ({"race": 4}, {"race": 3})
    assert groups.step({"b": 1}) == {"b": 0.0}


@each_way
def test_the_wrapper_copies_as_its_environment_does(copied):
    env = simple_tag_v4.parallel_env()
    wrapped = GroupRewardsWrapper(env, {"all": Group("sum", env.possible_agents)})
    outcomes = []
    for each in (copied(wrapped), wrapped):
        each.reset(seed=0)
        outcomes.append([each.step(dict.fromkeys(each.agents, 1))[1] for _ in range(20)])
    assert outcomes[0] == outcomes[1] and any(outcomes[0][-1].values())
