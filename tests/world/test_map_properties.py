"""What must hold on any map, with every mechanic at once."""

import functools

import numpy as np
import pytest
import yaml

from ogrefield.api import Match
from ogrefield.level import parse_level
from ogrefield.level.generator import contest_level, fair_map
from ogrefield.training.replay import Replay, save_replay
from ogrefield.world.events import code_for
from ogrefield.world.snapshot import ARRAYS, INTENTS, Doing

SEEDS = range(6)
PAY = 0.25
JOURNEYS = [INTENTS.index(name) for name in ("fetch", "home", "raid")]


def everything(seed):
    keys = contest_level(seed, "tactician", ("tactician", "random", "nearest")[seed % 3], count=2 + seed)
    keys["map"], keys["field"]["tile"] = fair_map(seed, 14 + 2 * seed, 12 + seed), (6, 3, 9)[seed // 2 % 3]
    keys["pickups"]["kinds"]["berry"] = {"count": 9, "worth": 0.7, "regrows": True}
    keys["ogres"]["boss"] = {"size": 2.5, "speed": 0.7, "carry": 9, "control": "uncontested"}
    keys["ogres"]["boss"]["defects"] = {"from": "reds", "to": "blues", "when": "progress > 0.6"}
    keys["ogres"]["outlaw"] = {"control": "tactician"}
    keys["ogres"]["thief"] = {"control": "player", "start": "A"}
    keys["groups"]["reds"]["members"].append("boss")
    keys |= {"holds": {"H": PAY}, "crossbows": bool(seed % 2), "episode": {"seconds": 90}}
    return parse_level(yaml.safe_dump(keys, sort_keys=False))


def follow(match, ticks):
    """A player stands still, which raids any camp that it is in."""
    match.take_over(match.players_ogre)
    snapshots = [match.snapshot()]
    while not match.over:
        match.advance(ticks)
        snapshots.append(match.snapshot())
    return snapshots


@functools.cache
def episode(seed):
    """A snapshot of every fourth tick, in which no ogre can act twice."""
    level = everything(seed)
    return level, follow(Match(level, None, seed), 4)


def column(snapshots, name):
    return np.array([getattr(snapshot, name) for snapshot in snapshots])


def is_walkable(level, places):
    columns, rows = np.moveaxis(places // level.field.tile, -1, 0).astype(int)
    return level.tile_map.walkable[rows, columns]


def overlaps(level, places):
    """How many ogres are inside another."""
    radii = np.array([ogre.size for ogre in level.ogres.values() for _ in range(ogre.count)])
    gaps = np.linalg.norm(places[:, None] - places, axis=-1) + 1e-3 - radii[:, None] - radii
    return int(((gaps < 0).sum(axis=1) > 1).sum())


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_is_ever_in_rock_or_water(seed):
    level, snapshots = episode(seed)
    assert is_walkable(level, np.array([each.positions(each.tick) for each in snapshots])).all()
    assert is_walkable(level, column(snapshots, "pickups")[column(snapshots, "worths") > 0]).all()


@pytest.mark.parametrize("seed", SEEDS)
def test_an_ogre_on_its_way_somewhere_is_never_stuck(seed):
    _, snapshots = episode(seed)
    travels = np.isin(column(snapshots, "intents"), JOURNEYS) & (column(snapshots, "doing") <= Doing.WALKING)
    places, loads, span = column(snapshots, "destination"), column(snapshots, "loads"), 150
    assert travels.mean() > 0.1
    for start in range(0, len(snapshots) - span, 15):
        during = slice(start, start + span)
        watched = travels[during].all(axis=0) & (np.ptp(loads[during], axis=0) == 0)
        watched &= snapshots[start].scores == snapshots[start + span].scores
        assert (np.ptp(places[during], axis=0).max(axis=1)[watched] > 3).all()


@pytest.mark.parametrize("seed", SEEDS)
def test_ogres_keep_out_of_one_another_but_to_push_past(seed):
    level, snapshots = episode(seed)
    assert overlaps(level, snapshots[0].destination) == 0
    assert np.mean([overlaps(level, each.destination) for each in snapshots[::8]]) < 0.03 * level.ogre_count


@pytest.mark.parametrize("seed", SEEDS)
def test_worth_is_conserved_through_carrying_spilling_and_theft(seed):
    level, snapshots = episode(seed)
    events = np.unique(np.concatenate([each.events for each in snapshots]))
    assert events["serial"].tolist() == list(range(len(events)))
    worths, fresh = column(snapshots, "worths"), snapshots[0].kinds >= 0
    appeared = events[np.isin(events["kind"], [code_for("appear"), code_for("regrow")])]
    paid = events[events["kind"] == code_for("hold")]
    full = np.where(fresh, worths[0], 0)
    for each in snapshots[::10]:
        made = full.sum() + full[appeared["subject"][appeared["tick"] <= each.tick]].sum()
        made += paid["amount"][paid["tick"] <= each.tick].sum()
        assert each.scores.sum() + each.loads.sum() + each.worths.sum() == pytest.approx(made, abs=1e-3)
        assert each.hoards == pytest.approx(each.totals[:2], abs=1e-3)
    assert level.holds and worths.min() == 0


def test_those_episodes_have_everything_in_them():
    kinds = {kind for seed in SEEDS for each in episode(seed)[1] for kind in each.events["kind"].tolist()}
    names = "take bank raid club stun spill loot regrow hold capture defection pickup"
    assert [name for name in names.split() if code_for(name) not in kinds] == []


def same(one, other, but=()):
    return all(np.array_equal(getattr(one, name), getattr(other, name)) for name in ARRAYS if name not in but)


@pytest.mark.parametrize("seed", SEEDS)
def test_one_seed_gives_the_same_state_at_any_speed(seed):
    level, snapshots = episode(seed)
    by_tick = {each.tick: each for each in snapshots}
    assert all(same(each, by_tick[each.tick]) for each in follow(Match(level, None, seed), 4 * 97))


def test_a_played_match_replays_exactly(tmp_path):
    level, seen = everything(1), {}
    match = Match(level, None)
    match.take_over(0)
    while match.tick < 2400:
        match.steer(
            *(np.cos(match.tick / 90), np.sin(match.tick / 130)) * np.array(match.tick % 600 < 200), True
        )
        if match.tick % 100 == 0 and match.orders():
            match.order(match.orders()[match.tick // 100 % len(match.orders())])
        match.advance(20)
        seen[match.tick] = match.snapshot()
    save_replay(tmp_path / "a.replay", level, match.rerun(), 0)
    replay = Replay(tmp_path / "a.replay")
    for tick, snapshot in seen.items():
        replay.seek(tick)
        assert same(replay.snapshot(), snapshot, but=("serials",))


def test_a_jam_on_a_bridge_clears():
    rows = ["AAAA~~~~BBBB", "AAAA~~~~BBBB", "AAAA====BBBB", "AAAA~~~~BBBB", "AAAA~~~~BBBB"]
    ogres = {name: {"count": 25, "control": "nearest", "carry": 1} for name in ("east", "west")}
    ogres["east"]["start"], ogres["west"]["start"] = "A", "B"
    keys = {"map": "\n".join(rows), "field": {"tile": 4}, "ogres": ogres, "episode": {"seconds": 90}}
    keys["camps"] = {"east": {"zone": "B"}, "west": {"zone": "A"}}
    # Each finds a gem where it starts, and can score only across the one narrow bridge.
    keys["pickups"] = {"kinds": {"gem": {"count": 60, "in": ["A", "B"]}}, "clearance": 0}
    level = parse_level(yaml.safe_dump(keys))
    snapshots = follow(Match(level, None), 30)
    assert (snapshots[-1].scores >= 1).all()
    assert is_walkable(level, column(snapshots, "destination")).all()


def test_a_crowd_too_large_for_its_camp_starts_round_it():
    keys = contest_level(3, "nearest", "nearest", count=150)
    level = parse_level(yaml.safe_dump(keys))
    places = Match(level, None).snapshot().destination
    assert overlaps(level, places) == 0 and is_walkable(level, places).all()
