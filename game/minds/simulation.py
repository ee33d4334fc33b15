"""A world and its minds, driven from Python. Training, evaluation and the window all go through this."""

from typing import Any

from ai.compiled.entries import Compiler
from ai.values import grown
from game.level import Level
from game.minds.build import build_minds
from game.minds.loop import Stop, play
from game.paths import PACKAGE, cache_folder
from game.world.build import FOREVER, Purpose, build_world

_KERNEL_FOLDERS = (PACKAGE.parent / "ai", PACKAGE / "world", PACKAGE / "minds")
COMPILER = Compiler(
    cache_folder() / "compiled", [path for folder in _KERNEL_FOLDERS for path in folder.rglob("*.py")]
)


class Simulation:
    def __init__(self, level: Level, values: Any, seed: int, purpose: Purpose) -> None:
        self.level = level
        self.world = build_world(level, seed, purpose)
        self.minds = build_minds(level, self.world, values, seed, purpose)
        self._play = COMPILER.entry(play, self.world, self.minds, 0, 0)

    @property
    def values(self) -> Any:
        return self.minds.learner.values

    @values.setter
    def values(self, values: Any) -> None:
        self.minds = self.minds._replace(learner=self.minds.learner._replace(values=values))

    @property
    def episodes_done(self) -> int:
        return int(self.world.clock.episode + self.world.clock.over)

    def skip_to(self, episode: int) -> None:
        """Makes that the next episode. Each draws its own random numbers, so it plays out as it would have."""
        self.world.clock.episode, self.world.clock.over = episode - 1, True

    def play(self, episodes: int = 1, until: int = FOREVER) -> None:
        """Finishes so many episodes, the one under way included, or stops at a tick of the first."""
        last = self.episodes_done + episodes - 1
        while self._play(self.world, self.minds, last, until) == Stop.VALUES_FULL:
            self.values = grown(self.values)
