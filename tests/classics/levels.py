"""The bundled classics, with some of their `learning` changed."""

from ogrefield.level import load_any_level

TEAM = "groups.team={combine: sum, members: [left, right]}"


def crossing_level(game, controls, team=False, **learning):
    sides = [f"ogres.{name}.control={one}" for name, one in zip(("left", "right"), controls, strict=True)]
    return load_any_level(f"crossing-{game}", sides + [TEAM] * team + _overrides(learning))


def tavern_level(**learning):
    return load_any_level("tavern", _overrides(learning))


def _overrides(learning):
    return [f"learning.{key}={value}" for key, value in learning.items()]
