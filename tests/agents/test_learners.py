"""What the scripts and learners achieve. tools/learner.py measures the same over many more seeds."""

import dataclasses
import functools

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import ttest_rel

from ogrefield.agents.budget import planned_episodes
from ogrefield.level import load_level, parse_level
from ogrefield.training.evaluation import evaluate, scripted
from ogrefield.training.match import Match
from ogrefield.training.trainer import DivergedError, Trainer
from ogrefield.training.verdicts import judge_groups
from ogrefield.world.snapshot import Doing
from ogrefield_ai.learning.values.table import FIRST_ROWS
from tools.relation_levels import best_total, generated_level

FREE = "groups.match.combine=none"
SCRIPT_PICKUPS = {  # of an independent prototype, for 1v1, 2v2, 3v3, 2v1 and 3v1
    "random": (2.3, 4.6, 7.1, 3.5, 4.6),
    "nearest": (21.1, 40.0, 57.7, 30.4, 40.0),
    "uncontested": (22.4, 45.7, 70.2, 33.8, 45.7),
    "polite": (21.6, 43.8, 66.5, 23.6, 23.2),
}


@functools.cache
def brain_for(name, *overrides, seed=0):
    return Trainer(load_level(name, overrides), seed, tests=1).train()


def result(name, *overrides, seed=0):
    brain = brain_for(name, *overrides, seed=seed)
    return evaluate(brain.level, brain, seed=seed).summary()


def mean_over_seeds(name, *overrides, seeds=20):
    results = [result(name, *overrides, seed=seed) for seed in range(seeds)]
    return np.mean([(one["pickups"], one["groups"]["match"]["gap"]) for one in results], axis=0)


@pytest.mark.parametrize("script", SCRIPT_PICKUPS)
def test_scripts_collect_what_the_prototype_did(script):
    levels = [scripted(load_level(name), script) for name in ("1v1", "2v2", "3v3", "2v1", "3v1")]
    pickups = [evaluate(level, None, 1500).pickups.mean() for level in levels]
    assert pickups == pytest.approx(SCRIPT_PICKUPS[script], rel=0.08)


def test_the_thesis_table_balances_three_against_one_only_when_asked():
    pickups, gap = mean_over_seeds("3v1", "learning.preset=thesis-table")
    assert pickups >= 16 and gap <= 0.8
    assert mean_over_seeds("3v1", "learning.preset=thesis-table", FREE)[1] > 8


def test_the_thesis_network_balances_even_sides_with_true_traces_but_not_as_printed():
    true, printed = (
        mean_over_seeds("1v1", "learning.preset=thesis-network", f"learning.update={update}", seeds=5)
        for update in ("traces", "printed")
    )
    assert true[0] > 16 and true[1] < 0.7 and printed[1] > 1


@pytest.mark.parametrize(
    "setting",
    ["values=tiles", "algorithm=q-learning", "traces=accumulating", "exploration=softmax",
     "start=random", "task=continuing", "task=collector", "nearest=2", "others=each", "epsilon_falls_by=1"],
)  # fmt: skip
def test_every_method_learns_to_forage_and_is_a_method_of_its_own(setting):
    common = ("learning.preset=thesis-table", FREE)
    varied = result("1v1", *common, f"learning.{setting}")
    assert varied["pickups"] > 3 * SCRIPT_PICKUPS["random"][0]
    assert varied != result("1v1", *common)


def test_optimistic_values_explore_without_any_epsilon():
    assert result("solo", "learning={preset: thesis-table, epsilon: 0, start: optimistic}")["pickups"] > 8


@pytest.mark.parametrize(
    ("name", "target"), [("1v1", 20.5), ("2v2", 42), ("3v3", 62), ("2v1", 22), ("3v1", 22)]
)
def test_the_default_beats_the_thesis_and_looks_alive(name, target):
    summary = result(name)
    assert summary["pickups"] > 0.98 * target  # one seed's 200 episodes carry this much noise
    assert summary["groups"]["match"]["gap"] < 0.25 and summary["groups"]["match"]["running_gap"] < 1
    assert summary["reversals"] < 2 and summary["idle"] < 0.25


def test_without_a_relation_the_default_forages_as_well_as_the_best_script():
    assert result("3v3", FREE)["pickups"] > 0.98 * SCRIPT_PICKUPS["uncontested"][2]


def test_untrained_ogres_do_not_balance():
    assert mean_over_seeds("3v1", "learning.episodes=0", seeds=10)[1] > 1


def test_with_the_critic_untrained_ogres_forage_and_ignore_the_relation():
    summary = result("3v1", "learning.without=[critic]")
    assert summary["pickups"] > 40 and summary["groups"]["match"]["met"] == 0


FORMULAS = {  # each with the scores that meet it best, for two ogres who could collect 11
    "red + blue <= 10": (5, 5),
    "red <= 8 and blue <= 3": (8, 3),
    "-abs(red - 3 * blue)": (9, 3),
    "-100 * abs(red - blue - 6)": (11, 5),
    "red >= 2 * blue": (11, 5),
    "-abs(red - 6 * progress)": (6, 11),
}


