"""Painting a map, and the editor's changes to zones, loot, goals and orders, as they come out in the file."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.ndimage import label

from ogrefield.errors import InputError
from ogrefield.level import find_level, load_level, parse_level
from ogrefield.level.editing import changes, map_changes, mission_changes
from ogrefield.level.editing.completion import completions
from ogrefield.level.editing.edit_session import EditSession
from ogrefield.level.editing.keys import set_key, set_length
from ogrefield.level.editing.painting import (
    Mirror,
    as_text,
    as_tiles,
    brushed,
    flooded,
    mirrored,
    painted,
    resized,
)
from ogrefield.level.starter import STARTER
from tests.level.test_editing import JSON, MIXED, SHARED, changed_lines

VALLEY = find_level("valley").read_text("utf-8")
UNTIDY = "map: |-  # north first\n\n    #A..  \n    ..~~\n\n    B..g\n# the cast\nogres: {a: {start: A}}\n"
QUOTED = '{"map": "A...\\n..~~\\n", "ogres": {"a": {}}}'
RAID = ("orders", "Order 1")


@pytest.fixture
def opened(tmp_path):
    def open_text(text):
        (tmp_path / "mine.yaml").write_text(text, "utf-8")
        return EditSession(tmp_path / "mine.yaml")

    return open_text


def rows(tiles):
    return as_text(tiles).split()


def stroke(session, start, end, symbol):
    tiles = as_tiles(session.draft.sketch.map)
    session.change(map_changes.paint, as_text(painted(tiles, brushed(tiles.shape, start, end, 1), symbol)))


@given(*[st.tuples(st.integers(0, 8), st.integers(0, 11))] * 2, st.integers(1, 5))
def test_a_stroke_is_one_piece_that_can_be_walked_from_end_to_end(start, end, width):
    chosen = brushed((9, 12), start, end, width)
    assert (label(chosen)[1], chosen[start], chosen[end]) == (1, True, True)


def test_brushes_are_round_and_stop_at_the_edge():
    assert [brushed((9, 9), (4, 4), (4, 4), width).sum() for width in (1, 2, 3, 5)] == [1, 4, 9, 21]
    assert np.argwhere(brushed((3, 3), (-1, -1), (-1, -1), 3)).tolist() == [[0, 0]]


def test_a_fill_stops_at_corners_and_a_bridge_is_only_over_water():
    tiles = as_tiles("..~. .~.. ~...")
    assert rows(painted(tiles, flooded(tiles, (0, 0)), ",")) == [",,~.", ",~..", "~..."]
    assert rows(painted(tiles, brushed(tiles.shape, (1, 0), (1, 3), 1), "=")) == ["..~.", ".=..", "~..."]


@pytest.mark.parametrize(
    ("mirror", "stroked", "copied"),
    [
        (Mirror.ACROSS, "A.B ... ...", "A#B ,~, ^.^"),
        (Mirror.DOWN, "A.. ... B..", "A#. ,~. B#."),
        (Mirror.TURNED, "A.. ... ..B", "A#^ ,~, ^#B"),
    ],
)
def test_mirrors_give_a_camp_its_rival(mirror, stroked, copied):
    blank = as_tiles("... ... ...")
    assert rows(painted(blank, brushed((3, 3), (0, 0), (0, 0), 1), "A", mirror, "B")) == stroked.split()
    assert rows(mirrored(as_tiles("A#. ,~. ^.."), mirror, {"A": "B", "B": "A"})) == copied.split()


def test_resizing_keeps_the_middle_and_lets_rivers_run_on():
    tiles = as_tiles("#~ A~")
    assert rows(resized(tiles, 4, 2)) == [".~", "#~", "A~", ".~"]
    assert all(rows(resized(resized(tiles, side, side), 2, 2)) == rows(tiles) for side in (3, 4, 7))


@pytest.mark.parametrize("text", [VALLEY, UNTIDY, QUOTED])
def test_a_stroke_changes_only_its_own_characters(opened, text):
    session = opened(text)
    stroke(session, (1, 1), (1, 2), ",")
    assert [new for old, new in zip(text, session.draft.text, strict=True) if old != new] == [",", ","]
    assert session.draft.sketch.tile_map.rows[1][1:3] == ",,"


def test_a_new_map_goes_above_the_ogres_and_takes_the_place_of_a_size(opened):
    session = opened(MIXED + "  # an indented remark\nfield: {size: 190}\n")
    session.change(map_changes.add_map, "....\n.##.\n")
    with_map = MIXED.replace("\nogres:", "\nmap: |\n  ....\n  .##.\n\nogres:")
    assert session.draft.text == with_map + "  # an indented remark\nepisode: {seconds: 120}\n"


def test_a_zone_brings_its_keys_and_takes_them_away(opened):
    session = opened(STARTER.read_text("utf-8"))
    session.change(map_changes.add_map, "......\n......\n")
    blank = session.draft.text
    session.change(map_changes.paint_new_zones, "A....B\n......\n", "camp", "AB", ["red", "blue"])
    session.change(map_changes.paint_new_zones, "A....B\n.gg...\n", "loot", "g", [])
    session.change(map_changes.paint_new_zones, "A....B\n.gg.H.\n", "hold", "H", [])
    session.change(map_changes.set_camp, "A", "blue")
    level = session.draft.sketch
    assert {name: camp.zone for name, camp in level.camps.items()} == {"red": "B", "blue": "A"}
    assert (level.holds, level.pickups.kinds["gem"].in_, session.draft.faults) == ({"H": 0.2}, ["g"], {})
    stroke(session, (0, 0), (0, 0), ".")
    assert "which has no tiles" in session.draft.faults["blue"]
    for zone in "ABgH":
        session.change(map_changes.remove_zone, zone)
    assert [line for line in changed_lines(blank, session.draft.text) if line != "+"] == [
        "+pickups: {kinds: {gem: {count: 8}}}"
    ]


def test_a_setting_finds_its_place_in_a_switch_or_in_another_unit(opened):
    session = opened(VALLEY)
    session.change(set_key, ("clubs", "stun"), 3.0)
    session.change(set_length, ("episode", "actions"), 200.0)
    assert changed_lines(VALLEY, session.draft.text) == [
        *("-clubs: true", "+clubs: {stun: 3}", "-episode: {seconds: 180}", "+episode: {actions: 200}")
    ]


def test_an_order_keeps_only_the_groups_that_differ_and_follows_a_new_name(opened):
    session = opened(VALLEY)
    session.change(mission_changes.set_goal, ("win",), "reds > blues")
    session.change(mission_changes.add_star, "red.hurt == 0")
    session.change(mission_changes.add_order, ("orders",))
    session.change(mission_changes.set_wish, RAID, "-blue.stolen", ["red"])
    session.change(mission_changes.within, RAID, changes.set_combine, "war", "balance")
    session.change(changes.rename, "red", "the reds")
    level = parse_level(session.draft.text)
    assert (level.goal.win, level.goal.stars) == ("reds > blues", {"Star 1": "'the reds'.hurt == 0"})
    assert {name: (each.combine, [*each.members]) for name, each in level.orders[RAID[1]].groups.items()} == {
        "war": ("balance", ["reds", "blues"]),
        "wish1": ("formula", ["blue", "the reds"]),
    }
    assert level.groups["war"].combine == "contest"
    assert session.draft.under(RAID).sketch.groups["war"].combine == "balance"
    with pytest.raises(InputError, match="Did you mean"):
        session.change(mission_changes.set_goal, ("ends",), "bleus > 3")


NAMES = {"red": "", "reds": "", "Big boss": ""}


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("-abs(re|", ["-abs(red", "-abs(reds"]),
        ("red|", ["red", "reds"]),
        ("2 * bi| + 1", ["2 * 'Big boss' + 1"]),
        ("'Big b|", ["'Big boss'"]),
        ("'Big boss'.h|", ["'Big boss'.hits", "'Big boss'.hurt", "'Big boss'.held"]),
        ("red.st|ln - 1", ["red.stolen - 1"]),
        ("red - 3 * p|", ["red - 3 * progress"]),
        ("m|", ["min(", "max("]),
        ("g|", ["gem"]),
        *[(typed, []) for typed in ("gem.|", "1.|", "1e|", "reds|", "red + |", "red.hurt|", "'red'|")],
    ],
)
def test_completions(typed, offers):
    text = typed.replace("|", "")
    found = completions(text, typed.index("|"), NAMES, {"gem": ""})
    assert [text[: each.start] + each.text + text[each.end :] for each in found] == offers


@settings(max_examples=40)
@given(st.sampled_from([MIXED, JSON, SHARED, VALLEY, UNTIDY, QUOTED]), st.data())
def test_any_run_of_changes_to_a_mission_leaves_a_readable_file_and_undoes(tmp_path_factory, text, data):
    path = tmp_path_factory.mktemp("any") / "any.yaml"
    path.write_text(text)
    session, pick = EditSession(path), lambda options: data.draw(st.sampled_from(list(options)))
    for step in range(10):
        level = session.draft.sketch
        ogre, sides = pick(level.ogres), map_changes.sides(level)
        options = [
            (map_changes.add_kind, f"k{step}"),
            (mission_changes.set_goal, pick([("win",), ("ends",), ("text",)]), pick([f"'{ogre}' > 1", ""])),
            (mission_changes.add_order, ("orders",)),
            (mission_changes.add_question,),
            (changes.make_team, f"t{step}", ogre),
            (changes.remove, ogre),
        ]
        if level.map:
            zone = pick("ABgn")
            options += [
                (map_changes.resize_map, pick([1, 5, 13]), pick([2, 14])),
                (map_changes.generate_map, step, sides),
                (
                    map_changes.paint_new_zones,
                    zone + level.map[1:],
                    pick(["camp", "loot", "hold"]),
                    zone,
                    sides,
                ),
                (map_changes.remove_zone, zone),
                (map_changes.remove_map,),
            ]
        for name in level.orders:
            options += [
                (mission_changes.set_wish, ("orders", name), pick([f"'{ogre}'.hits", ""]), [ogre]),
                (mission_changes.within, ("orders", name), changes.add_group, f"g{step}"),
                (mission_changes.rename_key, ("orders", name), pick(["no", "a: b", "1"])),
                (set_key, ("orders", name), None),
            ]
            session.draft.under(("orders", name))
        try:
            session.change(*pick(options + [(map_changes.add_map,)] * 3 * (not level.map)))
        except InputError as error:
            assert "anchor" not in str(error) or text == SHARED
        if not session.draft.faults:
            session.save()
            assert load_level(path) == session.draft.sketch
    assert ("# The end" in session.draft.text) == (text == MIXED)
    while session.past:
        session.undo()
    assert session.draft.text == text
