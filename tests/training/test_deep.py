import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
import torch
from torch import nn

from ogrefield.api import InputError, Match, evaluate, input_names, load_level, load_run, train
from ogrefield.training.background import BackgroundTraining
from ogrefield.training.brain import pack_brain
from ogrefield.training.runs import BRAIN, save_run
from ogrefield.training.trainer import DivergedError
from ogrefield_ai.learning.values.deep import DeepNetwork

DEEP = "learning.preset=deep"
SMALL = load_level("3v1", [DEEP, "learning.episodes=64", "learning.worlds=8", "learning.batch=256"])


def with_dropout(width=8):
    inputs = len(input_names(SMALL))
    return nn.Sequential(
        nn.Linear(inputs, width), nn.BatchNorm1d(width), nn.Dropout(0.2), nn.Linear(width, 1)
    )


@pytest.fixture(scope="module")
def brain():
    return train(load_level("3v1", [DEEP, "learning.steps=1200000"]))


@pytest.fixture(autouse=True)
def no_reports(monkeypatch):
    monkeypatch.setattr("ogrefield.training.report.write_report", lambda *_: None)


def test_it_learns_to_keep_level_while_collecting(brain):
    result = evaluate(brain.level, brain).summary()
    assert result["pickups"] >= 20
    assert result["groups"]["match"]["gap"] <= 0.5


def test_a_match_is_evals_episode_at_any_speed_and_can_be_inspected(brain):
    expected = evaluate(brain.level, brain, 4, seed=3).entries[2].tolist()
    for ticks in (7, 10**6):
        match = Match(brain.level, brain, seed=3, episode=2)
        match.inspect(0)
        while not match.over:
            match.advance(ticks)
        scores = match.snapshot().scores
        assert [scores[:3].sum(), scores[3]] == expected
    options = match.inspect(0).options
    assert max(options, key=lambda option: option.value).chosen


def test_a_brain_plays_a_changed_level_unless_it_would_sense_other_things(brain, tmp_path):
    save_run(tmp_path, brain)
    assert evaluate(*load_run(tmp_path, ["ogres.grunt.count=5"]), 4).pickups.min() > 0
    scripts = ["ogres.grunt.control=nearest", "ogres.loner.control=nearest"]
    assert evaluate(*load_run(tmp_path, scripts), 4).pickups.min() > 0
    for change in ("learning.width=7", "conductor=true", "crossbows=true", "ogres.loner.traits.lazy=0.5"):
        with pytest.raises(InputError, match="Leave that change out"):
            load_run(tmp_path, [change])


@pytest.mark.parametrize("network", [None, with_dropout()], ids=["the level's", "own"])
def test_stop_and_resume_equals_an_unbroken_run(tmp_path, network):
    train(SMALL, seed=2, out=tmp_path / "whole", network=network)
    assert train(SMALL, seed=2, episodes=13, out=tmp_path / "broken", network=network).episodes == 16
    torch.manual_seed(99)
    train(SMALL, out=tmp_path / "broken", resume=True, network=network)
    assert (tmp_path / "broken" / BRAIN).read_bytes() == (tmp_path / "whole" / BRAIN).read_bytes()


def test_a_conductor_learns_beside_it_in_all_the_worlds_and_resumes(tmp_path):
    level = load_level("conductor", [DEEP, "learning.episodes=32"])
    early = train(level, episodes=4, out=tmp_path)
    whole, resumed = train(level), train(level, out=tmp_path, resume=True)
    assert all(np.array_equal(resumed.tensors[name], each) for name, each in whole.tensors.items())
    assert not np.array_equal(early.tensors["conductor.units"], whole.tensors["conductor.units"])
    contrary = replace(whole, tensors=whole.tensors | {"conductor.units": -whole.tensors["conductor.units"]})
    assert evaluate(level, whole, 3).summary() != evaluate(level, contrary, 3).summary()


def test_a_long_episode_is_learned_in_several_rollouts(monkeypatch):
    monkeypatch.setattr("ogrefield.agents.simulation.ROLLOUT", 600)
    fits = []
    monkeypatch.setattr(DeepNetwork, "fit", lambda _, inputs, targets, rows, *__: fits.append(len(rows)))
    train(SMALL, episodes=8)
    assert len(fits) == 6
    assert 8 * 400 - len(fits) * 8 * 4 <= sum(fits) < 8 * 400  # each ogre's last in a rollout is lost