@pytest.mark.parametrize("formula", FORMULAS)
def test_a_formula_is_met_at_little_cost(formula):
    level = parse_level(f"ogres: {{red: {{}}, blue: {{}}}}\ngroups: {{rule: {{formula: '{formula}'}}}}")
    tested = evaluate(level, Trainer(level, tests=1).train())
    assert tested.met("rule").mean() >= 0.9
    assert tested.entries.mean(axis=0) == pytest.approx(FORMULAS[formula], abs=0.9)


def test_a_relation_may_be_about_another_measure():
    level = parse_level("""crossbows: {range: 999}
ogres: {archer: {}, target: {control: nearest}}
groups: {rule: {formula: archer.hits == 3}}""")
    assert evaluate(level, Trainer(level, tests=1).train()).met("rule").mean() > 0.9


def test_an_aim_is_pushed_up():
    level = parse_level("ogres: {red: {}, blue: {}}\ngroups: {aim: {formula: red - blue}}")
    red, blue = evaluate(level, Trainer(level, tests=1).train()).entries.mean(axis=0)
    assert red > 10 and blue < 1


def test_a_brain_put_in_another_hierarchy_gets_a_critic_for_it():
    level = load_level("3v1", ["groups.match={formula: horde <= 6}"])
    summary = evaluate(level, brain_for("3v1")).summary()
    assert summary["groups"]["match"]["met"] > 0.9 and summary["ogres"]["loner"] > 8


def test_senses_are_found_by_name_and_one_that_a_brain_lacks_has_no_weight():
    brain = brain_for("3v1")
    rows = [0, 1, *range(len(brain.inputs) + 1, 2, -1)]  # backwards, and without the first sense
    older = dataclasses.replace(
        brain, inputs=brain.inputs[:0:-1], tensors=brain.tensors | {"units": brain.tensors["units"][:, rows]}
    )
    expected = brain.tensors["units"].copy()
    expected[:, 2] = 0
    assert np.array_equal(older.values_for(brain.level).ogres.weights.units, expected)


def test_affiliation_trades_pickups_for_tightness_but_never_stops_the_foraging():
    loose, usual, keen = (
        result("3v1", f"groups.match.members={{horde: {weight}, loner: {weight}}}")
        for weight in (0.25, 1, 1e6)
    )
    gaps = [summary["groups"]["match"]["running_gap"] for summary in (loose, usual, keen)]
    assert gaps[0] > 2 * gaps[1] > 4 * gaps[2]
    assert loose["pickups"] > usual["pickups"] > keen["pickups"] > 18


def test_generated_levels_hold_near_their_best_total():
    shares = []
    for number in range(8):
        level = parse_level(generated_level(2, number).text)
        tested = evaluate(level, Trainer(level, tests=1).train())
        assert False not in [verdict.holds for verdict in judge_groups(tested)], level.title
        shares.append(tested.pickups.mean() / best_total(level))
    assert np.mean(shares) > 0.85 and min(shares) > 0.5


@pytest.mark.parametrize("seed", range(3))
def test_small_crowds_end_level_without_stalling(seed):
    summary = result("armies", "ogres.legionary.count=30", "ogres.raider.count=20", seed=seed)
    assert summary["ogres"]["raider"] > 0.85 * 20 * 11.4 and summary["groups"]["war"]["met"] >= 0.9


def test_armies_of_unequal_size_end_level():
    summary = result("armies")
    assert summary["pickups"] > 0.9 * best_total(load_level("armies"))
    assert summary["groups"]["war"]["gap"] < 0.005 * summary["pickups"]


@pytest.mark.parametrize("speed", [0.3, 0.6, 1, 1.5])
def test_ogres_trained_against_the_stand_in_match_any_player(speed):
    level = load_level("shadow", ["ogres.you.control=nearest", f"ogres.you.speed={speed}"])
    summary = evaluate(level, brain_for("shadow")).summary()
    assert summary["groups"]["match"]["gap"] < 1.5 and summary["ogres"]["you"] > 10 * speed


def test_when_the_player_stands_still_ogres_keep_moving_and_barely_lead():
    match = Match(brain_for("shadow").level, brain_for("shadow"))
    match.take_over(match.players_ogre)
    for episode in range(10):
        match.begin(episode)
        match.advance(3500)
        assert (match.snapshot().doing[:3] == Doing.WALKING).all()
        assert match.snapshot().scores.sum() <= 3


def test_roaming_ogres_learn_to_hold_back_away_from_pickups():
    def share_near_a_pickup(*changes):
        rule = "groups.match.formula=abs(horde - (0.7 * you + 3.6 * progress)) <= 2"
        brain = brain_for("duel", rule, "learning.steps=1500000", *changes)
        match, near = Match(brain.level, brain), []
        match.take_over(match.players_ogre)  # who stands still, so that the horde is ahead
        for _ in range(170):
            match.advance(30)
            snapshot = match.snapshot()
            near.append(cdist(snapshot.positions(snapshot.tick)[:3], snapshot.pickups).min(axis=1) < 6)
        assert 2 <= snapshot.scores[:3].sum() <= 5
        return np.mean(near)

    assert share_near_a_pickup() < 0.1 < 0.3 < share_near_a_pickup("ogres.grunt.traits={roaming: 0}")


