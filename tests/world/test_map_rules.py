"""Each mechanic of maps, on small levels whose outcome can be worked out by hand."""

import numpy as np
import pytest
import yaml

from ogrefield.api import Match, evaluate, load_level
from ogrefield.level import LevelError, parse_level
from ogrefield.world.events import EVENT_NAMES, code_for
from ogrefield.world.snapshot import INTENTS, Doing

FLAT = {"hills": 0, "noise": 0}
STATUE = {"control": "nearest", "speed": 0.05}  # it takes a step every ten seconds


def level_of(rows, ogres, seconds=60, kinds=None, **keys):
    """Unless it is given kinds, its one gem is walled off."""
    if kinds is None:
        rows, kinds = [*rows, "#" * len(rows[0]), "z" * len(rows[0])], {"gem": {"in": "z"}}
    given = {"map": "\n".join(rows), "field": FLAT, "ogres": ogres, "episode": {"seconds": seconds}}
    return parse_level(yaml.safe_dump(given | {"pickups": {"kinds": kinds}} | keys, sort_keys=False))


def played(level):
    match = Match(level, None)
    match.take_over(0)
    return match


def events_of(match, ticks=10**6):
    """Plays on, and returns the events from the start, by name."""
    found, end = {}, match.tick + ticks
    while not match.over and match.tick < end:
        match.advance(min(60, end - match.tick))
        found |= {int(event["serial"]): event for event in match.snapshot().events}
    named = {name: [] for name in EVENT_NAMES.values()}
    for event in found.values():
        named[EVENT_NAMES[event["kind"]]].append(event)
    return named


def play_until(match, condition):
    while not condition(match.snapshot()):
        assert not match.over
        match.advance(1)


def place(match, who=0):
    return match.snapshot().positions(match.tick)[who]


@pytest.mark.parametrize(("tile", "speed"), [(".", 6), ("=", 6), ("^", 4), (",", 3)])
def test_mud_and_woods_slow_a_walk(tile, speed):
    match = played(level_of(["S" + tile * 20], {"you": {"start": "S", "control": "nearest"}}))
    match.steer(1, 0)
    match.advance(120)
    before = place(match)
    match.advance(300)
    assert place(match)[0] - before[0] == pytest.approx(5 * speed)


def test_the_player_slides_along_a_wall_and_round_its_end():
    match = played(level_of([".....", "~~~#.", "S...."], {"you": {"start": "S", "control": "nearest"}}))
    match.steer(1, 1)
    match.advance(600)
    assert place(match) == pytest.approx([30 - 0.8, 30 - 0.8])


def test_nearest_means_by_path():
    rows = ["a#S..b", ".####.", "......"]
    kinds = {"behind": {"in": "a"}, "ahead": {"in": "b"}}
    match = Match(level_of(rows, {"ogre": {"start": "S", "control": "nearest"}}, kinds=kinds), None)
    match.advance(1)
    assert match.snapshot().target.tolist() == [1]


def test_loot_scores_only_at_home_and_a_full_sack_slows():
    ogres = {"ogre": {"control": "nearest", "carry": 4}}
    kinds = {"gem": {"worth": 2, "in": "g"}}
    match = Match(level_of(["A........g"], ogres, kinds=kinds, camps={"ogre": {"zone": "A"}}), None)
    play_until(match, lambda snapshot: snapshot.loads[0] == 4)
    match.advance(90)
    snapshot = match.snapshot()
    assert (snapshot.scores[0], INTENTS[snapshot.intents[0]]) == (0, "home")
    assert snapshot.ends[0] - snapshot.began[0] == pytest.approx(30 * 1.35, abs=1)
    banked = events_of(match)["bank"]
    assert [event["amount"] for event in banked[:2]] == [4, 4] and all(event["x"] < 6 for event in banked)
    assert match.snapshot().hoards[0] == match.snapshot().scores[0] == sum(each["amount"] for each in banked)


@pytest.mark.parametrize(
    ("count", "combine", "lifts"), [(1, "sum", False), (2, "none", False), (2, "sum", True)]
)
def test_a_chest_takes_two_of_one_side_who_share_it(count, combine, lifts):
    level = level_of(
        ["......"] * 3,
        {"ogre": {"count": count, "control": "nearest"}},
        kinds={"chest": {"count": 3, "worth": 5, "needs": 2}},
        groups={"all": {"combine": combine, "members": ["ogre"]}},
    )
    match = Match(level, None)
    shares = [event["amount"] for event in events_of(match)["pickup"]]
    assert set(shares) == ({2.5} if lifts else set())
    assert len(set(match.snapshot().scores)) == 1


def test_a_stripped_patch_never_grows_back_and_a_tended_one_does():
    def harvest(control):
        ogres, kinds = {"ogre": {"control": control}}, {"berry": {"count": 6, "regrows": True}}
        return evaluate(level_of(["......"] * 4, ogres, 120, kinds), None, 5).entries

    assert (harvest("nearest") <= 9).all()
    assert (harvest("tactician") > 15).all()


def raid(raids):
    ogres = {"thief": {"control": "nearest", "carry": 3}, "miser": {"control": "nearest"}}
    camps = {"thief": {"zone": "A"}, "miser": {"zone": "B", "raids": raids}}
    match = played(level_of(["A...BB"] * 2, ogres, camps=camps, holds={"B": 1}))
    match.advance(600)  # in which the miser's camp pays it as a hold
    return match


