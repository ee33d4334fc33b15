"""Missions, through the real screens. test_window.py takes the whole way through in a window."""

import pytest

from ogrefield.campaign.progress import load_progress
from ogrefield.level.reading.load import CAMPAIGN
from ogrefield.view.screens.choose import screen_for
from ogrefield.view.screens.play import PlayScreen
from ogrefield.view.screens.title import TitleScreen
from ogrefield.view.sources import read_source
from tests.view.small_pack import write_pack
from tests.view.stepping import click, open_screen, press, save_and_wait, wait_until


@pytest.fixture
def pack(tmp_path):
    return write_pack(tmp_path / "pack")


def finish(app):
    """Plays on until the results show, and are saved."""
    while not (app.screen.debrief and app.screen.debrief.age > 2):
        app.frame(0.25, render=False)
    done = []
    app.jobs.save(lambda: None, done.append)
    wait_until(app, lambda: done)


def test_the_title_groups_what_there_is_and_a_locked_mission_does_not_open(app, pack, tmp_path, texts):
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken" / "missions.yaml").write_text("missions: [gone]")
    app.show(lambda: TitleScreen(app, CAMPAIGN))
    wait_until(app, lambda: app.screen.ready)
    title, picked = app.screen, {}
    for _ in range(4):
        picked[title.tab] = title.picked
        press(app, "tab")
    assert picked["Campaign"].path.parent == CAMPAIGN and picked["Free play"].path.stem == "duel"
    assert picked["Classics"].classic and "There is no level" in picked["Yours"].about

    app.show(lambda: TitleScreen(app, pack))
    wait_until(app, lambda: app.screen is not title and app.screen.ready)
    press(app, "arrow_up")
    click(app, texts, "Play")
    assert "Win an earlier mission to open this one." in texts and app.settings.level == "duel"


def test_the_briefing_waits_and_each_try_is_a_new_match(app, pack, texts):
    arena = open_screen(app, pack / "one.yaml", "play").arena
    press(app, *["w"] * 50)
    assert arena.snapshot.tick == 0 and "Mission 1 of 4  ·  Up the river" in texts
    press(app, "enter")
    finish(app)
    assert arena.match.result().tallies == (0, 0, arena.snapshot.totals[0])
    click(app, texts, "Play again")
    assert (arena.match.episode, arena.match.tick) == (1, 0)
    finish(app)
    arena = open_screen(app, pack / "one.yaml", "play").arena
    press(app, "enter")
    assert arena.match.episode == 2 == load_progress().best(pack / "one.yaml").wins


@pytest.mark.parametrize("how", ["draft", "overridden"])
def test_only_the_level_as_its_file_has_it_earns_stars(app, pack, texts, how):
    source, left = read_source(pack / "one.yaml", ["episode.seconds=1"] * (how == "overridden")), []
    app.show(
        lambda: (
            PlayScreen(app, source, lambda: left.append(1))
            if how == "draft"
            else screen_for(app, source, "play")
        )
    )
    wait_until(app, lambda: app.screen.ready)
    press(app, "enter")
    finish(app)
    assert "You win!" in texts and "Next mission" not in texts
    assert load_progress().best(pack / "one.yaml").plays == 0
    press(app, "escape")
    assert bool(left) == (how == "draft")


def test_a_commander_is_judged_on_the_arrangement_once_it_is_learned(app, pack, texts):
    written = (pack / "two.yaml").read_bytes()
    screen = open_screen(app, pack / "two.yaml", "play")
    for answer, has_fury in (("Blood", True), ("Loot", False)):
        click(app, texts, answer)
        click(app, texts, "Let them learn")
        wait_until(app, lambda: screen.arena.match)
        click(app, texts, "Skip ahead")
        wait_until(app, lambda: screen.phase == "trial")
        match = screen.arena.match
        assert ("fury" in match.level.groups, match.brain.episodes, match.tick) == (has_fury, 20, 0)
        assert match.brain.level.learning.start == "bundled"
        finish(app)
        click(app, texts, "Rearrange")
    assert load_progress().best(pack / "two.yaml").plays == 2
    assert (pack / "two.yaml").read_bytes() == written


def test_a_commanded_mission_follows_its_file_while_it_is_arranged(app, pack):
    path = pack / "two.yaml"
    open_screen(app, path, "play")
    save_and_wait(app, path, path.read_text().replace("From the hilltop", "Second"), "Second")
    assert app.screen.phase == "arranging"


def test_an_order_goes_by_its_keys_place_whatever_is_written_there(app, pack):
    arena = open_screen(app, pack / "one.yaml", "play").arena
    press(app, "enter")
    app.controls._press_place("2")  # which is all that a French keyboard's é sends
    app.frame(0.1, render=False)
    app.controls.held.clear()
    assert arena.match.clan_order == "raid"


def test_untrained_ogres_on_a_map_are_captioned_as_wandering(app, texts):
    app.time_rate = 0  # which holds the lesson at its start
    try:
        open_screen(app, "valley", "watch", learn=True).arena.playback.paused = True
        wait_until(app, lambda: app.screen.caption.stages)
    finally:
        app.time_rate = 1
    assert list(app.screen.caption.stages) == ["Wandering"]
    assert any(text.startswith("They score") for text in texts)


def test_the_inspector_says_what_an_ogre_on_a_map_means_to_do(app, pack, texts):
    arena = open_screen(app, pack / "two.yaml", "watch").arena
    press(app, "tab", *["x"] * 30)
    options = {option.name for option in arena.match.inspect(0).options}
    assert "It has chosen to" in texts and not options & texts.keys() - {"wait", "flee"}
    assert any(text.startswith(("fetch the", "go home", "guard the")) for text in texts)
