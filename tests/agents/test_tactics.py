"""The default learner on maps: what it is paid, whom it trains against, and what it learns."""

import numpy as np
import pytest

from ogrefield.agents.learned import untrained_values
from ogrefield.agents.maps.bundled import read_ladder
from ogrefield.agents.maps.rewards import stakes_in
from ogrefield.agents.simulation import Simulation, make_simulation
from ogrefield.level import LevelError, dump_level, load_level, parse_level
from ogrefield.level.generator import contest_level
from ogrefield.level.sections.ogre import TOP_SKILL
from ogrefield.training.activity import activity_of
from ogrefield.training.brain import load_brain, pack_brain
from ogrefield.training.evaluation import evaluate
from ogrefield.training.kinds import kind_of
from ogrefield.training.report import write_report
from ogrefield.training.trainer import Trainer
from ogrefield.world.build import Purpose, build_world
from ogrefield.world.measures import HITS, HURT, SCORE
from ogrefield.world.state import STEP_TICKS
from ogrefield_ai.groups.stakes import RELATION_PRICE, worth_to
from tools.tactics import FROM_NOTHING, level_from, trained, wins_against_tactician

RED, MATE, BLUE = 0, 1, 3
PEACE = "groups.war.combine=sum"


def simulation_of(level, purpose):
    return Simulation(level, untrained_values(level, 0), 0, purpose)


def test_a_map_has_its_own_defaults_and_written_keys_still_win():
    field, valley = load_level("3v3").learning, load_level("valley", ["learning.alpha=0.01"])
    assert (field.gamma, field.steps, field.start) == (0.92, 4_000_000, "zero")
    assert valley.learning.gamma > field.gamma and valley.learning.alpha == 0.01
    assert parse_level(dump_level(valley)) == valley


def test_the_bundled_brain_is_refused_off_a_map():
    with pytest.raises(LevelError, match="bundled brain is for"):
        load_level("3v3", ["learning.start=bundled"])


@pytest.mark.parametrize(
    ("groups", "prices"),
    [
        ([], (1, 1, -1)),
        (["groups.war.members={reds: 0.5, blues: 1}"], (1, 1, -0.5)),
        ([PEACE], (1, 1, 1)),
        (["groups.war.combine=none"], (1, 1, 0)),
        (["groups.war.combine=none", "groups.reds.combine=average"], (1, 1, 0)),
        (["groups.war.combine=none", "groups.reds.members={red: 0.25}"], (1, 0.25, 0)),
    ],
)
def test_a_point_for_itself_a_mate_and_the_other_clan_is_priced_by_the_groups(groups, prices):
    level = load_level("valley", groups)
    stakes = stakes_in(level, build_world(level, 0, Purpose.EVALUATION).hierarchy)
    assert [worth_to(stakes, RED, who, SCORE, 1.0) for who in (RED, MATE, BLUE)] == pytest.approx(prices)


def test_a_hit_on_the_boss_costs_his_guards_and_not_the_thieves():
    level = load_level("bodyguard")
    stakes = stakes_in(level, build_world(level, 0, Purpose.EVALUATION).hierarchy)
    judges = (level.ogre_ranges[name].start for name in ("guard", "thief"))
    assert [worth_to(stakes, judge, 0, HURT, 1.0) for judge in judges] == [-RELATION_PRICE, 0]


def test_an_episode_pays_an_ogre_exactly_what_its_groups_came_to():
    simulation = simulation_of(level_from(contest_level(0, "tactician", "tactician"), []), Purpose.EVALUATION)
    for world in simulation.endings(3):
        reds, blues = world.ogres.measures[:, SCORE].reshape(2, 3).sum(axis=1)
        assert world.ogres.measures[:, HITS].any()
        # A script never decides, so its rewards add up. Loot that others still carry is written off later.
        paid = simulation.minds.learner.memories.reward
        last = np.argmin(np.abs(paid - np.repeat([reds - blues, blues - reds], 3)))
        own, others = (reds, blues) if last < BLUE else (blues, reds)
        assert paid[last] == pytest.approx(own - others)


