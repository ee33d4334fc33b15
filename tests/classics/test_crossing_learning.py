import numpy as np
import pytest

from ogrefield.classics.crossing.evaluation import evaluate
from ogrefield.classics.crossing.match import CrossingMatch
from ogrefield.classics.crossing.rules import MOST_STEPS, Crossing
from ogrefield.classics.crossing.trainer import CrossingTrainer
from ogrefield.errors import InputError
from ogrefield.level.sections.stones import MOVES
from tests.classics.levels import crossing_level

UP, DOWN, LEFT, RIGHT = map(MOVES.index, ("up", "down", "left", "right"))


def learned(game, controls, seed=0, **options):
    level = crossing_level(game, controls, **options)
    brain = CrossingTrainer(level, seed).train()
    return brain, evaluate(level, brain)


def opening_q(brain):
    return brain.tensors["0.q"][:, Crossing(brain.level).start]


def test_nash_values_converge_to_the_published_ones_in_game_one():
    brain, result = learned(1, ["best-nash"] * 2)
    q = opening_q(brain)[:, [RIGHT, RIGHT, UP, UP], [LEFT, UP, LEFT, UP]]
    assert q == pytest.approx(np.array([[95.1, 97.0, 97.0, 97.0]] * 2), abs=0.1)
    assert result.equilibrium
    assert result.arrivals == pytest.approx([1, 1])
    assert brain.curve["regrets"][0].max() > 50 > 0.1 > brain.curve["regrets"][-1].max()


def test_nash_values_converge_to_an_equilibriums_in_game_two():
    brain, result = learned(2, ["first-nash"] * 2, episodes=20_000)
    assert sorted(result.values) == pytest.approx([49.005, 98.01])
    assert result.equilibrium
    assert opening_q(brain)[:, RIGHT, UP] == pytest.approx([98.01, 49.005], abs=8)
    assert opening_q(brain)[:, UP, LEFT] == pytest.approx([49.005, 98.01], abs=8)


@pytest.mark.parametrize("seed", range(2))
def test_a_team_learns_to_arrive_together(seed):
    _, result = learned(2, ["first-nash"] * 2, seed, team=True)
    assert min(result.arrivals) >= 0.99


def test_plain_q_learning_finds_the_best_reply_to_a_script():
    _, result = learned(2, ["q-learning", "detour"])
    assert result.values[0] == pytest.approx(98.01)


@pytest.mark.parametrize("options", [{}, {"epsilon": 0.3, "starts": "fixed"}])
def test_a_resumed_run_equals_an_unbroken_one(options, assert_resumes):
    level = crossing_level(2, ["best-nash", "q-learning"], episodes=150, **options)
    assert_resumes(lambda start: CrossingTrainer(level, 3, start), stop=37, end=150)


def test_scripts_need_no_training():
    assert CrossingTrainer(crossing_level(2, ["detour", "random"])).train().episodes == 0


def test_a_script_can_replace_a_learner_but_another_learner_cannot():
    brain = CrossingTrainer(crossing_level(2, ["first-nash"] * 2, episodes=5)).train()
    evaluate(crossing_level(2, ["detour", "first-nash"]), brain)
    with pytest.raises(InputError, match=r"ogres\.left\.control"):
        evaluate(crossing_level(2, ["q-learning", "first-nash"]), brain)
    with pytest.raises(InputError, match=r"ogres\.left\.goal"):
        evaluate(crossing_level(1, ["first-nash"] * 2), brain)


def test_matches_play_out_as_the_exact_evaluator_says():
    match, arrivals = CrossingMatch(crossing_level(2, ["detour"] * 2)), []
    for _ in range(1000):
        while not match.over:
            match.step()
        arrivals.append(match.arrived)
        assert match.scores == [100 * arrived for arrived in match.arrived]
        match.next_game()
    assert np.mean(arrivals, axis=0) == pytest.approx([1, 0.75], abs=0.04)


def test_a_human_picks_one_ogres_moves():
    match = CrossingMatch(crossing_level(2, ["detour"] * 2), human=1)
    assert match.intentions(1) == {"up": 1, "left": 0}
    with pytest.raises(ValueError, match="can't move down"):
        match.step("down")
    stride = match.step("left")
    assert stride.outcome.collided and not stride.slipped(1)
    assert (stride.outcome.landings, match.stones, match.scores) == ((1, 1), (0, 2), [-1, -1])
    while not match.over:
        match.step("left")
    assert (len(match.history), match.arrived, match.intentions(0)) == (MOST_STEPS, (False, False), {})