@pytest.mark.parametrize(("width", "depth"), [(5, 0), (3, 4)])
def test_the_network_has_the_width_and_depth_asked_for(width, depth):
    level = load_level(
        "3v1", [DEEP, f"learning.width={width}", f"learning.depth={depth}", "learning.worlds=2"]
    )
    tensors = train(level, episodes=2).tensors
    weights = [each for name, each in tensors.items() if name.startswith("network") and each.ndim == 2]
    assert [len(each) for each in weights] == [width] * depth + [1]


def test_an_own_module_is_left_alone_and_must_be_passed_in_again(tmp_path):
    network, random_state = with_dropout(), torch.get_rng_state()
    before = network[0].weight.clone()
    trained = train(SMALL, episodes=8, out=tmp_path, network=network)
    assert torch.equal(network[0].weight, before)
    assert torch.equal(torch.get_rng_state(), random_state)
    assert not np.array_equal(trained.tensors["network.0.weight"], before.detach())
    assert (
        evaluate(*load_run(tmp_path, network=with_dropout()), 3).summary()
        == evaluate(SMALL, trained, 3).summary()
    )
    with pytest.raises(InputError, match="Pass the module in again"):
        load_run(tmp_path)
    with pytest.raises(InputError, match="other layers"):
        load_run(tmp_path, network=with_dropout(9))


@pytest.mark.parametrize(
    ("level", "options", "message"),
    [
        (SMALL, {"network": nn.Linear(2, 1)}, "a value for each row"),
        (SMALL, {"network": nn.Linear(len(input_names(SMALL)), 5)}, "a value for each row"),
        (SMALL, {"network": "a network"}, "torch module"),
        (SMALL, {"device": "cuda:99"}, "no device `cuda:99`"),
        (SMALL, {"resume": True}, "as `out`"),
        (load_level("3v1"), {"device": "cuda"}, "only for `preset: deep`"),
        (load_level("3v1"), {"network": nn.Linear(2, 1)}, "only for `preset: deep`"),
    ],
)
def test_what_cannot_work_is_refused(level, options, message):
    with pytest.raises(InputError, match=message):
        train(level, **options)


def test_values_that_blow_up_are_reported():
    class Explosive(nn.Linear):
        def forward(self, rows):
            return super().forward(rows) * 1e30

    with pytest.raises(DivergedError):
        train(SMALL, network=Explosive(len(input_names(SMALL)), 1))


def test_without_torch_one_line_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(InputError) as refusal:
        train(SMALL)
    assert (
        str(refusal.value)
        == f"`preset: deep` needs torch. Install it: {shlex.quote(sys.executable)} -m pip install torch"
    )


def test_the_window_can_train_it_in_the_background():
    training = BackgroundTraining(load_level("3v1", [DEEP, "learning.episodes=17"]))
    training.wait()
    assert (training.stage, training.progress, training.brain.episodes) == ("done", 1, 18)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_a_run_trained_on_a_gpu_resumes_exactly_and_plays_on_the_cpu(tmp_path):
    train(SMALL, out=tmp_path / "whole", device="cuda")
    train(SMALL, episodes=16, out=tmp_path / "broken", device="cuda")
    train(SMALL, out=tmp_path / "broken", resume=True, device="cuda")
    assert (tmp_path / "broken" / BRAIN).read_bytes() == (tmp_path / "whole" / BRAIN).read_bytes()
    assert len(evaluate(*load_run(tmp_path / "whole"), 3).pickups) == 3


@pytest.mark.parametrize("make_network", [lambda: None, with_dropout])
def test_trainings_on_threads_give_the_brains_that_they_give_alone(make_network):
    network, seeds = make_network(), range(3)

    def trained(seed):
        return pack_brain(train(SMALL, seed=seed, network=network))

    alone, before = [trained(seed) for seed in seeds], torch.get_rng_state()
    with ThreadPoolExecutor(len(seeds)) as threads:
        assert list(threads.map(trained, seeds)) == alone
    assert torch.equal(torch.get_rng_state(), before)


def test_a_small_networks_one_thread_is_not_passed_on_to_new_threads():
    usual = torch.get_num_threads()
    torch.set_num_threads(3)
    try:
        with DeepNetwork(nn.Linear(2, 1)).threads(), ThreadPoolExecutor(1) as other:
            assert (torch.get_num_threads(), other.submit(torch.get_num_threads).result()) == (1, 3)
        assert torch.get_num_threads() == 3
    finally:
        torch.set_num_threads(usual)
