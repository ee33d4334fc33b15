import sys

import numpy as np
import pytest
from pettingzoo.test import parallel_api_test, parallel_seed_test

from ogrefield.api import InputError, evaluate, load_level
from ogrefield.env import parallel_env
from ogrefield.training.evaluation import scripted

GREEDY = "towards nearest pickup"
THESIS = "learning.preset=thesis-table"


def greedy_steps(env, seed=None):
    env.reset(seed=seed)
    while env.agents:
        yield env.step(dict.fromkeys(env.agents, env.action_names.index(GREEDY)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("level", "overrides"),
    [("3v1", []), ("characters", []), ("shootout", []), ("duel", []), ("turncoat", []), ("2v1", [THESIS])],
)
def test_it_passes_pettingzoos_own_tests(level, overrides):
    parallel_api_test(parallel_env(level, overrides), num_cycles=400)
    parallel_seed_test(lambda: parallel_env(level, overrides))


def test_agents_who_do_as_a_script_does_play_evals_very_episodes():
    level = load_level(
        "3v1", ["ogres.pest={control: random}", "ogres.loner.speed=2.5", "ogres.grunt.speed=0.4"]
    )
    env, played = parallel_env(level), []
    assert env.possible_agents == ["grunt_0", "grunt_1", "grunt_2", "loner_0"]
    for seed in (7, None, None):
        *_, (_, _, terminations, truncations, _) = greedy_steps(env, seed)
        assert all(terminations.values()) and not any(truncations.values())
        played.append(np.add.reduceat(env.snapshot().scores, [0, 3, 4]).tolist())
    assert played == evaluate(scripted(level, "nearest"), None, 3, seed=7).entries.tolist()


def test_a_step_is_half_a_second_and_a_fast_ogres_rewards_add_up():
    plenty = "pickups={count: 200, spacing: 4, clearance: 4}"
    env = parallel_env("solo", [THESIS, plenty, "ogres={hare: {speed: 8}}", "episode={seconds: 20}"])
    rewards = [step[1]["hare_0"] for step in greedy_steps(env, 0)]
    assert len(rewards) in (40, 41)
    assert max(rewards) > 1
    assert sum(rewards) == env.snapshot().scores[0]


def test_a_busy_ogres_action_is_ignored():
    def path(meddling):
        env = parallel_env("solo", ["ogres={snail: {speed: 0.25}}"])
        env.reset(seed=1)
        places, busy_steps = [], 0
        for step in range(40):
            busy = env.snapshot().ends[0] >= 30 * (step + 1)
            env.step({"snail_0": 3 if busy and meddling else 1})
            places.append(env.snapshot().destination.tolist())
            busy_steps += busy
        assert busy_steps > 20
        return places

    assert path(meddling=True) == path(meddling=False)


def test_rewards_come_through_the_groups():
    def returns(*overrides):
        steps = greedy_steps(parallel_env("3v1", overrides), 0)
        return sum(rewards["grunt_0"] for _, rewards, *_ in steps)

    assert returns() < 0 < returns("groups.match.combine=none")


def test_observations_are_named_and_masks_follow_the_open_actions():
    env = parallel_env("3v1")
    first, infos = env.reset(seed=0)
    kept = first["loner_0"].copy()
    assert env.observation_space("loner_0").contains(kept) and len(kept) == len(env.observation_names)
    mask = dict(zip(env.action_names, infos["loner_0"]["action_mask"], strict=True))
    assert mask[GREEDY] and not mask["shoot"]
    assert kept[env.observation_names.index(f"{GREEDY}: open")] == 1
    later = env.step(dict.fromkeys(env.agents, env.action_names.index("shoot")))[0]
    assert (env.snapshot().victim == -1).all()
    assert (first["loner_0"] == kept).all() and (later["loner_0"] != kept).any()


def test_a_picture_shows_each_ogre_in_its_colour_where_it_stands():
    env = parallel_env("3v1", render_mode="rgb_array")
    env.reset(seed=0)
    picture = env.render()
    assert (picture.shape, picture.dtype) == ((480, 480, 3), np.uint8)
    x, y = (env.snapshot().positions(0)[3] * 3).astype(int)
    assert picture[479 - y, x] == pytest.approx(255 * np.array(env.level.ogres["loner"].rgb), abs=8)


def test_misuse_is_refused_with_the_remedy(monkeypatch):
    env = parallel_env("1v1")
    with pytest.raises(InputError, match="`reset` first"):
        env.step({})
    env.reset()
    for action in (-1, 99, 2**70, 0.5, None, "1", np.array([1, 2])):
        with pytest.raises(InputError, match="whole number from 0"):
            env.step(dict.fromkeys(env.agents, action))
    for actions in ({}, {env.agents[0]: 0}, [0, 0], np.zeros(2, int), None):
        with pytest.raises(InputError, match="each of `agents`"):
            env.step(actions)
    for seed in (-1, 0.5, 2**64):
        with pytest.raises(InputError, match="`seed` can't be"):
            env.reset(seed=seed)
    assert env.snapshot().tick <= 0 and env.step(dict.fromkeys(env.agents, np.int8(1)))
    with pytest.raises(InputError, match="list of settings"):
        parallel_env("1v1", "field.hills=0")
    with pytest.raises(InputError, match="neither an ogre nor a group"):
        parallel_env(env.level.model_copy(update={"ogres": {"nobody": next(iter(env.level.ogres.values()))}}))
    with pytest.raises(InputError, match="no agents"):
        parallel_env(scripted(env.level, "nearest"))
    with pytest.raises(InputError, match="rgb_array"):
        parallel_env("1v1", render_mode="human")
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(InputError, match="pip install pettingzoo"):
        parallel_env("1v1")
