"""The sections that set the scene of a foraging level: the land, the pickups, the clock and the weapons."""

from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from ogrefield.level import limits
from ogrefield.level.sections.pickup_kind import PickupKind
from ogrefield.level.sections.section import AnyCase, MayBeEmpty, Name, Section, optional_key

DEFAULT_ACTIONS = 100
ON_A_MAP = {"spacing": 3.0, "clearance": 6.0}  # the pickups' defaults there, as zones are small

Palette = Literal["meadow", "autumn", "winter", "desert"]


class Ground(Section):
    """The rolling land that the ogres walk on."""

    size: float = Field(
        default=160.0,
        ge=limits.SMALLEST_FIELD,
        le=limits.LARGEST_FIELD,
        description="Length of a side, in metres. Left out, it grows with the ogres above six of them. "
        "A map sets it, to its longer side.",
    )
    hills: float = Field(default=6.0, ge=0, le=100, description="Height of the hills, in metres; 0 is flat.")
    seed: int = Field(default=1, ge=0, lt=2**32, description="Each number gives another landscape.")
    noise: float = Field(
        default=0.2, ge=0, le=1, description="How much the length of a step varies, as a share of it."
    )
    tile: float = optional_key(
        6.0, ge=limits.SMALLEST_TILE, le=limits.LARGEST_TILE, description="A tile of the map, in metres."
    )
    palette: Annotated[Palette, AnyCase] = optional_key(
        "meadow", description="The colours of the land. It changes no rule."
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
    kinds: Annotated[dict[Name, Annotated[PickupKind, MayBeEmpty]], MayBeEmpty] = optional_key(
        {}, description="Kinds of pickup, by name, in place of `count`."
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
