"""Bringing a brain of format 1 up to date. It has no critic either, and gets one when it is first used."""

from typing import Any

from ogrefield.level import Level
from ogrefield_ai.groups.combining import gap
from ogrefield_ai.learning.values import Tensors
from ogrefield_ai.learning.values.network import FIRST_INPUT

# "Pickup would help" was 1 for an ogre that was a point behind. In a balance, the critic says about 0.3.
HELP, HELP_SCALE = "pickup would help", 3.0


def migrated(about: dict[str, Any], level: Level, tensors: Tensors) -> tuple[dict[str, Any], Tensors]:
    """The header and the tensors."""
    inputs = about["senses"]["state"] + about["senses"]["action_features"]
    balanced = any(group.combining.shortfall is gap for group in level.groups.values())
    if balanced and HELP in inputs and level.learning.values == "network":
        units = tensors["units"].copy()
        units[:, FIRST_INPUT + inputs.index(HELP)] *= HELP_SCALE
        tensors = tensors | {"units": units}
    return about | {"inputs": inputs}, tensors
