"""What a level's hierarchy asks for, in plain sentences."""

from collections.abc import Iterator, Sequence

from ogrefield.level.checking.demands import derived
from ogrefield.level.checking.mission_sentences import mission_sentences
from ogrefield.level.checking.place_sentences import place_sentences
from ogrefield.level.options import options_of
from ogrefield.level.problems import shorten
from ogrefield.level.sections.group import GroupSection
from ogrefield.level.sections.model import Level
from ogrefield_ai.groups.combining import Kind

MOST_NAMES = 5  # in one list
MOST_SENTENCES = 40
MEASURE_WORDS = {  # for one member's, and for several members'
    "score": ("score", "scores"),
    "hits": ("number of hits dealt", "numbers of hits dealt"),
    "hurt": ("number of hits taken", "numbers of hits taken"),
    "stolen": ("worth stolen", "amounts stolen"),
    "held": ("time held", "times held"),
}


def listed(names: Sequence[str]) -> str:
    """a, b and c"""
    shown = [shorten(name) for name in names[:MOST_NAMES]]
    if len(names) > MOST_NAMES:
        shown[-1] = f"{len(names) - MOST_NAMES + 1:,} more"
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def measure_words(measure: str) -> tuple[str, str]:
    return MEASURE_WORDS.get(measure, (f"total of `{measure}`", f"totals of `{measure}`"))


def sentences(level: Level) -> list[str]:
    others = list(_other_sentences(level))
    said = [group_sentence(level, name) for name in list(level.groups)[:MOST_SENTENCES]] + others
    if (more := len(level.groups) + len(others) - MOST_SENTENCES) > 0:
        said[MOST_SENTENCES:] = [f"... and {more:,} more."]
    return [*said, *mission_sentences(level, group_sentence)]


def group_sentence(level: Level, name: str) -> str:
    group = level.groups[name]
    return f"{shorten(name)} {_wish(level, group)}.{_who_cares(group)}"


def gap_ends(level: Level, name: str) -> str:
    """What a group's gap is between."""
    group = level.groups[name]
    each = [_called(level, member, "{name}'s {count} ogres") for member in group.members]
    by = f", by {measure_words(group.measure)[0]}" * (group.measure != "score")
    is_pair = sum(map(level.count_of, group.members)) == len(each) == 2
    singly = ", each ogre alone" * any(level.count_of(member) > 1 for member in group.members)
    return f"between {'' if is_pair else 'the top and the bottom of '}{listed(each)}{singly}{by}"


def _wish(level: Level, group: GroupSection) -> str:
    totals = [_called(level, member, "{name} ({count} ogres together)") for member in group.members]
    each = listed([_called(level, member, "{name} (each of {count} ogres)") for member in group.members])
    score, scores = measure_words(group.measure)
    wish = group.combining.wish.format(
        each=each,
        totals=listed(totals),
        first=totals[0],
        second=totals[-1],
        ratio=f"{group.ratio:g}",
        times=f"the {score} of" if group.ratio == 1 else f"{group.ratio:g} times the {score} of",
        formula=group.formula,
        score=score,
        scores=scores,
    )
    if not (formula := derived(group)):
        return wish
    if formula.truth:
        wish = f"wants {group.formula} to be true"
    wish += (
        f", counting {scores}" * (group.measure != "score") + ", all through the episode" * formula.throughout
    )
    return wish + ". That has no best value, so it is an aim to push up" * formula.aim


def _called(level: Level, name: str, crowd: str) -> str:
    count = level.count_of(name)
    return crowd.format(count=f"{count:,}", name=name) if count > 1 else name


def _who_cares(group: GroupSection) -> str:
    if group.combining.kind is Kind.NOTHING:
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
