import json

import jsonschema
import numpy as np
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from ogrefield.level import LevelError, Tile, dump_level, parse_level
from ogrefield.level.checking.cautions import cautions
from ogrefield.level.checking.outline import summary
from ogrefield.level.checking.sentences import sentences
from ogrefield.level.editing import changes
from ogrefield.level.editing.edit_session import EditSession
from ogrefield.level.reading.schema import level_schema

RIVER = """\
map: |
  #^gg~~..BB
  AA..==.c..
  AA,,~~.HH#
pickups:
  kinds:
    gem: {count: 4, in: [g]}
    chest: {count: 2, worth: 5, needs: 2, in: c}
    berry: {count: 3, regrows: true}
camps:
  reds: {zone: A}  # the west bank
  boss: {zone: B, raids: false}
holds: {H: 0.2}
clubs: true
ogres:
  red: {count: 2, carry: 7.5}
  boss: {size: 1.6, start: H, club: false}
groups:
  reds: {combine: sum, members: [red]}
"""


def problems(text, *overrides):
    with pytest.raises(LevelError) as caught:
        parse_level(text, overrides=overrides)
    return caught.value.problems


def test_the_first_row_is_north_and_the_map_sets_the_size():
    level = parse_level(RIVER)
    tiles = level.tile_map
    assert (level.extent, level.field.size, level.pickups.count) == ((60, 18), 60, 9)
    assert (tiles.tiles[2, 0], tiles.tiles[2, 1], tiles.tiles[0, 2]) == (Tile.ROCK, Tile.WOOD, Tile.MUD)
    assert tiles.tiles[:, 4].tolist() == [Tile.WATER, Tile.BRIDGE, Tile.WATER]
    assert tiles.centres(tiles.within("B")).tolist() == [[51, 15], [57, 15]]
    assert tiles.zone_names == ("A", "B", "H", "c", "g") and tiles.walkable.sum() == 24
    assert [level.start_zone(name) for name in level.ogres] == ["A", "H"]


def test_an_ogre_belongs_to_the_smallest_team_with_a_camp():
    more = ["groups.all={combine: sum, members: [reds, boss, scout]}", "ogres.scout={}", "camps.all.zone=H"]
    assert parse_level(RIVER, overrides=more).camp_of == {"red": "reds", "boss": "boss", "scout": "all"}


def test_a_level_without_the_keys_is_dumped_without_them():
    level = parse_level("ogres: {solo: {}}")
    data = json.loads(level.model_dump_json())
    assert data.keys().isdisjoint(["map", "camps", "holds", "clubs"])
    assert list(data["field"]) == ["size", "hills", "seed", "noise"]
    assert data["ogres"]["solo"].keys().isdisjoint(["carry", "size", "start", "club"])


@settings(max_examples=60, derandomize=True, database=None, deadline=None)
@given(st.lists(st.text("#~=,^.nNyYe", min_size=3, max_size=3), max_size=4))
def test_any_map_is_dumped_row_for_row_and_loads_back(rows):
    block = "".join(f"  {row}\n" for row in [*rows, "ny."])
    level = parse_level(f"map: |\n{block}holds: {{n: 1}}\ncamps: {{a: {{zone: y}}}}\nogres: {{a: }}")
    assert f"map: |\n{block}" in dump_level(level)
    assert parse_level(dump_level(level)) == level


@pytest.mark.parametrize(
    "saved",
    [
        RIVER.replace("\n", "\r\n"),
        RIVER.replace("\n", "   \n"),
        RIVER.replace("\n", "\n\n"),
        RIVER.replace("\n", " \r\n      \r\n"),
        RIVER.replace("BB\n", "BB\t\n"),
        RIVER.replace("|", "|-"),
        RIVER.encode("utf-16"),
    ],
)
def test_line_ends_trailing_spaces_and_blank_lines_change_nothing(saved):
    assert parse_level(saved) == parse_level(RIVER)


@pytest.mark.parametrize(
    ("old", "new", "line", "column", "words"),
    [
        ("==.c", "==?c", 3, 9, "unknown tile `?`"),
        ("  AA..==.c", "\n\n  AA..==?c", 5, 9, "Row 2 of the map"),
        ("#^gg", "#^g", 2, 12, "Row 1 of the map is ragged: it has 9 tiles"),
        (".HH#", ".HH##", 4, 13, "Row 3 of the map is ragged"),
        ("  AA,,", "   AA,", 4, 3, "a space"),
        ("==.c..", "==.c..  # ford", 3, 13, "keep comments above"),
        ("in: [g]", "in: [g, G]", 7, 29, "Did you mean `g`?"),
        ("in: c", "in: x", 8, 47, "the zone `x`, which has no tiles"),
        ("zone: A", "zone: Z", 11, 16, "camps.reds.zone"),
        ("{H: 0.2}", "{Q: 0.2}", 13, 9, "use one of: A, B, H, c, g"),
        ("start: H", "start: hill", 17, 28, "one letter"),
    ],
)
def test_a_bad_tile_or_zone_is_refused_with_its_line_and_column(old, new, line, column, words):
    text = RIVER.replace(old, new)
    for saved in (text, text.replace("\n", "\r\n").encode("utf-16")):
        (problem,) = problems(saved)
        assert (problem.line, problem.column) == (line, column)
        assert words in problem.message and f"line {line}, column {column}: " in str(problem)


