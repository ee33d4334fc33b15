"""The duelling network against torch's gradients, and SOAP on a problem that is hard for Adam."""

import numpy as np
import pytest
import torch

from ogrefield.compiler import COMPILER
from ogrefield_ai.compiled.streams import make_stream
from ogrefield_ai.learning.observation import make_observation
from ogrefield_ai.learning.sarsa import (
    Learner,
    Settings,
    begin_learning,
    conclude,
    decide,
    learn,
    make_memories,
)
from ogrefield_ai.learning.values import Update, soap
from ogrefield_ai.learning.values.duelling import make_duelling
from ogrefield_ai.learning.values.network import BIAS, FIRST_INPUT, OUTPUT

SENSES, FEATURES, ACTIONS, STEPS = 3, 2, 4, 6
GAMMA, LAMBDA, TEMPERATURE = 0.9, 0.7, 5.0  # so warm that no action is left out of the mean


def play(learner, observation, states, features, rewards, chosen):
    begin_learning(learner, 0)
    for step in range(len(rewards)):
        for column in range(SENSES):
            observation.state[column] = states[step, column]
        for action in range(ACTIONS):
            for column in range(FEATURES):
                observation.features[action, column] = features[step, action, column]
        chosen[step] = decide(learner, 0, observation, False)
        learn(learner, observation)
        learner.memories[0].reward = rewards[step]
    conclude(learner, 0)
    learn(learner, observation)


def output(layer, inputs):
    return torch.relu(inputs @ layer[FIRST_INPUT:] + layer[BIAS]) @ layer[OUTPUT]


def test_an_episodes_gradient_is_that_of_its_lambda_returns():
    random, observation = np.random.default_rng(0), make_observation(ACTIONS)
    network = make_duelling(SENSES, FEATURES, len(observation.values), 16, 0, [0])
    shape = network.shape
    network.weights.units[0, : shape.end_row] = random.normal(0, 0.4, (shape.end_row, 16))
    warm = {"first_temperature": TEMPERATURE, "last_temperature": TEMPERATURE}
    settings = Settings.one(learning=True, gamma=GAMMA, lambda_=LAMBDA, first_alpha=1, last_alpha=1, **warm)
    learner = Learner(settings, network, make_memories(1), Update.one(), make_stream(0))
    states, features = random.normal(size=(STEPS, SENSES)), random.normal(size=(STEPS, ACTIONS, FEATURES))
    rewards, chosen = random.normal(size=STEPS), np.zeros(STEPS, int)
    arguments = learner, observation, states, features, rewards, chosen
    COMPILER.entry(play, *arguments)(*arguments)

    units = torch.tensor(np.array(network.weights.units[0], float), requires_grad=True)
    inputs = np.concatenate((np.repeat(states[:, None], ACTIONS, 1), features), axis=2)
    advantages = output(units[: shape.value_row], torch.tensor(inputs))
    chances = torch.softmax(advantages.detach() / TEMPERATURE, 1)
    values = output(units[shape.value_row : shape.end_row], torch.tensor(states))
    values = values + advantages[range(STEPS), chosen] - (chances * advantages).sum(1)
    returns, following = np.zeros(STEPS), 0.0
    for step in reversed(range(STEPS)):
        returns[step] = rewards[step] + GAMMA * following
        following = LAMBDA * returns[step] + (1 - LAMBDA) * values[step].item()
    (0.5 * (torch.tensor(returns) - values).square().sum()).backward()
    assert len(set(chosen)) > 1
    assert network.gradient.units[0] == pytest.approx(-units.grad.numpy(), abs=1e-4)


def test_soap_fits_inputs_that_move_together_far_sooner_than_adam(monkeypatch):
    random = np.random.default_rng(0)
    inputs = random.normal(size=(200, 1)) + 0.05 * random.normal(size=(200, 8))
    wanted = random.normal(size=(8, 3))

    def miss():
        moments, weights = soap.blank_moments(8, 3), np.zeros((8, 3))
        for step in range(300):
            gradient = (inputs.T @ inputs @ (wanted - weights)).astype(np.float32)
            weights += 0.1 * (1 - step / 300) * soap.soap_step(moments, gradient)
        return np.linalg.norm(weights - wanted)

    with_soap = miss()
    monkeypatch.setattr(soap, "FRESH_AXES_EVERY", 1)  # they never turn, which makes it Adam
    assert with_soap < 0.1 * miss()
