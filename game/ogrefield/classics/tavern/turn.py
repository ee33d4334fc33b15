"""One turn as a person plays it: a checker at a time, with second thoughts."""

import copy
from collections.abc import Iterator
from typing import NamedTuple

from ogrefield.classics.tavern.rules import (
    BAR,
    OFF,
    Board,
    Roll,
    can_move,
    make_board,
    move_checker,
    points_won,
    rearmost,
)

Dice = tuple[int, ...]  # still to play, highest first


class Move(NamedTuple):
    """By the mover's numbers for the places: 25 is the bar and 0 is off."""

    start: int
    end: int
    die: int
    hits: bool

    def __str__(self) -> str:
        start, end = ({BAR: "bar", OFF: "off"}.get(place, place) for place in (self.start, self.end))
        return f"{start}/{end}{'*' * self.hits}"


class _Option(NamedTuple):
    move: Move
    board: Board
    dice: Dice


class Turn:
    def __init__(self, board: Board, roll: Roll) -> None:
        self._start, self._dice = board, (roll.high, roll.low) * (roll.moves // 2)
        self._made: list[_Option] = []

    @property
    def board(self) -> Board:
        return self._made[-1].board if self._made else self._start

    @property
    def dice(self) -> Dice:
        return self._made[-1].dice if self._made else self._dice

    @property
    def moves(self) -> list[Move]:
        return [option.move for option in self._made]

    @property
    def remaining_roll(self) -> Roll:
        return Roll(max(self.dice, default=1), min(self.dice, default=1), len(self.dice))

    def legal_moves(self) -> list[Move]:
        """Those after which the turn can still be finished by the rules. Empty once it is finished."""
        return [option.move for option in _legal_options(self.board, self.dice)]

    def move(self, start: int, die: int) -> Move:
        for option in _legal_options(self.board, self.dice):
            if (option.move.start, option.move.die) == (start, die):
                self._made.append(option)
                return option.move
        raise ValueError(f"A checker can't move {die} from {start} now.")

    def undo(self) -> Move | None:
        return self._made.pop().move if self._made else None

    def copy(self) -> "Turn":
        twin = copy.copy(self)
        twin._made = list(self._made)
        return twin


def _options(board: Board, dice: Dice) -> Iterator[_Option]:
    rear = rearmost(board.mover)
    for die in dict.fromkeys(dice):
        rest = dice[1:] if die == dice[0] else dice[:1]
        for start in range(rear, OFF, -1):
            if can_move(board, start, die, rear):
                after = make_board(board.mover, board.other)
                move_checker(after, start, die)
                hits = bool(after.other[BAR] > board.other[BAR])
                yield _Option(Move(start, max(start - die, OFF), die, hits), after, rest)


def _fewest_unused(board: Board, dice: Dice) -> int:
    """Of the dice, however they are played. A win wastes none."""
    fewest = 0 if points_won(board) else len(dice)
    options = _options(board, dice)
    while fewest and (option := next(options, None)):
        fewest = min(fewest, _fewest_unused(option.board, option.dice))
    return fewest


def _legal_options(board: Board, dice: Dice) -> list[_Option]:
    fewest = _fewest_unused(board, dice)
    legal = [
        option for option in _options(board, dice) if _fewest_unused(option.board, option.dice) == fewest
    ]
    # If a die has to go unused, it is the lower one where there is a choice. The higher die's come first.
    return [option for option in legal if not fewest or option.move.die == legal[0].move.die]
