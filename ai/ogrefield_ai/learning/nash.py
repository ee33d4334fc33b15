"""Choosing one Nash equilibrium of a two-player matrix game, with nashpy's Lemke-Howson.

Each label that the algorithm starts from leads to an equilibrium, which puts them in an order. A learner's
games change a little at every step, while their best replies seldom do, and those alone decide the pure
equilibria. So the game of best replies is solved first, once, and the payoffs only if it ends in a mixture.
"""

import functools
import itertools
from collections.abc import Iterator
from typing import Literal, NamedTuple

import nashpy
import numpy as np
from numpy.typing import NDArray

TIE = 1e-9  # payoffs closer than this are equal
SLACK = 1e-6  # for rounding in a mixture, as a share of the largest payoff
REMEMBERED = 50_000  # solutions

Payoffs = NDArray[np.float64]  # [player, row, column]
Strategies = tuple[NDArray[np.float64], NDArray[np.float64]]
Selection = Literal["first", "second", "best"]


class Equilibrium(NamedTuple):
    strategies: Strategies
    values: NDArray[np.float64]  # for each player


class _Game(NamedTuple):
    """Payoffs in a form that can key a cache."""

    content: bytes
    shape: tuple[int, ...]

    @classmethod
    def of(cls, payoffs: Payoffs) -> "_Game":
        return cls(payoffs.tobytes(), payoffs.shape)

    @property
    def payoffs(self) -> Payoffs:
        return np.frombuffer(self.content).reshape(self.shape)


def select(payoffs: Payoffs, selection: Selection, player: int, allied: bool = False) -> Equilibrium:
    """The first equilibrium, the second if there is one, or the best for the player.

    Allies choose only among those that are best for the two together.
    """
    return _select(_Game.of(payoffs), selection, player if selection == "best" else 0, allied)


@functools.lru_cache(REMEMBERED)
def _select(game: _Game, selection: Selection, player: int, allied: bool) -> Equilibrium:
    found = _best_for_both(game.payoffs) if allied else equilibria(game.payoffs)
    if selection == "best" and not allied:  # allies who broke a tie each in its own favour would clash
        return max(found, key=lambda equilibrium: equilibrium.values[player])
    return list(itertools.islice(found, 2 if selection == "second" else 1))[-1]


def equilibria(payoffs: Payoffs) -> Iterator[Equilibrium]:
    """Those that Lemke-Howson reaches, in the order of its labels, each set of actions once."""
    replies, seen = _Game.of(_best_replies(payoffs)), set()
    for label in range(sum(payoffs.shape[1:])):
        solution = _lemke_howson(replies, label)
        if solution is None or not solution.pure:
            solution = _lemke_howson(_Game.of(payoffs), label)
        if solution is not None and solution.supports not in seen:
            seen.add(solution.supports)
            yield _valued(payoffs, solution.strategies)
    if not seen:  # rounding led every path astray
        yield _valued(payoffs, next(nashpy.Game(*payoffs).support_enumeration()))


def _best_for_both(payoffs: Payoffs) -> Iterator[Equilibrium]:
    """Lemke-Howson can miss the best pure equilibrium, so those are read off the best replies."""
    totals = np.where(_best_replies(payoffs).all(axis=0), payoffs.sum(axis=0), -np.inf)
    if totals.max() == -np.inf:
        yield max(equilibria(payoffs), key=lambda equilibrium: equilibrium.values.sum())
        return
    rows, columns = map(np.eye, totals.shape)
    for row, column in np.argwhere(totals >= totals.max() - TIE):
        yield _valued(payoffs, (rows[row], columns[column]))


def _valued(payoffs: Payoffs, strategies: Strategies) -> Equilibrium:
    return Equilibrium(strategies, payoffs.dot(strategies[1]).dot(strategies[0]))


def _best_replies(payoffs: Payoffs) -> Payoffs:
    """1 where a player's action is a best reply to the other's, and 0 elsewhere."""
    rows, columns = payoffs
    return np.array((rows >= rows.max(0) - TIE, columns >= columns.max(1)[:, None] - TIE), np.float64)


class _Solution(NamedTuple):
    strategies: Strategies
    supports: bytes
    pure: bool


@functools.lru_cache(REMEMBERED)
def _lemke_howson(game: _Game, label: int) -> _Solution | None:
    payoffs = game.payoffs
    # Pivoting wants positive payoffs, and multiplies them up. Equilibria don't mind a shift or a scale.
    scaled = 1 + (payoffs - payoffs.min()) / (np.ptp(payoffs) or 1)
    with np.errstate(all="ignore"):
        strategies = nashpy.Game(*scaled).lemke_howson(label)
    if not is_equilibrium(scaled, strategies):
        return None
    used = np.concatenate(strategies) > TIE
    return _Solution(strategies, used.tobytes(), used.sum() == 2)


def is_equilibrium(payoffs: Payoffs, strategies: Strategies) -> bool:
    row, column = strategies
    if (len(row), len(column)) != payoffs.shape[1:] or not (np.concatenate(strategies) >= 0).all():
        return False
    best = np.array([(payoffs[0] @ column).max(), (row @ payoffs[1]).max()])
    return bool((best - _valued(payoffs, strategies).values <= SLACK * np.abs(payoffs).max()).all())