@pytest.mark.parametrize(
    "rows",
    [
        "\n  ..A\n  ...",
        " >\n  ..A\n  ...",
        "\n  ###\n  A..\n  ###",
        "\n  ###",
        "\n  ,,A\n  ...",
        " [..A, ...]",
    ],
)
def test_a_map_without_its_bar_is_told_so(rows):
    (problem,) = problems(f"title: Bare\nmap:{rows}\nogres: {{a: }}")
    assert problem.line == 2 and "`map: |`" in problem.message


@pytest.mark.parametrize(
    ("overrides", "words"),
    [
        (["field.size=200"], "use field.tile"),
        (["pickups.count=5"], "pickups.kinds.gem.count"),
        (["pickups.kinds.gems.count=5"], "Did you mean `gem`?"),
        (["pickups.kinds.gem=5"], "`gem: {count: 5, worth: 1}`"),
        (["camps.red2.zone=A"], "neither an ogre nor a team"),
        (["camps.reds=A"], "`reds: {zone: A}`"),
        (["groups.reds.combine=balance"], "isn't a team"),
        (["groups.twin={combine: sum, members: [red]}", "camps.twin.zone=B"], "only one home"),
        (["ogres.red.count=300"], "square metres"),
        (["field.tile=50", "ogres.red.count=2000"], "the limit on a map is 2,000"),
        (["map=" + "A" * 257], "the limit is 256 a side"),
        (["map=null"], "The level has no `map`"),
        (["field.palette=autum"], "Did you mean `autumn`?"),
    ],
)
def test_keys_that_disagree_are_refused_with_a_remedy(overrides, words):
    first = problems(RIVER, *overrides)[0]
    assert words in first.message and first.override in overrides


def test_a_stored_level_takes_another_tile_map_or_kind():
    level = parse_level(
        dump_level(parse_level(RIVER)), overrides=["field.tile=8", "pickups.kinds.gem.count=10"]
    )
    assert (level.extent, level.field.size, level.pickups.count) == ((80, 24), 80, 15)
    meadow = dump_level(parse_level("ogres: {solo: {}}"))
    level = parse_level(meadow, overrides=['map="....\\n.##."', "pickups.kinds.nut={count: 3}"])
    assert (level.extent, level.pickups.count) == ((24, 12), 3)


def test_the_largest_map_holds_the_most_ogres():
    rows = "".join(f"  {'.' * 256}\n" for _ in range(256))
    level = parse_level(f"map: |\n{rows}ogres: {{a: {{count: 2000}}}}")
    assert np.all(level.tile_map.walkable) and level.pickups.count == 8000 and not cautions(level)


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ({}, []),
        ({"needs: 2": "needs: 3"}, [("unliftable", ["chest"])]),
        ({"  reds: {zone: A}": ""}, [("unused-carry", ["red"])]),
        ({"==.c..": "==#c#.", "~~..BB": "~~.#BB", ".HH#": ".#HH"}, ["unreachable-loot", "unreachable-camp"]),
        ({"==.c..": "==.c##", "..BB": ".#BB"}, [("unreachable-camp", ["boss", "boss"])]),
        ({"==": "~~"}, [("unreachable-camp", ["reds"])]),
    ],
)
def test_check_warns_of_what_cannot_be_reached_or_lifted(edits, expected):
    text = RIVER
    for old, new in edits.items():
        text = text.replace(old, new)
    found = [(caution.kind, caution.names) for caution in cautions(parse_level(text))]
    assert expected in (found, [kind for kind, _ in found])


def test_check_explains_the_places():
    level = parse_level(RIVER)
    assert "9 pickups on a map of 10 by 3 tiles (60 by 18 m)" in summary(level)
    said = sentences(level)
    assert "chest is worth 5, and 2 lie in c. It takes 2 ogres of one side at once." in said
    assert "boss scores by carrying loot home to its camp at B, which can't be raided." in said


def test_the_schema_knows_the_keys():
    checker = jsonschema.Draft7Validator(level_schema())
    assert checker.is_valid(yaml.safe_load(RIVER))
    assert not checker.is_valid(yaml.safe_load(RIVER.replace("needs", "need")))


def test_the_editor_keeps_the_map_and_moves_a_camp_with_its_name(tmp_path):
    path = tmp_path / "river.yaml"
    path.write_text(RIVER)
    session = EditSession(path)
    session.change(changes.rename, "reds", "west")
    session.save()
    assert path.read_text() == RIVER.replace("reds", "west")
    session.change(changes.add_group, "empty")
    assert session.draft.faults and session.draft.sketch.field.size == 60
    session.undo()
    session.change(changes.remove, "boss")
    session.change(changes.remove, "west")
    assert not session.draft.faults and not session.draft.sketch.camps
    assert session.draft.text.startswith(RIVER[: RIVER.index("camps")])
