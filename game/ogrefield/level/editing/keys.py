"""Reading and setting any key of a level's plain data, by its path."""

from collections.abc import Sequence
from typing import Any

from ogrefield.level.editing.rewrite import Data

DROPPED_WHEN_EMPTY = (["pickups", "kinds"], ["goal", "stars"])  # besides the top-level sections


def with_key(entries: Data, old: str, new: str) -> Data:
    return {new if key == old else key: value for key, value in entries.items()}


def key_at(data: Data, path: Sequence[str]) -> Any:
    """None if it is left out."""
    found: Any = data
    for key in path:
        found = found.get(key) if isinstance(found, dict) else None
    return found


def set_key(data: Data, path: Sequence[str], value: Any) -> None:
    """None takes it out, and any top-level section that this empties."""
    *outer, key = path
    if value is None and not (isinstance(found := key_at(data, outer), dict) and key in found):
        return
    section = data
    for step in outer:
        if not isinstance(section.get(step), dict):  # left out, blank, or a switch
            section[step] = {}
        section = section[step]
    section[key] = value
    if value is None:
        del section[key]
        if not section and (len(outer) == 1 or outer in DROPPED_WHEN_EMPTY):
            set_key(data, outer, None)


def set_length(data: Data, path: Sequence[str], value: float) -> None:
    """An episode's, in either unit, in place of the other."""
    section, key = path
    for other in key_at(data, (section,)) or ():
        data[section] = with_key(data[section], other, key)
    set_key(data, path, value)
