"""Games of backgammon between two sides, 0 and 1, for a screen to drive. The ogre can play either."""

import copy
from random import Random
from typing import NamedTuple

from ogrefield.classics.brain import Brain
from ogrefield.classics.tavern.choice import Player, Style, choose
from ogrefield.classics.tavern.games import make_table
from ogrefield.classics.tavern.players import Purpose, novice, player_for
from ogrefield.classics.tavern.rules import Board, Roll, make_board, points_won, roll_of, turned
from ogrefield.classics.tavern.scores import Score, rollout
from ogrefield.classics.tavern.turn import Move, Turn
from ogrefield.compiler import COMPILER
from ogrefield.level.sections.tavern import TavernLevel
from ogrefield_ai.learning.td import Outputs, other_side

FACES = range(1, 7)
NO_ROLL = Roll(1, 1, 0)
ROLLOUT_GAMES = 1000


class Chances(NamedTuple):
    """One side's, as the network sees them."""

    win: float
    gammon: float  # a part of `win`
    gammoned: float

    @classmethod
    def of(cls, outputs: Outputs) -> "Chances":
        # The four outputs learn separately, so they only nearly add up.
        win = outputs[0] / (outputs[0] + outputs[2])
        return cls(win, min(outputs[1], win), min(outputs[3], 1 - win))

    @property
    def equity(self) -> float:
        """Points a game."""
        return 2 * self.win - 1 + self.gammon - self.gammoned


class Hint(NamedTuple):
    moves: list[Move]  # that finish the turn
    chances: Chances  # the mover's, after them


class TavernMatch:
    """A turn is `roll`, then `move` until `legal_moves` is empty, then `finish_turn`."""

    def __init__(self, level: TavernLevel, brain: Brain[TavernLevel] | None, seed: int = 0) -> None:
        self.level, self.seed = level, seed
        self.plies = level.plies
        self.is_novice = False  # the ogre goes by rules of thumb; hints and chances don't
        self._novice = novice(level)
        self.use_brain(brain)
        self._table = table = make_table(seed, Purpose.MATCH)
        self._choose = COMPILER.entry(choose, self._player, table.board, NO_ROLL, table.workspace, table.dice)
        self.games = 0  # begun so far
        self.totals = [0, 0]  # points, over all of them
        self.next_game()

    def use_brain(self, brain: Brain[TavernLevel] | None) -> None:
        """Plays on with another brain, such as a trainer's latest. With none, the ogre is untrained."""
        self.brain, self._player = brain, player_for(self.level, brain)

    def copy(self) -> "TavernMatch":
        """For another thread to study while this one plays on."""
        twin = copy.copy(self)
        twin._turn, twin._table = self._turn.copy(), make_table(self.seed, Purpose.MATCH)
        return twin

    def next_game(self) -> None:
        self._luck = Random(f"{self.seed} {self.games}")
        self.games += 1
        first, second = self._luck.sample(FACES, 2)
        self._next_dice = first, second  # in the opening roll, one die is each side's, and the higher starts
        self.side = int(second > first)  # whose turn it is
        self.winner: int | None = None
        self.points = 0  # the winner's
        self._begin_turn(make_board())

    def _begin_turn(self, board: Board) -> None:
        self.dice: tuple[int, int] | None = None  # until they are rolled
        self._turn = Turn(board, NO_ROLL)

    def checkers(self, side: int) -> list[int]:
        """How many it has on each place, by its own numbers: 0 is off, 1 to 24 the points, 25 the bar."""
        board = self._turn.board
        return list((board.mover if side == self.side else board.other).tolist())

    def pips(self, side: int) -> int:
        return sum(place * count for place, count in enumerate(self.checkers(side)))

    @property
    def dice_left(self) -> tuple[int, ...]:
        return self._turn.dice

    @property
    def moves_made(self) -> list[Move]:
        return self._turn.moves

    def roll(self) -> tuple[int, int]:
        if self.dice or self.winner is not None:
            raise ValueError("The dice can't be rolled now.")
        self.dice, self._next_dice = self._next_dice, (self._luck.choice(FACES), self._luck.choice(FACES))
        self._turn = Turn(self._turn.board, roll_of(*self.dice))
        return self.dice

    def legal_moves(self) -> list[Move]:
        return self._turn.legal_moves()

    def routes(self) -> dict[int, dict[int, list[Move]]]:
        """By start and end, the moves that take one checker there with one die or several."""
        routes: dict[int, dict[int, list[Move]]] = {}
        paths = [[move] for move in self.legal_moves()]
        for path in paths:  # grows as it goes, so the shortest come first
            routes.setdefault(path[0].start, {}).setdefault(path[-1].end, path)
            turn = self._turn.copy()
            for move in path:
                turn.move(move.start, move.die)
            paths.extend([*path, move] for move in turn.legal_moves() if move.start == path[-1].end)
        return routes

    def move(self, move: Move) -> None:
        self._turn.move(move.start, move.die)

    def undo(self) -> Move | None:
        """Takes back this turn's last move, if there is one."""
        return self._turn.undo()

    @property
    def can_finish(self) -> bool:
        return self.dice is not None and not self.legal_moves()

    def finish_turn(self) -> None:
        if not self.can_finish:
            raise ValueError("Roll, and use every die that can be used, before finishing the turn.")
        board = self._turn.board
        if points := points_won(board):
            self.winner, self.points = self.side, points
            self.totals[self.side] += points
        self.side = 1 - self.side
        self._begin_turn(turned(board))

    def hint(self) -> Hint:
        """The network's way to finish the turn from here."""
        if not self.dice:
            raise ValueError("Roll first.")
        turn, outputs = self._finished(self.plies)
        return Hint(turn.moves[len(self.moves_made) :], Chances.of(outputs))

    def ogres_play(self) -> list[Move]:
        """The moves with which it finishes the turn, at the strength that it has been given."""
        if not self.is_novice:
            return self.hint().moves
        return self._finished(1, self._novice)[0].moves[len(self.moves_made) :]

    def chances(self, side: int, plies: int = 1) -> Chances:
        """Once the dice are rolled, these suppose the best finish to the turn."""
        if self.dice:
            outputs = self._finished(plies)[1]
        else:
            outputs = other_side(self._best(turned(self._turn.board), NO_ROLL, plies)[1])
        return Chances.of(outputs if side == self.side else other_side(outputs))

    def rollout(self, side: int, games: int = ROLLOUT_GAMES) -> Score:
        """That side's points in games played out from here, once the ogre has finished any turn under way."""
        board, on_roll = self._turn.board, self.side
        if self.dice:
            board, on_roll = turned(self._finished(1)[0].board), 1 - self.side
        score = rollout(self._player, board, games, self.seed)
        return score if side == on_roll else Score(-score.points)

    def _finished(self, plies: int, player: Player | None = None) -> tuple[Turn, Outputs]:
        play, outputs = self._best(self._turn.board, self._turn.remaining_roll, plies, player)
        turn = self._turn.copy()
        for index in range(play.moves):
            turn.move(int(play.starts[index]), int(play.dice[index]))
        return turn, outputs

    def _best(
        self, board: Board, roll: Roll, plies: int, player: Player | None = None
    ) -> tuple[Board, Outputs]:
        player = player or self._player
        style = Style.one(features=player.style.features, plies=plies, wary=True)
        choice = self._choose(
            player._replace(style=style), board, roll, self._table.workspace, self._table.dice
        )
        return self._table.workspace.own.plays[choice.play], choice.outputs
