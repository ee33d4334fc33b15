"""The turn-based environment and bots, which both answer the loop that waits."""

import math

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from ogrefield import InputError, evaluate, load_level, train
from ogrefield.env import env as turns_env
from ogrefield.env import parallel_env
from ogrefield.training.evaluation import scripted

GREEDY = "towards nearest pickup"
UNEVEN = ["ogres.loner.speed=2.5", "ogres.grunt.speed=0.7", "learning.episodes=200"]


def play(env, choose, seed=None):
    """Returns each agent's rewards, added up as `last` gives them."""
    env.reset(seed=seed)
    returns = dict.fromkeys(env.agents, 0.0)
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        returns[agent] += reward
        assert not terminated
        named = dict(zip(env.observation_names, seen.tolist(), strict=True))
        env.step(None if truncated else env.action_names.index(choose(named)))
    return returns


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("level", ["3v1", "shootout", "duel"])
def test_it_passes_pettingzoos_own_tests(level):
    api_test(turns_env(level), num_cycles=200)
    seed_test(lambda: turns_env(level))


def test_an_agent_that_heeds_its_senses_plays_evals_very_episodes():
    level = load_level("3v1", UNEVEN)
    brain = train(level, seed=3, episodes=200)
    env, played = turns_env(level, brain=brain), []

    def fickle(state, features):
        """The least change in what it senses changes its choice."""
        return "circle nearest pickup" if int(1e7 * math.fsum([*state, *features])) % 5 == 0 else GREEDY

    def agent(seen):
        state = [each for name, each in seen.items() if not name.startswith(tuple(env.action_names))]
        return fickle(state, [each for name, each in seen.items() if name.startswith(GREEDY)][1:])

    for seed in (7, None, None):
        play(env, agent, seed)
        played.append(np.add.reduceat(env.snapshot().scores, [0, 3]).tolist())
    bots = dict.fromkeys(
        level.ogres, lambda senses: fickle(senses.state.values(), senses.actions[GREEDY].values())
    )
    assert played == evaluate(level, brain, 3, seed=7, bots=bots).entries.tolist()
    assert played != evaluate(scripted(level, "nearest"), None, 3, seed=7).entries.tolist()


# The two ask the critic at slightly different moments.
@pytest.mark.parametrize(("combine", "leeway"), [("none", 1e-9), ("balance", 0.05)])
def test_agents_are_paid_all_that_the_parallel_environment_pays(combine, leeway):
    settings = [*UNEVEN, f"groups.match.combine={combine}"]
    parallel = parallel_env("3v1", settings)
    parallel.reset(seed=2)
    paid = np.zeros(4)
    while parallel.agents:
        paid += list(parallel.step(dict.fromkeys(parallel.agents, 1))[1].values())
    by_turns = list(play(turns_env("3v1", settings), lambda _: GREEDY, 2).values())
    assert by_turns == pytest.approx(paid.tolist(), rel=leeway, abs=leeway)
    assert paid.all()


def test_a_reset_in_mid_turn_starts_the_next_episode_cleanly():
    cut_short, whole = turns_env(), turns_env()
    cut_short.reset(seed=1)
    cut_short.step(1)
    play(whole, lambda _: GREEDY, 1)
    assert play(cut_short, lambda _: GREEDY) == pytest.approx(play(whole, lambda _: GREEDY))


def test_misuse_is_refused_with_the_remedy():
    env = turns_env()
    with pytest.raises(InputError, match="`reset` first"):
        env.step(0)
    env.reset(seed=0)
    for action in (None, -1, 99, 0.5):
        with pytest.raises(InputError, match="whole number from 0"):
            env.step(action)
    while not env.last()[3]:
        env.step(1)
    with pytest.raises(InputError, match="Step with None"):
        env.step(1)


@pytest.mark.parametrize("preset", ["default", "deep"])
def test_a_bot_plays_beside_a_brain_just_as_the_script_that_it_copies(preset):
    level = load_level("3v1", [f"learning.preset={preset}", "learning.episodes=64"])
    brain, asked = train(level), set()

    def bot(senses):
        asked.add(senses.ogre)
        return GREEDY

    against = load_level("3v1", [f"learning.preset={preset}", "ogres.loner.control=nearest"])
    expected = evaluate(against, brain, 5).entries.tolist()
    assert evaluate(level, brain, 5, bots={"loner": bot}).entries.tolist() == expected
    assert evaluate(against, brain, 5, bots={"loner": bot}).entries.tolist() == expected
    assert asked == {3}


def test_a_wrong_bot_is_refused_with_the_remedy():
    level = load_level("3v1")
    for bots, remedy in (
        ({"lonre": print}, "loner"),
        ({"horde": print}, "no ogre"),
        ({"loner": "nearest"}, "to functions"),
        ({"loner": lambda _: "fly"}, GREEDY),
        ({"loner": lambda _: np.zeros(2)}, GREEDY),
    ):
        with pytest.raises(InputError, match=remedy):
            evaluate(level, None, 1, bots=bots)


def test_a_bot_plays_in_a_level_where_nobody_learns():
    level = scripted(load_level("3v1"), "nearest")
    played = evaluate(level, None, 3, bots={"loner": lambda _: GREEDY})
    assert played.entries.tolist() == evaluate(level, None, 3).entries.tolist()
