"""Files as people really save and type them."""

import pytest

from ogrefield import paths
from ogrefield.level import LevelError, bundled_levels, find_level, load_level, parse_level

TIDY = """\
title: Grüne Wiese
ogres:
  raider: {count: 2, colour: grey, speed: 1.5, control: nearest, crossbow: false}
  guard: {count: 10, colour: "#3366ff", speed: 1.5}
groups:
  truce: {combine: none, members: [raider, guard]}
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_make_no_difference(tmp_path, encoding, newline):
    file = tmp_path / "saved.yaml"
    file.write_text(TIDY, encoding=encoding, newline=newline)
    assert load_level(file) == parse_level(TIDY)


@pytest.mark.parametrize(
    ("tidy", "typed"),
    [
        ("colour: grey", "color: Gray"),
        ("#3366ff", "#36F"),
        ("nearest", "NEAREST"),
        ("false", "no"),
        ("none", "null"),
        ("none", "None"),
        ("count: 10", "count: 010"),
        ("count: 10", "count: 1e1"),
        ("count: 10", "count: '10'"),
        ("1.5", "15e-1"),
        ("1.5", "1.500"),
        ("[raider, guard]", "{raider: 1, guard: 1.0}"),
        ("title", "\ufefftitle"),
        ("title", "---\ntitle"),
        ("guard]}\n", "guard]}\n---\n"),
    ],
)
def test_other_spellings_load_the_same(tidy, typed):
    assert parse_level(TIDY.replace(tidy, typed)) == parse_level(TIDY)


def test_names_and_titles_stay_as_typed():
    names = ["no", "ON", "1", "010", "1e3", "null", "1.50", "2024-01-01"]
    listed = ", ".join(names)
    level = parse_level(
        f"title: 007\nogres: {{{listed}}}\ngroups: {{off: {{combine: sum, members: [{listed}]}}}}"
    )
    assert level.title == "007"
    assert list(level.ogres) == list(level.groups["off"].members) == names


def test_merge_keys_give_way_to_written_keys_and_to_earlier_merges():
    ogres = parse_level("""
ogres:
  a: &fast {count: 2, speed: 3}
  b: &many {count: 9, control: random}
  c: {speed: 0.5, <<: [*fast, *many]}
""").ogres
    assert (ogres["c"].count, ogres["c"].speed, ogres["c"].control) == (2, 0.5, "random")


def test_a_level_is_found_by_path_before_bundled_name(tmp_path, monkeypatch):
    bundled = tmp_path / "bundled"
    bundled.mkdir()
    for name in ("solo", "duel"):
        (bundled / f"{name}.yaml").write_text("ogres: {bundled: }")
    monkeypatch.setattr(paths, "LEVELS", bundled)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "solo").mkdir()
    (tmp_path / "duel.yaml").write_text("ogres: {mine: }")

    assert bundled_levels() == ["duel", "solo"]
    assert find_level("solo") == bundled / "solo.yaml"
    assert load_level("solo").title == "solo"
    assert list(load_level("duel").ogres) == ["bundled"]
    assert list(load_level("duel.yaml").ogres) == ["mine"]
    with pytest.raises(LevelError, match="Did you mean `solo`"):
        find_level("sollo")


@pytest.mark.parametrize(
    ("source", "words"),
    [(".", "folder"), ("a\0b", "such file|be read"), ("x" * 5000, "such file|be read")],
    ids=["folder", "null", "long"],
)
def test_impossible_paths_are_level_errors(source, words):
    with pytest.raises(LevelError, match=words):
        load_level(source)


def test_every_bundled_level_loads():
    for name in bundled_levels():
        assert load_level(name).ogre_count > 0


def test_a_blank_title_and_a_word_processors_dash_are_taken_as_meant():
    level = parse_level(
        "title:\nabout:\nogres: {a: , b: }\ngroups: {g: {formula: a\u00a0\u2013 b}}", "mine.yaml"
    )
    assert (level.title, level.about) == ("mine", "")
    assert level.groups["g"].program == (("name", "a"), ("name", "b"), ("subtract", None))
