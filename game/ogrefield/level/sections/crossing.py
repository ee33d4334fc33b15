"""A crossing level: two ogres on a grid of stepping stones."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, ValidationInfo, field_validator, model_validator

from ogrefield.level import colours, limits
from ogrefield.level.checking.hierarchy import hierarchy_faults, members_first
from ogrefield.level.checking.outline import counted
from ogrefield.level.problems import quote
from ogrefield.level.sections.group import TEAMS, ClockMayBeHidden, GroupSection
from ogrefield.level.sections.section import AnyCase, Colour, Heading, InBatches, MayBeEmpty, Name, Section
from ogrefield.level.sections.stones import Barrier, Grid, Stone
from ogrefield_ai.groups.arithmetic import names_of

MOST_GROUPS = 20
GROUP_ALPHA_POWER = 0.6  # waiting for a partner pays many steps later, which 1 / visits is too slow to learn

LearningControl = Literal["q-learning", "first-nash", "second-nash", "best-nash"]
Script = Literal["direct", "detour", "random"]


class Rewards(Section):
    """What an ogre is paid."""

    goal: float = Field(
        default=100.0, gt=0, le=limits.WEIGHT, description="For reaching its goal, which ends the game."
    )
    collision: float = Field(
        default=-1.0,
        ge=-limits.WEIGHT,
        le=0,
        description="To both, when they land on one stone that is no goal and bounce back.",
    )


class Crosser(Section):
    """One of the two ogres."""

    start: Stone = Field(description="The stone that it starts on.")
    goal: Stone = Field(description="The stone that it wants. The two ogres may share one.")
    colour: Colour = Field(default_factory=str)  # empty until the level has picked one
    control: Annotated[Literal[LearningControl, Script], AnyCase] = Field(
        default="first-nash",
        description="A learner: plain `q-learning`, or Nash Q-learning that expects the first, the second "
        "or its own best equilibrium. Or a script: `direct`, `random`, or crossing-2's `detour`.",
    )

    @property
    def learns(self) -> bool:
        return self.control in get_args(LearningControl)

    @property
    def rgb(self) -> tuple[float, float, float]:
        """The colour in sRGB, each part from 0 to 1."""
        return colours.rgb(self.colour)

    @model_validator(mode="after")
    def _has_a_way_to_go(self) -> Self:
        if self.start == self.goal:
            raise ValueError("This ogre starts on its goal. Move `start` or `goal`.")
        return self


class CrossingLearning(Section):
    """How the ogres learn. Without groups, the defaults are Hu and Wellman's."""

    episodes: int = Field(default=5000, ge=0, le=10**8, description="How many games to learn from.")
    gamma: float = Field(default=0.99, ge=0, le=0.9999, description="The discount for each step.")
    alpha_power: float | None = Field(
        default=None,
        ge=0,
        le=1,
        description="The learning rate is 1 / visits to this power. Lower forgets early guesses sooner, "
        f"but averages out less luck. Left out, it is 1, or {GROUP_ALPHA_POWER} in a level with groups.",
    )
    epsilon: float = Field(default=1.0, ge=0, le=1, description="The share of random moves while learning.")
    starts: Annotated[Literal["random", "fixed"], AnyCase] = Field(
        default="random", description="While learning, games begin on `random` stones, or as in a match."
    )


