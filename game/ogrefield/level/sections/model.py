"""A foraging level, as frozen records."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError

from ogrefield.level import limits
from ogrefield.level.sections.arena import Crossbows, Episode, Ground, Pickups
from ogrefield.level.sections.camp import Camp
from ogrefield.level.sections.clubs import Clubs
from ogrefield.level.sections.goal import Goal, MayBeOnlyWin
from ogrefield.level.sections.group import ClockMayBeHidden, GroupSection
from ogrefield.level.sections.learning import Learning
from ogrefield.level.sections.ogre import Ogre
from ogrefield.level.sections.order import Orders
from ogrefield.level.sections.pickup_kind import PickupKind
from ogrefield.level.sections.section import (
    AnyCase,
    Heading,
    InBatches,
    MayBeEmpty,
    Name,
    Section,
    optional_key,
)
from ogrefield.level.sections.tile_map import MapText, TileMap

ACTIONS_PER_SECOND = 2  # at a speed of 1

Pay = Annotated[float, Field(gt=0, le=limits.WORTH)]


def _switch(section: type[Section], example: str) -> BeforeValidator:
    """`true` stands for the section with its defaults, and `false` for none."""

    def as_section(given: Any) -> Any:
        if given is None or isinstance(given, dict | section):
            return given
        try:
            return {} if TypeAdapter(bool).validate_python(given) else None
        except ValidationError:
            raise ValueError(f"Write true, false, or a map such as {example}.") from None

    return BeforeValidator(as_section, json_schema_input_type=bool | section)


class Level(Heading):
    """An Ogrefield level. Only `ogres` is required."""

    kind: Annotated[Literal["forage"], AnyCase] = Field(default="forage", description="The game to play.")
    briefing: str = optional_key(
        "", max_length=limits.ABOUT_LENGTH, description="A few sentences for the player, before the match."
    )
    field: Annotated[Ground, MayBeEmpty] = Field(default_factory=Ground, description="The land.")
    map: MapText | None = optional_key(
        None,
        description="Rows of tiles under `map: |`, north first: . grass, # rock, ~ water, = bridge, "
        "`,` mud, ^ wood, and a letter for grass in the zone of that name.",
    )
    pickups: Annotated[Pickups, MayBeEmpty] = Field(default_factory=Pickups, description="What to collect.")
    episode: Annotated[Episode, MayBeEmpty] = Field(default_factory=Episode, description="A match's length.")
    camps: Annotated[dict[Name, Camp], MayBeEmpty] = optional_key(
        {}, description="A home on the map, for each team or entry of `ogres` that is named."
    )
    holds: Annotated[dict[str, Pay], MayBeEmpty] = optional_key(
        {}, description="Zones that pay a team this much a second while it alone stands there."
    )
    clubs: Annotated[Clubs | None, _switch(Clubs, "{reach: 4, stun: 2}")] = optional_key(
        None, description="True gives the ogres clubs; a map also sets `reach`, `stun`, `reload` and `spill`."
    )
    crossbows: Annotated[Crossbows | None, _switch(Crossbows, "{range: 40, stun: 2}")] = Field(
        default=None, description="True arms the ogres; a map also sets `range`, `stun` and `reload`."
    )
    conductor: bool = Field(
        default=False,
        description="True adds a learner that picks where new pickups appear, to help the groups.",
    )
    ogres: Annotated[dict[Name, Annotated[Ogre, MayBeEmpty]], InBatches] = Field(
        min_length=1, description="The ogres, by name."
    )
    groups: Annotated[dict[Name, GroupSection], InBatches, ClockMayBeHidden, MayBeEmpty] = Field(
        default_factory=dict, description="Groups of ogres and of other groups, by name."
    )
    goal: Annotated[Goal | None, MayBeOnlyWin] = optional_key(
        None, description="When the player wins, such as `blues > reds`. A map also sets `stars` and more."
    )
    orders: Annotated[Orders, MayBeEmpty] = optional_key(
        {}, description="What the player may tell the clan during a match. Each swaps some of the groups."
    )
    command: Annotated[dict[Name, Orders], MayBeEmpty] = optional_key(
        {},
        description="For a mission in which the player only arranges the groups, and then watches: "
        "questions, each with answers that are written as `orders` are.",
    )
    learning: Annotated[Learning, MayBeEmpty] = Field(
        default_factory=lambda: Learning.model_validate({}),
        description="How the ogres learn: a preset, and any keys that override it.",
    )

    @cached_property
    def tile_map(self) -> TileMap | None:
        return TileMap(tuple(self.map.split()), self.field.tile) if self.map else None

    @property
    def extent(self) -> tuple[float, float]:
        """The field's width and height, in metres."""
        if self.tile_map:
            return self.tile_map.width, self.tile_map.height
        return self.field.size, self.field.size

    @cached_property
    def pickup_kinds(self) -> dict[str, PickupKind]:
        """A level that names no kinds has one."""
        return self.pickups.kinds or {"gem": PickupKind(count=self.pickups.count)}

    @cached_property
    def map_keys(self) -> list[str]:
        """Those of its keys that bring in the rules of maps, with or without a map."""
        keys = {"map": self.map, "pickups.kinds": self.pickups.kinds, "clubs": self.clubs}
        return [key for key, value in keys.items() if value]

    @property
    def uses_map_rules(self) -> bool:
        return bool(self.map_keys)

    @cached_property
    def camp_of(self) -> dict[str, str]:
        """The key in `camps` of each entry that has one: its own, or else that of its smallest team."""
        largest_first = sorted(
            self.camps, key=lambda name: (name in self.ogres, -len(self.ogres_under(name)))
        )
        return {entry: name for name in largest_first for entry in sorted(self.ogres_under(name))}

    def _camp_after_defecting(self, entry: str) -> str | None:
        """That of the team that it joins, or of the smallest around that. Its own camp stays its own."""
        move = self.ogres[entry].defects
        if not move or entry in self.camps:
            return self.camp_of.get(entry)
        around = [name for name in self.camps if self.ogres_under(move.to) <= self.ogres_under(name)]
        return min(around, key=lambda name: (name != move.to, len(self.ogres_under(name))), default=None)

    def camp_numbers(self, entry: str) -> tuple[int, int]:
        """The places in `camps` of its own, before and after any defection. -1 is none."""
        places: dict[str | None, int] = {name: place for place, name in enumerate(self.camps)}
        return places.get(self.camp_of.get(entry), -1), places.get(self._camp_after_defecting(entry), -1)

    def start_zone(self, entry: str) -> str | None:
        """None stands for anywhere."""
        camp = self.camp_of.get(entry)
        return self.ogres[entry].start or (self.camps[camp].zone if camp else None)

    @cached_property
    def ogre_count(self) -> int:
        return sum(ogre.count for ogre in self.ogres.values())

    @cached_property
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
        return self.conductor or any(ogre.learns for ogre in self.ogres.values())

    @property
    def players_entry(self) -> str | None:
        return next((name for name, ogre in self.ogres.items() if ogre.control == "player"), None)

    @property
    def first_order(self) -> str | None:
        """The one that stands when a match begins: the first that leaves the groups as they are."""
        return next((name for name, order in self.orders.items() if not order.groups), None)

    def with_groups(self, groups: Mapping[str, GroupSection]) -> Self:
        """Each replaces the one of its name, or else is added. The result is not checked."""
        return self.model_copy(update={"groups": self.groups | dict(groups)})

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
