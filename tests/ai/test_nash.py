import nashpy
import numpy as np
import pytest

from ogrefield_ai.learning import nash

BATTLE = np.array([[[3.0, 0], [0, 2]], [[2, 0], [0, 3]]])


def test_selections_pick_the_first_the_second_and_each_players_best():
    assert nash.select(BATTLE, "first", 1).values.tolist() == [3, 2]
    assert nash.select(BATTLE, "second", 0).values.tolist() == [2, 3]
    assert [nash.select(BATTLE, "best", player).values[player] for player in range(2)] == [3, 3]


@pytest.mark.parametrize("selection", ["first", "second", "best"])
def test_a_mixture_comes_from_the_payoffs_and_not_from_the_best_replies(selection):
    stakes = np.array([[3.0, -1], [-1, 1]])
    found = nash.select(np.array([stakes, -stakes]), selection, 0)
    assert np.array(found.strategies) == pytest.approx(np.array([[1, 2], [1, 2]]) / 3)
    assert found.values == pytest.approx([1 / 3, -1 / 3])


@pytest.mark.parametrize("levels", [1, 2, 3, 1000])
def test_no_player_gains_by_leaving_an_equilibrium_however_many_ties(levels):
    luck = np.random.default_rng(levels)
    for _ in range(40):
        payoffs = luck.integers(0, levels, (2, *luck.integers(2, 5, 2))) - 1.0
        found = list(nash.equilibria(payoffs))
        assert found
        for (row, column), values in found:
            assert (row.sum(), column.sum()) == pytest.approx((1, 1))
            assert [(payoffs[0] @ column).max(), (row @ payoffs[1]).max()] == pytest.approx(values, abs=1e-6)


def test_a_game_is_solved_again_only_when_its_best_replies_change(monkeypatch):
    payoffs, solve, calls = np.random.default_rng(0).random((2, 5, 5)), nashpy.Game.lemke_howson, []
    payoffs[:, 0, :] += [[5], [0]]
    monkeypatch.setattr(nashpy.Game, "lemke_howson", lambda *given: calls.append(1) or solve(*given))
    before = nash.select(payoffs, "first", 0).values
    assert nash.select(payoffs.copy(), "first", 1).values.tolist() == before.tolist()
    assert nash.select(payoffs * 2, "first", 0).values == pytest.approx(before * 2)
    assert len(calls) == 1
    payoffs[0, 1] += 10
    assert nash.select(payoffs, "first", 0).strategies[0].argmax() == 1
    assert len(calls) == 2


def test_support_enumeration_stands_in_when_every_path_fails(monkeypatch):
    monkeypatch.setattr(nash, "_lemke_howson", lambda *_: None)
    assert next(nash.equilibria(BATTLE)).values.tolist() == [3, 2]


@pytest.mark.parametrize("selection", ["first", "second", "best"])
def test_allies_agree_on_an_equilibrium_that_is_best_for_both(selection):
    payoffs = np.array([np.diag([1.0, 5, 4]), np.diag([1.0, 4, 5])])
    one, other = (nash.select(payoffs, selection, player, allied=True) for player in range(2))
    assert one.values.sum() == 9
    assert one.values.tolist() == other.values.tolist()
