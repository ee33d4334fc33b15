"""One study of a sweep file: some levels, the axes to vary them along, and the seeds."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from ogrefield.level.problems import Place

MOST_SEEDS = 100_000
LEVEL_AXIS = "level"

SeedCount = Annotated[int, Field(ge=1, le=MOST_SEEDS)]


class Options(BaseModel):
    """The keys of a study that hold no settings of a level."""

    model_config = ConfigDict(frozen=True)

    title: str = ""
    about: str = ""
    levels: Annotated[
        list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)
    ] = Field(min_length=1)
    seeds: SeedCount = 4
    first_seed: int = Field(default=0, ge=0, lt=2**32 - MOST_SEEDS)
    quick: SeedCount | None = None
    tests: int = Field(default=10, ge=1, le=200)
    test_episodes: int = Field(default=50, ge=1, le=100_000)
    lines: str | None = None
    compare: str | None = None


class Setting(NamedTuple):
    override: str  # as --set takes it
    place: Place


Axis = dict[str, tuple[Setting, ...]]  # what each of its named choices sets


@dataclass(frozen=True, eq=False)
class Study:
    name: str
    options: Options
    level_places: dict[str, Place]  # each level, and where the file names it
    settings: tuple[Setting, ...]
    axes: dict[str, Axis]

    @property
    def choices(self) -> dict[str, list[str]]:
        return {LEVEL_AXIS: list(self.level_places)} | {name: list(axis) for name, axis in self.axes.items()}

    @property
    def lines(self) -> str:
        """The axis whose choices share a plot."""
        return self.options.lines or list(self.choices)[-1]

    @property
    def compared(self) -> str:
        """The axis whose choices are each tested against its first."""
        return self.options.compare or self.lines
