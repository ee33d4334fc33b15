"""Any level as a PettingZoo parallel environment."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ogrefield.arguments import checked_level, checked_overrides, checked_path
from ogrefield.extras import require
from ogrefield.level import Level, load_level

if TYPE_CHECKING:
    from ogrefield.env.parallel import OgrefieldEnv


def parallel_env(
    level: Level | str | Path = "3v1", overrides: Sequence[str] = (), render_mode: str | None = None
) -> "OgrefieldEnv":
    """`level` may be a file or a bundled level's name. Each override is `dotted.key=value`."""
    require("env", "The PettingZoo environment")
    from ogrefield.env.parallel import OgrefieldEnv

    if isinstance(level, Level):
        return OgrefieldEnv(checked_level(level, overrides), render_mode)
    return OgrefieldEnv(load_level(checked_path("level", level), checked_overrides(overrides)), render_mode)
