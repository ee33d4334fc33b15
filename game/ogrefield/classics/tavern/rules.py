"""The rules of backgammon, without the doubling cube.

Each side counts the points from its own end: it moves from the bar, 25, down through 24 to 1, and off at 0.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Record, Rows, block
from ogrefield_ai.compiled.streams import Stream, below, scramble

OFF, BAR, PLACES = 0, 25, 26
HOME = 6  # the highest point of a side's home board
CHECKERS = 15
MOST_MOVES = 4
MOST_PLAYS = 3876  # the ways to share out up to four moves among 15 checkers
OPENING = np.bincount([6] * 5 + [8] * 3 + [13] * 5 + [24] * 2, minlength=PLACES).astype(np.int8)


class Board(Record):
    """The checkers on each place, and the moves of this turn that put them there."""

    mover: NDArray[np.int8] = block(np.int8, PLACES)
    other: NDArray[np.int8] = block(np.int8, PLACES)
    moves: int
    starts: NDArray[np.int8] = block(np.int8, MOST_MOVES)
    dice: NDArray[np.int8] = block(np.int8, MOST_MOVES)
    key: np.uint64  # the same for moves that come to the same position


class Roll(NamedTuple):
    high: int
    low: int
    moves: int


def make_board(mover: NDArray[np.int8] = OPENING, other: NDArray[np.int8] = OPENING) -> Board:
    return Board.one(mover=mover, other=other)


def turned(board: Board) -> Board:
    """A new board, with the other side to move."""
    return make_board(board.other, board.mover)


@kernel
def roll_of(first: int, second: int) -> Roll:
    return Roll(max(first, second), min(first, second), MOST_MOVES if first == second else 2)


@kernel
def throw(stream: Stream) -> Roll:
    both = below(stream, 36)
    return roll_of(both // 6 + 1, both % 6 + 1)


@kernel
def opening_throw(stream: Stream) -> Roll:
    """Each side throws one die, and again if they tie, so a game never opens with a double."""
    roll = throw(stream)
    while roll.high == roll.low:
        roll = throw(stream)
    return roll


@kernel
def facing(point: int) -> int:
    """The other side's number for a point."""
    return BAR - point


@kernel
def rearmost(side: NDArray[np.int8]) -> int:
    place = BAR
    while place > OFF and side[place] == 0:
        place -= 1
    return place


@kernel
def can_move(board: Board, start: int, die: int, rear: int) -> bool:
    """`rear` is the place of the mover's rearmost checker."""
    if board.mover[start] == 0 or (rear == BAR and start != BAR):
        return False
    if start > die:
        return board.other[facing(start - die)] < 2
    return rear <= HOME and (start == die or start == rear)  # noqa: SIM109 (numba has no `in` for these)


@kernel
def move_checker(board: Board, start: int, die: int) -> None:
    end = max(start - die, OFF)
    board.mover[start] -= 1
    board.mover[end] += 1
    if end != OFF and board.other[facing(end)] == 1:
        board.other[facing(end)] = 0
        board.other[BAR] += 1
    board.starts[board.moves], board.dice[board.moves] = start, die
    board.moves += 1


@kernel
def pass_turn(played: Board, board: Board) -> None:
    """Sets `board` to the position as the next player sees it. The two may be one record."""
    for place in range(PLACES):
        board.mover[place], board.other[place] = played.other[place], played.mover[place]
    board.moves = 0


@kernel
def points_won(board: Board) -> int:
    """By the mover: 0 until it has borne off, then 1, or 2 for a gammon, or 3 for a backgammon."""
    if board.mover[OFF] < CHECKERS:
        return 0
    if board.other[OFF] > 0:
        return 1
    return 3 if rearmost(board.other) >= facing(HOME) else 2


@kernel
def _key_change(board: Board, start: int, die: int) -> np.uint64:
    end = max(start - die, OFF)
    hits = end != OFF and board.other[facing(end)] == 1
    change = scramble(np.uint64(end)) - scramble(np.uint64(start))
    return change + scramble(np.uint64(PLACES + end)) if hits else change


@kernel
def _is_listed(plays: Rows[Board], first: int, end: int, key: np.uint64) -> bool:
    found = False
    for index in range(first, end):
        found |= plays[index].key == key
    return found


@rare_kernel
def _extend(plays: Rows[Board], parents: range, die: int, listed: range, double: bool) -> range:
    """Adds to the listed plays each new one that a move of the die makes from a parent."""
    end = listed.stop
    for parent in parents:
        board = plays[parent]
        rear = rearmost(board.mover)
        # A double's moves can always be made from the back forwards, and in that order none repeats.
        highest = board.starts[board.moves - 1] if double and board.moves > 0 else BAR
        for start in range(min(rear, highest), OFF, -1):
            if can_move(board, start, die, rear):
                key = board.key + _key_change(board, start, die)
                if double or not _is_listed(plays, listed.start, end, key):
                    plays[end] = board
                    plays[end].key = key
                    move_checker(plays[end], start, die)
                    end += 1
    return range(listed.start, end)


@kernel
def _after(plays: range) -> range:
    return range(plays.stop, plays.stop)


@rare_kernel
def legal_plays(board: Board, roll: Roll, plays: Rows[Board]) -> range:
    """Fills `plays`, and returns where the distinct legal ones are. With no move, that is the board itself.

    As many dice must be used as can be, and the higher if either can but not both.
    """
    plays[0] = board
    plays[0].moves = 0
    so_far, double = range(1), roll.high == roll.low
    if double:
        for _ in range(roll.moves):
            further = _extend(plays, so_far, roll.high, _after(so_far), double)
            so_far = further if len(further) else so_far
        return so_far
    high = _extend(plays, so_far, roll.high, _after(so_far), double)
    low = _extend(plays, so_far, roll.low, _after(high), double)
    both = _extend(plays, low, roll.high, _extend(plays, high, roll.low, _after(low), double), double)
    return both if len(both) else high if len(high) else low if len(low) else so_far