def test_ogres_that_hold_back_among_thick_pickups_do_not_stumble_on_them():
    level = parse_level("""pickups: {count: 300, spacing: 0}
ogres: {red: {}, blue: {}}
groups: {rule: {formula: red <= 5}}""")
    assert evaluate(level, Trainer(level, tests=1).train()).met("rule").mean() > 0.97


def test_a_side_that_has_learned_to_shoot_beats_one_that_cannot():
    armed, unarmed = (result("shootout", *change)["ogres"] for change in ((), ("crossbows=false",)))
    assert armed["archer"] - armed["runner"] > 1.5 > abs(unarmed["archer"] - unarmed["runner"])


def test_a_formula_gives_red_twice_blue():
    level = load_level("formula")
    assert judge_groups(evaluate(level, brain_for("formula")))[0].holds
    assert not judge_groups(evaluate(scripted(level, "nearest"), None))[0].holds
    pickups = result("formula")["ogres"]
    assert pickups["red"] == pytest.approx(2 * pickups["blue"], rel=0.15) and pickups["red"] > 19


def test_a_conductor_raises_the_pickups_of_a_balanced_match():
    summary = result("conductor")
    assert summary["pickups"] >= 30 and summary["groups"]["match"]["gap"] <= 0.5


@pytest.mark.parametrize(
    ("trait", "measure", "direction"),
    [("lazy", 0, "greater"), ("sociable", 1, "less"), ("shy", 1, "greater"), ("high_ground", 2, "greater")],
)
def test_each_trait_moves_its_own_measure(trait, measure, direction):
    level = parse_level(f"ogres: {{odd: {{traits: {{{trait}: 1}}}}, plain: {{count: 3}}}}")
    match = Match(level, Trainer(level, tests=1).train())
    means = []
    for episode in range(150):
        match.begin(episode)
        samples = []
        for _ in range(25):
            match.advance(100)
            now = match.snapshot()
            columns, rows = (now.destination / 2).round().astype(int).T
            nearest = np.sort(cdist(now.destination, now.destination))[:, 1]
            samples.append((now.doing == Doing.STANDING, nearest, match.heights[rows, columns])[measure])
        means.append(np.mean(samples, axis=0))
    odd, plain = np.array(means)[:, 0], np.array(means)[:, 1:].mean(axis=1)
    assert ttest_rel(odd, plain, alternative=direction).pvalue < 0.001


def test_tests_along_the_way_leave_a_growing_table_as_it_would_have_been():
    level = load_level(
        "1v1", ["learning={preset: thesis-table, nearest: 2, episodes: 3000}", "episode.actions=2"]
    )
    often, once = (Trainer(level, tests=tests, test_steps=1).train().tensors for tests in (750, 1))
    assert len(once["keys"]) > FIRST_ROWS // 2 and np.array_equal(often["changes"], once["changes"])


@pytest.mark.parametrize("seed", [0, 1])
def test_a_host_against_a_handful_neither_diverges_nor_drowns_them_out(seed):
    summary = result("armies", "ogres.legionary.count=900", "learning.episodes=20", seed=seed)
    assert summary["ogres"]["raider"] > 900 and summary["groups"]["war"]["gap"] < 0.01 * summary["pickups"]


EXTREMES = {
    "hour-long stuns": """
        crossbows: {stun: 3600}
        ogres: {a: {}, b: {}, c: {count: 2}}
        groups: {g: {combine: balance, members: [c]}}
        learning: {episodes: 100}""",
    "a crowd with every trait at its strongest": """
        ogres: {a: {count: 400, traits: {sociable: 3, lazy: 3, high_ground: 3}}}
        learning: {episodes: 5}""",
    "the largest weights": """
        ogres: {a: {}, b: {}}
        groups: {g: {combine: greater, ratio: 1000000, members: {a: 1000000, b: 1000000}}}
        learning: {preset: thesis-table, episodes: 200}""",
}


@pytest.mark.parametrize("name", EXTREMES)
def test_extreme_rewards_and_senses_leave_the_values_bounded(name):
    brain = Trainer(parse_level(EXTREMES[name]), tests=1).train()
    learned, bound = ("units", 100) if "units" in brain.tensors else ("changes", 1e7)
    assert 0 < np.abs(brain.tensors[learned]).max() < bound


def test_a_table_that_outgrows_its_limit_stops_with_the_last_brain(monkeypatch):
    monkeypatch.setattr("ogrefield_ai.learning.values.table.MOST_BYTES", 2_000_000)
    trainer = Trainer(load_level("2v2", ["learning={preset: thesis-table, nearest: 2}"]))
    with pytest.raises(DivergedError, match=r"Out of memory after episode \d+.*Use fewer ogres"):
        trainer.train()
    assert 0 < trainer.brain.episodes < trainer.planned


def test_a_budget_in_steps_counts_the_placing_of_pickups():
    level = parse_level("ogres: {a: {}}\nepisode: {actions: 1}\npickups: {count: 10000, spacing: 0}")
    assert planned_episodes(level) == 400
