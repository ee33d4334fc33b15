"""Choosing a play: by the network's view of each (one ply), or of the best reply to every roll (two)."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.classics.tavern.inputs import encode, encode_changes
from ogrefield.classics.tavern.rules import (
    BAR,
    CHECKERS,
    HOME,
    MOST_PLAYS,
    OFF,
    Board,
    Roll,
    facing,
    legal_plays,
    pass_turn,
    points_won,
    roll_of,
)
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.compiled.streams import Stream, below
from ogrefield_ai.learning.td import (
    Inputs,
    Outputs,
    Weights,
    hidden_sums,
    other_side,
    outputs_from,
    shifted_sums,
)

AT_RANDOM = 0  # plies
SHORTLIST = 8  # plays that get a second ply
MARGIN = 0.2  # points a game: a play further behind the best after one ply gets no second
PIPS_A_ROLL, OFF_A_ROLL = 7.0, 2.3  # roughly: pips out of a home board, and checkers borne off
ROLLS = np.array([(high, low) for high in range(1, 7) for low in range(1, high + 1)])


class Style(Record):
    features: bool
    plies: int
    wary: bool  # of backgammons. Learning isn't, so that it sees only what the network knows


class Player(NamedTuple):
    weights: Weights
    style: Style


class Candidates(NamedTuple):
    """The plays of one roll, and what each is worth in points a game."""

    plays: Rows[Board]
    equities: NDArray[np.float64]
    inputs: Inputs


class Workspace(NamedTuple):
    """Room to think in, since kernels don't allocate."""

    own: Candidates
    replies: Candidates
    turned: Board


class Choice(NamedTuple):
    play: int  # its row in the candidates
    outputs: Outputs  # the mover's chances to win and to win a gammon, and then the other side's


def make_workspace() -> Workspace:
    own, replies = (Candidates(Board.rows(MOST_PLAYS), np.zeros(MOST_PLAYS), Inputs.one()) for _ in range(2))
    return Workspace(own, replies, Board.one())


@rare_kernel
def _backgammon_share(played: Board) -> float:
    """A guess, from the race to get out, at the share of the mover's gammon losses that are backgammons."""
    pips = 0
    for place in range(facing(HOME), BAR + 1):
        pips += played.mover[place] * (place + 1 - facing(HOME))
    if pips == 0 or played.other[OFF] == 0:
        return 0.0
    spare_rolls = (CHECKERS - played.other[OFF]) / OFF_A_ROLL - 1 - pips / PIPS_A_ROLL
    return 1 / (1 + math.exp(2 * spare_rolls))


@kernel
def _equity(player: Player, played: Board, outputs: Outputs) -> float:
    """Points a game. To the network a backgammon is a gammon, so on its own it would never run from one."""
    points = outputs[0] + outputs[1] - outputs[2] - outputs[3]
    return points - outputs[3] * _backgammon_share(played) if player.style.wary else points


@kernel
def _outcome(played: Board) -> Outputs:
    return 1.0, 1.0 if points_won(played) > 1 else 0.0, 0.0, 0.0


@rare_kernel
def best_at_one_ply(player: Player, board: Board, legal: range, candidates: Candidates) -> Choice:
    weights, best, highest = player.weights, Choice(legal.start, (0.0, 0.0, 0.0, 0.0)), -math.inf
    encode(board, np.bool_(False), candidates.inputs)  # a plain False would compile a second copy
    sums = hidden_sums(weights, candidates.inputs)
    for index in legal:
        play = candidates.plays[index]
        if points_won(play):
            return Choice(index, _outcome(play))
        encode_changes(board, play, player.style.features, candidates.inputs)
        outputs = outputs_from(weights, shifted_sums(weights, sums, candidates.inputs))
        candidates.equities[index] = _equity(player, play, outputs)
        if candidates.equities[index] > highest:
            best, highest = Choice(index, outputs), candidates.equities[index]
    return best


@rare_kernel
def _after_replies(player: Player, played: Board, workspace: Workspace) -> Outputs:
    """The mean, over the other side's rolls, of the outputs after its best reply."""
    pass_turn(played, workspace.turned)
    win = gammon = loss = gammoned = 0.0
    for index in range(len(ROLLS)):
        roll = roll_of(ROLLS[index, 0], ROLLS[index, 1])
        legal = legal_plays(workspace.turned, roll, workspace.replies.plays)
        outputs = other_side(best_at_one_ply(player, workspace.turned, legal, workspace.replies).outputs)
        share = (1 if roll.high == roll.low else 2) / 36
        win, gammon = win + share * outputs[0], gammon + share * outputs[1]
        loss, gammoned = loss + share * outputs[2], gammoned + share * outputs[3]
    return win, gammon, loss, gammoned


@kernel
def _best_at_two_plies(player: Player, legal: range, favourite: Choice, workspace: Workspace) -> Choice:
    equities, best, highest = workspace.own.equities, favourite, -math.inf
    floor = equities[favourite.play] - MARGIN
    for _ in range(SHORTLIST):
        index = legal.start
        for rival in legal:
            index = rival if equities[rival] > equities[index] else index
        if equities[index] < floor:
            break
        equities[index] = -math.inf
        outputs = _after_replies(player, workspace.own.plays[index], workspace)
        equity = _equity(player, workspace.own.plays[index], outputs)
        if equity > highest:
            best, highest = Choice(index, outputs), equity
    return best


@rare_kernel
def choose(player: Player, board: Board, roll: Roll, workspace: Workspace, stream: Stream) -> Choice:
    """The play is a row of `workspace.own`. Only random play draws from the stream, and it has no outputs."""
    legal = legal_plays(board, roll, workspace.own.plays)
    if player.style.plies == AT_RANDOM:
        return Choice(legal.start + below(stream, len(legal)), (0.0, 0.0, 0.0, 0.0))
    favourite = best_at_one_ply(player, board, legal, workspace.own)
    if player.style.plies == 1 or points_won(workspace.own.plays[favourite.play]):
        return favourite
    return _best_at_two_plies(player, legal, favourite, workspace)
