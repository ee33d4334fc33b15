import json

import pytest
from typer.testing import CliRunner

from ogrefield.cli.app import app
from ogrefield.errors import InputError
from ogrefield.level.checking.sentences import MOST_SENTENCES

MATCH = """\
title: Uneven
ogres:
  grunt: {count: 3, colour: red}
  loner: {speed: 1.5}
  stray: {control: random}
groups:
  horde: {combine: sum, members: [grunt]}
  match: {combine: balance, members: {horde: 3, loner: 1}}
  cap: {combine: less, ratio: 2, members: [horde, loner]}
"""


@pytest.fixture
def check(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*options, **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        return CliRunner().invoke(app, ["check", *files, *options])

    return run


def test_the_hierarchy_is_drawn_as_a_tree(check):
    result = check(mine=MATCH)
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        "Uneven (mine) is valid: 5 ogres, 3 groups, 20 pickups on a field of 160 m, "
        "episodes of 100 actions each",
        "match: balance of 2 members",
        "├── horde: sum of 3 members (`count: 3` makes grunt 3 members), affiliation 3",
        "│   └── ● grunt: 3 red ogres, affiliation 1",
        "└── ● loner: 1 blue ogre, speed 1.5, affiliation 1",
        "cap: less (the total of horde at most 2 times that of loner)",
        "├── horde: the group drawn above, affiliation 1",
        "└── ● loner: 1 blue ogre, speed 1.5, affiliation 1",
        "In no group:",
        "└── ● stray: 1 yellow ogre, control random",
        "",
        "horde is a team: it adds up the scores of grunt (3 ogres together).",
        "match wants equal scores for horde and loner. It matters most to horde.",
        "cap wants horde to have at most 2 times the score of loner.",
    ]


def test_diamonds_do_not_multiply_the_rows(check):
    groups = "".join(
        f"  {side}{floor}: {{combine: sum, members: [a{floor - 1}, b{floor - 1}]}}\n"
        for floor in range(1, 61)
        for side in "ab"
    )
    result = check(diamonds=f"ogres: {{a0: , b0: }}\ngroups:\n{groups}")
    assert result.exit_code == 0
    assert len(result.stdout.splitlines()) == 1 + 2 + 240 + 1 + MOST_SENTENCES + 1


def test_users_text_stays_text(check):
    result = check(mine='title: "[/red] \\e[2J"\nogres: {"[bold]x[/bold] :smile:": }')
    assert "[/red] \\x1b[2J" in result.stdout
    assert "[bold]x[/bold] :smile:" in result.stdout


def test_every_bad_level_is_reported_and_good_ones_are_still_drawn(check):
    result = check(first="ogres: 1", good=MATCH, last="\nogres: {a: {speed: x}}")
    assert isinstance(result.exception, InputError)
    assert [line.split(":")[0] for line in str(result.exception).splitlines()] == [
        "first, line 1",
        "last, line 2",
    ]
    assert "(good) is valid" in result.stdout


def test_json_holds_resolved_levels_and_problems(check):
    result = check("--json", "--set", "ogres.grunt.count=4", good=MATCH, bad="ogres: {grunt: {speed: x}}")
    report = json.loads(result.stdout)
    good, bad = report["levels"]
    assert (report["ok"], good["ok"], bad["ok"]) == (False, True, False)
    assert good["level"]["ogres"]["grunt"]["count"] == 4
    assert [(problem["file"], problem["line"]) for problem in bad["problems"]] == [("bad", 1)]


def test_warnings_are_shown_and_are_no_failure(check):
    impossible = ("--set", "groups.cap.ratio=0.5")
    result = check(*impossible, mine=MATCH)
    assert result.exit_code == 0
    assert "Warning: `match` and `cap` contradict each other" in result.stdout
    report = json.loads(check("--json", *impossible, mine=MATCH).stdout)
    (warning,) = report["levels"][0]["warnings"]
    assert (report["ok"], warning["kind"], warning["names"]) == (True, "contradiction", ["match", "cap"])


@pytest.mark.parametrize(
    ("keys", "pairs"),
    [("others: none", 134), ("others: none, nearest: 3", 1_804_578), ("others: any", 53_868)],
)
def test_the_state_action_space_has_the_size_that_the_thesis_gives(check, keys, pairs):
    level = f"ogres: {{a: }}\nlearning: {{preset: thesis-table, {keys}}}"
    assert f"state-action space has {pairs:,} entries" in check(mine=level).stdout
    assert json.loads(check("--json", mine=level).stdout)["levels"][0]["state_action_pairs"] == pairs


def test_the_map_and_each_ogres_gear_are_explained(check):
    text = 'map: "A~.\\n.=.\\n"\nclubs: {safe: 7}\nogres: {boss: {start: A, size: 2, club: false, skill: 3}}'
    said = check(**{"mine.yaml": text}).output
    assert (
        "The map is 3 by 2 tiles of 6 m, with the zones A: water stops ogres; a bridge crosses water." in said
    )
    assert "Its victim is safe for 7 s." in said
    assert "boss starts in A, is 2 times the usual size, has no club, and plays at skill 3 of 5" in said
