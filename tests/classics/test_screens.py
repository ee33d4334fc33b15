"""What the classics' screens do, with nothing drawn."""

import math

import pytest

from ogrefield.classics.crossing.match import CrossingMatch
from ogrefield.classics.storage import bundled_brain
from ogrefield.classics.tavern.match import TavernMatch
from ogrefield.classics.tavern.rules import PLACES
from ogrefield.classics.tavern.turn import Move
from ogrefield.view.catalogue import bundled_entries, local_entries
from ogrefield.view.classics.crossing.match_timeline import CrossingTimeline
from ogrefield.view.classics.tavern import layout
from ogrefield.view.classics.tavern.checkers import Checkers
from ogrefield.view.classics.tavern.match_timeline import FAR, NEAR, TavernTimeline
from ogrefield.view.classics.tavern.screen import _written
from tests.classics.levels import crossing_level


def tavern(playing, seed=0):
    brain = bundled_brain()
    return TavernTimeline(TavernMatch(brain.level.model_copy(update={"plies": 1}), brain, seed), playing)


def test_a_crossing_ends_the_same_at_any_speed():
    def after_a_minute(frames):
        timeline = CrossingTimeline(CrossingMatch(crossing_level(2, ["random"] * 2)))
        for _ in range(frames):
            timeline.advance(60.05 / frames)
        return timeline.finished, timeline.arrivals, timeline.totals, timeline.match.history

    assert after_a_minute(1) == after_a_minute(1000)
    assert after_a_minute(1)[0] > 0


def test_ogres_never_jump_across_the_screen_and_stand_on_their_stones():
    level = crossing_level(2, ["random"] * 2)
    timeline, cues = CrossingTimeline(CrossingMatch(level)), set()
    while not cues >= {"slip", "bump", "goal", "land"}:
        game, before = timeline.match.games, [timeline.pose(ogre) for ogre in range(2)]
        timeline.advance(0.02)
        cues |= {cue for cue, _ in timeline.cues}
        for ogre, pose in enumerate(map(timeline.pose, range(2))):
            assert game != timeline.match.games or math.dist(pose[:2], before[ogre][:2]) < 0.1
            if timeline.settled:
                assert (round(pose.column), round(pose.row)) == level.grid.place(timeline.match.stones[ogre])


def test_the_humans_ogre_waits_for_a_legal_order():
    timeline = CrossingTimeline(CrossingMatch(crossing_level(1, ["direct"] * 2), human=0))
    timeline.order = "left"
    timeline.advance(100)
    assert not timeline.match.history
    timeline.order = "up"
    timeline.advance(100)
    assert [stride.moves[0] for stride in timeline.match.history] == ["up"]


def test_a_click_on_any_checker_or_number_finds_its_place():
    for place in range(PLACES):
        spots = [layout.label_spot(place), *(layout.spot(NEAR, place, index) for index in range(15))]
        assert {layout.place_at(x, y) for x, y, _ in spots} == {place}
    assert layout.spot(0, 24, 0) == layout.spot(1, 1, 0)


def test_checkers_follow_the_ogre_through_games_against_itself():
    timeline, checkers = tavern(playing=False), Checkers(NEAR)
    while timeline.match.games < 2:
        timeline.advance(0.5)
        checkers.arrange(timeline.match.checkers(NEAR))
        assert [len(stack) for stack in checkers.stacks] == timeline.match.checkers(NEAR)
    assert sum(timeline.match.totals) > 0


def test_one_click_can_use_both_dice_and_undo_takes_them_back_in_turn():
    timeline = tavern(playing=True)
    timeline.advance(100)
    timeline.roll()
    match, before = timeline.match, timeline.match.checkers(NEAR)
    start, end = next(
        (a, b) for a, ends in timeline.routes.items() for b, path in ends.items() if len(path) == 2
    )
    twin = match.copy()
    timeline.click(end if end not in timeline.routes else None)
    assert timeline.held is None
    timeline.click(start)
    timeline.click(end)
    assert match.pips(NEAR) == twin.pips(NEAR) - (start - end)
    timeline.undo()
    timeline.undo()
    assert match.checkers(NEAR) == before == twin.checkers(NEAR)


@pytest.mark.parametrize("name", ["crossing-1", "crossing-2", "tavern"])
def test_the_picker_offers_it(name):
    (entry,) = (entry for entry in bundled_entries() if entry.path.stem == name)
    assert entry.classic
    assert entry.facts


def test_the_picker_finds_a_tavern_file_that_names_no_ogres(tmp_path):
    (tmp_path / "inn.yaml").write_text("kind: tavern")
    assert [(entry.title, entry.playable) for entry in local_entries(tmp_path)] == [("inn", True)]


def test_the_far_sides_moves_are_written_in_the_boards_numbers():
    moves = [Move(25, 22, 3, False), Move(13, 8, 5, True), Move(2, 0, 2, False)]
    assert _written(moves, NEAR) == "bar/22 13/8* 2/off"
    assert _written(moves, FAR) == "bar/3 12/17* 23/off"
    assert layout.column(FAR, 8) == layout.column(NEAR, 17)


def test_the_novice_plays_worse_than_its_hints():
    match = tavern(playing=False).match
    for _ in range(30):
        while match.winner is None:
            match.roll()
            match.is_novice = match.side == FAR
            for move in match.ogres_play():
                match.move(move)
            match.finish_turn()
        match.next_game()
    assert match.totals[NEAR] > 2 * match.totals[FAR]