def test_in_training_a_reward_is_discounted_from_the_decision():
    keys = {"map": "S.........z", "field": {"hills": 0, "noise": 0}, "episode": {"seconds": 20}}
    keys |= {"pickups": {"kinds": {"gem": {"count": 1, "in": "z"}}}}
    level = level_from(keys | {"ogres": {"one": {"control": "nearest", "start": "S"}}}, [])
    lesson = simulation_of(level, Purpose.TRAINING)
    lesson.play(until=0)
    while not lesson.world.ogres.measures[0, SCORE]:
        lesson.play(until=int(lesson.world.clock.tick) + 1)
    steps = lesson.world.clock.tick / STEP_TICKS
    assert steps > 10
    assert lesson.minds.learner.memories.reward[0] == pytest.approx(level.learning.gamma**steps)


@pytest.mark.parametrize("settings", [[], ["episode.seconds=20"], ["conductor=true"]])
def test_any_number_of_cores_trains_the_same_bytes(settings):
    level = load_level("valley", ["learning.episodes=200", *settings])
    brains = [Trainer(level, 1, tests=2, cores=cores).train() for cores in (1, 2, 5)]
    assert len(set(map(pack_brain, brains))) == 1
    assert not np.array_equal(brains[0].tensors["advantage"], read_ladder().rungs[-1]["advantage"])


def test_each_rung_of_the_ladder_beats_those_two_below_it():
    for skill in range(3, TOP_SKILL + 1):
        level = level_from(contest_level(1), [f"ogres.red.skill={skill}", f"ogres.blue.skill={skill - 2}"])
        result = evaluate(level, None, 60)
        assert not level.learns and np.mean(result.score("red") > result.score("blue")) > 0.6


def test_ogres_with_a_skill_teach_nothing_and_keep_their_brain():
    level = load_level("valley", ["ogres.blue.skill=2", "learning.episodes=16"])
    lesson = make_simulation(level, untrained_values(level, 0), 0, Purpose.TRAINING)
    lesson.play(16)
    network = lesson.minds.learner.values
    assert not network.traces.units[BLUE:].any() and network.traces.units[RED].any()
    assert np.array_equal(network.weights.units[2], untrained_values(level, 0).ogres.weights.units[2])


@pytest.mark.parametrize("level", ["3v3", "valley"])
def test_a_skill_is_refused_where_the_ladder_cannot_play(level):
    with pytest.raises(LevelError, match="`skill` is for"):
        load_level(level, ["ogres.red.skill=1", "learning.preset=deep"])


def test_resuming_on_a_map_equals_an_unbroken_run_and_the_report_shows_what_they_do(tmp_path):
    level = load_level("valley", ["learning.episodes=40"])
    stopped = load_brain(pack_brain(Trainer(level, 3).train(17)))
    whole = Trainer(level, 3).train()
    assert pack_brain(Trainer(level, 3, stopped).train()) == pack_brain(whole)
    write_report(tmp_path, whole)
    assert activity_of(level, whole, seed=3).sentences()[0] in (tmp_path / "report.html").read_text("utf-8")


def test_activity_follows_what_scripts_are_known_to_do():
    level = load_level("valley", ["ogres.red.control=nearest", "ogres.blue.control=tactician"])
    activity = activity_of(level, None, 3)
    red, blue = activity.summary().values()
    assert red["fighting"] == red["raiding"] == 0 < blue["fighting"]
    assert activity.sentences()[0].startswith(f"red spends {red['gathering']:.0%} of its time gathering")
    assert activity.places.sum(axis=(1, 2)) == pytest.approx(1)
    assert not activity.places[:, ~level.tile_map.walkable].any()


def test_one_sum_ends_the_fighting():
    levels = (load_level("valley", ["learning.episodes=600", *more]) for more in ([], [PEACE]))
    war, peace = (
        evaluate(level, Trainer(level, tests=1).train(), 30).measures.sum(axis=0) for level in levels
    )
    assert peace[HITS] < 0.1 * war[HITS] and peace[SCORE] > war[SCORE]


def test_a_lesson_starts_from_nothing_and_the_bundled_brain_does_not():
    level = level_from(contest_level(0), [])
    blank = kind_of(level).from_nothing(level)
    assert wins_against_tactician(blank, untrained_values(blank, 0), 10) == 0
    assert wins_against_tactician(level, untrained_values(level, 0), 50) > 0.6
    assert Trainer(blank).brain.values_for(level)


def test_it_learns_from_nothing_to_beat_the_tactician():
    level = level_from(contest_level(0), [FROM_NOTHING, "learning.episodes=8000"])
    assert wins_against_tactician(level, trained(level, 0), 100) > 0.55
