"""Games of crossing, a step at a time, for a screen to drive."""

from typing import NamedTuple

from ogrefield.classics.brain import Brain
from ogrefield.classics.crossing.minds import minds_for
from ogrefield.classics.crossing.rules import MOST_STEPS, Crossing, Outcome, Stones, draw, luck_for
from ogrefield.level.sections.crossing import CrossingLevel
from ogrefield.level.sections.stones import MOVES, Move


class Stride(NamedTuple):
    """One step of both ogres, with all that it takes to animate it."""

    origins: Stones
    moves: tuple[Move, Move]
    outcome: Outcome

    def slipped(self, ogre: int) -> bool:
        """Whether a barrier stopped it."""
        return self.outcome.landings[ogre] == self.origins[ogre]


class CrossingMatch:
    def __init__(
        self,
        level: CrossingLevel,
        brain: Brain[CrossingLevel] | None = None,
        seed: int = 0,
        human: int | None = None,
    ) -> None:
        """`human` is the ogre, 0 or 1, whose moves a person picks."""
        self.level, self.seed, self.human = level, seed, human
        self._crossing = Crossing(level)
        self.use_brain(brain)
        self.games = 0  # begun so far
        self.next_game()

    def use_brain(self, brain: Brain[CrossingLevel] | None) -> None:
        """Plays on with another brain, such as a trainer's latest."""
        self.brain, self._minds = brain, minds_for(self._crossing, brain)

    def next_game(self) -> None:
        self._luck = luck_for(self.seed, "match", self.games)
        self.games += 1
        self.history: list[Stride] = []

    @property
    def stones(self) -> Stones:
        return (
            self.history[-1].outcome.stones if self.history else self._crossing.states[self._crossing.start]
        )

    @property
    def arrived(self) -> tuple[bool, bool]:
        return self.history[-1].outcome.arrived if self.history else (False, False)

    @property
    def over(self) -> bool:
        return any(self.arrived) or len(self.history) >= MOST_STEPS

    @property
    def scores(self) -> list[float]:
        """This game's private rewards, undiscounted."""
        return [sum(stride.outcome.rewards[ogre] for stride in self.history) for ogre in range(2)]

    def intentions(self, ogre: int) -> dict[Move, float]:
        """Each legal move, and the chance that the ogre's own mind picks it. Empty once the game is over."""
        if self.over:
            return {}
        chances = self._minds.strategy(ogre, self._crossing.numbers[self.stones])
        legal = self._crossing.moves_from(self.stones[ogre])
        return {move: float(chances[MOVES.index(move)]) for move in legal}

    def step(self, move: Move | None = None) -> Stride:
        """`move` is the human's. Without one, that ogre's own mind picks."""
        if self.over:
            raise ValueError("The game is over.")
        if move and (self.human is None or move not in self.intentions(self.human)):
            raise ValueError(f"The human can't move {move} now.")
        state = self._crossing.numbers[self.stones]
        first, second = (
            MOVES.index(move)
            if move and ogre == self.human
            else draw(self._minds.strategy(ogre, state), self._luck)
            for ogre in range(2)
        )
        index = draw(self._crossing.game.chances[state, first, second], self._luck)
        outcome = self._crossing.outcomes[state, first, second][index]
        self.history.append(Stride(self.stones, (MOVES[first], MOVES[second]), outcome))
        return self.history[-1]
