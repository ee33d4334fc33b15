import itertools

import numpy as np
import pytest

from ogrefield.classics.tavern.features import FEATURES, Feature
from ogrefield.classics.tavern.inputs import INPUTS, RAW_INPUTS, encode, encode_changes
from ogrefield.classics.tavern.rules import BAR, CHECKERS, OFF, PLACES, make_board, points_won, roll_of
from ogrefield.classics.tavern.turn import Turn
from ogrefield.compiler import COMPILER
from ogrefield_ai.learning.td import Inputs
from tools.classics import move_disagreements, random_turns


def board(mover, other):
    """Each side is {place: checkers}, by its own numbers. The rest are borne off."""
    sides = np.zeros((2, PLACES), np.int8)
    for side, checkers in zip(sides, (mover, other), strict=True):
        side[list(checkers)] = list(checkers.values())
        side[OFF] = CHECKERS - side.sum()
    return make_board(*sides)


def first_moves(mover, other, *dice):
    return sorted(map(str, Turn(board(mover, other), roll_of(*dice)).legal_moves()))


def position(played):
    return played.mover.tobytes(), played.other.tobytes()


def endings(turn):
    """Every position that a person can click their way to."""
    moves = turn.legal_moves()
    found = set() if moves else {position(turn.board)}
    for move in moves:
        turn.move(move.start, move.die)
        found |= endings(turn)
        assert turn.undo() == move
    return found


def both_codes(before, after, whole, changes):
    encode(after, np.bool_(True), whole)
    encode_changes(before, after, np.bool_(True), changes)


def codes(before, after):
    arguments = before, after, Inputs.one(), Inputs.one()
    COMPILER.entry(both_codes, *arguments)(*arguments)
    return [np.bincount(i.numbers[: i.length], i.levels[: i.length], INPUTS) for i in arguments[2:]]


def features(mover, other):
    levels = codes(make_board(), board(mover, other))[0][RAW_INPUTS:].reshape(2, FEATURES)
    return [dict(zip(Feature, side, strict=True)) for side in levels]


def test_legal_plays_agree_with_gnubg():
    pytest.importorskip("gnubg_nn")
    assert move_disagreements(2000)["disagreements"] == 0


def test_single_moves_lead_to_exactly_the_legal_plays():
    for start, roll, legal in itertools.islice(random_turns(seed=1), 400):
        if len(legal) <= 6:
            assert endings(Turn(start, roll)) == set(map(position, legal))


def test_the_bar_comes_first_and_blocks_hold():
    assert first_moves({BAR: 1, 13: 2}, {6: 2, 3: 1}, 6, 3) == ["bar/22*"]
    assert first_moves({BAR: 1, 13: 2}, {6: 2, 3: 2}, 6, 3) == []


def test_both_dice_must_be_used_if_they_can_be():
    # The only 6 is 23/17, so the 1 may not be spent on 8/7.
    assert first_moves({24: 1, 8: 1}, {7: 2, 23: 2, 24: 2}, 6, 1) == ["24/23"]


def test_the_higher_die_is_used_if_only_one_can_be():
    assert first_moves({24: 1}, {10: 2}, 3, 6) == ["24/18"]


def test_bearing_off():
    assert first_moves({7: 1, 2: 1}, {1: 2}, 2, 2) == ["7/5"]
    assert first_moves({5: 1, 3: 2}, {1: 2}, 6, 3) == ["3/off", "5/2", "5/off"]
    assert first_moves({5: 1, 3: 2}, {1: 2}, 4, 4) == ["5/1"]


@pytest.mark.parametrize(
    ("loser", "points"), [({24: 14}, 1), ({18: 15}, 2), ({19: 1, 1: 14}, 3), ({BAR: 1, 1: 14}, 3)]
)
def test_gammons_and_backgammons(loser, points):
    assert points_won(board({}, loser)) == points
    assert points_won(board({1: 1}, loser)) == 0


def test_the_raw_code_is_td_gammons():
    levels = codes(make_board(), board({1: 1, 2: 6, BAR: 3}, {24: 0, 1: 2}))[0]
    assert levels[:8].tolist() == [1, 0, 0, 0, 1, 1, 1, 1.5]
    assert levels[96:102] == pytest.approx([1.5, 5 / 15, 1, 1, 0, 0])


def test_changes_add_up_to_the_whole_code():
    for start, _, legal in itertools.islice(random_turns(seed=2), 200):
        raw, (whole, changes) = codes(start, start)[0], codes(start, legal[-1])
        raw[RAW_INPUTS:] = 0
        assert np.allclose(raw + changes, whole, atol=1e-6)


def test_shots_match_the_well_known_table():
    table = {1: 11, 2: 12, 3: 14, 4: 15, 5: 15, 6: 17, 7: 6, 8: 6, 9: 5, 10: 3, 11: 2, 12: 3, 13: 0, 16: 1}
    for distance, rolls in table.items():
        own, _ = features({20: 1}, {BAR - 20 + distance: 1})
        assert own[Feature.SHOTS] * 36 == pytest.approx(rolls)
        assert own[Feature.DAMAGE] * 8 * 36 == pytest.approx(rolls * (20 - distance))


def test_a_closed_board_shuts_a_checker_out():
    own, other = features({BAR: 1}, dict.fromkeys(range(1, 7), 2) | {8: 1})
    assert [own[name] for name in (Feature.TRAPPED, Feature.STUCK, Feature.SHOTS)] == [1, 1, 0]
    assert other[Feature.WALL] == 0


def test_a_race_has_only_race_features():
    own, _ = features({8: 2}, {12: 5})
    assert [name for name, level in own.items() if level] == [Feature.PIPS, Feature.LEAD, Feature.OUTSIDE]
