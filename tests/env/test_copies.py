"""A copy made in mid-episode plays on exactly as the original does, and apart from it."""

import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest

from ogrefield import Match, load_level, train
from ogrefield.env import env as turns_env
from ogrefield.env import parallel_env

each_way = pytest.mark.parametrize("copied", [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))])


def steps(env, count):
    """Into the next episode, if this one ends."""
    random, trace = np.random.default_rng(count), []
    for _ in range(count):
        if not env.agents:
            env.reset()
        actions = random.choice([1, 1, 1, 0, 2, len(env.action_names) - 1], len(env.agents))
        seen, rewards, *_ = env.step(dict(zip(env.agents, actions, strict=True)))
        trace.append(([each.tolist() for each in seen.values()], rewards, env.state().tolist()))
    return trace


@each_way
@pytest.mark.parametrize("level", ["3v1", "shootout", "turncoat"])
def test_a_parallel_environment(copied, level):
    env = parallel_env(level, render_mode="rgb_array")
    env.reset(seed=0)
    steps(env, 40)
    picture, twin = env.render(), copied(env)
    trace = steps(twin, 120)
    assert np.array_equal(env.render(), picture)
    assert trace == steps(env, 120) and twin.snapshot().scores.any()
    assert twin.np_random.random() == env.np_random.random()


@each_way
def test_a_turn_based_environment_in_the_middle_of_a_turn(copied):
    env = turns_env("3v1")
    env.reset(seed=0)
    for _ in env.agent_iter(101):
        env.step(1)
    traces = []
    for each in (copied(env), env):
        traces.append([])
        for agent in each.agent_iter():
            seen, reward, _, truncated, _ = each.last()
            traces[-1].append((agent, seen.tolist(), reward))
            each.step(None if truncated else 1)
    assert traces[0] == traces[1] and len(traces[0]) > 250


@each_way
@pytest.mark.parametrize("preset", ["default", "thesis-table", "deep"])
def test_a_match_with_a_player(copied, preset):
    brain = train(load_level("3v1", [f"learning.preset={preset}", "learning.episodes=64"]))
    match = Match(brain.level, brain)
    match.take_over(0)
    match.advance(500)
    twin, ends = copied(match), []
    for each in (twin, match):
        assert each.tick == 500
        each.steer(1, 0.5)
        each.advance(10**6)
        ends.append((each.tick, each.snapshot().destination.tolist(), each.snapshot().scores.tolist()))
    assert ends[0] == ends[1]
    assert [*twin.rerun()][-1].destination.tolist() == ends[0][1]


def test_a_pickle_plays_on_in_another_process():
    env = parallel_env("3v1")
    env.reset(seed=0)
    steps(env, 40)
    program = """
import pickle, sys
env = pickle.load(sys.stdin.buffer)
while env.agents:
    env.step(dict.fromkeys(env.agents, 1))
print(env.state().tolist())
"""
    said = subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps(env))
    while env.agents:
        env.step(dict.fromkeys(env.agents, 1))
    assert said.decode().strip() == str(env.state().tolist())
