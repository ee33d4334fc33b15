"""The thesis's states and actions (4.2.5, 4.2.6, 5.1.1), which `check` counts without compiling anything."""

import math

from ogrefield.level.sections.learning import Learning

DISTANCES = 67  # in steps, from 0 to 200 m
ORDINALS = ("nearest", "second nearest", "third nearest")


def _pickups(learning: Learning) -> list[str]:
    return [f"{ordinal} pickup" for ordinal in ORDINALS[: learning.nearest]]


def thesis_state(learning: Learning) -> dict[str, int]:
    """Each feature's name, and how many whole values it can take."""
    pickups = _pickups(learning)
    others = ["front runner"] if learning.others in ("any", "both") else []
    others += [f"contender for {pickup}" for pickup in pickups if learning.others in ("each", "both")]
    state = {f"steps to {pickup}": DISTANCES for pickup in pickups}
    for other in others:
        state |= {
            f"{other}: steps to go": DISTANCES,
            f"{other}: team-mate": 2,
            f"{other}: lose, draw, win": 3,
        }
    return state


def thesis_actions(learning: Learning) -> tuple[str, ...]:
    return tuple(f"{way} {pickup}" for pickup in _pickups(learning) for way in ("towards", "away from"))


def state_action_pairs(learning: Learning) -> int | None:
    """For each ogre. None for the default senses, which are continuous."""
    if learning.senses != "thesis":
        return None
    return math.prod(thesis_state(learning).values()) * len(thesis_actions(learning))
