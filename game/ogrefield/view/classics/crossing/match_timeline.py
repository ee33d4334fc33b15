"""Games of crossing in time: when each step begins, how far through it is, and the tally."""

from ogrefield.classics.crossing.match import CrossingMatch, Stride
from ogrefield.level.sections.stones import Move
from ogrefield.view.classics.crossing.hops import MISHAP, Pose, pose_in

THINKING, HOPPING, STUMBLING, RESTING = 0.8, 0.6, 1.4, 2.2  # seconds


class CrossingTimeline:
    def __init__(self, match: CrossingMatch) -> None:
        self.match = match
        self.finished = 0  # games
        self.arrivals, self.totals = [0, 0], [0.0, 0.0]
        self.order: Move | None = None  # the human's next move
        self.cues: list[tuple[str, int]] = []  # what has just happened, and to which ogre
        self._clock = 0.0  # seconds since the last step began, or the game did

    @property
    def stride(self) -> Stride | None:
        return self.match.history[-1] if self.match.history else None

    @property
    def share(self) -> float:
        """Of the last step."""
        return min(self._clock / self._length, 1.0) if self.stride else 1.0

    @property
    def settled(self) -> bool:
        return self.share == 1

    @property
    def _length(self) -> float:
        stride = self.stride
        if stride is None:
            return 0.0
        return STUMBLING if stride.outcome.collided or stride.slipped(0) or stride.slipped(1) else HOPPING

    def pose(self, ogre: int) -> Pose:
        grid = self.match.level.grid
        return (
            pose_in(grid, self.stride, ogre, self.share)
            if self.stride
            else Pose(*grid.place(self.match.stones[ogre]))
        )

    def new_game(self) -> None:
        self.match.next_game()
        self._clock, self.order = 0.0, None

    def advance(self, seconds: float) -> None:
        match, self.cues = self.match, []
        while seconds > 0:
            wait = RESTING if match.over else THINKING if match.human is None else 0
            due = self._length + wait
            spent = min(seconds, max(due - self._clock, 0))
            before, self._clock, seconds = self.share, min(self._clock + seconds, due), seconds - spent
            self._notice(before, self.share)
            if self._clock < due or not self._go_on():
                return

    def _go_on(self) -> bool:
        match, order = self.match, self.order
        if match.over:
            self.new_game()
            return True
        self.order = None
        if match.human is not None and order not in match.intentions(match.human):
            return False
        match.step(order)
        self._clock = 0.0
        return True

    def _notice(self, before: float, now: float) -> None:
        if (stride := self.stride) is None:
            return
        for ogre in range(2):
            if before < MISHAP <= now and (stride.slipped(ogre) or stride.outcome.collided):
                self.cues.append(("slip" if stride.slipped(ogre) else "bump", ogre))
            if before < 1 == now:
                self.cues.append(("goal" if stride.outcome.arrived[ogre] else "land", ogre))
                self.totals[ogre] += stride.outcome.rewards[ogre]
                self.arrivals[ogre] += stride.outcome.arrived[ogre]
        self.finished += before < 1 == now and self.match.over
