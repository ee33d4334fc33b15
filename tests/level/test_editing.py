import contextlib
import difflib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ogrefield.errors import InputError
from ogrefield.level import find_level, load_level, parse_level
from ogrefield.level.editing import changes
from ogrefield.level.editing.edit_session import EditSession, OutsideEdit
from ogrefield.level.editing.level_file import LevelFile

MIXED = """\
# Top comment
title: Mine   # a remark

ogres:
    red:   {count: 2,  colour: red}   # fierce
    # The underdog
    blue:
        color: blue   # cool

# About the groups
groups:
    reds: {combine: sum, members: [red]}
    match:
        combine: balance   # fair
        members:
        - reds   # first
        - blue   # second

# The end
"""
JSON = '{"ogres": {\n  "a": {"count": 2},\n  "b": {}\n},\n"groups": {"g": {"formula": "a - \'b\'"}}}'
SHARED = "ogres:\n  a: &squad {count: 2, traits: {shy: 1}}\n  b: *squad\n  c:\n    <<: *squad\n  d:  # plain"


@pytest.fixture
def opened(tmp_path):
    def open_text(content=MIXED):
        path = tmp_path / "mine.yaml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return EditSession(path)

    return open_text


def changed_lines(before, after):
    lines = difflib.ndiff(before.splitlines(), after.splitlines())
    return [line[0] + line[2:].strip() for line in lines if line[0] in "+-"]


@pytest.mark.parametrize(
    ("change", "lines"),
    [
        (
            (changes.set_ogre, "red", "count", 3),
            ["-red:   {count: 2,  colour: red}   # fierce", "+red:   {count: 3,  colour: red}   # fierce"],
        ),
        (
            (changes.set_ogre, "blue", "colour", "#102030"),
            ["-color: blue   # cool", "+color: '#102030'   # cool"],
        ),
        ((changes.set_trait, "blue", "lazy", 1.0), ["+traits: {lazy: 1}"]),
        ((changes.add_ogre, "new", "pink", "match"), ["+new: {colour: pink}", "+- new"]),
        ((changes.rename, "blue", "no"), ["-blue:", "+'no':", "-- blue   # second", "+- 'no'   # second"]),
        ((changes.remove, "blue"), ["-blue:", "-color: blue   # cool", "-- blue   # second"]),
        (
            (changes.set_affiliation, "match", "reds", 2.125),
            ["-- reds   # first", "+reds: 2.125   # first", "-- blue   # second", "+blue: 1   # second"],
        ),
        (
            (changes.set_combine, "match", "formula"),
            ["-combine: balance   # fair", "+formula: -abs(reds - 2 * blue)   # fair"],
        ),
        ((changes.set_setting, "conductor", True), ["+conductor: true"]),
    ],
)
def test_a_change_touches_only_its_own_lines(opened, change, lines):
    session = opened()
    session.change(*change)
    assert sorted(changed_lines(MIXED, session.draft.text)) == sorted(lines)
    assert session.draft.sketch == parse_level(session.draft.text)
    assert session.draft.text.endswith("\n\n# The end\n")


def test_a_formula_with_the_clock_and_a_measure_can_be_edited():
    session = EditSession(find_level("formula"))
    session.change(changes.set_formula, "deal", "red.hits + blue <= 9 * progress")
    session.change(changes.rename, "red", "hits")
    session.change(changes.set_measure, "deal", "hurt")
    deal = parse_level(session.draft.text).groups["deal"]
    assert (deal.formula, deal.measure) == ("hits.hits + blue <= 9 * progress", "hurt")
    assert list(deal.members) == ["hits", "blue"]


def test_renaming_reaches_formulas_and_defections():
    session = EditSession(find_level("turncoat"))
    session.change(changes.set_formula, "match", "min(reds, blues) - red")
    session.change(changes.rename, "reds", "red team")
    level = parse_level(session.draft.text)
    assert level.groups["match"].formula == "min('red team', blues) - red"
    assert list(level.groups["match"].members) == ["red team", "blues", "red"]
    move = level.ogres["turncoat"].defects
    assert (move.from_, move.when) == ("red team", "'red team' - blues >= 6 or progress > 0.6")


def test_one_of_several_aliases_changes_alone(opened):
    session = opened(SHARED)
    session.change(changes.set_ogre, "a", "count", 5)
    session.change(changes.set_trait, "c", "lazy", 1)
    ogres = session.draft.sketch.ogres.values()
    assert [ogre.count for ogre in ogres] == [5, 2, 2, 1]
    assert [ogre.traits and ogre.traits.shy for ogre in ogres] == [1, 1, 1, None]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ((changes.move, "match", "reds"), "under itself"),
        ((changes.rename, "red", "reds"), "already"),
        ((changes.rename, "reds", " "), "Give it a name"),
        ((changes.set_ogre, "red", "speed", 99), "at most 10"),
        ((changes.set_formula, "match", "reds -"), "goes wrong"),
        ((changes.set_formula, "match", "reds - bleu"), "Did you mean `blue`"),
    ],
)
def test_a_refused_change_changes_nothing(opened, change, words):
    session = opened()
    with pytest.raises(InputError, match=words):
        session.change(*change)
    assert (session.draft.text, len(session.past)) == (MIXED, 0)


