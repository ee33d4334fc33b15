"""The `clubs` section."""

from pydantic import Field

from ogrefield.level import limits
from ogrefield.level.sections.section import Section


class Clubs(Section):
    """A club stuns the ogre that it hits, and spills part of its load."""

    reach: float = Field(
        default=4.0, gt=0, le=limits.LARGEST_FIELD, description="How near a rival must be, in metres."
    )
    stun: float = Field(default=2.0, ge=0, le=3600, description="Seconds for which a hit ogre stands still.")
    reload: float = Field(default=5.0, ge=0, le=3600, description="Seconds between one ogre's blows.")
    spill: float = Field(default=0.5, ge=0, le=1, description="The share of its load that a hit ogre drops.")
    safe: float = Field(
        default=10.0, ge=0, le=3600, description="Seconds for which a hit ogre can't be hit again."
    )
