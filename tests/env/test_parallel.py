import itertools
import sys

import numpy as np
import pytest
import supersuit
from pettingzoo.test import parallel_api_test, parallel_seed_test

from ogrefield.api import InputError, evaluate, load_level
from ogrefield.env import parallel_env
from ogrefield.env.base import SENSE_LIMIT
from ogrefield.training.evaluation import scripted

GREEDY = "towards nearest pickup"
BRIEF = "learning.episodes=10"  # for the critic, where it makes no difference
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
        "3v1", [BRIEF, "ogres.pest={control: random}", "ogres.loner.speed=2.5", "ogres.grunt.speed=0.4"]
    )
    env, played = parallel_env(level), []
    assert env.possible_agents == ["grunt_0", "grunt_1", "grunt_2", "loner_0"]
    for seed in (7, None, None):
        *_, (_, _, terminations, truncations, _) = greedy_steps(env, seed)
        assert all(truncations.values()) and not any(terminations.values())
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
    env = parallel_env(
        "3v1", [BRIEF, "crossbows=true", "ogres.loner.crossbow=false", "ogres.grunt.crossbow=false"]
    )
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
    env = parallel_env("1v1", [BRIEF])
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
    for seconds in (0, 61, float("nan"), "1"):
        with pytest.raises(InputError, match="step_seconds"):
            parallel_env("1v1", step_seconds=seconds)
    with pytest.raises(InputError, match="rgb_array"):
        parallel_env("1v1", render_mode="human")
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(InputError, match="pip install pettingzoo"):
        parallel_env("1v1")


def test_a_shorter_step_says_who_will_act_in_it():
    env = parallel_env("3v1", step_seconds=0.1)
    _, infos = env.reset(seed=0)
    for step in range(1, 60):
        before, told = env.snapshot().ends, [info["acts"] for info in infos.values()]
        infos = env.step(dict.fromkeys(env.agents, 1))[4]
        assert (env.snapshot().ends != before).tolist() == told and env.snapshot().tick == 6 * step - 1


@pytest.mark.parametrize(("level", "overrides"), [("shootout", []), ("characters", []), ("2v1", [THESIS])])
def test_observations_and_states_keep_within_their_bounds_with_no_need_to_clip(level, overrides):
    env = parallel_env(level, overrides)
    env.reset(seed=0)
    random, space = np.random.default_rng(0), env.observation_space(env.agents[0])
    assert space.is_bounded() and env.state_space.is_bounded()
    while env.agents:
        seen = env.step({agent: random.integers(len(env.action_names)) for agent in env.agents})[0]
        assert all(space.contains(each) and SENSE_LIMIT not in np.abs(each) for each in seen.values())
        assert env.state_space.contains(env.state())


def test_the_state_is_the_whole_field_by_name():
    env = parallel_env("3v1")
    for _ in itertools.islice(greedy_steps(env, 0), 50):
        pass
    state, snapshot = dict(zip(env.state_names, env.state(), strict=True)), env.snapshot()
    assert state["progress"] == pytest.approx(0.5, abs=0.02)
    assert [state[f"measures[{ogre}, 0]"] for ogre in range(4)] == snapshot.scores.tolist()
    assert (state["pickups[19, 1]"], state["destination[3, 0]"]) == (
        snapshot.pickups[19, 1],
        snapshot.destination[3, 0],
    )
    assert 0 < state["ends[2]"] <= 0.6


def test_supersuit_skips_frames_by_the_seed_and_normalises():
    def ticks(seed):
        env = supersuit.normalize_obs_v0(supersuit.frame_skip_v0(parallel_env("3v1"), (1, 4)))
        env.reset(seed=seed)
        for _ in range(10):
            seen = env.step(dict.fromkeys(env.agents, 1))[0]["loner_0"]
            assert 0 <= seen.min() < seen.max() <= 1
            yield env.unwrapped.snapshot().tick

    assert list(ticks(1)) == list(ticks(1)) != list(ticks(2))


@pytest.mark.parametrize("seed", [5, None])
def test_supersuits_copies_each_play_an_episode_of_their_own(seed):
    copies = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(parallel_env("3v1")), 2)
    seen, _ = copies.reset(seed=seed)
    assert (seen[:4] != seen[4:]).any()
    paid = sum(copies.step(np.ones(8, int))[1] for _ in range(60))
    if seed is not None:
        alone = itertools.islice(greedy_steps(parallel_env("3v1"), seed + 1), 60)
        assert paid[4:] == pytest.approx(np.sum([list(step[1].values()) for step in alone], axis=0), abs=1e-4)
        assert paid[4:].any()
