"""Whole games, compiled: self-play that learns, and contests that don't."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield.classics.tavern.choice import Player, Workspace, best_at_one_ply, choose, make_workspace
from ogrefield.classics.tavern.inputs import encode
from ogrefield.classics.tavern.rules import (
    Board,
    legal_plays,
    make_board,
    opening_throw,
    pass_turn,
    points_won,
    throw,
)
from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.compiled.streams import Stream, make_stream, restart
from ogrefield_ai.learning.td import (
    Inputs,
    Update,
    Weights,
    clear_traces,
    learn_one_step,
    learn_with_traces,
    other_side,
)


class Table(NamedTuple):
    """Where one game at a time is played."""

    start: Board  # as the side that moves second sees it
    board: Board
    workspace: Workspace
    dice: Stream


class Schedule(Record):
    """α falls by the same factor in every game, from the first value to the last, and then stays."""

    first_alpha: float
    last_alpha: float
    games: int
    lambda_: float


class SelfPlayLearner(NamedTuple):
    player: Player
    traces: Rows[Weights]
    previous: Inputs  # of the position after the last turn
    schedule: Schedule
    table: Table


def make_table(*stream_names: int) -> Table:
    return Table(make_board(), Board.one(), make_workspace(), make_stream(*stream_names))


@kernel
def _alpha_in(schedule: Schedule, game: int) -> float:
    progress = min(game / max(schedule.games, 1), 1.0)
    return schedule.first_alpha * (schedule.last_alpha / schedule.first_alpha) ** progress


@kernel
def _learn_from_game(learner: SelfPlayLearner, alpha: float) -> int:
    player, table, lambda_ = learner.player, learner.table, learner.schedule.lambda_
    board, candidates = table.board, table.workspace.own
    pass_turn(table.start, board)
    roll, turn = opening_throw(table.dice), 0
    if lambda_ > 0:
        clear_traces(learner.traces)
    while True:
        choice = best_at_one_ply(player, board, legal_plays(board, roll, candidates.plays), candidates)
        played, target = candidates.plays[choice.play], other_side(choice.outputs)
        if turn > 0 and lambda_ > 0:
            update = Update(alpha, lambda_, turn)
            learn_with_traces(player.weights, learner.traces, learner.previous, target, update)
        elif turn > 0:
            learn_one_step(player.weights, learner.previous, target, alpha)
        turn += 1
        if points_won(played):
            return turn
        encode(played, player.style.features, learner.previous)
        pass_turn(played, board)
        roll = throw(table.dice)


def self_play(learner: SelfPlayLearner, first: int, end: int, stride: int) -> int:
    """Learns from that range of games, and returns the turns played. The dice do all the exploring."""
    turns = 0
    for game in range(first, end, stride):
        restart(learner.table.dice, game)
        turns += _learn_from_game(learner, _alpha_in(learner.schedule, game))
    return turns


def contest(
    player: Player, rival: Player, table: Table, opening: bool, first: int, points: NDArray[np.int64]
) -> None:
    """Fills in the player's points in each game, numbered from `first`.

    From the opening, the two take turns to start. From any other position, the player is on roll.
    """
    board, workspace, dice = table.board, table.workspace, table.dice
    for index in range(len(points)):
        restart(dice, first + index)
        pass_turn(table.start, board)
        own_turn = not opening or (first + index) % 2 == 0
        roll, points[index] = opening_throw(dice) if opening else throw(dice), 0
        while points[index] == 0:
            if own_turn:
                played = workspace.own.plays[choose(player, board, roll, workspace, dice).play]
            else:
                played = workspace.own.plays[choose(rival, board, roll, workspace, dice).play]
            points[index] = points_won(played) if own_turn else -points_won(played)
            pass_turn(played, board)
            roll, own_turn = throw(dice), not own_turn
