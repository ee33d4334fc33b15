"""A foraging level, as frozen records."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, TypeAdapter, ValidationError, field_validator

from ogrefield.level.sections.arena import Crossbows, Episode, Ground, Pickups
from ogrefield.level.sections.group import GroupSection
from ogrefield.level.sections.learning import Learning
from ogrefield.level.sections.ogre import Ogre
from ogrefield.level.sections.section import AnyCase, Heading, InBatches, MayBeEmpty, Name

ACTIONS_PER_SECOND = 2  # at a speed of 1


class Level(Heading):
    """An Ogrefield level. Only `ogres` is required."""

    kind: Annotated[Literal["forage"], AnyCase] = Field(default="forage", description="The game to play.")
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
    ogres: Annotated[dict[Name, Annotated[Ogre, MayBeEmpty]], InBatches] = Field(
        min_length=1, description="The ogres, by name."
    )
    groups: Annotated[dict[Name, GroupSection], InBatches, MayBeEmpty] = Field(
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

    @cached_property
    def listed(self) -> frozenset[str]:
        """The names that are members of some group."""
        return frozenset(member for group in self.groups.values() for member in group.members)

    def count_of(self, member: str) -> int:
        """How many members a name in a group makes: each of an entry's ogres is one."""
        return self.ogres[member].count if member in self.ogres else 1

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
