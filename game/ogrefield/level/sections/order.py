"""An entry of `orders`, or an answer under `command`."""

from typing import Annotated

from ogrefield.level import limits
from ogrefield.level.sections.group import GroupSection
from ogrefield.level.sections.section import MayBeEmpty, Name, Section, optional_key


class Order(Section):
    """A change to the hierarchy that the player may ask for."""

    about: str = optional_key("", max_length=limits.TITLE_LENGTH, description="A sentence for the player.")
    groups: Annotated[dict[Name, GroupSection], MayBeEmpty] = optional_key(
        {},
        description="Laid over the level's groups: each replaces the one of its name, or else is added. "
        "Left out, the level's own groups stand.",
    )


Orders = dict[Name, Annotated[Order, MayBeEmpty]]
