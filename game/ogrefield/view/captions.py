"""A few words on an ogre or a group, for its box in a diagram."""

import heapq
from collections.abc import Callable

from ogrefield.level import Level, Ogre

TRAIT_WORDS = {  # for a liking, and for a dislike
    "lazy": ("lazy", "restless"),
    "sociable": ("sociable", "aloof"),
    "shy": ("shy", "bold"),
    "high_ground": ("hill-loving", "valley-loving"),
    "roaming": ("roaming", "lingering"),
}
MOST_MEASURED = 16  # names


def caption(level: Level, name: str) -> str:
    if name in level.groups:
        group = level.groups[name]
        entry, by = group.combining, f"{group.measure}: " * (group.measure != "score")
        if entry.sign and len(group.members) == 2:
            times = f"{group.ratio:g} × " * (group.ratio != 1 and entry.uses_ratio)
            return by + f" {entry.sign} {times}".join(group.members)
        return by + (group.formula or group.combine)
    ogre = level.ogres[name]
    facts = [f"{ogre.count:,} ogres" if ogre.count > 1 else "1 ogre", *trait_words(ogre)]
    facts += [ogre.played_by] * (not ogre.learns) + ["defects"] * bool(ogre.defects)
    facts += [f"size {ogre.size:g}"] * (ogre.size != 1)
    return ", ".join(facts + [f"speed {ogre.speed:g}"] * (ogre.speed != 1))


def trait_words(ogre: Ogre) -> list[str]:
    """Only a learner's traits do anything."""
    traits = ogre.traits if ogre.traits and ogre.control == "learn" else ()
    return [TRAIT_WORDS[trait][weight < 0] for trait, weight in traits if weight]


def widest_label(
    level: Level, measure: Callable[[str], float], measure_caption: Callable[[str], float]
) -> float:
    """Of the names and their captions. In a crowd only the longest names are measured."""
    names = heapq.nlargest(MOST_MEASURED, [*level.ogres, *level.groups], key=len)
    return max(max(measure(name), measure_caption(caption(level, name))) for name in names)
