"""An entry of `pickups.kinds`."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from ogrefield.level import limits
from ogrefield.level.sections.section import Section


def _as_list(zones: Any) -> Any:
    return [zones] if isinstance(zones, str) else zones or []


class PickupKind(Section):
    """One kind of pickup: what it is worth, where it lies, and how it is taken."""

    count: int = Field(default=1, ge=1, le=limits.PICKUPS, description="How many lie on the field.")
    worth: float = Field(default=1.0, gt=0, le=limits.WORTH, description="What one adds to the score.")
    in_: Annotated[list[str], BeforeValidator(_as_list, json_schema_input_type=list[str] | str)] = Field(
        default_factory=list,
        alias="in",
        max_length=limits.ZONES,
        description="The zones of the map where it appears, such as [g, h]. Left out, anywhere.",
    )
    needs: int = Field(
        default=1,
        ge=1,
        le=limits.LIFTERS,
        description="How many ogres of one side must be within reach at once. They share it.",
    )
    regrows: bool = Field(
        default=False,
        description="True puts them in patches, which grow back the faster the more is left, "
        "and never once stripped.",
    )
