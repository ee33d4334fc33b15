"""A tree of nodes -> a resolved Level, and everything that is wrong with it."""

import contextlib
import itertools
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from ogrefield.level import limits
from ogrefield.level.checking.defections import defection_faults
from ogrefield.level.checking.hierarchy import hierarchy_faults
from ogrefield.level.checking.missions import mission_faults
from ogrefield.level.checking.places import camp_faults, given_size_faults, map_faults, sense_faults
from ogrefield.level.checking.population import cast_faults, density_faults
from ogrefield.level.checking.workload import count_seats, crowding_faults, episode_faults, seat_faults
from ogrefield.level.kinds import KINDS, AnyLevel
from ogrefield.level.problems import Fault, KeyPath, quote, suggestion
from ogrefield.level.reading.document import Node
from ogrefield.level.reading.dump import dump_faults
from ogrefield.level.reading.map_text import map_text_faults
from ogrefield.level.reading.remedies import explain
from ogrefield.level.reading.resolve import grow_field, paint_sides, start_faults, suit_learning
from ogrefield.level.reading.sizes import as_map, size_faults
from ogrefield.level.reading.values import follow, plain_data
from ogrefield.level.sections.group import GroupSection
from ogrefield.level.sections.model import Level
from ogrefield.level.sections.ogre import Ogre
from ogrefield.level.sections.section import VERSION

MOST_RECHECKED = 5_000  # entries; going through more a second time would hold up the refusal


def validate_any(root: Node, title: str) -> AnyLevel | list[Fault]:
    kind = follow(root, ("kind",))[1].value
    model = KINDS.get(kind.lower(), Level) if isinstance(kind, str) else Level
    if model is Level:
        return validate(root, title)
    data = _titled(root, title)
    if fault := _fault_that_hides_the_rest(data):
        return [fault]
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        return _first(explain(failure.errors(include_url=False), root, model))


def validate(root: Node, title: str) -> Level | list[Fault]:
    """As a foraging level."""
    data = _titled(root, title)
    if fault := _fault_that_hides_the_rest(data):
        return [fault]
    if in_map := _first(map_text_faults(root)):
        del data["map"]
    try:
        written = Level.model_validate(data)
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
        broken = {error["loc"][:1] for error in errors} | {fault.path for fault in in_map}
        return _first(itertools.chain(in_map, explain(errors, root), _faults_in_sound_parts(data, broken)))
    if in_map:
        return _first(itertools.chain(in_map, _faults_in_sound_parts(data, {("map",)})))
    level = suit_learning(grow_field(written), data.get("learning"))
    if faults := _first(
        itertools.chain(
            given_size_faults(written), map_faults(level), start_faults(level), _faults(level, set())
        )
    ):
        return faults
    level = paint_sides(level)
    return list(dump_faults(level)) or level


def _titled(root: Node, title: str) -> dict[str, Any]:
    data = {"title": title} | plain_data(root)
    return data | {"title": title} if data["title"] == "" else data


def _first(faults: Iterator[Fault]) -> list[Fault]:
    return list(itertools.islice(faults, limits.PROBLEMS + 1))


def _fault_that_hides_the_rest(data: dict[str, Any]) -> Fault | None:
    version = data.get("version")
    if isinstance(version, int | float) and version > VERSION:
        return Fault(
            ("version",),
            f"This level is version {version}, which needs a newer Ogrefield: this one reads version "
            f"{VERSION}. Update the game.",
        )
    if (kind := str(data.get("kind", "forage"))).lower() not in KINDS:
        remedy = f"{suggestion(kind, KINDS)} Use one of: {', '.join(KINDS)}.".strip()
        return Fault(("kind",), f"kind can't be {quote(kind)}. {remedy}")
    return next(size_faults(data), None)


def _faults(level: Level, broken: set[KeyPath]) -> Iterator[Fault]:
    yield from cast_faults(level)
    yield from sense_faults(level)
    unsound = _first(hierarchy_faults(level.ogres, level.groups))
    if not unsound and ("groups",) not in broken:
        unsound = _first(defection_faults(level))
    yield from unsound
    if not unsound:
        yield from camp_faults(level)
        yield from mission_faults(level)
    if broken.isdisjoint([("field",), ("pickups",), ("map",)]) and not level.map:
        yield from density_faults(level)
    if level.ogre_count > limits.OGRES:
        return
    seats = 0 if unsound or broken else count_seats(level)
    yield from seat_faults(seats)
    if not broken:
        yield from crowding_faults(level)
    if ("episode",) not in broken and seats <= limits.SEATS:
        yield from episode_faults(level, seats)


def _faults_in_sound_parts(data: dict[str, Any], broken: set[KeyPath]) -> Iterator[Fault]:
    """Checks a copy with stand-ins for the broken parts, so that one run reports every kind of problem."""
    ogres, groups = as_map(data.get("ogres")), as_map(data.get("groups"))
    if not ogres or () in broken or len(ogres) + len(groups) > MOST_RECHECKED:
        return
    sections = {key: value for key, value in data.items() if key in ("field", "map", "pickups", "episode")}
    sound = {key: value for key, value in sections.items() if (key,) not in broken}
    cast = {
        "ogres": {name: _ogre_or_stand_in(entry) for name, entry in ogres.items()},
        "groups": {name: _group_or_stand_in(entry) for name, entry in groups.items()},
    }
    level = Level.model_validate(sound | {"ogres": {"stand-in": {}}}).model_copy(update=cast)
    yield from _faults(grow_field(level), broken)


def _ogre_or_stand_in(entry: Any) -> Ogre:
    with contextlib.suppress(ValidationError):
        return Ogre.model_validate(entry or {})
    count = as_map(entry).get("count")
    return Ogre(count=count) if isinstance(count, int) and 1 <= count <= limits.OGRES else Ogre()


def _group_or_stand_in(entry: Any) -> GroupSection:
    with contextlib.suppress(ValidationError):
        return GroupSection.model_validate(entry)
    members = as_map(entry).get("members")
    names = [name for name in members if isinstance(name, str)] if isinstance(members, list | dict) else []
    return GroupSection.model_construct(combine="none", members=dict.fromkeys(names, 1.0))
