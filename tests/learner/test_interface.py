import copy
import math
import pickle
import subprocess
import sys

import numpy as np
import pytest
from gymnasium import spaces
from mpe2 import simple_v3
from pettingzoo import ParallelEnv

from ogrefield_ai import Group, Learner
from ogrefield_ai.pettingzoo import fit
from tests.learner.games import harvest, harvested

CHANCES = {"ann": 0.9, "bob": 0.3}
RACE = {"race": Group("balance", CHANCES)}


def pair(**options):
    return Learner(CHANCES, RACE, **({"senses": 2, "actions": 3} | options))


def further_play(learner):
    luck = np.random.default_rng(5)
    return [harvest(learner, luck, CHANCES) for _ in range(20)]


@pytest.fixture
def half_trained():
    learner = harvested(RACE, CHANCES, episodes=30)[0]
    learner.learning = True
    return learner


def test_a_copy_made_in_mid_episode_plays_and_learns_on_as_the_original_does(half_trained):
    half_trained.act("ann", [0.5])
    half_trained.reward("ann", 1)
    copies = pickle.loads(pickle.dumps(half_trained)), copy.deepcopy(half_trained)
    assert further_play(half_trained) == further_play(copies[0]) == further_play(copies[1])


def test_a_saved_learner_learns_on_as_the_original_does(half_trained, tmp_path):
    half_trained.save(tmp_path / "a.safetensors")
    loaded = Learner.load(tmp_path / "a.safetensors")
    assert (loaded.agents, loaded.episodes_learned, loaded.learning) == (["ann", "bob"], 30, True)
    assert further_play(loaded) == further_play(half_trained)


def test_with_learning_off_play_changes_no_weight(half_trained, tmp_path):
    from safetensors.numpy import load_file

    half_trained.learning = False
    half_trained.save(tmp_path / "before")
    further_play(half_trained)
    half_trained.save(tmp_path / "after")
    before, after = load_file(tmp_path / "before"), load_file(tmp_path / "after")
    assert [name for name in before if (before[name] != after[name]).any()] == ["clock.played"]


def test_a_damaged_or_foreign_file_is_refused(half_trained, tmp_path):
    half_trained.save(path := tmp_path / "a.safetensors")
    whole = path.read_bytes()
    spoilt = [
        b"",
        whole[:-9],
        whole.replace(b"_learner", b"_unknown"),
        whole.replace(b'kinds\\": 2', b'kinds\\": 7'),
    ]
    for content in spoilt:
        path.write_bytes(content)
        with pytest.raises(ValueError, match=r"a\.safetensors is damaged"):
            Learner.load(path)
    path.write_bytes(whole.replace(b'format\\": 1', b'format\\": 9'))
    with pytest.raises(ValueError, match="newer version"):
        Learner.load(path)
    with pytest.raises(FileNotFoundError):
        Learner.load(tmp_path / "none")


def test_a_batch_is_the_same_as_one_call_after_another():
    one, many, luck = pair(), pair(), np.random.default_rng(0)
    for step in range(600):
        senses, mask = luck.random((2, 2)), [[True, False, True], [False, True, True]]
        actions = many.act_batch(["bob", "ann"], senses, 0.5, mask=mask)
        assert [
            one.act(name, senses[row], 0.5, mask=mask[row]) for row, name in enumerate(["bob", "ann"])
        ] == [*actions]
        many.reward_batch(None, [1, step % 2])
        one.reward("ann", 1)
        one.reward("bob", step % 2)


def test_an_agent_that_joins_counts_in_its_groups_and_one_that_is_removed_does_not():
    learner = pair()
    learner.reward("ann", 1)
    learner.add("cat", like="bob")
    assert learner.act("cat", [0, 0]) in range(3)
    for _ in range(5):
        learner.reward("cat", 1)
    leaver = copy.deepcopy(learner)
    leaver.remove("cat")
    for each in (learner, leaver):
        each.end_episode()
    assert (learner.met, leaver.met, leaver.agents) == ({"race": 0}, {"race": 1}, ["ann", "bob"])


def test_each_agent_keeps_to_its_own_senses_and_actions():
    learner = pair(senses={"ann": 1, "bob": 3}, actions={"ann": 2, "bob": 5})
    assert {learner.act("ann", [0]) for _ in range(100)} == {0, 1}
    assert {learner.act("bob", [0, 1, 2]) for _ in range(100)} == set(range(5))


def test_a_given_tolerance_and_the_clock_decide_what_is_met():
    groups = {"near": Group("balance", "ab", tolerance=7), "pace": Group(formula="a >= 10 * progress")}
    learner = Learner("ab", groups, senses=0, actions=1)
    for early in (True, False):
        for step in range(10):
            learner.act("a", progress=step / 10)
            learner.reward("a", 2.0 * (step < 5 if early else step >= 5))
        learner.reward("b", 4 if early else 2)
        learner.end_episode()
    assert learner.met == {"near": 0.5, "pace": 0.5}
    assert learner.tolerances["near"] == pytest.approx(7)


