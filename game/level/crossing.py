"""A crossing level: two ogres on a grid of stepping stones. The descriptions are written for designers."""

import graphlib
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, AliasChoices, Field, ValidationInfo, field_validator, model_validator

from game.level import colours, limits
from game.level.model import VERSION, AnyCase, Group, MayBeEmpty, Name, Section
from game.level.outline import counted
from game.level.problems import quote, suggestion
from game.level.resolve import TEAMS

LONGEST_SIDE = 5  # stones; the learners keep a table over every pair of them
MOST_GROUPS = 20
GROUP_ALPHA_POWER = 0.6  # waiting for a partner pays many steps later, which 1 / visits is too slow to learn

Move = Literal["up", "down", "left", "right"]
LearningControl = Literal["q-learning", "first-nash", "second-nash", "best-nash"]
Script = Literal["direct", "detour", "random"]
MOVES: tuple[Move, ...] = get_args(Move)
STRIDES = {"up": (0, 1), "down": (0, -1), "left": (-1, 0), "right": (1, 0)}  # in columns and rows

Stone = Annotated[int, Field(ge=0)]


class Grid(Section):
    """The stones, numbered from 0 at the bottom left, row by row."""

    width: int = Field(default=3, ge=2, le=LONGEST_SIDE, description="Stones from left to right.")
    height: int = Field(default=3, ge=2, le=LONGEST_SIDE, description="Stones from bottom to top.")

    @property
    def stones(self) -> int:
        return self.width * self.height

    def place(self, stone: int) -> tuple[int, int]:
        """Its column and its row."""
        return stone % self.width, stone // self.width

    def neighbour(self, stone: int, move: Move) -> int | None:
        (column, row), (across, up) = self.place(stone), STRIDES[move]
        inside = 0 <= column + across < self.width and 0 <= row + up < self.height
        return stone + across + up * self.width if inside else None


class Barrier(Section):
    """Makes one move from one stone unsure. An ogre that fails stays where it was."""

    stone: Stone = Field(description="The stone that the move starts from.")
    move: Annotated[Move, AnyCase] = Field(description="The way that is barred. The way back is not.")
    passes: float = Field(default=0.5, ge=0, le=1, description="The chance of getting through; 0 is a wall.")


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
    colour: Annotated[str, AfterValidator(colours.read_colour)] = Field(
        default_factory=str,  # empty until the level has picked one
        validation_alias=AliasChoices("colour", "color"),
        description='A name such as red, or "#rrggbb" in quotes. Left out, each gets its own.',
    )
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


class CrossingLevel(Section):
    """Two ogres step at the same time, and the game ends when either reaches its goal."""

    version: int = Field(default=VERSION, ge=1, le=VERSION, description="The version of this file format.")
    kind: Annotated[Literal["crossing"], AnyCase] = Field(default="crossing", description="The game to play.")
    title: str = Field(default_factory=str, description="Shown on screen. Left out, it is the file's name.")
    about: str = Field(default="", description="A sentence for the level picker.")
    grid: Annotated[Grid, MayBeEmpty] = Field(default_factory=Grid, description="The stepping stones.")
    barriers: tuple[Barrier, ...] = Field(default=(), description="Moves that don't always succeed.")
    rewards: Annotated[Rewards, MayBeEmpty] = Field(default_factory=Rewards, description="What is paid.")
    ogres: dict[Name, Crosser] = Field(description="Exactly two ogres, by name.")
    groups: Annotated[dict[Name, Group], MayBeEmpty] = Field(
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
        members = {name: group.members for name, group in self.groups.items()}
        for name in graphlib.TopologicalSorter(members).static_order():
            if name in members:
                under[name] = {ogre for member in members[name] for ogre in under[member]}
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
    def _groups_fit(cls, groups: dict[str, Group], info: ValidationInfo) -> dict[str, Group]:
        if len(groups) > MOST_GROUPS:
            raise ValueError(f"There are {len(groups):,} groups; the limit is {MOST_GROUPS}. Use fewer.")
        if ogres := info.data.get("ogres"):
            for name, group in groups.items():
                _check_group(name, group, set(ogres), set(groups))
        try:
            graphlib.TopologicalSorter({name: group.members for name, group in groups.items()}).prepare()
        except graphlib.CycleError as error:
            cycle = " -> ".join(error.args[1][::-1])
            raise ValueError(f"Take a group out of the one before it in this cycle: {cycle}.") from None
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


def _check_group(name: str, group: Group, ogres: set[str], groups: set[str]) -> None:
    if name in ogres:
        raise ValueError(f"{quote(name)} names both an ogre and a group. Rename one.")
    for member in group.members:
        if member not in ogres | groups:
            remedy = suggestion(member, ogres | groups - {name}) or "Take it out."
            raise ValueError(f"{quote(member)}, in {quote(name)}, is neither an ogre nor a group. {remedy}")
    if group.combine in ("greater", "less") and len(group.members) != 2:
        raise ValueError(f"`{group.combine}` compares exactly two members. Name two in {quote(name)}.")
