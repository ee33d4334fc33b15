"""A level, as frozen records. The descriptions are written for designers: they go into the JSON Schema."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    field_validator,
    model_validator,
)

from game.level import colours, limits
from game.level.formula import Step, names_in, read_formula
from game.level.learning import AnyCase, Learning
from game.level.problems import quote, suggestion

VERSION = 1
DEFAULT_ACTIONS = 100
ACTIONS_PER_SECOND = 2  # at a speed of 1


def _empty_as_defaults(section: Any) -> Any:
    return {} if section is None else section


def _check_name(name: str) -> str:
    if not name.strip() or len(name) > limits.NAME_LENGTH:
        raise ValueError(f"Give it a name of 1 to {limits.NAME_LENGTH} characters.")
    if not name.isprintable() and any(unicodedata.category(character) == "Cc" for character in name):
        raise ValueError("Take the tabs, line breaks and control characters out of the name.")
    return name


def _check_formula(text: str) -> str:
    if not names_in(text):
        raise ValueError("Use at least one name in it, such as -abs(red - 2 * blue).")
    return text


MayBeEmpty = BeforeValidator(_empty_as_defaults)
Name = Annotated[str, AfterValidator(_check_name)]
Formula = Annotated[str, AfterValidator(_check_formula)]
Trait = Annotated[float, Field(ge=-limits.TRAIT, le=limits.TRAIT)]
Affiliation = Annotated[float, Field(ge=0, le=limits.WEIGHT)]
Control = Literal["learn", "player", "random", "nearest", "uncontested", "polite"]
Combine = Literal["sum", "average", "balance", "range", "none", "greater", "less", "formula"]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Ground(Section):
    """The square of rolling land that the ogres walk on."""

    size: float = Field(
        default=160.0,
        ge=limits.SMALLEST_FIELD,
        le=limits.LARGEST_FIELD,
        description="Length of a side, in metres. Left out, it grows with the ogres above six of them.",
    )
    hills: float = Field(default=6.0, ge=0, le=100, description="Height of the hills, in metres; 0 is flat.")
    seed: int = Field(default=1, ge=0, lt=2**32, description="Each number gives another landscape.")
    noise: float = Field(
        default=0.2, ge=0, le=1, description="How much the length of a step varies, as a share of it."
    )


class Pickups(Section):
    """What the ogres collect. A collected pickup comes back somewhere else."""

    count: int = Field(
        default=20,
        ge=1,
        le=limits.PICKUPS,
        description="How many lie on the field. Left out, it is four for each ogre above six ogres.",
    )
    spacing: float = Field(
        default=20.0, ge=0, le=limits.LARGEST_FIELD, description="Least distance between pickups, in metres."
    )
    clearance: float = Field(
        default=10.0,
        ge=0,
        le=limits.LARGEST_FIELD,
        description="Least distance from any ogre at which a pickup appears, in metres.",
    )
    reach: float = Field(
        default=3.0, gt=0, le=limits.LARGEST_FIELD, description="An ogre this close collects it, in metres."
    )


class Episode(Section):
    """How long one match lasts. Give either `actions` or `seconds`."""

    actions: int | None = Field(
        default=None,
        ge=1,
        le=limits.EPISODE_ACTIONS,
        description=f"Actions for each ogre, pooled over all of them. {DEFAULT_ACTIONS} if neither is given.",
    )
    seconds: float | None = Field(
        default=None, gt=0, description="Length on the game's clock, in place of `actions`."
    )

    @model_validator(mode="before")
    @classmethod
    def _one_measure(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        measures = [key for key in ("actions", "seconds") if given.get(key) is not None]
        if len(measures) == 2:
            raise ValueError("Give either `actions` or `seconds`, not both.")
        return given if measures else given | {"actions": DEFAULT_ACTIONS}


class Crossbows(Section):
    """Crossbows stun the ogre that they hit."""

    range: float = Field(
        default=40.0, gt=0, le=limits.LARGEST_FIELD, description="How far a bolt flies, in metres."
    )
    stun: float = Field(default=2.0, ge=0, le=3600, description="Seconds for which a hit ogre stands still.")
    reload: float = Field(default=5.0, ge=0, le=3600, description="Seconds between one ogre's shots.")


class Traits(Section):
    """What a learning ogre enjoys besides pickups. 1 is a clear liking, and a negative weight a dislike."""

    lazy: Trait = Field(default=0.0, description="Likes a rest when it has walked a while.")
    sociable: Trait = Field(default=0.0, description="Likes to be near other ogres.")
    shy: Trait = Field(default=0.0, description="Likes to be far from other ogres.")
    high_ground: Trait = Field(default=0.0, description="Likes hilltops.")


class Defection(Section):
    """A move from one team to another, at most once in an episode."""

    from_: str = Field(alias="from", description="The `sum` group that it leaves, which lists it.")
    to: str = Field(description="The `sum` group that it joins. Its pickups so far stay behind.")
    when: Formula = Field(
        description="A condition on groups' and single ogres' scores, its own `score`, `seconds`, "
        "or `progress` from 0 to 1. For example: reds - blues >= 3 or seconds > 40"
    )


class Ogre(Section):
    """One ogre, or several that are alike."""

    count: int = Field(
        default=1, ge=1, le=limits.OGRES, description="How many. In a group, each is a member of its own."
    )
    colour: Annotated[str, AfterValidator(colours.read_colour)] = Field(
        default_factory=str,  # empty until the loader has picked one
        validation_alias=AliasChoices("colour", "color"),
        description='A name such as red, or "#rrggbb" in quotes. Left out, each side gets its own.',
    )
    speed: float = Field(
        default=1.0, ge=0.05, le=10, description="Multiplies how quickly the ogre finishes an action."
    )
    control: Annotated[Control, AnyCase] = Field(
        default="learn", description="Who picks the moves: the ogre learns, the player steers, or a script."
    )
    crossbow: bool = Field(
        default=True, description="False leaves these ogres unarmed in a level that turns `crossbows` on."
    )
    traits: Traits | None = Field(default=None, description="Its character, such as {lazy: 1, shy: 0.5}.")
    defects: Defection | None = Field(default=None, description="When it goes over to another team.")

    @property
    def rgb(self) -> tuple[float, float, float]:
        """The colour in sRGB, each part from 0 to 1."""
        return colours.rgb(self.colour)


class Group(Section):
    """A relation between members, which the ogres under it are rewarded for keeping."""

    combine: Annotated[Combine, AnyCase] = Field(
        description="What the group wants of its members' scores: a high `sum` or `average`, equal scores "
        "(`balance`, `range`), the first `greater` or `less` than `ratio` times the second, or `none`. "
        "Leave it out to give a `formula`."
    )
    members: dict[str, Affiliation] = Field(
        min_length=1,
        description="Ogres and groups: a list of names, or a map from each name to its affiliation, "
        "which is how much that member cares about this group. In a list each is 1.",
    )
    ratio: float = Field(
        default=1.0,
        gt=0,
        le=limits.WEIGHT,
        description="With `greater` and `less`: the first member is held against this many of the second.",
    )

    formula: Formula | None = Field(
        default=None,
        description="In place of `combine`: arithmetic over the members' totals, which the ogres try to keep "
        "high, such as -abs(red - 2 * blue). `members` may then be left out.",
    )

    @property
    def program(self) -> tuple[Step, ...]:
        return read_formula(self.formula) if self.formula else ()

    @model_validator(mode="before")
    @classmethod
    def _formula_implies_the_rest(cls, given: Any) -> Any:
        if not isinstance(given, dict) or given.get("formula") is None:
            return given
        try:
            members = names_in(given["formula"])
        except (ValueError, TypeError):
            members = []  # the field's own check says what is wrong
        return {"combine": "formula", "members": members or ["?"]} | given

    @model_validator(mode="after")
    def _formula_fits(self) -> Self:
        if (self.combine == "formula") != (self.formula is not None):
            raise ValueError("Give the group either `combine` or `formula: ARITHMETIC`, and not both.")
        for name in names_in(self.formula) if self.formula else ():
            if name not in self.members:
                remedy = suggestion(name, self.members) or "Add it to `members`."
                raise ValueError(f"The formula uses {quote(name)}, which is not a member. {remedy}")
        return self

    @field_validator("combine", mode="before")
    @classmethod
    def _null_as_none(cls, word: Any) -> Any:
        return "none" if word is None else word

    @field_validator("members", mode="before", json_schema_input_type=list[str] | dict[str, Affiliation])
    @classmethod
    def _list_as_map(cls, members: Any) -> Any:
        if isinstance(members, dict):
            return members
        if not isinstance(members, list) or not all(isinstance(name, str) for name in members):
            raise ValueError("Write a list of names, [a, b], or a map of affiliations, {a: 3, b: 1}.")
        for name, times in Counter(members).items():
            if times > 1:
                raise ValueError(f"{quote(name)} is listed {times} times. List each member once.")
        return dict.fromkeys(members, 1.0)


class Level(Section):
    """An Ogrefield level. Only `ogres` is required."""

    version: int = Field(default=VERSION, ge=1, le=VERSION, description="The version of this file format.")
    kind: Annotated[Literal["forage"], AnyCase] = Field(default="forage", description="The game to play.")
    title: str = Field(default_factory=str, description="Shown on screen. Left out, it is the file's name.")
    about: str = Field(default="", description="A sentence for the level picker.")
    field: Annotated[Ground, MayBeEmpty] = Field(default_factory=Ground, description="The land.")
    pickups: Annotated[Pickups, MayBeEmpty] = Field(default_factory=Pickups, description="What to collect.")
    episode: Annotated[Episode, MayBeEmpty] = Field(default_factory=Episode, description="A match's length.")
    crossbows: Crossbows | None = Field(
        default=None, description="True arms the ogres; a map also sets `range`, `stun` and `reload`."
    )
    conductor: bool = Field(
        default=False,
        description="True adds a learner that picks where new pickups appear, to help the groups.",
    )
    ogres: dict[Name, Annotated[Ogre, MayBeEmpty]] = Field(min_length=1, description="The ogres, by name.")
    groups: Annotated[dict[Name, Group], MayBeEmpty] = Field(
        default_factory=dict, description="Groups of ogres and of other groups, by name."
    )
    learning: Annotated[Learning, MayBeEmpty] = Field(
        default_factory=lambda: Learning.model_validate({}),
        description="How the ogres learn: a preset, and any keys that override it.",
    )

    @field_validator("crossbows", mode="before", json_schema_input_type=bool | Crossbows)
    @classmethod
    def _switch_as_section(cls, given: Any) -> Any:
        if given is None or isinstance(given, dict | Crossbows):
            return given
        try:
            return {} if TypeAdapter(bool).validate_python(given) else None
        except ValidationError:
            raise ValueError("Write true, false, or a map such as {range: 40, stun: 2}.") from None

    @cached_property
    def ogre_count(self) -> int:
        return sum(ogre.count for ogre in self.ogres.values())

    @property
    def actions_per_second(self) -> float:
        """By all the ogres together, on flat ground."""
        return ACTIONS_PER_SECOND * sum(ogre.count * ogre.speed for ogre in self.ogres.values())

    @cached_property
    def ogre_ranges(self) -> dict[str, range]:
        """Each entry's ogres as indices, entry by entry in file order."""
        ranges, start = {}, 0
        for name, ogre in self.ogres.items():
            ranges[name] = range(start, start + ogre.count)
            start += ogre.count
        return ranges

    @cached_property
    def learns(self) -> bool:
        return self.conductor or any(ogre.control == "learn" for ogre in self.ogres.values())

    def ogres_under(self, name: str) -> frozenset[str]:
        """The entries of `ogres` under a group at any depth; for an entry, the entry itself."""
        if name in self.ogres:
            return frozenset([name])
        if name not in self._under:
            self._under[name] = frozenset().union(*map(self.ogres_under, self.groups[name].members))
        return self._under[name]

    @cached_property
    def _under(self) -> dict[str, frozenset[str]]:
        return {}

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        copy = super().model_copy(update=update, deep=deep)
        # pydantic copies cached properties too, and the update would leave them stale.
        for cached in copy.__dict__.keys() - type(self).model_fields.keys():
            del copy.__dict__[cached]
        return copy
