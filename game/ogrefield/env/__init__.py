"""Any level as a PettingZoo environment.

`level` may be a file or a bundled level's name. Of a `brain`, only the critic and the conductor are used.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ogrefield.arguments import checked_level, checked_overrides, checked_path
from ogrefield.extras import require
from ogrefield.level import Level, load_level

if TYPE_CHECKING:
    from ogrefield.env.parallel import OgrefieldEnv
    from ogrefield.env.turns import OgrefieldTurns
    from ogrefield.training.brain import Brain


def parallel_env(
    level: Level | str | Path = "3v1",
    overrides: Sequence[str] = (),
    render_mode: str | None = None,
    step_seconds: float = 0.5,
    brain: "Brain | None" = None,
) -> "OgrefieldEnv":
    """All agents choose together, once a step. Each override is `dotted.key=value`."""
    checked = _level(level, overrides)
    from ogrefield.env.parallel import OgrefieldEnv

    return OgrefieldEnv(checked, render_mode, step_seconds, brain)


def env(
    level: Level | str | Path = "3v1",
    overrides: Sequence[str] = (),
    render_mode: str | None = None,
    brain: "Brain | None" = None,
) -> "OgrefieldTurns":
    """Agents take turns, each when its ogre is ready, exactly as the game's own learners do."""
    checked = _level(level, overrides)
    from ogrefield.env.turns import OgrefieldTurns

    return OgrefieldTurns(checked, render_mode, brain)


def _level(level: Level | str | Path, overrides: Sequence[str]) -> Level:
    require("env", "The PettingZoo environment")
    if isinstance(level, Level):
        return checked_level(level, overrides)
    return load_level(checked_path("level", level), checked_overrides(overrides))
