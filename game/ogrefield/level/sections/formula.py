"""Formulas in a level, over the ogres' measures."""

import functools

from ogrefield.level import limits
from ogrefield_ai.groups.arithmetic import Program, names_of
from ogrefield_ai.groups.reading import parse_formula

MEASURES = ("score", "hits", "hurt", "stolen", "held")  # each ogre's running totals


@functools.lru_cache(maxsize=limits.OGRES + limits.GROUPS)
def read_formula(text: str) -> Program:
    """Raises ValueError, whose text is the remedy."""
    return parse_formula(text, MEASURES)


def names_in(text: str) -> list[str]:
    """Each once, in the order of their first use, and without their measures."""
    names = names_of(read_formula(text))
    return list(dict.fromkeys(name if isinstance(name, str) else name[0] for name in names))