def test_an_unfinished_hierarchy_is_kept_but_not_saved(opened):
    session = opened()
    session.change(changes.add_group, "blues")
    assert list(session.draft.faults) == ["blues"]
    with pytest.raises(InputError, match="`blues` is empty"):
        session.save()
    session.change(changes.move, "blue", "blues")
    session.change(changes.move, "blues", "match")
    session.save()
    assert list(load_level(session.file.path).groups["match"].members) == ["reds", "blues"]


def test_undo_and_redo(opened):
    session = opened()
    session.change(changes.remove, "reds")
    assert (list(session.draft.sketch.groups["match"].members), session.unsaved) == (
        ["red", "blue"],
        True,
    )
    session.undo()
    assert (session.draft.text, session.unsaved) == (MIXED, False)
    session.redo()
    assert "reds" not in session.draft.sketch.groups


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")])
def test_saving_keeps_the_encoding_the_line_endings_and_the_permissions(opened, encoding, ending):
    text = MIXED.replace("\n", ending).replace("Mine", "Mêlée 🐗")
    session = opened(text.encode(encoding))
    session.file.path.chmod(0o600)
    mode = session.file.path.stat().st_mode
    session.change(changes.set_ogre, "red", "count", 3)
    session.save()
    assert session.file.path.read_bytes() == text.replace("count: 2", "count: 3").encode(encoding)
    assert session.file.path.stat().st_mode == mode


def test_an_outside_edit_is_never_overwritten_unasked(opened):
    session = opened()
    path, theirs = session.file.path, MIXED.replace("Mine", "Theirs")
    session.change(changes.set_setting, "title", "Ours")
    path.write_text(theirs)
    with pytest.raises(OutsideEdit):
        session.save()
    session.reload()
    assert session.draft.sketch.title == "Theirs"
    session.undo()
    session.save_copy()
    assert (path.read_text(), load_level(path.with_stem("mine-2")).title) == (theirs, "Ours")


def test_a_bundled_level_is_saved_as_a_copy_with_its_overrides(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "3v1.yaml").write_text("precious")
    original = find_level("2v1").with_stem("3v1")
    session = EditSession(original, ["ogres.grunt.count=4"])
    session.save()
    assert (tmp_path / "3v1.yaml").read_text() == "precious"
    assert (tmp_path / "3v1-2.yaml").read_text() == original.read_text().replace("count: 3", "count: 4")


@settings(max_examples=60)
@given(st.sampled_from([MIXED, JSON, SHARED, "ogres: {a, b}\ngroups: {}  # none"]), st.data())
def test_any_run_of_changes_leaves_a_readable_file_and_undoes(tmp_path_factory, text, data):
    path = tmp_path_factory.mktemp("any") / "any.yaml"
    path.write_text(text)
    session, pick = EditSession(path), lambda options: data.draw(st.sampled_from(list(options)))
    for step in range(12):
        level = session.draft.sketch
        ogre, name = pick(level.ogres), pick([*level.ogres, *level.groups])
        options = [
            (changes.add_group, f"g{step}"),
            (changes.add_ogre, f"o{step}", "red"),
            (changes.remove, name),
            (changes.rename, name, pick(["null", "010", "a: b", "#1", "x, y", "<<", "é'\"", "- z"])),
            (changes.set_trait, ogre, "shy", pick([0, 0.5])),
            *[(changes.team_up, f"t{step}", ogre, name, "pink")] * (name != ogre and name in level.ogres),
        ]
        if group := pick(level.groups or [None]):
            options += [
                (changes.move, name, group, pick([False, True])),
                (changes.set_combine, group, pick(["formula", "less", "sum"])),
                (changes.set_defection, ogre, group, "seconds > 3"),
                *[(changes.set_affiliation, group, member, 0.5) for member in level.groups[group].members][
                    :1
                ],
            ]
        try:
            session.change(*pick(options))
        except InputError as error:
            assert "anchor" not in str(error) or text == SHARED
    with contextlib.suppress(InputError):
        session.save()
    assert path.read_text() == text or load_level(path) == session.draft.sketch
    assert ("# The end" in session.draft.text) == (text == MIXED)
    while session.past:
        session.undo()
    assert session.draft.text == text


def test_a_copy_that_cannot_be_written_leaves_no_empty_file(tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr("ogrefield.level.editing.level_file.write_atomically", full_disk)
    file = LevelFile(tmp_path / "mine.yaml")
    with pytest.raises(OSError, match="No space"):
        file.write_copy("ogres: {a: {}}", "-copy")
    assert (file.path.name, list(tmp_path.iterdir())) == ("mine.yaml", [])
