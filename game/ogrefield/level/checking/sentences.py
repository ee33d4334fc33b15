"""What a level's hierarchy asks for, in plain sentences."""

from collections.abc import Iterator, Sequence

from ogrefield.level.checking.place_sentences import place_sentences
from ogrefield.level.options import options_of
from ogrefield.level.problems import shorten
from ogrefield.level.sections.group import GroupSection
from ogrefield.level.sections.model import Level

MOST_NAMES = 5  # in one list
MOST_SENTENCES = 40


def listed(names: Sequence[str]) -> str:
    """a, b and c"""
    shown = [shorten(name) for name in names[:MOST_NAMES]]
    if len(names) > MOST_NAMES:
        shown[-1] = f"{len(names) - MOST_NAMES + 1:,} more"
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def sentences(level: Level) -> list[str]:
    said = [group_sentence(level, name) for name in level.groups] + list(_other_sentences(level))
    if len(said) > MOST_SENTENCES:
        said[MOST_SENTENCES:] = [f"... and {len(said) - MOST_SENTENCES:,} more."]
    return said


def group_sentence(level: Level, name: str) -> str:
    group = level.groups[name]
    return f"{shorten(name)} {_wish(level, group)}.{_who_cares(group)}"


def _wish(level: Level, group: GroupSection) -> str:
    totals = [_called(level, member, "{name} ({count} ogres together)") for member in group.members]
    each = listed([_called(level, member, "{name} (each of {count} ogres)") for member in group.members])
    times = "as much as" if group.ratio == 1 else f"{group.ratio:g} times as much as"
    match group.combine:
        case "sum":
            return f"is a team: it adds up the pickups of {listed(totals)}"
        case "average":
            return f"is a team that scores the mean for each ogre, over {listed(totals)}"
        case "balance":
            return f"wants equal scores for {each}"
        case "range":
            return f"wants the best and the worst score close together, among {each}"
        case "greater" | "less":
            bound = "at least" if group.combine == "greater" else "at most"
            return f"wants {totals[0]} to score {bound} {times} {totals[1]}"
        case "formula":
            return f"wants {group.formula} to be as high as it can"
    return f"asks nothing of {each}: it only shows the scores"


def _called(level: Level, name: str, crowd: str) -> str:
    count = level.count_of(name)
    return crowd.format(count=f"{count:,}", name=name) if count > 1 else name


def _who_cares(group: GroupSection) -> str:
    if group.combine == "none":
        return ""
    keenest = max(group.members.values())
    most = [member for member, affiliation in group.members.items() if affiliation == keenest]
    careless = [member for member, affiliation in group.members.items() if affiliation == 0]
    if careless:
        return f" It means nothing to {listed(careless)}."
    return f" It matters most to {listed(most)}." if len(most) < len(group.members) else ""


def _other_sentences(level: Level) -> Iterator[str]:
    learners = (name for name, ogre in level.ogres.items() if ogre.control == "learn")
    if free := [name for name in learners if name not in level.listed]:
        yield f"No group holds back {listed(free)}."
    for name, ogre in level.ogres.items():
        if move := ogre.defects:
            yield f"{shorten(name)} goes over from {move.from_} to {move.to} when {move.when}."
    yield from place_sentences(level)
    for option in options_of(type(level)):
        if option.key in level.model_fields_set and (value := getattr(level, option.key)):
            yield option.sentence(value)
