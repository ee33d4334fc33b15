"""Whatever a Learner accepts must play, and whatever file it is given must be refused or be sound.

At length: NUMBA_BOUNDSCHECK=1 python -m tests.learner.test_any_game 2000
"""

import json
import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ogrefield_ai import Group, Learner
from ogrefield_ai.files import checksum
from ogrefield_ai.learner import storage
from tests.faults.test_readers import ODD_VALUES, spliced, with_odd_tensor
from tests.learner.games import harvest, harvested

COMBINES = ("sum", "average", "balance", "range", "contest", "none", "greater", "less")
FORMULAS = ("{0} >= 2 * {1}", "-abs({0} - 9 * progress)", "1 / ({0} - {1})", "sqrt({0}.hits) * {1} - seconds")
CHANCES = {"ann": 0.9, "bob": 0.3}


@st.composite
def learners(draw):
    agents, groups = [f"a{n}" for n in range(draw(st.sampled_from([1, 2, 5, 30])))], {}
    for index in range(draw(st.integers(0, 5))):
        names = draw(st.lists(st.sampled_from([*agents, *groups]), min_size=1, max_size=4, unique=True))
        members = {name: draw(st.sampled_from([1, 0, 0.3, 1e6])) for name in names}
        formula = draw(st.sampled_from([None, None, *FORMULAS]))
        with suppress(ValueError):  # such as `greater` of three
            groups[f"g{index}"] = Group(
                "formula" if formula else draw(st.sampled_from(COMBINES)),
                members,
                measure=draw(st.sampled_from(["score", "hits"])),
                formula=formula and formula.format(names[0], names[-1]),
                tolerance=draw(st.sampled_from([None, 0, 1e9])),
            )
    sizes = {"senses": [0, 3, 40], "actions": [1, 4, 20], "features": [0, 2]}
    sizes = {name: draw(st.sampled_from(choices)) for name, choices in sizes.items()}
    return Learner(agents, groups, episodes=3, **sizes), sizes


def check_any_game(made, scale, seed):
    (learner, sizes), luck = made, np.random.default_rng(seed)
    for episode in range(4):
        for step in range(12):
            count = len(learner.agents)
            mask = luck.random((count, sizes["actions"])) < 0.5
            mask[:, -1] = True
            shape = (count, sizes["actions"], sizes["features"])
            features = luck.normal(0, scale, shape) if sizes["features"] else None
            senses = luck.normal(0, scale, (count, sizes["senses"]))
            chosen = learner.act_batch(None, senses, step / 12, features=features, mask=mask, seconds=step)
            assert mask[range(count), chosen].all()
            amounts = luck.normal(0, scale, count) * (luck.random(count) < 0.3)
            learner.reward_batch(None, amounts, luck.choice(learner.measures))
        with suppress(ValueError):  # a formula or a comparison names the agent
            learner.add(f"new{episode}", like="a0")
            learner.remove(learner.agents[luck.integers(1, len(learner.agents))])
        learner.end_episode()
    with tempfile.TemporaryDirectory() as folder:
        learner.save(path := Path(folder, "any.safetensors"))
        assert Learner.load(path).agents == learner.agents  # which refuses a number that isn't finite


def check_games(count):
    games = given(learners(), st.sampled_from([1e-12, 1, 1e12]), st.integers(0, 9))(check_any_game)
    options = {"derandomize": True, "database": None, "deadline": None}
    # The first Learner of each size compiles as it is drawn.
    settings(max_examples=count, suppress_health_check=[HealthCheck.too_slow], **options)(games)()


def test_any_game_plays_learns_and_saves():
    check_games(60)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("learner") / "whole.safetensors"
    harvested({"race": Group("balance", CHANCES)}, CHANCES, episodes=10)[0].save(path)
    return path


@given(data=st.data())
def test_a_file_with_any_bytes_changed_is_refused_or_reads_the_same(saved, data):
    odd, again, whole = saved.with_name("odd"), saved.with_name("again"), saved.read_bytes()
    odd.write_bytes(spliced(data, whole, within=data.draw(st.sampled_from([9000, None]))))
    try:
        Learner.load(odd).save(again)
    except ValueError as error:
        assert str(odd) in str(error)
    else:
        assert again.read_bytes() == whole


@settings(max_examples=200)
@given(data=st.data())
def test_a_file_with_an_odd_part_is_refused_or_plays_on(saved, data):
    with safetensors.safe_open(saved, "numpy") as file:
        header, tensors = json.loads(file.metadata()[storage.KEY]), safetensors.numpy.load_file(saved)
    del header["checksum"]
    if data.draw(st.booleans()):
        tensors = with_odd_tensor(data, tensors)
    else:
        header[data.draw(st.sampled_from(sorted(header)))] = data.draw(st.sampled_from(ODD_VALUES))
    header["checksum"] = checksum(header, tensors)
    safetensors.numpy.save_file(tensors, odd := saved.with_name("odd"), {storage.KEY: json.dumps(header)})
    try:
        learner = Learner.load(odd)
    except ValueError as error:
        assert str(odd) in str(error)
    else:
        learner.learning = True
        assert min(harvest(learner, np.random.default_rng(0), CHANCES)) >= 0


def test_what_is_past_a_limit_is_refused(tmp_path):
    crowd = range(20_000)
    tower = {f"g{n}": Group("sum", [f"g{n - 1}"] if n else crowd) for n in range(101)}
    for agents, groups, words in (
        (range(10**9), {}, "`agents` has 1,000,000,000 names; the limit is 20,000"),
        (["a"], {f"g{n}": Group("sum", ["a"]) for n in range(1001)}, "the limit is 1,000"),
        (crowd, tower, "2,020,000 agents"),
    ):
        with pytest.raises(ValueError, match=words):
            Learner(agents, groups, senses=1, actions=2)
    (huge := tmp_path / "huge").touch()
    os.truncate(huge, storage.MOST_BYTES + 1)
    with pytest.raises(ValueError, match="1 GB, the limit"):
        Learner.load(huge)


if __name__ == "__main__":
    check_games(int(sys.argv[1]))
