import dataclasses

import numpy as np
import pytest

from ogrefield.errors import InputError
from ogrefield.level import load_level
from ogrefield.tensors import pack_tensors, read_tensors
from ogrefield.training.background import BackgroundTraining
from ogrefield.training.evaluation import evaluate
from ogrefield.training.match import Match
from ogrefield.training.replay import Replay, save_replay
from ogrefield.training.replay_format_1 import ARRAYS
from ogrefield.training.trainer import Trainer
from ogrefield.world.events import code_for


@pytest.fixture(scope="module")
def brain():
    return Trainer(load_level("duel-hard", ["learning.steps=200000", "episode.seconds=20"])).train()


def same(one, other, but=()):
    names = [field.name for field in dataclasses.fields(one) if field.name not in but]
    return all(np.array_equal(getattr(one, name), getattr(other, name)) for name in names)


def played_out(match, ticks_a_frame):
    while not match.over:
        match.advance(ticks_a_frame)
    return match.snapshot()


def test_a_seed_gives_the_same_state_at_any_speed_and_headless(brain):
    slow, quick = (played_out(Match(brain.level, brain, seed=5), ticks) for ticks in (1, 100))
    assert same(slow, quick)
    assert evaluate(brain.level, brain, 1, seed=5).entries[0].tolist() == [
        slow.scores[:3].sum(),
        slow.scores[3],
    ]
    assert not same(slow, played_out(Match(brain.level, brain, seed=6), 100))


def test_inspecting_shows_the_best_action_being_picked_and_changes_nothing(brain):
    match = Match(brain.level, brain)
    match.inspect(0)
    end = played_out(match, 7)
    inspection = match.inspect(0)
    assert max(inspection.options, key=lambda option: option.value).chosen
    assert [name for name, _ in inspection.reward_parts] == [None, "horde", "match", "decider"]
    assert sum(part for _, part in inspection.reward_parts) == pytest.approx(inspection.reward)
    assert same(end, played_out(Match(brain.level, brain), 7))


def test_inspecting_lists_only_the_actions_that_are_open():
    match = Match(load_level("characters"), None)
    match.inspect(1)
    match.advance(100)
    names = [option.name for option in match.inspect(1).options]
    assert len(names) == 5 and names[-1] == "rest"


def test_a_played_match_replays_exactly_and_seeks_both_ways(brain, tmp_path):
    match, seen = Match(brain.level, brain, episode=3), {}
    while not match.over:
        if match.tick == 91:
            match.take_over(3)
        match.steer(np.cos(match.tick / 50), np.sin(match.tick / 70), match.tick % 3 == 0)
        match.advance(7)
        seen[match.tick] = match.snapshot()
    save_replay(tmp_path / "match.replay", brain.level, match.rerun(), 3)
    replay = Replay(tmp_path / "match.replay")
    assert (replay.level, replay.player, replay.length) == (brain.level, 3, match.tick)
    for tick in np.random.default_rng(0).permutation(list(seen)):
        replay.seek(tick)
        assert same(replay.snapshot(), seen[tick], but=("episode", "serials"))


def test_a_replay_with_any_part_spoilt_is_refused(brain, tmp_path):
    path, match = tmp_path / "match.replay", Match(brain.level, brain)
    match.advance(1000)
    save_replay(path, brain.level, match.rerun())
    about, tensors = read_tensors(path, "replay", 2)
    spoilt = [{name: tensor for name, tensor in tensors.items() if name != missing} for missing in tensors]
    spoilt += [
        tensors | {name: tensors[name] + 1000}
        for name in ("target.values", "victim.values", "scores.rows", "events.kind", "events.actor")
    ]
    spoilt += [tensors | {"origin.values": tensors["origin.values"] * np.nan}]
    for contents in spoilt:
        path.write_bytes(pack_tensors("replay", 2, about, contents))
        with pytest.raises(InputError, match="damaged"):
            Replay(path)


def test_an_array_that_a_replay_was_saved_without_is_blank(brain, tmp_path):
    save_replay(path := tmp_path / "match.replay", brain.level, Match(brain.level, brain).rerun())
    about, tensors = read_tensors(path, "replay", 2)
    about["arrays"].remove("victim")
    kept = {name: tensor for name, tensor in tensors.items() if not name.startswith("victim.")}
    path.write_bytes(pack_tensors("replay", 2, about, kept))
    assert Replay(path).snapshot().victim.tolist() == [-1] * brain.level.ogre_count


def test_events_worked_out_from_a_replay_in_format_1_are_those_that_happened(tmp_path):
    match, path = Match(load_level("shootout", ["ogres.archer.control=random"]), None), tmp_path / "a.replay"
    match.take_over(0)
    match.steer(0.2, 0.1, True)
    match.advance(10**6)
    save_replay(path, match.level, match.rerun())
    true, (about, tensors) = Replay(path), read_tensors(path, "replay", 2)
    kept = {name: tensors[name] for name in tensors if name.split(".")[0] in (*ARRAYS, "progress", "heights")}
    path.write_bytes(pack_tensors("replay", 1, about, kept))
    found = Replay(path)
    for kind, columns in (
        ("pickup", "actor x y amount"),
        ("appear", "subject x y"),
        ("stun", "actor subject"),
    ):
        lists = [
            sorted(each.events[each.events["kind"] == code_for(kind)][["tick", *columns.split()]].tolist())
            for each in (found, true)
        ]
        assert lists[0] and np.array(lists[0]) == pytest.approx(np.array(lists[1]), abs=1e-4)
    found.seek(found.length)
    assert found.snapshot().measures.tolist() == match.snapshot().measures.tolist()


def test_background_training_gives_the_brain_that_plain_training_does(brain):
    for seconds in (0.2, 0):
        training = BackgroundTraining(brain.level, seconds=seconds)
        training.wait()
        assert training.stage == "done"
        assert np.array_equal(training.brain.tensors["units"], brain.tensors["units"])
