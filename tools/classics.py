"""Measures the classics against oracles: `python -m tools.classics --help`.

gnubg-nn is imported only by the measurements that use it.
"""

import argparse
import inspect
import itertools
import json
import random
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

import numpy as np

from ogrefield.classics.storage import BUNDLED, bundled_brain, save_brain
from ogrefield.classics.tavern.choice import Player, choose, make_workspace
from ogrefield.classics.tavern.players import player_for
from ogrefield.classics.tavern.rules import (
    BAR,
    CHECKERS,
    MOST_PLAYS,
    OFF,
    Board,
    Roll,
    facing,
    legal_plays,
    make_board,
    pass_turn,
    points_won,
    roll_of,
)
from ogrefield.classics.tavern.scores import Score
from ogrefield.classics.tavern.trainer import TavernTrainer
from ogrefield.compiler import COMPILER
from ogrefield.level import load_any_level
from ogrefield.level.sections.tavern import TavernLevel
from ogrefield_ai.compiled.records import Rows
from ogrefield_ai.compiled.streams import make_stream

Oracle = Callable[[Board, Roll], list[tuple[int, int]]]  # the start and the end of each checker's move


def _for_gnubg(board: Board) -> list[list[int]]:
    return [board.other[1:].tolist(), board.mover[1:].tolist()]


def _throw(dice: random.Random, opening: bool = False) -> Roll:
    return roll_of(*dice.sample(range(1, 7), 2) if opening else dice.choices(range(1, 7), k=2))


def _legal_rows(board: Board, roll: Roll, plays: Rows[Board]) -> tuple[int, int]:
    legal = legal_plays(board, roll, plays)
    return legal.start, legal.stop


def random_turns(seed: int) -> Iterator[tuple[Board, Roll, list[Board]]]:
    """Positions from random play, each with a roll and our legal plays for it."""
    dice, board, plays = random.Random(seed), make_board(), Board.rows(MOST_PLAYS)
    generate = COMPILER.entry(_legal_rows, board, roll_of(1, 1), plays)
    while True:
        roll = _throw(dice)
        legal = [plays[index] for index in range(*generate(board, roll, plays))]
        yield board, roll, legal
        pass_turn(played := dice.choice(legal), board)
        board = make_board() if points_won(played) else board


def move_disagreements(positions: int = 100_000, seed: int = 0) -> dict[str, int]:
    """How many positions give a set of plays that isn't gnubg-nn's, or a play twice."""
    gnubg_nn, plays, wrong = import_module("gnubg_nn"), 0, 0
    for board, roll, legal in itertools.islice(random_turns(seed), positions):
        keys = gnubg_nn.moves(_for_gnubg(board), roll.high, roll.low)
        theirs = sorted(list(map(list, gnubg_nn.board_from_position_key(key))) for key in keys)
        plays, wrong = (
            plays + len(legal),
            wrong + (sorted(map(_for_gnubg, legal)) != (theirs or [_for_gnubg(board)])),
        )
    return {"positions": positions, "plays": plays, "disagreements": wrong}


def pubeval(board: Board, roll: Roll) -> list[tuple[int, int]]:
    from_zero = import_module("gnubg_nn").pub_best_move(_for_gnubg(board), roll.high, roll.low)
    places = [max(place + 1, OFF) for place in from_zero]
    return list(zip(places[::2], places[1::2], strict=True))


def gnubg(board: Board, roll: Roll) -> list[tuple[int, int]]:
    return list(import_module("gnubg_nn").best_move(_for_gnubg(board), roll.high, roll.low, n=0))


def _oracle_play(oracle: Oracle, board: Board, roll: Roll) -> Board:
    mover, other = board.mover.copy(), board.other.copy()
    for start, end in oracle(board, roll):
        mover[start], mover[end] = mover[start] - 1, mover[end] + 1
        if end != OFF:
            other[BAR], other[facing(end)] = other[BAR] + other[facing(end)], 0
    assert mover.min() == 0 and other.sum() == CHECKERS
    return make_board(mover, other)


def against_oracle(player: Player, oracle: Oracle, games: int = 20_000, seed: int = 0) -> Score:
    """Our points in each game. The two take turns to start."""
    dice, state, stream = random.Random(seed), make_workspace(), make_stream(seed)
    pick = COMPILER.entry(choose, player, make_board(), roll_of(1, 1), state, stream)
    points = np.zeros(games, np.int64)
    for game in range(games):
        board, roll, ours = make_board(), _throw(dice, opening=True), game % 2 == 0
        while points[game] == 0:
            if ours:
                played = state.own.plays[pick(player, board, roll, state, stream).play]
            else:
                played = _oracle_play(oracle, board, roll)
            points[game] = points_won(played) * (1 if ours else -1)
            board, roll, ours = make_board(played.other, played.mover), _throw(dice), not ours
    return Score(points)


def strength(games: int = 20_000, plies: int = 1) -> dict[str, Any]:
    """The bundled brain against pubeval and 0-ply gnubg."""
    player = player_for(bundled_brain().level, bundled_brain(), plies)
    return {oracle.__name__: against_oracle(player, oracle, games).summary() for oracle in (pubeval, gnubg)}


def bundle(threads: int = 2) -> dict[str, float]:
    """Trains the tavern level with seed 0, and replaces the bundled brain."""
    level = load_any_level("tavern")
    assert isinstance(level, TavernLevel)
    trainer = TavernTrainer(level, threads=threads)
    save_brain(trainer.train(), BUNDLED)
    return {"games": trainer.brain.episodes, "seconds": trainer.seconds}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    measures: list[Callable[..., Any]] = [move_disagreements, strength, bundle]
    for measure in measures:
        command = commands.add_parser(measure.__name__, help=(measure.__doc__ or "").replace("%", "%%"))
        command.set_defaults(measure=measure)
        for name, parameter in inspect.signature(measure).parameters.items():
            command.add_argument(f"--{name}", type=parameter.annotation, default=parameter.default)
    options = vars(parser.parse_args())
    print(json.dumps(options.pop("measure")(**options), indent=2, ensure_ascii=False))


if __name__ == "__main__":
    main()
