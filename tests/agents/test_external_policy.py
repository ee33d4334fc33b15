"""Worlds stepped together, for a network that lives outside compiled code."""

import numpy as np
import pytest
import torch

from ogrefield.agents.batch import external_worlds, worlds_for
from ogrefield.agents.simulation import make_simulation
from ogrefield.compiler import COMPILER
from ogrefield.level import load_level
from ogrefield.training.evaluation import measure
from ogrefield.training.export.graphs import CompiledNetwork
from ogrefield.training.trainer import Trainer
from ogrefield.world.build import Purpose
from ogrefield_ai.learning.sarsa import begin_learning, decide, learn
from ogrefield_ai.learning.values.deep import DeepNetwork, perceptron
from ogrefield_ai.learning.values.lambda_returns import find_returns
from ogrefield_ai.learning.values.perceptron import NO_COPY, score_rows

GAMMA, LAMBDA = 0.9, 0.7


@pytest.mark.parametrize("algorithm", ["sarsa", "q-learning"])
def test_lambda_returns_give_the_sum_of_the_updates_that_traces_would(algorithm):
    settings = {"gamma": GAMMA, "lambda": LAMBDA, "epsilon": 0.5, "algorithm": algorithm}
    level = load_level("1v1", [f"learning.{key}={value}" for key, value in settings.items()])
    [(_, minds)], log = external_worlds(level, {}, 0, Purpose.TRAINING, 1, log_room=60)
    learner, observation = minds.learner, minds.options.observation
    random, split = np.random.default_rng(0), log.tally.state_features
    weights = random.normal(size=log.inputs.shape[1])  # a linear value, whose gradient is its inputs
    by_traces, traces, last_values = np.zeros_like(weights), np.zeros((2, len(weights))), {}

    with np.errstate(over="ignore"):  # the random stream wraps round
        begin_learning(learner, 0)
        for _ in range(60):
            agent, reward, terminal = random.integers(2), random.normal(), random.random() < 0.1
            inputs = random.normal(size=(3, len(weights))).astype(np.float32)
            inputs[:, :split] = inputs[0, :split]
            values = inputs @ weights
            observation.actions, observation.values[:3] = 3, values
            observation.state[:split] = inputs[0, :split]
            observation.features[:3, : len(weights) - split] = inputs[:, split:]
            learner.memories[agent].reward = reward
            action = decide(learner, agent, observation, terminal)
            learn(learner, observation)

            onward = values.max() if algorithm == "q-learning" else values[action]
            by_traces += (reward + GAMMA * onward * (not terminal) - last_values.get(agent, 0)) * traces[
                agent
            ]
            traces[agent] *= 0 if terminal or onward != values[action] else GAMMA * LAMBDA
            traces[agent] += inputs[action]
            last_values[agent] = values[action]

    find_returns(log)
    assert (log.entries.lambda_return - log.entries.value) @ log.inputs == pytest.approx(by_traces)
    assert (~log.entries.followed).sum() == 2


def test_a_batch_plays_the_very_episodes_that_the_compiled_loop_does():
    level = load_level("3v1", ["crossbows=true", "ogres.pest={control: random}", "learning.worlds=4"])
    compiled = Trainer(level).train(300).values_for(level)
    module = CompiledNetwork(compiled.ogres)
    module.register_parameter("unused", torch.nn.Parameter(torch.zeros(1)))
    alone, together = (
        measure(make_simulation(level, values, 5, Purpose.EVALUATION), 6)
        for values in (compiled, compiled._replace(ogres=DeepNetwork(module)))
    )
    assert alone.pickups.min() > 0
    assert together.summary() == alone.summary()


@pytest.mark.parametrize(("inputs", "width", "depth"), [(1, 1, 0), (5, 1, 1), (40, 32, 2), (7, 70, 3)])
def test_a_kernel_scores_a_perceptron_as_torch_does(inputs, width, depth):
    module, random = perceptron(inputs, width, depth, 0, 0), np.random.default_rng(0)
    for each in module.parameters():
        each.data += torch.from_numpy(random.normal(0, 0.2, each.shape))
    network, rows, values = (
        DeepNetwork(module),
        random.normal(size=(9, inputs)).astype(np.float32),
        np.zeros(9),
    )
    arguments = network.copy_for_kernels(), rows, 9, values
    COMPILER.entry(score_rows, *arguments)(*arguments)
    assert values == pytest.approx(network.score(rows), abs=1e-4)


def test_training_by_that_kernel_makes_the_decisions_that_torch_would(monkeypatch):
    level = load_level("3v1", ["learning={preset: deep, episodes: 16}"])
    by_kernel = Trainer(level).train(2)
    monkeypatch.setattr(DeepNetwork, "copy_for_kernels", lambda _: NO_COPY)
    by_torch = Trainer(level).train(2)
    assert by_kernel.curve.pickups.tolist() == by_torch.curve.pickups.tolist()
    for name, tensor in by_torch.tensors.items():
        assert by_kernel.tensors[name] == pytest.approx(tensor, abs=1e-5)


def test_a_crowd_gets_fewer_worlds():
    assert worlds_for(load_level("3v1"), 10_000) == 256
    assert worlds_for(load_level("3v1"), 10) == 10
    assert worlds_for(load_level("3v1", ["ogres.grunt.count=9999"]), 10_000) == 6
