import pytest

from ogrefield.level import Crossbows, LevelError, parse_level

LEVEL = """\
episode: {actions: 50}
ogres:
  grunt: &alike {count: 3, color: red}
  twin: *alike
  mk.2: {}
  no: {}
  1: {}
  =1+1: {}
groups:
  horde: {combine: sum, members: [grunt, mk.2]}
  match: {combine: greater, ratio: 2, members: [horde, no]}
pickups: {count: 10}
"""


def changed(*overrides):
    return parse_level(LEVEL, overrides=overrides)


@pytest.mark.parametrize("name", ["grunt", "mk.2", "no", "1", "=1+1"])
def test_any_name_can_be_reached_and_no_other_changes(name):
    ogres = changed(f"ogres.{name}.speed=2").ogres
    assert {other: ogre.speed for other, ogre in ogres.items() if ogre.speed != 1} == {name: 2}


def test_an_affiliation_can_be_set_in_a_list_of_members():
    groups = changed("groups.match.members.horde=3", "groups.horde.members.mk.2=0.5").groups
    assert list(groups["match"].members.items()) == [("horde", 3), ("no", 1)]
    assert groups["horde"].members == {"grunt": 1, "mk.2": 0.5}


def test_values_are_yaml_and_the_last_one_wins():
    level = changed("learning.alpha=1e-3", "groups.horde.members=[1, no]", "title=a", "title=1+1=2")
    assert level.learning.alpha == 0.001
    assert list(level.groups["horde"].members) == ["1", "no"]
    assert level.title == "1+1=2"


def test_seconds_and_actions_replace_each_other():
    assert changed("episode.seconds=9").episode.model_dump() == {"actions": None, "seconds": 9}
    assert changed("episode.seconds=9", "episode.actions=7").episode.seconds is None


def test_a_colour_replaces_either_spelling_and_needs_no_quotes():
    assert changed("ogres.grunt.colour=#00aaff").ogres["grunt"].colour == "#00aaff"


@pytest.mark.parametrize("combine", ["none", "null", "balance"])
def test_a_leftover_ratio_is_harmless(combine):
    assert changed(f"groups.match.combine={combine}").groups["match"].combine == combine.replace(
        "null", "none"
    )


def test_a_crossbow_setting_turns_them_on():
    assert changed("crossbows=true", "crossbows.stun=1").crossbows == Crossbows(stun=1)


def test_a_whole_entry_may_be_added():
    level = changed("ogres.mk.3={count: 2}", "groups.new={combine: sum, members: [mk.3]}")
    assert level.ogres["mk.3"].count == 2
    assert level.ogres_under("new") == {"mk.3"}


def test_overrides_come_before_the_field_grows():
    assert parse_level("ogres: {a: }", overrides=["ogres.a.count=20"]).pickups.count == 80


@pytest.mark.parametrize(
    ("override", "words"),
    [
        ("ogres.grnt.count=2", "Did you mean `grunt`"),
        ("ogres.mk.22.count=2", "Did you mean `mk.2`"),
        ("ogres.wizard=", "give the whole entry"),
        ("groups.mach.members={horde: 1}", "Did you mean `match`"),
        ("groups.horde.members.grnt=2", "Did you mean `grunt`"),
        ("groups.horde.members.match=1", "cycle"),
        ("ogres.grunt.cuont=2", "Did you mean `count`"),
        ("feild.size=90", "Did you mean `field`"),
        ("ogres.grunt.speed=0,5", "write 0.5"),
        ("ogres.grunt.speed=[1", "close the ["),
        ("field.size=20", "don't fit"),
        ("field={size: 20, size: 30}", "twice"),
        ("pickups.count", "dotted.key=value"),
        ("pickups..count=3", "one dot"),
        ("ogres.\udcff={}", "UTF-8"),
    ],
)
def test_a_bad_override_is_named_in_place_of_a_line(override, words):
    with pytest.raises(LevelError) as caught:
        changed(override, "about=harmless")
    (problem,) = caught.value.problems
    assert problem.line is None
    assert str(problem).startswith(f"level, --set {override}: ")
    assert words in problem.message


def test_the_file_s_own_mistake_keeps_its_line():
    with pytest.raises(LevelError, match="line 2"):
        parse_level("ogres:\n  a: {speed: x}", overrides=["ogres.a.count=2"])
