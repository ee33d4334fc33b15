"""What can be opened: a level, a run or a replay."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from game.errors import InputError
from game.level import Level, find_level, load_level
from game.training.brain import Brain
from game.training.replay import SUFFIX, Replay
from game.training.runs import BRAIN, LEVEL, is_run, open_run

DIFFICULTIES = {"easy": "-easy", "even": "", "hard": "-hard"}  # what each adds to a level file's name


@dataclass(frozen=True)
class Source:
    path: Path
    level: Level
    brain: Brain | None = None  # to be used as it is
    replay: Replay | None = None
    overrides: tuple[str, ...] = ()
    seed: int = 0

    @property
    def name(self) -> str:
        return self.path.resolve().stem

    @property
    def is_level_file(self) -> bool:
        return self.replay is None and not self.path.is_dir()


def read_source(name: str | Path, overrides: Sequence[str] = (), seed: int = 0) -> Source:
    """From a path or a bundled level's name. Raises InputError."""
    path, overrides = Path(name), tuple(overrides)
    if path.suffix.lower() == SUFFIX:
        if overrides:
            raise InputError(f"{path} is a replay of what happened, so --set can't change it.")
        replay = Replay(path)
        return Source(path, replay.level, replay=replay)
    if is_run(path):
        return Source(path, *open_run(path, overrides), overrides=overrides, seed=seed)
    if (path / LEVEL).exists():
        raise InputError(f"{path} is not a whole run: it has no {BRAIN}. Restore that file, or train afresh.")
    return Source(find_level(name), load_level(name, overrides), overrides=overrides, seed=seed)


def difficulties(path: Path) -> dict[str, Path]:
    """NAME-easy and NAME-hard beside NAME are its other difficulties. Empty if it has none."""
    if not path.is_file():
        return {}
    stem = path.stem.removesuffix(DIFFICULTIES["easy"]).removesuffix(DIFFICULTIES["hard"]) or path.stem
    files = {name: path.with_stem(stem + ending) for name, ending in DIFFICULTIES.items()}
    found = {name: file for name, file in files.items() if file.is_file()}
    return found if len(found) > 1 and "even" in found else {}
