"""The world's rules, read off snapshots of real matches."""

import itertools

import numpy as np
import pytest
from scipy.ndimage import map_coordinates
from scipy.spatial.distance import cdist, pdist

from ogrefield.level import parse_level
from ogrefield.training.evaluation import evaluate
from ogrefield.training.match import Match
from ogrefield.world.snapshot import Doing
from ogrefield.world.terrain import SPACING, make_heights


def ticks(text, count=1200, seed=0):
    match = Match(parse_level(text), None, seed)
    snapshots = [match.snapshot()]
    while not match.over and len(snapshots) <= count:
        match.advance(1)
        snapshots.append(match.snapshot())
    return snapshots


def walks(snapshots, ogre=0):
    """Origin, destination and duration of each."""
    found = {int(s.began[ogre]): s for s in snapshots if s.doing[ogre] == Doing.WALKING}.values()
    return [
        np.array(c)
        for c in zip(
            *((s.origin[ogre], s.destination[ogre], s.ends[ogre] - s.began[ogre]) for s in found), strict=True
        )
    ]


def test_terrain_is_seeded_and_within_its_hills():
    heights = make_heights(6, 1)
    assert np.array_equal(heights, make_heights(6, 1))
    assert not np.array_equal(heights, make_heights(6, 2))
    assert 4 < np.abs(heights).max() <= 6


@pytest.mark.parametrize("speed", [0.5, 1, 7])
def test_a_step_on_the_flat_is_three_metres_in_half_a_second_over_speed(speed):
    level = f"field: {{hills: 0, noise: 0}}\nogres: {{a: {{control: nearest, speed: {speed}}}}}"
    origins, destinations, durations = walks(ticks(level))
    assert np.hypot(*(destinations - origins).T) == pytest.approx(3, abs=1e-3)
    assert durations.mean() == pytest.approx(30 / speed, abs=0.02)


def test_noise_varies_a_step_by_its_share():
    origins, destinations, _ = walks(ticks("ogres: {a: {control: nearest}}", 3000))
    lengths = np.hypot(*(destinations - origins).T)
    assert 2.399 < lengths.min() < 2.5 and 3.5 < lengths.max() < 3.601


def test_uphill_is_slower_and_downhill_quicker_by_at_most_a_fifth():
    origins, destinations, durations = walks(
        ticks("field: {hills: 20}\nogres: {a: {control: nearest}}", 3000)
    )
    before, after = (
        map_coordinates(make_heights(20, 1), p.T[::-1] / SPACING, order=1) for p in (origins, destinations)
    )
    assert durations == pytest.approx(30 * (1 + np.clip((after - before) / 6, -0.2, 0.2)), abs=1.01)
    assert (durations.min(), durations.max()) == (24, 36)


def test_the_edge_holds_ogres_in():
    level = "field: {size: 10}\npickups: {count: 1, reach: 0.01}\nogres: {a: {control: random, count: 5}}"
    places = np.array([snapshot.destination for snapshot in ticks(level)])
    assert (places.min(), places.max()) == (0, 10)


@pytest.mark.parametrize("count", [4, 60], ids=["one cell", "many cells"])
def test_pickups_keep_their_spacing_and_clearance_and_go_to_an_ogre_in_reach(count):
    snapshots = ticks(f"ogres: {{a: {{control: nearest, count: {count}}}}}", 600)
    assert cdist(snapshots[0].pickups, snapshots[0].destination).min() >= 9.999
    for before, after in itertools.pairwise(snapshots):
        replaced, scorers = before.serials != after.serials, after.scores > before.scores
        assert replaced.sum() == (after.scores - before.scores).sum()
        if replaced.any():
            assert pdist(after.pickups).min() >= 19.999
            assert cdist(before.pickups[replaced], after.destination[scorers]).min(axis=1).max() <= 3.001
            still = after.began == before.began
            assert (cdist(after.pickups[replaced], after.destination[still | scorers]) >= 6.3).all()
    assert snapshots[-1].scores.sum() > count


@pytest.mark.parametrize(
    "layout", ["", "pickups: {count: 3}", "field: {size: 400}\npickups: {count: 900, spacing: 0}"]
)
def test_the_index_finds_the_truly_nearest_pickup(layout):
    snapshots = ticks(f"{layout}\nogres: {{a: {{control: nearest, count: 100}}}}", 200)
    checked = 0
    for before, after in itertools.pairwise(snapshots[1:]):
        fresh = (after.began != before.began) & (after.target >= 0)
        distances = cdist(after.origin[fresh], after.pickups)
        nearest = distances[:, before.serials == after.serials].min(axis=1, initial=np.inf)
        assert (distances[np.arange(fresh.sum()), after.target[fresh]] <= nearest * 1.001).all()
        checked += fresh.sum()
    assert checked > 100


