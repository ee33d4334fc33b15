"""An entry of `camps`."""

from pydantic import Field

from ogrefield.level.sections.section import Section

CARRY = 6.0  # the worth that an ogre can carry, unless its entry says otherwise


class Camp(Section):
    """Where a team's ogres start, and where they must bring their loot to score."""

    zone: str = Field(description="The letter that marks it on the map.")
    raids: bool = Field(default=True, description="False keeps rivals from raiding it.")
