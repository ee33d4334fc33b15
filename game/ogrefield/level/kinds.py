"""The kinds of level, by the name that `kind` gives each."""

from ogrefield.level.sections.crossing import CrossingLevel
from ogrefield.level.sections.model import Level
from ogrefield.level.sections.tavern import TavernLevel

ClassicLevel = CrossingLevel | TavernLevel
AnyLevel = Level | ClassicLevel

KINDS: dict[str, type[AnyLevel]] = {"forage": Level, "crossing": CrossingLevel, "tavern": TavernLevel}


def only_foraging(kind: str) -> str:
    """Why a classic is refused."""
    return (
        f"This is a {kind} level, and only a foraging level will do here. "
        "It works with check, train, eval, watch, play and sweep."
    )
