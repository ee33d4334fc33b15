"""The rules that a level may turn on. Each file here has one, as `MECHANIC`, and is found without a list."""

import importlib
import pkgutil

from ogrefield.level import Level
from ogrefield.world.hooks import Mechanic

MECHANICS: tuple[Mechanic, ...] = tuple(
    importlib.import_module(f"{__name__}.{module.name}").MECHANIC for module in pkgutil.iter_modules(__path__)
)
_BY_STATE = {mechanic.state: mechanic for mechanic in MECHANICS}


def mechanic_of(state: object) -> Mechanic:
    return _BY_STATE[type(state)]


def used_mechanics(level: Level) -> list[Mechanic]:
    return [mechanic for mechanic in MECHANICS if mechanic.is_used(level)]