def test_a_raid_takes_a_point_in_seven_steps_which_must_be_carried_home():
    match = raid(True)
    match.order("raid")
    thefts = events_of(match, 1800)["raid"]
    assert [(event["actor"], event["subject"], event["amount"]) for event in thefts] == [(0, 1, 1)] * 3
    assert np.diff([event["tick"] for event in thefts]).tolist() == [210, 210]
    assert (match.snapshot().loads[0], match.snapshot().scores[0]) == (3, 0)
    match.order("home")
    match.advance(600)
    snapshot = match.snapshot()
    assert snapshot.measures[0].tolist() == [3, 0, 0, 3, 0]
    assert snapshot.scores[1] == snapshot.measures[1, 4] - 3 == snapshot.hoards[1]


def test_a_camp_may_be_closed_to_raids():
    assert "raid" in raid(True).orders() and "raid" not in raid(False).orders()


@pytest.mark.parametrize(("combine", "scores"), [("sum", [2.5, 2.5]), ("none", [0, 0])])
def test_a_hold_pays_a_side_only_while_it_is_alone(combine, scores):
    groups = {"all": {"combine": combine, "members": ["ogre"]}}
    ogres = {"ogre": {"count": 2, "control": "nearest", "start": "H"}}
    match = Match(level_of(["HH.."], ogres, 10, holds={"H": 0.5}, groups=groups), None)
    match.advance(10**4)
    snapshot = match.snapshot()
    assert snapshot.scores.tolist() == scores
    assert snapshot.measures[:, 4].tolist() == [4 * score for score in scores]
    assert snapshot.holders.tolist() == [0 if combine == "sum" else -2]


def test_a_blow_stuns_and_spills_half_and_then_the_victim_is_safe_even_under_one_sum():
    ogres = {"you": {"control": "nearest", "start": "g"}, "carrier": {"control": "nearest", "start": "g"}}
    ogres["carrier"] |= {"speed": 0.3}
    camps = {"you": {"zone": "A"}, "carrier": {"zone": "B"}}
    keys = {"camps": camps, "clubs": True, "groups": {"all": {"combine": "sum", "members": list(ogres)}}}
    rows, kinds = ["A.gggg" + "." * 30 + "B"], {"gem": {"worth": 6, "in": "g"}}
    match = Match(level_of(rows, ogres, kinds=kinds, **keys), None)
    match.take_over(0)
    play_until(match, lambda snapshot: snapshot.loads[1] > 0)
    match.order("chase")
    play_until(match, lambda snapshot: snapshot.safe[1])
    hit, snapshot = match.tick, match.snapshot()
    assert (
        snapshot.loads[1]
        == 3
        == snapshot.events["amount"][snapshot.events["kind"] == code_for("spill")].sum()
    )
    assert snapshot.measures[:, 1:3].tolist() == [[1, 0], [0, 1]] and not snapshot.club_ready[0]
    match.advance(119)
    assert match.snapshot().doing[1] == Doing.STUNNED
    match.advance(hit + 599 - match.tick)
    assert match.snapshot().safe[1]
    match.advance(1)
    assert not match.snapshot().safe[1]


@pytest.mark.parametrize(("between", "shot"), [(".", True), ("~", True), ("#", False)])
def test_rock_stops_bolts(between, shot):
    ogres = {"you": {"control": "nearest", "start": "S"}, "mark": STATUE | {"start": "T"}}
    match = played(level_of([f"S.{between}.T"], ogres, crossbows=True))
    match.steer(0, 0, True)
    assert bool(events_of(match, 120)["stun"]) == shot


def test_a_wood_hides_from_all_but_those_close_by():
    ogres = {"you": {"control": "nearest", "start": "S"}, "seeker": {"control": "tactician", "start": "T"}}
    match = played(level_of(["^S#", "^^#", *["..#"] * 4, "~~#", "TT#"], ogres, crossbows={"range": 90}))
    match.steer(-1, 0)
    assert len(events_of(match, 120)["stun"]) == 1
    events = events_of(match, 3000)
    assert match.snapshot().hidden[0] and not [each for each in events["stun"] if each["tick"] > 120]


def test_a_defector_takes_its_load_to_its_new_camp():
    defects = {"from": "reds", "to": "blues", "when": "score >= 1"}
    ogres = {"turncoat": {"control": "nearest", "carry": 1, "defects": defects}, "blue": STATUE}
    groups = {
        name: {"combine": "sum", "members": [who]} for name, who in zip(("reds", "blues"), ogres, strict=True)
    }
    camps = {"reds": {"zone": "A"}, "blues": {"zone": "B"}}
    level = level_of(["A...g........B"] * 2, ogres, kinds={"gem": {"in": "g"}}, groups=groups, camps=camps)
    match = Match(level, None)
    for episode in range(2):
        match.begin(episode)
        match.advance(10**5)
        snapshot = match.snapshot()
        assert snapshot.hoards.tolist() == snapshot.totals.tolist() == [1, snapshot.scores[0] - 1]
        assert snapshot.scores[0] > 2


def test_kinds_and_clubs_work_without_a_map():
    kinds = "pickups.kinds={ruby: {count: 9, worth: 3}}"
    level = load_level(
        "2v2", [kinds, "clubs=true", "ogres.red.control=tactician", "ogres.blue.control=nearest"]
    )
    scores = evaluate(level, None, 5).entries
    assert (scores % 3 == 0).all() and (scores > 9).all()


def test_the_thesis_s_learners_refuse_what_they_cannot_sense():
    with pytest.raises(LevelError, match=r"can't play with `map`, `pickups.kinds`, `clubs`, `camps`"):
        load_level("valley", ["learning.preset=thesis-table"])