def test_a_crowd_that_leaves_no_legal_spot_still_gets_its_pickups():
    result = evaluate(parse_level("pickups: {clearance: 500}\nogres: {a: {control: nearest}}"), None, 3)
    assert result.pickups.min() > 0


def test_actions_are_pooled_so_a_quick_ogre_takes_more_of_them():
    snapshots = ticks(
        "field: {hills: 0}\nogres: {a: {control: nearest, speed: 3}, b: {control: nearest}}", 9999
    )
    assert [len(walks(snapshots, ogre)[2]) for ogre in (0, 1)] == [150, 50]
    assert snapshots[-1].over


def test_a_timed_episode_ends_on_the_clock():
    assert ticks("field: {hills: 0}\nepisode: {seconds: 5}\nogres: {a: {control: nearest}}")[-1].tick == 300


def test_ogres_ready_on_one_tick_have_no_fixed_order():
    level = "field: {size: 10, hills: 0}\npickups: {count: 1, reach: 99}\nepisode: {seconds: 0.01}\n"
    # Both reach the one pickup from anywhere. Whoever goes first defects, since only it sees no other score.
    level += """ogres:
  a: {control: nearest, defects: {from: x, to: y, when: b == 0}}
  b: {control: nearest}
groups: {x: {combine: sum, members: [a]}, y: {combine: sum, members: [b]}}"""
    firsts = [ticks(level, seed=seed)[-1].defected[0] for seed in range(60)]
    assert 15 < sum(firsts) < 45


def test_the_player_is_no_faster_than_a_step():
    match = Match(
        parse_level("field: {hills: 0, size: 2000}\nogres: {you: {control: player, speed: 1.5}}"), None
    )
    match.take_over(0)
    start = match.snapshot().destination[0]
    match.steer(*(1000 - start))
    match.advance(120)
    assert np.hypot(*(match.snapshot().positions(120)[0] - start)) == pytest.approx(2 * 6 * 1.5, abs=0.01)


@pytest.mark.parametrize(
    "land", ["field: {hills: 0, size: 2000}", f"field: {{hills: 0}}\nmap: '{'.' * 60}'"], ids=["open", "map"]
)
def test_a_sprint_gains_ground_and_being_winded_loses_more(land):
    match = Match(parse_level(land + "\npickups: {count: 1}\nogres: {you: {control: player}}"), None)
    match.take_over(0)
    start = match.snapshot().destination[0, 0]
    match.steer(np.sign(match.level.extent[0] / 2 - start), 0, sprint=True)

    def metres_by(tick):
        match.advance(tick - match.tick)
        return abs(match.snapshot().positions(tick)[0, 0] - start)

    assert metres_by(90) == pytest.approx(1.5 * 6 * 1.6, abs=0.01)
    assert match.winded and match.breath < 0.01
    assert metres_by(270) == pytest.approx(14.4 + 3 * 6 * 0.65, abs=0.01)  # a walk covers 27
    match.begin(1)
    assert match.breath == 1 and not match.winded


def test_a_bolt_stuns_a_rival_and_then_needs_reloading():
    level = """crossbows: {range: 999, stun: 2, reload: 5}
ogres: {you: {control: player}, mate: {control: nearest}, foe: {control: nearest}}
groups: {us: {combine: sum, members: [you, mate]}}"""
    match = Match(parse_level(level), None)
    match.take_over(0)
    match.steer(0, 0, trigger=True)
    match.advance(500)
    snapshots = list(match.rerun())
    assert {int(s.began[0]) for s in snapshots if s.doing[0] == Doing.SHOOTING} == {0, 330}
    assert {int(s.ends[2]) for s in snapshots if s.doing[2] == Doing.STUNNED} == {150, 480}
    assert all(s.doing[1] != Doing.STUNNED for s in snapshots)


def test_a_defector_goes_over_when_its_condition_holds_and_is_back_for_the_next_episode():
    level = """ogres:
  a: {control: nearest, defects: {from: x, to: y, when: score >= 3}}
  b: {control: nearest}
groups: {x: {combine: sum, members: [a]}, y: {combine: sum, members: [b]}}"""
    match = Match(parse_level(level), None)
    for episode in (0, 1):
        match.begin(episode)
        assert not match.snapshot().defected.any()
        match.advance(9999)
        end = match.snapshot()
        assert end.defected.tolist() == [True, False]
        assert end.totals.tolist() == [3, end.scores.sum() - 3]
