"""Three briefs, each taken from `new` to a saved level in the real window, and what its ogres then do."""

import numpy as np
import pytest
from scipy.ndimage import label

from ogrefield import evaluate, train
from ogrefield.level import Tile, load_level
from ogrefield.level.checking.cautions import cautions
from ogrefield.level.starter import write_starter
from ogrefield.training.activity import activity_of
from ogrefield.training.evaluation import scripted
from tests.view.designer import Designer
from tools.ladder.bots import chaser
from tools.ladder.playing import rounds


@pytest.fixture(scope="module", autouse=True)
def _compiled():
    """Here, since a window that waited for the compiler would take half the processor from it."""
    for name in ("1v1", "valley"):
        train(load_level(name, ["learning.steps=0"]))


@pytest.fixture
def path(tmp_path):
    return write_starter(str(tmp_path / "mine"))


def editing(display, path):
    """With no training and no drawing, which would each keep a core busy."""
    return Designer(display, path, "--set", "learning.steps=0", GALLIUM_NOOP="1")


def comments(path):
    return [line[line.index("# ") :] for line in path.read_text("utf-8").splitlines() if "# " in line]


def make_clan(game, name, count):
    game.select(name)
    game.fill("Count", count)
    game.click("Make a team")


def add_formula(game, name, member, formula):
    game.click("+ Group")
    game.name_it(name)
    game.xdotool("keydown", "shift")
    game.drag(game.box(member), game.box(name))
    game.xdotool("keyup", "shift")
    game.click("formula")
    game.fill("Keep high", formula)


def test_a_river_valley_with_two_bridges_and_a_camp_for_each_clan(display, path):
    starters = comments(path)
    with editing(display, path) as game:
        for name in ("red", "blue"):
            make_clan(game, name, 3)
        game.select("match")
        game.click("contest")
        game.click("Rules")
        game.switch("Clubs", True)
        game.click("Map")
        game.click("Blank map")
        game.wait_for("Trained and tested")
        game.click("turned")
        game.paint((0, 13), (5, 12), (9, 14))
        game.click("Bridge")
        game.paint((4, 9), (4, 17))
        game.click("+ Camp")
        game.paint((8, 3), (10, 3))
        game.click("+ Loot")
        game.paint((2, 17), (6, 18))
        game.click("Rock")
        game.click("Fill")
        game.paint((19, 0))
        game.click("Undo")
        game.click("Mission")
        game.fill("Win if", "reds > blues")
        game.save()
        game.click("Why")
        game.wait_for("The map favours")

    level = load_level(path)
    tiles, camps = level.tile_map, {name: camp.zone for name, camp in level.camps.items()}
    assert (camps, level.goal.win, cautions(level)) == ({"reds": "A", "blues": "B"}, "reds > blues", [])
    assert comments(path) == starters
    assert label(tiles.tiles == Tile.BRIDGE)[1] == 2
    banks, count = label(tiles.tiles == Tile.GRASS)
    home = banks[tiles.within("A")][0]
    assert (count, banks[tiles.within("B")][0] != home) == (2, True)

    scores, activity = evaluate(level, None, 20).summary()["ogres"], activity_of(level, None)
    assert min(scores.values()) > 15
    goes = activity.heat("goes", level.ogres)
    assert goes[tiles.tiles == Tile.WATER].sum() == 0 < goes[tiles.tiles == Tile.BRIDGE].sum()
    assert activity.heat("goes", ["red"])[(banks != home) & (banks > 0)].sum() > 0.01


def test_a_boss_whose_guards_protect_him_from_thieves(display, path):
    with editing(display, path) as game:
        for old, name, team in (("red", "thief", "thieves"), ("blue", "guard", "house")):
            game.select(old)
            game.name_it(name)
            game.fill("Count", 2)
            game.click("tactician" if name == "thief" else "learn")
            game.click("Make a team")
            game.name_it(team)
        game.click("+ Ogre")
        game.name_it("boss")
        game.click("nearest")
        game.select("match")
        game.press("Delete", "4")
        game.switch("Clubs", True)
        game.fill("Stun", 8)
        game.click("Map")
        game.click("Blank map")
        game.fill("Width", 24)
        game.fill("Height", 12)
        game.wait_for("Trained and tested")
        for zone, tiles in (
            ("+ Camp", [(0, 12)]),
            ("+ Camp", [(5, 1)]),
            ("+ Loot", [(4, 19), (6, 19), (5, 20)]),
        ):
            game.click(zone)
            game.paint(*tiles)
            if zone == "+ Camp":
                game.switch("Raids", False)
        game.click("Ogres")
        game.select("guard")
        game.fill("Carry", 1)
        game.fill("Speed", 1.5)
        game.select("boss")
        game.fill("Size", 1.75)
        game.fill("Carry", 10)
        game.click("club")
        add_formula(game, "duty", "guard", "-bo\t.hu\t")
        game.save()
        game.click("Why")
        game.wait_for("Likely cause")
        game.click("Watch a failing episode")
        game.wait_for("in which duty fails")

    level = load_level(path, ["learning.steps=3000000"])
    duty, boss = level.groups["duty"], level.ogres["boss"]
    assert (duty.formula, set(duty.members), boss.club, boss.size) == (
        "-boss.hurt",
        {"boss", "guard"},
        False,
        1.75,
    )
    assert (level.camp_of["boss"], [camp.raids for camp in level.camps.values()]) == ("house", [False, False])
    # The boss follows a script, so only his guards can make a difference. `nearest` never fights.
    guarded = evaluate(level, train(level), 100).summary()["measures"]
    unguarded = evaluate(scripted(level, "nearest"), None, 100).summary()["measures"]
    assert guarded["boss"]["hurt"] < 0.75 * unguarded["boss"]["hurt"]
    assert guarded["boss"]["score"] > unguarded["boss"]["score"]


def test_a_match_in_which_the_player_trails_at_half_time_and_can_come_back(display, path):
    arc = "-abs(reds - you - 4 * (1 - abs(2 * progress - 1)))"
    with editing(display, path) as game:
        make_clan(game, "red", 3)
        game.select("blue")
        game.name_it("you")
        game.click("player")
        add_formula(game, "arc", "reds", arc.replace("you", "y\t").replace("progress", "pr\t"))
        game.wait_for("asked of reds")
        game.click("Rules")
        game.fill("Seconds", 60)
        game.click("Mission")
        game.fill("Win if", "you >= reds")
        game.click("Play")
        game.wait_until(lambda seen: seen["player"] == 3 and "you >= reds" in seen["texts"])
        game.press("Escape")
        game.wait_for("Unsaved changes")
        game.save()

    level = load_level(path, ["learning.steps=4000000"])
    assert (level.groups["arc"].formula, level.players_entry, level.episode.seconds) == (arc, "you", 60)
    leads = [
        [
            sum(each.scores * (1, 1, 1, -1))
            for each in (played.snapshots[len(played.snapshots) // 2], played.snapshots[-1])
        ]
        for played in rounds(level, train(level), chaser, 20)
    ]
    at_half_time, at_the_end = np.transpose(leads)
    assert np.mean(at_half_time >= 2) >= 0.8
    assert np.mean(abs(at_the_end) <= 2) >= 0.8
