"""A level's hierarchy as boxes and lines. The drawing is done by page.css."""

import itertools
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

from ogrefield.level import Level
from ogrefield.level.checking.outline import counted
from ogrefield.level.colours import hex_code
from ogrefield.training.report.page import tag

MOST_BOXES = 60
MOST_IN_A_ROW = 8


def diagram(level: Level, caption: str = "") -> Element:
    """Each group is opened once. Lines carry their affiliation, unless it is 1."""
    opened: set[str] = set()
    drawn = itertools.count()

    def row(members: Mapping[str, float]) -> Iterator[Element]:
        for place, (name, affiliation) in enumerate(members.items()):
            if place >= MOST_IN_A_ROW or next(drawn) >= MOST_BOXES:
                yield tag("li", tag("div", f"and {len(members) - place:,} more", class_="box"))
                return
            tie = [] if affiliation == 1 else [tag("span", f"× {affiliation:g}", class_="tie")]
            yield tag("li", *tie, *branch(name))

    def branch(name: str) -> list[Element]:
        if name in level.ogres:
            return [_ogres(level, name)]
        if name in opened:
            return [tag("div", name, tag("small", "drawn already"), class_="box")]
        opened.add(name)
        group = level.groups[name]
        ratio = f" × {group.ratio:g}" * (group.ratio != 1 and group.combining.uses_ratio)
        by = f" by {group.measure}" * (group.measure != "score")
        box = tag("div", name, tag("small", f"{group.formula or group.combine}{ratio}{by}"), class_="box")
        return [box, tag("ul", *row(group.members))]

    listed = {member for group in level.groups.values() for member in group.members}
    tops = {name: 1.0 for name in (*level.groups, *level.ogres) if name not in listed}
    return tag("figure", tag("ul", *row(tops), class_="tree"), tag("figcaption", caption))


def _ogres(level: Level, name: str) -> Element:
    ogre = level.ogres[name]
    about = counted(ogre.count, "ogre") + ("" if ogre.learns else f", {ogre.played_by}")
    return tag(
        "div", name, tag("small", about), class_="box ogre", style=f"border-color: {hex_code(ogre.colour)}"
    )
