import itertools
import math
import pickle

import pytest
from pydantic import ValidationError

from ogrefield.level import Crossbows, Level, LevelError, parse_level
from ogrefield.level.colours import NAMED, rgb

THREE_AGAINST_ONE = """
ogres:
  grunt: {count: 3}
  loner: {}
groups:
  horde: {combine: sum, members: [grunt]}
  match: {combine: balance, members: {horde: 3, loner: 1, grunt: 0}}
"""


def colours_of(text):
    return [ogre.colour for ogre in parse_level(text).ogres.values()]


def test_only_ogres_is_required():
    level = parse_level("ogres:\n  solo:\n", "some/where/first try.yaml")
    assert level.model_dump(exclude={"learning"}, exclude_none=True) == {
        "version": 1,
        "kind": "forage",
        "title": "first try",
        "about": "",
        "field": {"size": 160, "hills": 6, "seed": 1, "noise": 0.2},
        "pickups": {"count": 20, "spacing": 20, "clearance": 10, "reach": 3},
        "episode": {"actions": 100},
        "conductor": False,
        "ogres": {"solo": {"count": 1, "colour": "red", "speed": 1, "control": "learn", "crossbow": True}},
        "groups": {},
    }


def test_empty_sections_mean_the_defaults():
    empty = "ogres: {a: }\nfield:\npickups:\nepisode:\ngroups:\nlearning:\ncrossbows:\n"
    assert parse_level(empty) == parse_level("ogres: {a: {}}")


def test_ogres_are_numbered_and_found_under_their_groups():
    level = parse_level(THREE_AGAINST_ONE)
    assert level.ogre_count == 4
    assert level.ogre_ranges == {"grunt": range(3), "loner": range(3, 4)}
    assert level.ogres_under("match") == {"grunt", "loner"}
    assert level.ogres_under("horde") == level.ogres_under("grunt") == {"grunt"}
    assert level.groups["horde"].members == {"grunt": 1}
    assert list(level.groups["match"].members.items()) == [("horde", 3), ("loner", 1), ("grunt", 0)]


def test_a_level_learns_if_any_ogre_does():
    assert parse_level("ogres: {a: {control: player}, b: {}}").learns
    assert not parse_level("ogres: {a: {control: player}, b: {control: polite}}").learns


def test_a_level_is_frozen_and_a_changed_copy_is_not_stale():
    level = parse_level(THREE_AGAINST_ONE)
    with pytest.raises(ValidationError):
        level.field.size = 10
    assert level.ogre_count == 4
    assert level.model_copy(update={"ogres": {"loner": level.ogres["loner"]}}).ogre_count == 1


def test_levels_and_errors_can_be_sent_to_other_processes():
    level = parse_level(THREE_AGAINST_ONE)
    assert pickle.loads(pickle.dumps(level)) == level
    with pytest.raises(LevelError) as caught:
        parse_level("ogres: 3")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_seconds_leave_actions_unset():
    episode = parse_level("ogres: {a: }\nepisode: {seconds: 30}").episode
    assert (episode.actions, episode.seconds) == (None, 30)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("true", Crossbows(range=40, stun=2, reload=5)),
        ("On", Crossbows()),
        ("{}", Crossbows()),
        ("{stun: 4}", Crossbows(stun=4)),
        ("false", None),
        ("no", None),
    ],
)
def test_crossbows_are_a_switch_or_a_map(written, expected):
    assert parse_level(f"ogres: {{a: }}\ncrossbows: {written}").crossbows == expected


@pytest.mark.parametrize(
    ("ogres", "given", "size", "count"),
    [
        (6, "", 160, 20),
        (7, "", 189.3, 28),
        (20, "", 320, 80),
        (20, "pickups: {count: 5}", 320, 5),
        (20, "pickups: {count: 320}", 640, 320),
        (20, "field: {size: 1000}", 1000, 80),
        (20, "field: {size: 160}", 160, 35),
    ],
)
def test_an_omitted_size_and_count_grow_with_the_ogres(ogres, given, size, count):
    level = parse_level(f"ogres: {{a: {{count: {ogres}}}}}\n{given}")
    assert (level.field.size, level.pickups.count) == (size, count)


def test_a_side_shares_a_colour_that_nobody_else_wears():
    assert colours_of("""
ogres: {a: , b: , c: , d: {colour: red}, e: }
groups:
  west: {combine: sum, members: [a, b]}
  east: {combine: average, members: [c, d]}
  match: {combine: balance, members: [west, east, e]}
  everyone: {combine: sum, members: [west, east]}
""") == ["blue", "blue", "red", "red", "yellow"]


def test_squads_wear_their_army_s_colour():
    assert colours_of("""
ogres: {a: , b: , c: }
groups:
  left: {combine: sum, members: [a]}
  right: {combine: sum, members: [b]}
  army: {combine: sum, members: [left, right]}
  match: {combine: balance, members: [army, c]}
""") == ["red", "red", "blue"]


def test_colours_never_run_out_and_green_is_the_last_name():
    colours = colours_of("ogres:\n" + "".join(f"  o{index}:\n" for index in range(200)))
    assert colours[len(NAMED) - 1] == "green"
    assert len({rgb(colour) for colour in colours}) == 200


def test_rgb_is_the_hex_code_from_0_to_1():
    assert parse_level("ogres: {a: {colour: '#FF3300'}}").ogres["a"].rgb == (1, 0.2, 0)


def test_the_first_sides_differ_without_telling_red_from_green():
    seen = [((red + green) / 2, blue) for red, green, blue in map(rgb, list(NAMED)[:6])]
    assert min(math.dist(a, b) for a, b in itertools.combinations(seen, 2)) > 0.15


def test_the_schema_describes_every_key():
    schema = Level.model_json_schema()
    sections = [schema, *(section for name, section in schema["$defs"].items() if name != "Learning")]
    keys = [item for section in sections for item in section.get("properties", {}).items()]
    assert len(keys) > 25
    assert [name for name, key in keys if not key.get("description")] == []
