"""All of these use the bundled network's size, so that they share its compiled code."""

import json
import random

import numpy as np
import pytest

from ogrefield.classics.storage import bundled_brain
from ogrefield.classics.tavern.evaluation import evaluate
from ogrefield.classics.tavern.match import TavernMatch
from ogrefield.classics.tavern.players import player_for
from ogrefield.classics.tavern.rules import CHECKERS, PLACES, make_board
from ogrefield.classics.tavern.scores import rollout
from ogrefield.classics.tavern.trainer import TavernTrainer
from ogrefield.errors import InputError
from ogrefield.level.sections.tavern import TavernLevel
from tools.classics import against_oracle, pubeval

BRAIN = bundled_brain()
LEVEL = BRAIN.level


def level(**learning):
    return TavernLevel(learning={"hidden": LEVEL.learning.hidden} | learning)


def match_opening_with(dice):
    match = TavernMatch(LEVEL, BRAIN)
    while set(match.roll()) != dice:
        match.next_game()
    return match


@pytest.mark.parametrize(("learning", "games"), [({}, 1500), ({"inputs": "raw", "lambda": 0.7}, 3000)])
def test_self_play_learns(learning, games):
    trainer = TavernTrainer(level(**learning))
    untrained = evaluate(trainer.level, trainer.brain, 100).against["novice"].mean
    trained = evaluate(trainer.level, trainer.train(games), 100).against
    assert trained["random"].wins > 0.9
    assert trained["novice"].mean > untrained + 0.7


@pytest.mark.parametrize("lambda_", [0, 0.7])
def test_stopping_and_threads_change_nothing(lambda_, assert_resumes):
    long, threads = level(**{"lambda": lambda_}), iter([1, 1, 2])
    assert_resumes(lambda start: TavernTrainer(long, 5, start, next(threads)), stop=77, end=230)


def test_the_bundled_brain_beats_the_built_in_opponents():
    summary = json.loads(json.dumps(evaluate(LEVEL, BRAIN, 600).summary()))["against"]
    assert summary["random"]["points"] > 2
    assert summary["novice"]["points"] > 0.4
    assert summary["bundled"]["backgammons_lost"] < 0.02
    assert abs(summary["bundled"]["points"]) < 3 * summary["bundled"]["error"]


def test_the_bundled_brain_beats_pubeval():
    pytest.importorskip("gnubg_nn")
    assert against_oracle(player_for(LEVEL, BRAIN), pubeval, 300).mean > 0.3


def test_a_brain_refuses_a_network_of_another_shape():
    with pytest.raises(InputError, match=r"learning\.hidden"):
        TavernMatch(TavernLevel(), BRAIN)


@pytest.mark.parametrize("plies", [1, 2])
@pytest.mark.parametrize(
    ("dice", "book"), [({3, 1}, {"8/5", "6/5"}), ({6, 1}, {"13/7", "8/7"}), ({4, 2}, {"8/4", "6/4"})]
)
def test_hints_are_the_book_openings(dice, book, plies):
    match = match_opening_with(dice)
    match.plies = plies
    hint = match.hint()
    assert set(map(str, hint.moves)) == book
    assert 0.5 < hint.chances.win < 0.6


def test_a_turn_can_be_begun_hinted_and_taken_back():
    match = match_opening_with({3, 1})
    side, before = match.side, match.checkers(match.side)
    assert match.dice[side] == 3
    match.move(next(move for move in match.legal_moves() if str(move) == "6/5"))
    assert (match.dice_left, match.pips(side), match.can_finish) == ((3,), 166, False)
    assert list(map(str, match.hint().moves)) == ["8/5"]
    for too_soon in (match.finish_turn, match.roll, lambda: match.move(match.moves_made[0])):
        with pytest.raises(ValueError):
            too_soon()
    assert str(match.undo()) == "6/5"
    assert (match.checkers(side), match.undo()) == (before, None)


def play_turn(match):
    match.roll()
    for move in match.hint().moves:
        match.move(move)
    match.finish_turn()


def test_the_ogre_beats_a_person_who_clicks_at_random():
    match, luck = TavernMatch(LEVEL, BRAIN), random.Random(0)
    while match.winner is None:
        assert match.chances(0).win + match.chances(1).win == pytest.approx(1)
        if match.side == 1:
            play_turn(match)
            continue
        match.roll()
        while moves := match.legal_moves():
            match.move(luck.choice(moves))
        match.finish_turn()
        assert sum(match.checkers(0)) == sum(match.checkers(1)) == CHECKERS
    assert (match.winner, match.totals, match.chances(1).win) == (1, [0, match.points], 1)
    assert match.rollout(1, 5).mean == match.points
    with pytest.raises(ValueError, match="can't be rolled"):
        match.roll()


def test_two_plies_and_rollouts_agree_with_the_network():
    match = TavernMatch(LEVEL, BRAIN, seed=1)
    match.plies = 1
    for _ in range(9):
        play_turn(match)
    for _ in ("before the roll", "after it"):
        one, two, score = match.chances(0), match.chances(0, plies=2), match.rollout(0, 800)
        assert one != two
        assert one.win == pytest.approx(two.win, abs=0.04)
        assert score.wins == pytest.approx(two.win, abs=0.07)
        match.dice or match.roll()


def test_a_rollout_finds_the_exact_odds_of_a_last_roll():
    """Checkers on the 5 and the 2 come off with 19 rolls of the 36."""
    mover, other = np.zeros((2, PLACES), np.int8)
    mover[[0, 2, 5]], other[[0, 1]] = (13, 1, 1), (14, 1)
    score = rollout(player_for(LEVEL, BRAIN), make_board(mover, other), 20_000)
    assert score.wins == pytest.approx(19 / 36, abs=0.01)
