"""A sweep's studies, written out as a checked level for each cell and a trial for each seed."""

import dataclasses
import hashlib
import itertools
import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ogrefield.errors import InputError
from ogrefield.files import file_stem
from ogrefield.level import AnyLevel, LevelError, Problem, find_level, limits, parse_any_level
from ogrefield.level.checking.outline import counted
from ogrefield.level.problems import Place, quote, suggestion
from ogrefield.paths import with_home
from ogrefield.sweeps.read import SweepFile, read_sweep
from ogrefield.sweeps.study import LEVEL_AXIS, Setting, Study
from ogrefield.sweeps.trial import Trial, baselines

MOST_CELLS = 20_000
MOST_RUNS = 200_000
MOST_LEVEL_BYTES = 50_000_000  # of level files, counted once for each cell
MOST_BAD_CELLS = 50  # are looked into, since one slip usually spoils a whole slice of the grid
QUICK_SEEDS = 2  # where no study says how many


@dataclass(frozen=True, eq=False)
class Cell:
    """One point of a study's grid."""

    study: Study
    labels: dict[str, str]  # its level, and its choice on each axis
    level: AnyLevel
    trials: list[Trial]
    baselines: dict[str, list[Trial]]


@dataclass(frozen=True)
class Plan:
    title: str
    about: str
    cells: list[Cell]

    @cached_property
    def trials(self) -> dict[str, Trial]:
        """By key, so that what several cells ask for is run once."""
        lists = (trials for cell in self.cells for trials in (cell.trials, *cell.baselines.values()))
        return {trial.key: trial for trials in lists for trial in trials}

    def tally(self, trials: Collection[Trial]) -> str:
        """How many runs they are, and how many of those the sweep adds to what its file asks for."""
        asked = {trial.key for cell in self.cells for trial in cell.trials}
        own = sum(trial.key in asked for trial in trials)
        scripts = f", and {len(trials) - own:,} of scripts to compare with" if own < len(trials) else ""
        return counted(own, "run") + scripts

    @property
    def fingerprint(self) -> str:
        return _digest(" ".join(sorted(self.trials)))


def plan_sweep(
    source: str | Path, overrides: Sequence[str] = (), quick: bool = False, only: Sequence[str] = ()
) -> Plan:
    """Overrides apply to every level, after the file's `set` and before its `vary`. Raises InputError."""
    sweep = read_sweep(source)
    studies = _named(sweep, only) if only else sweep.studies
    planner = _Planner(sweep.path, tuple(Setting(override, override) for override in overrides))
    return Plan(sweep.title, sweep.about, planner.cells(_quickened(studies) if quick else studies))


def _named(sweep: SweepFile, names: Sequence[str]) -> list[Study]:
    known = [study.name for study in sweep.studies]
    for name in names:
        if name not in known:
            remedy = suggestion(name, known) or f"Its studies are: {', '.join(known)}."
            raise InputError(f"{sweep.path} has no study {quote(name)}. {remedy}")
    return [study for study in sweep.studies if study.name in names]


def _quickened(studies: list[Study]) -> list[Study]:
    def with_fewer_seeds(study: Study) -> Study:
        seeds = study.options.quick or min(study.options.seeds, QUICK_SEEDS)
        return dataclasses.replace(study, options=study.options.model_copy(update={"seeds": seeds}))

    return [with_fewer_seeds(study) for study in [each for each in studies if each.options.quick] or studies]


class _Planner:
    def __init__(self, path: Path, overrides: tuple[Setting, ...]) -> None:
        self.path, self.overrides = path, overrides
        self.files: dict[str, tuple[Path, bytes]] = {}
        self.shared: dict[tuple[str, range], list[Trial]] = {}
        self.problems: list[Problem] = []
        self.bad_settings: set[tuple[str, str]] = set()  # so that one is reported for its first level only
        self.bad_cells = self.bytes_read = 0

    def cells(self, studies: list[Study]) -> list[Cell]:
        for study in studies:
            for name, place in study.level_places.items():
                if name not in self.files and len(self.problems) < MOST_BAD_CELLS:
                    self.read_level(name, place)
        if not self.problems:
            self.check_size(studies)
        cells = [] if self.problems else [cell for study in studies for cell in self.cells_of(study)]
        if self.problems:
            raise LevelError(self.problems)
        return cells

    def refuse(self, place: Place, message: str) -> None:
        self.problems.append(Problem.at(str(self.path), place, message))

    def read_level(self, name: str, place: Place) -> None:
        """A level's file is looked for beside the sweep's first."""
        try:
            beside = self.path.parent / name
            path = beside if beside.is_file() else find_level(with_home(name))
            with path.open("rb") as file:
                # Once past the limit, `check_size` needs no more bytes to refuse.
                content = file.read(limits.FILE_BYTES + 1 if self.bytes_read <= MOST_LEVEL_BYTES else 0)
            self.files[name] = path, content
            self.bytes_read += len(content)
        except LevelError as error:
            self.refuse(place, f"{quote(name)}: {error.problems[0].message}")
        except OSError as error:
            self.refuse(place, f"{quote(name)} can't be read ({error.strerror}). Check the path.")

    def check_size(self, studies: list[Study]) -> None:
        cells = runs = level_bytes = 0
        for study in studies:
            points = math.prod(len(axis) for axis in study.axes.values())
            cells += points * len(study.level_places)
            runs += points * len(study.level_places) * study.options.seeds
            level_bytes += points * sum(len(self.files[name][1]) for name in study.level_places)
        for count, limit, what in (
            (cells, MOST_CELLS, "combinations of a level and settings"),
            (runs, MOST_RUNS, "runs"),
            (level_bytes, MOST_LEVEL_BYTES, "bytes of levels, counting each once for each of its settings"),
        ):
            if count > limit:
                self.refuse(None, f"The sweep has more than {limit:,} {what}, the limit. Split it up.")
                return

    def cells_of(self, study: Study) -> Iterator[Cell]:
        for point in itertools.product(*study.choices.values()):
            if self.bad_cells >= MOST_BAD_CELLS:
                return
            labels = dict(zip(study.choices, point, strict=True))
            varied = (setting for name, axis in study.axes.items() for setting in axis[labels[name]])
            if level := self.level(labels[LEVEL_AXIS], (*study.settings, *self.overrides, *varied)):
                scripts = {name: self.trials(study, each) for name, each in baselines(level).items()}
                yield Cell(study, labels, level, self.trials(study, level), scripts)

    def level(self, name: str, settings: tuple[Setting, ...]) -> AnyLevel | None:
        path, content = self.files[name]
        try:
            return parse_any_level(content, str(path), [setting.override for setting in settings])
        except LevelError as error:
            self.bad_cells += 1
            for problem in error.problems:
                if problem.override is None:
                    self.problems.append(problem)
                elif (problem.override, problem.message) not in self.bad_settings:
                    self.bad_settings.add((problem.override, problem.message))
                    self.refuse(dict(settings)[problem.override], f"In {quote(name)}: {problem.message}")
            return None

    def trials(self, study: Study, level: AnyLevel) -> list[Trial]:
        options = study.options
        effort = options.tests, options.test_episodes
        stem = f"{file_stem(level.title)}-{_digest(f'{effort} {level.model_dump_json()}')}"
        seeds = range(options.first_seed, options.first_seed + options.seeds)
        if (stem, seeds) not in self.shared:
            self.shared[stem, seeds] = [Trial(f"{stem}-{seed}", level, seed, *effort) for seed in seeds]
        return self.shared[stem, seeds]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]
