"""The published and computed values of Hu and Wellman's two games."""

import json

import numpy as np
import pytest

from ogrefield.classics.crossing.evaluation import evaluate, evaluate_policies, script_policies
from ogrefield.classics.crossing.rules import Crossing
from ogrefield.level import load_any_level
from ogrefield.level.sections.crossing import CrossingLevel
from ogrefield.level.sections.stones import MOVES
from ogrefield_ai.learning.markov_game import action_values, best_reply
from tests.classics.levels import crossing_level

UP, DOWN, LEFT, RIGHT = map(MOVES.index, ("up", "down", "left", "right"))


def crossing(game, **options):
    return Crossing(crossing_level(game, ["direct"] * 2, **options))


def direct_except(rules, changes):
    """`changes` has, for a pair of stones, each ogre's {move: chance}."""
    policies = script_policies(rules, "direct")
    for stones, strategies in changes.items():
        policies[:, rules.numbers[stones]] = [[own.get(move, 0) for move in range(4)] for own in strategies]
    return policies


def opening(rules, left, right):
    """Game 2, with sensible play after the first step: an ogre that is behind keeps out of the way."""
    changes = {(0, 2): (left, right), (1, 2): ({UP: 1}, {UP: 1}), (0, 1): ({UP: 1}, {UP: 1})}
    return direct_except(rules, changes | {stones: ({UP: 1}, {UP: 1}) for stones in [(1, 5), (3, 1), (3, 5)]})


@pytest.mark.parametrize(("game", "states", "joint_actions"), [(1, 57, 424), (2, 56, 382)])
def test_sizes(game, states, joint_actions):
    rules = crossing(game)
    assert (len(rules.states), len(rules.outcomes)) == (states, joint_actions)
    assert set(rules.game.chances.sum(axis=-1).ravel()) == {0, 1}


def test_game_two_under_the_equilibrium_right_up():
    rules = crossing(2)
    policies = opening(rules, {RIGHT: 1}, {UP: 1})
    q = action_values(rules.game, policies)[:, rules.start]
    assert q[:, RIGHT, UP] == pytest.approx([98.01, 49.005])
    assert q[:, UP, LEFT] == pytest.approx([49.005, 98.01])
    assert q[:, RIGHT, LEFT] == pytest.approx([96.030, 47.515], abs=5e-4)
    assert q[:, UP, UP] == pytest.approx([73.262, 61.134], abs=5e-4)
    result = evaluate_policies(rules, policies)
    assert result.equilibrium
    assert result.arrivals == pytest.approx([1, 0.5])


def test_game_two_has_a_mixed_equilibrium():
    rules, p = crossing(2), 0.970206
    result = evaluate_policies(rules, opening(rules, {RIGHT: p, UP: 1 - p}, {LEFT: p, UP: 1 - p}))
    assert result.values == pytest.approx([49.369] * 2, abs=1e-3)
    assert max(result.regrets) < 1e-3
    assert not evaluate_policies(
        rules, opening(rules, {RIGHT: 0.9, UP: 0.1}, {LEFT: 0.9, UP: 0.1})
    ).equilibrium


def test_the_detour_helps_the_second_ogre_but_is_no_equilibrium():
    result = evaluate(crossing_level(2, ["detour"] * 2))
    assert result.arrivals == pytest.approx([1, 0.75])
    assert result.values == pytest.approx([97.5224, 73.0199], abs=5e-5)
    assert result.regrets == pytest.approx([98.01 - 97.5224, 0], abs=5e-5)
    assert not result.equilibrium
    summary = json.loads(json.dumps(result.summary()))
    assert summary["scripts"]["detour"]["ogres"] == summary["ogres"]


def test_the_team_optimum_has_both_arrive():
    rules = crossing(2)
    game, states = rules.game, np.arange(len(rules.states))
    worth, legal = np.zeros(game.end + 1), game.chances.sum(axis=-1) > 0
    for _ in range(300):
        q = (game.chances * (game.rewards.sum(axis=0) + game.gamma * worth[game.successors])).sum(axis=-1)
        q = np.where(legal, q, -np.inf).reshape(game.end, -1)
        worth[states] = q.max(axis=1)
    result = evaluate_policies(rules, np.eye(4)[np.array(np.divmod(q.argmax(axis=1), 4))])
    assert result.values == pytest.approx([96.0977] * 2, abs=5e-5)
    assert result.arrivals == pytest.approx([1, 1])


def test_ogres_that_bump_for_ever_never_arrive():
    rules = crossing(2)
    policies = opening(rules, {RIGHT: 1}, {LEFT: 1})
    result = evaluate_policies(rules, policies)
    assert result.arrivals == [0, 0]
    assert result.values == pytest.approx([-100, -100])
    assert best_reply(rules.game, policies, 1)[1, rules.start, UP] == 1


def test_groups_add_their_utilities_to_the_private_rewards():
    def paid(groups):
        rules = Crossing(load_any_level("crossing-2", [f"groups={groups}"]))
        return rules.game.rewards[:, rules.numbers[4, 2], UP, LEFT, 0].tolist()

    assert paid({}) == [100, 0]
    assert paid({"team": {"combine": "sum", "members": {"left": 1, "right": 0.5}}}) == [200, 50]
    assert paid({"fair": {"combine": "balance", "members": ["left", "right"]}}) == [50, 0]


def test_a_wall_on_a_wider_grid_is_walked_round():
    ogres = {
        "a": {"start": 0, "goal": 1, "control": "direct"},
        "b": {"start": 7, "goal": 3, "control": "direct"},
    }
    walls = [{"stone": 0, "move": "right", "passes": 0}]
    walls += [{"stone": 7, "move": move, "passes": 0} for move in ("down", "left")]
    result = evaluate(CrossingLevel(grid={"width": 4, "height": 2}, ogres=ogres, barriers=walls))
    assert result.values == pytest.approx([98.01, 0])


def test_a_barrier_that_is_all_but_a_wall_still_has_exact_figures():
    walls = ", ".join(f"{{stone: {stone}, move: up, passes: 1e-20}}" for stone in range(3))
    result = evaluate(load_any_level("crossing-2", [f"barriers=[{walls}]"]))
    assert result.scripts["random"].values == pytest.approx(result.scripts["random"].values[::-1])
    assert all(0 <= chance <= 1 for script in result.scripts.values() for chance in script.arrivals)


@pytest.mark.filterwarnings("error")
def test_a_formula_that_overflows_is_held_within_bounds_quietly():
    level = load_any_level("crossing-2", ["groups.g={formula: left ^ right}", "rewards.goal=1000"])
    assert Crossing(level).game.rewards.max() == 1000 + 1e9
