"""Every way in, on a level with a map. The window's are with its own tests."""

import copy
import csv
import json

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test

from ogrefield.api import Match, evaluate, export_brain, load_level, train
from ogrefield.env import parallel_env
from ogrefield.server.messages import read_update, write_snapshot
from tools.deep import onnx_agreement
from tools.tactics import wins_against_tactician

BUNDLED = ("valley", "bodyguard", "orchard", "hill", "siege")


@pytest.fixture(scope="module")
def brain():
    return train(load_level("valley", ["learning.episodes=1500"]))


@pytest.mark.parametrize("name", ["valley", "hill"])
def test_a_short_training_beats_the_tactician_in_the_bundled_contests(name):
    level = load_level(name, ["learning.episodes=600"])
    assert wins_against_tactician(level, train(level).values_for(level), 30) > 0.55


@pytest.mark.parametrize("name", ["bodyguard", "siege"])
def test_training_beats_random_play_on_bundled_maps(name):
    level = load_level(name, ["learning.episodes=600"])
    learned = evaluate(level, train(level), 10).entries.sum(axis=1).mean()
    at_random = load_level(name, [f"ogres.{entry}.control=random" for entry in level.ogres])
    floor = evaluate(at_random, None, 10).entries.sum(axis=1).mean()
    assert learned > 1.5 * floor


def test_pickers_who_are_each_for_themselves_learn_to_pick_the_orchard():
    level = load_level("orchard", ["learning.episodes=600"])
    assert evaluate(level, train(level), 10).entries.mean() >= level.pickups.count


def test_check_train_eval_and_sweep(ogrefield, tmp_path):
    assert "arning" not in ogrefield("check", *BUNDLED).stdout.replace("earning", "")
    ogrefield("train", "hill", "--set", "learning.episodes=200", "--out", "run")
    result = json.loads(ogrefield("eval", "run", "--json").stdout)
    assert sum(result["groups"]["war"]["wins"].values()) == pytest.approx(1)
    assert result["measures"]["red"]["score"] == pytest.approx(result["ogres"]["red"])
    sweep = "levels: [valley]\nseeds: 2\ntests: 2\ntest_episodes: 4\nset: {learning.episodes: 20}\n"
    (tmp_path / "sweep.yaml").write_text(sweep)
    ogrefield("sweep", "sweep.yaml", "--out", "swept", "--workers", 1)
    with (tmp_path / "swept" / "results.csv").open(encoding="utf-8-sig") as file:
        assert len(list(csv.DictReader(file))) >= 2


def test_a_spectator_gets_every_array(brain):
    match = Match(brain.level, brain)
    match.advance(4000)
    snapshot = match.snapshot()
    arrived = read_update(write_snapshot(snapshot), brain.level, 0)
    assert snapshot.hoards.sum() > 0
    assert all(np.array_equal(getattr(arrived, name), value) for name, value in vars(snapshot).items())


def test_the_exported_model_picks_the_same_actions(brain, tmp_path):
    export_brain(brain, tmp_path / "brain.onnx")
    assert onnx_agreement(brain, tmp_path / "brain.onnx", 500)["largest_shortfall"] < 1e-5


def test_pettingzoo_agents_gather_and_bank_and_a_copy_plays_on_alike():
    env = parallel_env("valley")
    parallel_api_test(env, 30)
    fetch, home = (env.action_names.index(name) for name in ("nearest gem", "home"))

    def play(env, infos, steps):
        for _ in range(steps):
            infos = env.step(
                {who: fetch if infos[who]["action_mask"][fetch] else home for who in env.agents}
            )[4]
        return infos

    infos = play(env, env.reset(seed=1)[1], 100)
    twin = copy.deepcopy(env)
    play(env, infos, 200), play(twin, infos, 200)
    assert (env.snapshot().scores >= 6).all()
    assert env.snapshot().scores.tolist() == twin.snapshot().scores.tolist()