class CrossingLevel(Heading):
    """Two ogres step at the same time, and the game ends when either reaches its goal."""

    kind: Annotated[Literal["crossing"], AnyCase] = Field(default="crossing", description="The game to play.")
    grid: Annotated[Grid, MayBeEmpty] = Field(default_factory=Grid, description="The stepping stones.")
    barriers: tuple[Barrier, ...] = Field(
        default=(), fail_fast=True, description="Moves that don't always succeed."
    )
    rewards: Annotated[Rewards, MayBeEmpty] = Field(default_factory=Rewards, description="What is paid.")
    ogres: Annotated[dict[Name, Crosser], InBatches] = Field(description="Exactly two ogres, by name.")
    groups: Annotated[dict[Name, GroupSection], ClockMayBeHidden, InBatches, MayBeEmpty] = Field(
        default_factory=dict, description="Groups of the ogres, whose utilities add to their rewards."
    )
    learning: Annotated[CrossingLearning, MayBeEmpty] = Field(
        default_factory=CrossingLearning, description="How the ogres learn."
    )

    @property
    def pair(self) -> tuple[Crosser, Crosser]:
        first, second = self.ogres.values()
        return first, second

    @property
    def learns(self) -> bool:
        return any(ogre.learns for ogre in self.pair)

    @property
    def summary(self) -> str:
        stones = f"2 ogres on {self.grid.width} by {self.grid.height} stones"
        return f"{stones}, {counted(len(self.barriers), 'barrier')}, {counted(len(self.groups), 'group')}"

    def sentences(self) -> list[str]:
        """What `check` says of it."""
        ogres = [
            f"{name} ({ogre.colour}, {ogre.control}) goes from stone {ogre.start} to stone {ogre.goal}."
            for name, ogre in self.ogres.items()
        ]
        barriers = [
            f"A move {b.move} from stone {b.stone} succeeds {b.passes:.0%} of the time."
            for b in self.barriers
        ]
        groups = [
            f"{name}: {group.formula or group.combine} of {', '.join(group.members)}."
            for name, group in self.groups.items()
        ]
        return [*ogres, *barriers, *groups]

    @property
    def alpha_power(self) -> float:
        if self.learning.alpha_power is not None:
            return self.learning.alpha_power
        return GROUP_ALPHA_POWER if self.groups else 1.0

    @property
    def is_team(self) -> bool:
        """Whether some `sum` or `average` group has both ogres under it."""
        under = {name: {name} for name in self.ogres}
        for name in members_first(self.groups):
            under[name] = {ogre for member in self.groups[name].members for ogre in under[member]}
        return any(group.combine in TEAMS and len(under[name]) == 2 for name, group in self.groups.items())

    @property
    def suits_detour(self) -> bool:
        return self.grid == Grid() and [(ogre.start, ogre.goal) for ogre in self.pair] == [(0, 7), (2, 7)]

    # A validator's `info.data` holds the sound fields above its own, so each fault is told at its own key.

    @field_validator("barriers")
    @classmethod
    def _barriers_fit(cls, barriers: tuple[Barrier, ...], info: ValidationInfo) -> tuple[Barrier, ...]:
        if "grid" not in info.data:
            return barriers
        grid, seen = info.data["grid"], set()
        for barrier in barriers:
            way = f"{barrier.move} from stone {barrier.stone}"
            _check_stone(grid, barrier.stone, "A barrier is on")
            if grid.neighbour(barrier.stone, barrier.move) is None:
                raise ValueError(f"There is no stone {way}. Turn that barrier, or take it out.")
            if way in seen:
                raise ValueError(f"Two barriers bar the way {way}. Keep one.")
            seen.add(way)
        return barriers

    @field_validator("ogres")
    @classmethod
    def _ogres_fit(cls, ogres: dict[str, Crosser], info: ValidationInfo) -> dict[str, Crosser]:
        if len(ogres) != 2:
            raise ValueError(f"A crossing has two ogres, and this has {len(ogres)}. List exactly two.")
        if len({ogre.start for ogre in ogres.values()}) == 1:
            raise ValueError("Both ogres start on one stone. Give each a `start` of its own.")
        if grid := info.data.get("grid"):
            for name, ogre in ogres.items():
                _check_stone(grid, ogre.start, f"{quote(name)} starts on")
                _check_stone(grid, ogre.goal, f"The goal of {quote(name)} is")
        spare = colours.spare_colours({ogre.colour for ogre in ogres.values()})
        return {
            name: ogre.model_copy(update={"colour": ogre.colour or next(spare)})
            for name, ogre in ogres.items()
        }

    @field_validator("groups")
    @classmethod
    def _groups_fit(cls, groups: dict[str, GroupSection], info: ValidationInfo) -> dict[str, GroupSection]:
        if len(groups) > MOST_GROUPS:
            raise ValueError(f"There are {len(groups):,} groups; the limit is {MOST_GROUPS}. Use fewer.")
        if "ogres" in info.data and (fault := next(hierarchy_faults(info.data["ogres"], groups), None)):
            raise ValueError(fault.message)
        for name, group in groups.items():
            if group.measure != "score" or any(each not in group.members for each in names_of(group.program)):
                raise ValueError(f"A crossing has no clock and no measures. Take them out of {quote(name)}.")
        return groups

    @model_validator(mode="after")
    def _scripts_fit(self) -> Self:
        if not self.suits_detour and any(ogre.control == "detour" for ogre in self.pair):
            raise ValueError(
                "`control: detour` knows only a 3 by 3 grid, with the ogres on stones 0 and 2 and both "
                "goals on 7. Use `direct`, or start from crossing-2."
            )
        return self


def _check_stone(grid: Grid, stone: int, subject: str) -> None:
    if stone >= grid.stones:
        raise ValueError(f"{subject} stone {stone}. Use 0 to {grid.stones - 1}, or make the `grid` larger.")
