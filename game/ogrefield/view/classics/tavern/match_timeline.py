"""Games of backgammon in time: the ogre's turns a checker at a time, and the human's choices."""

from ogrefield.classics.tavern.match import Chances, TavernMatch
from ogrefield.classics.tavern.turn import Move

NEAR, FAR = 0, 1
ROLLING, MOVING, PASSING, RESTING = 1.1, 0.65, 0.4, 5.0  # seconds


class TavernTimeline:
    def __init__(self, match: TavernMatch, playing: bool) -> None:
        self.match, self._playing = match, playing
        self.changes = 0  # of the position or the dice
        self.rolls = 0
        self.cues: list[str] = []  # what has happened since they were last cleared
        self.last_play: list[Move] = []  # by the side that isn't on turn
        self.held: int | None = None  # the place whose checker the human has picked up
        self.advice: list[Move] = []
        self._plan: list[Move] = []
        self._wait = PASSING
        self._chances: Chances | None = None
        self._routes: dict[int, dict[int, list[Move]]] | None = None

    @property
    def humans_turn(self) -> bool:
        return self._playing and self.match.side == NEAR and self.match.winner is None

    @property
    def chances(self) -> Chances:
        """The near side's."""
        self._chances = self._chances or self.match.chances(NEAR, self.match.plies)
        return self._chances

    @property
    def routes(self) -> dict[int, dict[int, list[Move]]]:
        """From each place where the human has a checker to move, the moves that take it to each other."""
        if self._routes is None:
            self._routes = self.match.routes() if self.humans_turn else {}
        return self._routes

    def advance(self, seconds: float) -> None:
        self._wait -= seconds
        while self._wait < 0 and not self.humans_turn:
            if self.match.winner is None:
                self._wait += self._ogre_acts()
            elif self._playing:
                break
            else:
                self.new_game()
        self._wait = max(self._wait, 0)

    def new_game(self) -> None:
        self.match.next_game()
        self.last_play, self._wait = [], ROLLING
        self._changed("start")

    def roll(self) -> None:
        self.match.roll()
        self.rolls += 1
        self._changed("roll")

    def click(self, place: int | None) -> None:
        """Picks a checker up, or puts the one in hand down."""
        if self.held is not None and place in self.routes[self.held]:
            for move in self.routes[self.held][place]:
                self._move(move)
        else:
            self.held = place if place in self.routes and place != self.held else None

    def undo(self) -> None:
        if self.match.undo():
            self._changed("move")

    def set_strength(self, is_novice: bool, plies: int) -> None:
        self.match.is_novice, self.match.plies, self._chances = is_novice, plies, None

    def advise(self) -> None:
        self.advice = self.match.hint().moves

    def finish_turn(self) -> None:
        self.last_play = self.match.moves_made
        self.match.finish_turn()
        winner = self.match.winner
        self._changed("pass" if winner is None else "lose" if self._playing and winner == FAR else "win")
        if self._playing:
            self._wait = PASSING

    def _ogre_acts(self) -> float:
        """Returns the seconds until it does the next thing."""
        match = self.match
        if not match.dice:
            self.roll()
            self._plan = match.ogres_play()
            return ROLLING
        if self._plan:
            self._move(self._plan.pop(0))
            return MOVING
        self.finish_turn()
        return PASSING if match.winner is None else RESTING

    def _move(self, move: Move) -> None:
        advice = self.advice
        self.match.move(move)
        self._changed("hit" if move.hits else "move")
        self.advice = advice[1:] if advice[:1] == [move] else []

    def _changed(self, cue: str) -> None:
        self.cues.append(cue)
        self.changes += 1
        self.held, self.advice, self._chances, self._routes = None, [], None, None
