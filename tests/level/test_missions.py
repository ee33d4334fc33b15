import jsonschema
import pytest
import yaml

from ogrefield.errors import InputError
from ogrefield.level import LevelError, arranged, dump_level, parse_level
from ogrefield.level.checking.sentences import sentences
from ogrefield.level.reading.schema import level_schema

CAST = """\
clubs: true
ogres:
  you: {control: player}
  ally: {count: 2}
  7: {}
groups:
  clan: {combine: sum, members: [you, ally]}
  war: {combine: contest, members: [clan, 7]}
"""
MISSION = f"""{CAST}\
briefing: 1984
goal:
  text: 12
  win: clan > '7'
  ends: you.hurt >= 3 or gem == 0
  score: clan - seconds
  stars: {{Unhurt: you.hurt == 0}}
orders:
  gather:
  raid:
    about: 1
    groups:
      greed: {{formula: ally.stolen}}
      war: {{combine: balance, members: [clan, 7]}}
"""
COMMAND = """\
ogres: {red: {}, blue: {}}
groups:
  one: {combine: none, members: [red]}
  two: {combine: none, members: [blue]}
goal: red + blue >= 9
command:
  First?:
    no:
    yes: {groups: {one: {combine: sum, members: [red, two]}}}
  Second?:
    no:
    yes: {groups: {two: {combine: sum, members: [blue, one]}}}
"""


@pytest.mark.parametrize("text", [MISSION, COMMAND])
def test_a_mission_loads_back_equal_and_fits_the_schema(text):
    level = parse_level(text)
    assert parse_level(dump_level(level)) == level
    for written in (
        text.replace("7", "seven").replace("no:", "'no':").replace("yes:", "'yes':"),
        dump_level(level),
    ):
        jsonschema.Draft7Validator(level_schema()).validate(yaml.safe_load(written))


def test_words_that_look_like_numbers_stay_words():
    level = parse_level(MISSION)
    assert (level.briefing, level.goal.wording, level.orders["raid"].about) == ("1984", "12", "1")
    assert list(level.orders["raid"].groups["war"].members) == ["clan", "7"]


def test_a_level_without_the_keys_is_written_out_without_them():
    assert {"briefing", "goal", "orders", "command"}.isdisjoint(parse_level(CAST).model_dump())


def test_an_order_replaces_groups_by_name_and_adds_the_others():
    level = parse_level(MISSION)
    groups = level.with_groups(level.orders["raid"].groups).groups
    assert {name: group.combine for name, group in groups.items()} == {
        "clan": "sum",
        "war": "balance",
        "greed": "formula",
    }
    assert level.first_order == "gather"


def test_set_adds_to_a_goal_that_is_only_a_formula():
    goal = parse_level(COMMAND, overrides=["goal.stars.Red leads=red > blue"]).goal
    assert (goal.win, goal.stars) == ("red + blue >= 9", {"Red leads": "red > blue"})


def test_check_explains_each_key():
    assert sentences(parse_level(MISSION))[-6:-1] == [
        "The match is won, for one star, if clan > '7' when it ends.",
        "It ends early once you.hurt >= 3 or gem == 0.",
        "A win earns one more star, `Unhurt`, if you.hurt == 0.",
        "The best score is the highest clan - seconds.",
        "Under the order `gather`, the groups are as above.",
    ]
    assert sentences(parse_level(COMMAND))[-1].startswith("If the player answers `Second?` with `yes`, two ")


def test_answers_are_laid_over_the_groups_and_checked_together():
    level = parse_level(COMMAND)
    assert arranged(level, {}) == level
    assert arranged(level, {"Second?": "yes"}).ogres_under("two") == {"red", "blue"}
    with pytest.raises(InputError, match="cycle"):
        arranged(level, {"First?": "yes", "Second?": "yes"})
    with pytest.raises(InputError, match="Did you mean `yes`"):
        arranged(level, {"First?": "yess"})


@pytest.mark.parametrize(
    ("text", "old", "new", "line", "remedy"),
    [
        (MISSION, "win: clan", "win: clam", 12, "Did you mean `clan`?"),
        (MISSION, "win: clan > '7'", "win: clan", 12, "Compare it"),
        (MISSION, "win:", "wins:", 12, "Did you mean `win`?"),
        (MISSION, "gem == 0", "gem.hits == 0", 13, "Take out the dot"),
        (MISSION, "you.hurt == 0", "you.hurt = 0", 15, "goes wrong"),
        (MISSION, "{Unhurt: you.hurt == 0}", "[you.hurt == 0]", 15, "no dashes"),
        (MISSION, "Unhurt:", "a: b, b: b, c: b, d: b, e:", 15, "the limit is 4"),
        (MISSION, "gather:", "gather: Fetch loot", 17, "Write it as `gather: {about"),
        (MISSION, "ally.stolen", "aly.stolen", 21, "Did you mean `ally`?"),
        (MISSION, "greed: {formula: ally.stolen}", "clan: {combine: sum, members: [war]}", 21, "cycle"),
        (MISSION, "clubs: true", "clubs: false", 16, "Add a `map`"),
        (MISSION, "  gather:\n", "".join(f"  o{n}:\n" for n in range(6)), 16, "the limit is 6"),
        (MISSION, "  7: {}\n", "".join(f"  {n}: {{}}\n" for n in range(200)), 215, "the limit is 200"),
        (COMMAND, "goal: red + blue >= 9", "", 6, "Add a `goal`"),
        (COMMAND, "goal: red +", "goal: rad +", 5, "Did you mean `red`?"),
        (COMMAND, "goal: red +", "goal: red + + *", 5, "goes wrong"),
        (COMMAND, "red: {}", "red: {control: player}", 6, "only arranges"),
        (COMMAND, "    no:\n", "", 7, "two answers"),
        (COMMAND, "[blue, one]", "[blue, won]", 12, "neither an ogre nor a group"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_slip_is_reported_with_its_line_and_remedy(text, old, new, line, remedy):
    with pytest.raises(LevelError) as caught:
        parse_level(text.replace(old, new, 1))
    (problem,) = caught.value.problems
    assert (problem.line, remedy in problem.message) == (line, True), problem
