"""Any level as a PettingZoo parallel environment."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from game.extras import require
from game.level import Level, dump_level, load_level, parse_level

if TYPE_CHECKING:
    from game.env.parallel import OgrefieldEnv


def parallel_env(
    level: Level | str | Path = "3v1", overrides: Sequence[str] = (), render_mode: str | None = None
) -> "OgrefieldEnv":
    """`level` may be a file or a bundled level's name. Each override is `dotted.key=value`."""
    require("env", "The PettingZoo environment")
    from game.env.parallel import OgrefieldEnv

    if isinstance(level, Level):
        return OgrefieldEnv(
            parse_level(dump_level(level), "level", overrides) if overrides else level, render_mode
        )
    return OgrefieldEnv(load_level(level, overrides), render_mode)
