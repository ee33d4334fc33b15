"""What can be opened: a level, a run or a replay."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ogrefield.errors import InputError
from ogrefield.level import ClassicLevel, Level, find_level
from ogrefield.level.kinds import only_foraging
from ogrefield.training.brain import Brain
from ogrefield.training.kinds import AnyBrain
from ogrefield.training.replay import SUFFIX, Replay
from ogrefield.training.runs import open_source

DIFFICULTIES = {"easy": "-easy", "even": "", "hard": "-hard"}  # what each adds to a level file's name


@dataclass(frozen=True)
class _Opened:
    path: Path

    @property
    def name(self) -> str:
        return self.path.resolve().stem

    @property
    def is_level_file(self) -> bool:
        return self.path.suffix.lower() != SUFFIX and not self.path.is_dir()


@dataclass(frozen=True)
class Source(_Opened):
    level: Level
    brain: Brain | None = None  # to be used as it is
    replay: Replay | None = None
    overrides: tuple[str, ...] = ()
    seed: int = 0


@dataclass(frozen=True)
class ClassicSource(_Opened):
    level: ClassicLevel
    brain: AnyBrain | None = None
    replay: None = None
    overrides: tuple[str, ...] = ()
    seed: int = 0


AnySource = Source | ClassicSource


def read_source(name: str | Path, overrides: Sequence[str] = (), seed: int = 0) -> Source:
    """As read_any_source, for what takes only foraging."""
    source = read_any_source(name, overrides, seed)
    if not isinstance(source, Source):
        raise InputError(f"{name}: {only_foraging(source.level.kind)}")
    return source


def read_any_source(name: str | Path, overrides: Sequence[str] = (), seed: int = 0) -> AnySource:
    """From a path or a bundled level's name. Raises InputError."""
    path, overrides = Path(name), tuple(overrides)
    if path.suffix.lower() == SUFFIX:
        if overrides:
            raise InputError(f"{path} is a replay of what happened, so --set can't change it.")
        replay = Replay(path)
        return Source(path, replay.level, replay=replay)
    level, brain = open_source(name, overrides)
    path = path if brain else find_level(name)
    if isinstance(level, Level):
        return Source(path, level, brain, overrides=overrides, seed=seed)
    return ClassicSource(path, level, brain, overrides=overrides, seed=seed)


def difficulties(path: Path) -> dict[str, Path]:
    """NAME-easy and NAME-hard beside NAME are its other difficulties. Empty if it has none."""
    if not path.is_file():
        return {}
    stem = path.stem.removesuffix(DIFFICULTIES["easy"]).removesuffix(DIFFICULTIES["hard"]) or path.stem
    files = {name: path.with_stem(stem + ending) for name, ending in DIFFICULTIES.items()}
    found = {name: file for name, file in files.items() if file.is_file()}
    return found if len(found) > 1 and "even" in found else {}