MISTAKES = {
    "`senses` is -1": lambda: pair(senses=-1),
    r"`senses\['bob'\]` is None": lambda: pair(senses={"ann": 1}),
    "`actions` is 2.5": lambda: pair(actions=2.5),
    "`episodes` is 0": lambda: pair(episodes=0),
    "`seed` is 'x'": lambda: pair(seed="x"),
    "`agents` must be a list": lambda: Learner(3, {}, 1, 1),
    "`groups` must map": lambda: Learner("ab", [Group("sum", "ab")], 1, 1),
    "`agent`: 'anne' .* Did you mean `ann`": lambda: pair().act("anne", [0, 0]),
    r"`senses` has the shape \(1,\), where \(2,\)": lambda: pair().act("ann", [0]),
    "`senses` must be numbers": lambda: pair().act("ann", ["left", 0]),
    "`senses` has a number that is nan": lambda: pair().act("ann", [0, math.nan]),
    "`progress` is 25": lambda: pair().act("ann", [0, 0], progress=25),
    "`seconds` is -1": lambda: pair().act("ann", [0, 0], seconds=-1),
    "`mask` has the shape": lambda: pair().act("ann", [0, 0], mask=[1, 1]),
    "`mask` leaves an agent no open action": lambda: pair().act("ann", [0, 0], mask=[0, 0, 0]),
    "`features` was given": lambda: pair().act("ann", [0, 0], features=[[1]]),
    "`features` is missing": lambda: pair(features=1).act("ann", [0, 0]),
    "`features` has the shape": lambda: pair(features=1).act("ann", [0, 0], features=[[1]] * 4),
    "`features` has a number": lambda: pair(features=1).act("ann", [0, 0], features=[[math.inf]]),
    "`amount` is None": lambda: pair().reward("ann", None),
    "`amount` has a number": lambda: pair().reward("ann", math.inf),
    "`measure` is 'hits'": lambda: pair().reward("ann", 1, "hits"),
    "`agents`: 'cat'": lambda: pair().act_batch(["cat"], [[0, 0]]),
    r"`senses` has the shape \(1, 2\)": lambda: pair().act_batch(None, [[0, 0]]),
    "`amounts` has the shape": lambda: pair().reward_batch(None, [1]),
    "`like`: 'dan'": lambda: pair().add("cat", like="dan"),
    "`agent`: 'bob' can't be a new": lambda: pair().add("bob", like="ann"),
    "`groups`: there is no group": lambda: pair().add("cat", "ann", ["team"]),
    "`agent` can't join or leave 'g'": lambda: Learner("ab", {"g": Group("less", "ab")}, 1, 1).remove("a"),
    r"`path` is brain\.txt": lambda: pair().export("brain.txt"),
    "`env` must be a PettingZoo parallel": lambda: fit(simple_v3.env(), {}),
    "`env` gives 'agent_0' the actions Box": lambda: fit(simple_v3.parallel_env(continuous_actions=True), {}),
    "`scripts`: 'agent0'": lambda: fit(simple_v3.parallel_env(), {}, scripts={"agent0": int}),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_an_error_names_the_argument(message):
    with pytest.raises(ValueError, match=message):
        MISTAKES[message]()


def test_a_refused_batch_changes_nothing(half_trained):
    untouched = copy.deepcopy(half_trained)
    for mistake in (
        lambda: half_trained.act_batch(None, [[0], [math.nan]]),
        lambda: half_trained.reward_batch(None, [1, math.nan]),
    ):
        with pytest.raises(ValueError, match="nan"):
            mistake()
    assert further_play(half_trained) == further_play(untouched)


class Relay(ParallelEnv):
    """One agent after another, with masks, actions from 1, and a measure in the infos."""

    possible_agents = ("first", "second")

    def observation_space(self, agent):
        return spaces.Dict(observation=spaces.Discrete(2), action_mask=spaces.MultiBinary(3))

    def action_space(self, agent):
        return spaces.Discrete(3, start=1)

    def reset(self, seed=None, options=None):
        self.agents, self.taken = ["first"], []
        return self.seen(), {}

    def seen(self):
        return {agent: {"observation": 0, "action_mask": np.array([0, 1, 1])} for agent in self.agents}

    def step(self, actions):
        ((agent, action),) = actions.items()
        assert action != 1
        self.agents, self.taken = ["second"] * (agent == "first"), [*self.taken, action]
        return self.seen(), {agent: action}, {agent: True}, {agent: False}, {agent: {"noise": action == 3}}


def test_fit_follows_masks_measures_and_agents_that_come_and_go():
    env = Relay()
    fit(env, {"quiet": Group(formula="-second.noise")}, episodes=1500)
    assert env.taken == [3, 2]


ALONE = """
import sys
from ogrefield_ai import Group, Learner
learner = Learner("ab", {"g": Group(formula="a == b")}, 1, 2)
learner.reward("a", learner.act("a", [0]) + 1)
learner.end_episode()
learner.save("a.safetensors")
Learner.load("a.safetensors").export("a.gd")
"""
BLOCKED = "ogrefield scipy torch onnx pettingzoo gymnasium pydantic platformdirs yaml rich nashpy filelock"


def test_it_needs_only_numpy_numba_and_safetensors(tmp_path):
    pair()  # so that the other process needn't compile
    program = f"import sys; sys.modules.update(dict.fromkeys({BLOCKED.split()}))" + ALONE
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    assert "func act(" in (tmp_path / "a.gd").read_text()
