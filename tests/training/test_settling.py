"""Training stops by itself once it has stopped improving."""

import dataclasses

import pytest

from ogrefield import evaluate, load_level, parse_level, train
from ogrefield.agents.budget import planned_episodes
from ogrefield.training import settling
from ogrefield.training.brain import load_brain, pack_brain
from ogrefield.training.evaluation import scripted
from ogrefield.training.trainer import Trainer
from ogrefield_ai.learning.values.network import FIRST_INPUT, OUTPUT

OUT_OF_REACH = """
ogres: {red: {}}
groups: {goal: {formula: red >= 50, members: [red]}}
learning: {steps: 400000}
"""


def test_it_stops_early_and_does_as_well_as_at_full_length():
    level = load_level("2v2")
    brains = [train(level, seed=seed) for seed in range(3)]
    assert sum(brain.episodes for brain in brains) <= 1.5 * planned_episodes(level)
    whole = evaluate(level, Trainer(level, stops_early=False).train(), 1000).pickups.mean()
    for brain in brains:
        tested = evaluate(level, brain, 1000)
        assert tested.pickups.mean() > 0.97 * whole and tested.met("match").mean() > 0.95
        assert brain.curve.episodes[-1] == brain.episodes


def test_a_run_that_is_stopped_anywhere_ends_where_and_as_an_unbroken_one_does():
    level = load_level("2v2")
    whole = train(level)
    assert whole.episodes < planned_episodes(level)
    first = settling.checks_in(level)[0]
    for stop in (first - 1, first, min(first + 1, whole.episodes), whole.episodes - 1, whole.episodes):
        saved = load_brain(pack_brain(train(level, episodes=stop)))
        assert pack_brain(Trainer(level, start=saved).train()) == pack_brain(whole)
    further = Trainer(level, start=whole).train(whole.episodes + 50)
    assert pack_brain(further) == pack_brain(train(level, episodes=whole.episodes + 50))
    assert further.episodes == whole.episodes + 50


def test_a_relation_that_is_not_met_gets_the_full_length():
    level = parse_level(OUT_OF_REACH)
    assert settling.may_settle(level) and train(level).episodes == planned_episodes(level)


def test_ogres_that_keep_a_relation_by_collecting_little_have_not_settled():
    level = load_level("3v1", ["groups.match={formula: horde <= loner + 30, members: [horde, loner]}"])
    for script, has_settled in (("random", False), ("uncontested", True)):
        check = dataclasses.replace(evaluate(scripted(level, script), None), level=level)
        assert check.met("match").mean() > settling.MET
        assert settling.has_settled(check, check.pickups.mean()) == has_settled


def test_a_training_that_is_stuck_starts_afresh_and_resumes_alike():
    level = load_level("3v1")
    first = settling.checks_in(level)[0]
    before = train(level, episodes=first - 1)
    # Its ogres have come to value holding back above all else.
    units, row = before.tensors["units"], FIRST_INPUT + before.inputs.index("holds back")
    units[0, row, 0], units[0, OUTPUT, 0] = 1e4, 1e4
    assert evaluate(level, before, 20).pickups.mean() < 0.5
    mended = Trainer(level, start=before).train()
    assert evaluate(level, mended).pickups.mean() > 20
    restarted = load_brain(pack_brain(Trainer(level, start=before).train(first)))
    assert abs(restarted.tensors["units"]).max() < 10
    assert pack_brain(Trainer(level, start=restarted).train()) == pack_brain(mended)


def test_ogres_that_rightly_collect_nothing_are_not_stuck():
    for cap, is_stuck in ((0, False), (5, True)):
        level = parse_level(f"ogres: {{red: }}\ngroups: {{cap: {{formula: red <= {cap}}}}}")
        check = evaluate(scripted(level, "nearest"), None, 20)
        assert (
            settling.is_stuck(dataclasses.replace(check, level=level, entries=0 * check.entries)) == is_stuck
        )


@pytest.mark.parametrize(
    ("name", "setting"),
    [
        ("3v1", "learning.episodes=10000"),
        ("3v1", "learning.preset=thesis-table"),
        ("3v1", "groups.match.combine=contest"),
        ("3v1", "crossbows=true"),
        ("valley", "title=A map"),
    ],
)
def test_it_never_stops_short_of_given_episodes_or_where_pickups_do_not_show_progress(name, setting):
    assert not settling.may_settle(load_level(name, [setting]))
