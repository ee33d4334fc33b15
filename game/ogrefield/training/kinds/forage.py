"""Foraging levels."""

from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from ogrefield.agents.external_policy import step_worlds
from ogrefield.agents.learned import check_can_run
from ogrefield.agents.loop import play
from ogrefield.level import Level
from ogrefield.tensors import Stored
from ogrefield.training.brain import Brain, load_brain, pack_brain
from ogrefield.training.kinds import Kind
from ogrefield.training.match import Match
from ogrefield.training.trainer import Trainer
from ogrefield_ai.learning.values.lambda_returns import find_returns


class Forage(Kind):
    entry_points = (play, step_worlds, find_returns)

    def trainer(
        self,
        level: Level,
        seed: int,
        start: Any = None,
        network: Any = None,
        device: str = "cpu",
        cores: int = 1,
    ) -> Trainer:
        return Trainer(level, seed, start, network=network, device=device, cores=cores)

    def warm_up(self, level: Level) -> None:
        Match(level, None)

    def from_nothing(self, level: Level) -> Level:
        if level.learning.start != "bundled":
            return level
        return level.model_copy(update={"learning": level.learning.model_copy(update={"start": "zero"})})

    def check_device(self, level: Level, device: str) -> None:
        check_can_run(level, device)

    def check_fit(self, brain: Brain, level: Level) -> None:
        brain.ogres_for(level)

    def pack_brain(self, brain: Brain) -> bytes:
        return pack_brain(brain)

    def load_brain(self, stored: Stored, network: Any = None) -> Brain:
        return load_brain(stored, network)

    def curve(self, brain: Brain) -> dict[str, NDArray[Any]]:
        # The prefix also keeps a spreadsheet from reading a group's name as a formula.
        gaps = {f"gap of {name}": brain.curve.gaps[:, index] for index, name in enumerate(brain.level.groups)}
        return {"episode": brain.curve.episodes, "pickups": brain.curve.pickups} | gaps

    def remark(self, brain: Brain) -> str:
        return f"{brain.curve.pickups[-1]:.1f} pickups"

    def write_report(self, folder: Path, brain: Brain) -> None:
        from ogrefield.training.report import write_report  # matplotlib is slow to import

        write_report(folder, brain)


KIND = Forage()
