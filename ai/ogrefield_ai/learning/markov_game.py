"""A game of two players who move at once, written out in full, and the exact worth of policies in it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array
from scipy.sparse.linalg import splu

IMPROVEMENT = 1e-9  # smaller gains are rounding
LEAK = 1e-14  # of the chance, at each step: a loop whose way out is lost in rounding still has a solution
DECIMALS = 10  # of a chance, which the leak leaves alone

Numbers = NDArray[np.float64]
Policies = Numbers  # [player, state, action]: the chance of each


class MarkovGame(NamedTuple):
    legal: NDArray[np.bool_]  # [player, state, action]
    chances: Numbers  # [state, action, action, outcome]
    successors: NDArray[np.int64]  # the same shape; `end` once the game is over
    rewards: Numbers  # [player, state, action, action, outcome]
    gamma: float

    @property
    def end(self) -> int:
        """One past the last state."""
        return self.legal.shape[1]


def uniform_policies(game: MarkovGame) -> Policies:
    return game.legal / game.legal.sum(axis=2, keepdims=True)


def _outcome_chances(game: MarkovGame, policies: Policies) -> Numbers:
    return np.einsum("sa,sb,sabo->sabo", policies[0], policies[1], game.chances)


def _transitions(game: MarkovGame, chances: Numbers) -> Numbers:
    """[state, next state], with a last column for the end."""
    transitions = np.zeros((game.end, game.end + 1))
    np.add.at(transitions, (np.arange(game.end)[:, None, None, None], game.successors), chances)
    return transitions


def _solve(matrix: Numbers, sums: Numbers) -> Numbers:
    """A state leads to few others. A dense solver would also start threads, which stall on a busy machine."""
    return splu(csc_array(matrix)).solve(sums)


def state_values(game: MarkovGame, policies: Policies) -> Numbers:
    """[player, state]: the expected sum of discounted rewards."""
    chances = _outcome_chances(game, policies)
    onward = game.gamma * _transitions(game, chances)[:, :-1]
    return _solve(np.eye(game.end) - onward, np.einsum("sabo,psabo->sp", chances, game.rewards)).T


def action_values(game: MarkovGame, policies: Policies) -> Numbers:
    """[player, state, action, action]: the worth of a joint action, with the policies followed after it."""
    later = np.pad(state_values(game, policies), ((0, 0), (0, 1)))[:, game.successors]
    return (game.chances * (game.rewards + game.gamma * later)).sum(axis=-1)


def ending_chances(game: MarkovGame, policies: Policies, endings: NDArray[np.bool_]) -> Numbers:
    """For each state, the chance that the game ends in one of the marked outcomes. It may never end."""
    chances = _outcome_chances(game, policies)
    transitions, at_once = _transitions(game, chances)[:, :-1], (chances * endings).sum(axis=(1, 2, 3))
    # States that can't get there are left out: their loops would make the equations singular.
    hopeful = at_once > 0
    while ((wider := hopeful | (transitions @ hopeful > 0)) != hopeful).any():
        hopeful = wider
    result, among = np.zeros(game.end), transitions[np.ix_(hopeful, hopeful)]
    result[hopeful] = _solve((1 + LEAK) * np.eye(len(among)) - among, at_once[hopeful])
    return result.clip(0, 1).round(DECIMALS)


def best_reply(game: MarkovGame, policies: Policies, player: int) -> Policies:
    """The policies, with the player's replaced by a best one against the other's, by policy iteration."""
    policies = policies.copy()
    while True:
        joint = action_values(game, policies)[player]
        own = np.einsum("sba,sb->sa" if player else "sab,sb->sa", joint, policies[1 - player])
        best = np.where(game.legal[player], own, -np.inf)
        gains = best.max(axis=1) - (own * policies[player]).sum(axis=1)
        improvable = gains > IMPROVEMENT * max(np.abs(own).max(), 1)
        if not improvable.any():
            return policies
        policies[player, improvable] = np.eye(own.shape[1])[best.argmax(axis=1)[improvable]]


def regrets(game: MarkovGame, policies: Policies) -> Numbers:
    """[player, state]: what each could gain by changing its policy alone. In an equilibrium, nothing."""
    best = [state_values(game, best_reply(game, policies, player))[player] for player in range(2)]
    return np.maximum(best - state_values(game, policies), 0)
