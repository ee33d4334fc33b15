"""An entry of a foraging level's `ogres`."""

from typing import Annotated, Literal

from pydantic import Field

from ogrefield.level import colours, limits
from ogrefield.level.sections.camp import CARRY
from ogrefield.level.sections.section import AnyCase, Colour, Formula, Section, optional_key

TOP_SKILL = 5
Trait = Annotated[float, Field(ge=-limits.TRAIT, le=limits.TRAIT)]
Control = Literal["learn", "player", "random", "nearest", "uncontested", "polite", "careful", "tactician"]


class Traits(Section):
    """What a learning ogre enjoys besides pickups. 1 is a clear liking, and a negative weight a dislike."""

    lazy: Trait = Field(default=0.0, description="Likes a rest when it has walked a while.")
    sociable: Trait = Field(default=0.0, description="Likes to be near other ogres.")
    shy: Trait = Field(default=0.0, description="Likes to be far from other ogres.")
    high_ground: Trait = Field(default=0.0, description="Likes hilltops.")
    roaming: Trait = Field(default=0.0, description="Dislikes lingering by a pickup. Not on a map.")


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
    colour: Colour = Field(default_factory=str)  # empty until the loader has picked one
    speed: float = Field(
        default=1.0, ge=0.05, le=10, description="Multiplies how quickly the ogre finishes an action."
    )
    control: Annotated[Control, AnyCase] = Field(
        default="learn", description="Who picks the moves: the ogre learns, the player steers, or a script."
    )
    skill: int | None = optional_key(
        None,
        ge=1,
        le=TOP_SKILL,
        description="On a map: it plays by a bundled brain, from 1 for a beginner to 5, and learns no more.",
    )
    crossbow: bool = Field(
        default=True, description="False leaves these ogres unarmed in a level that turns `crossbows` on."
    )
    club: bool = optional_key(True, description="False leaves these ogres without one where `clubs` is on.")
    carry: float = optional_key(
        CARRY, gt=0, le=limits.WORTH, description="The worth that fills its sack, if it has a camp."
    )
    size: float = optional_key(1.0, ge=0.5, le=3, description="Multiplies its height and its width.")
    start: str | None = optional_key(
        None, description="The zone of the map where it starts. Left out, its camp, or else anywhere."
    )
    traits: Traits | None = Field(default=None, description="Its character, such as {lazy: 1, shy: 0.5}.")
    defects: Defection | None = Field(default=None, description="When it goes over to another team.")

    @property
    def learns(self) -> bool:
        return self.control == "learn" and self.skill is None

    @property
    def played_by(self) -> str:
        """In a word or two. Empty if it learns."""
        return self.control if self.control != "learn" else f"skill {self.skill}" if self.skill else ""

    @property
    def rgb(self) -> tuple[float, float, float]:
        """The colour in sRGB, each part from 0 to 1."""
        return colours.rgb(self.colour)
