"""The compiled learner against small calculations that share no code with it."""

import collections
import math

import numpy as np
import pytest
import torch

from ogrefield.compiler import COMPILER
from ogrefield_ai.compiled.streams import make_stream
from ogrefield_ai.learning.observation import make_observation
from ogrefield_ai.learning.sarsa import Learner, Settings, decide, learn, make_memories
from ogrefield_ai.learning.values import Update, grown, is_full, to_tensors, with_tensors
from ogrefield_ai.learning.values.coded import make_coded
from ogrefield_ai.learning.values.network import Shape, make_network
from ogrefield_ai.learning.values.table import TableHeader, make_table
from ogrefield_ai.learning.values.tiles import make_tiles

ALPHA, GAMMA = 0.2, 0.9


def turn(learner, observation, terminal):
    decide(learner, 0, observation, terminal)
    learn(learner, observation)


class Pupil:
    def __init__(self, values, actions=2, **settings):
        settings = Settings.one(**{"learning": True, "alpha": ALPHA, "gamma": GAMMA, "epsilon": 1} | settings)
        self.learner = Learner(settings, values, make_memories(1), Update.one(), make_stream(1))
        self.observation = make_observation(actions)
        self._turn = COMPILER.entry(turn, self.learner, self.observation, False)

    def meet(self, state, reward=0.0, terminal=False):
        """Is paid for its last action, and returns its next."""
        self.observation.state[: len(state)] = state
        self.learner.memories[0].reward = reward
        self._turn(self.learner, self.observation, terminal)
        return int(self.observation.chosen)

    def values(self, state):
        self.learner.settings.learning = False
        self.meet(state)
        return self.observation.values[: self.observation.actions].tolist()


def table(sizes=(5,), make=make_table, **header):
    return make(list(sizes), 1, TableHeader.one(**{"actions": 2, "trace_length": 20} | header))


def experience(steps=300):
    random = np.random.default_rng(0)
    return [
        (int(random.integers(5)), float(random.normal()), bool(random.random() < 0.1)) for _ in range(steps)
    ]


@pytest.mark.parametrize("sizes", [(5,), (10**9,)], ids=["direct", "hashed"])
@pytest.mark.parametrize("off_policy", [False, True])
@pytest.mark.parametrize(("accumulating", "length"), [(False, 20), (False, 3), (False, 1), (True, 200)])
def test_a_table_learns_as_the_textbook_does(sizes, off_policy, accumulating, length):
    values = table(sizes, accumulating=accumulating, trace_length=length)
    pupil = Pupil(values, lambda_=0.8, off_policy=off_policy)
    q, history = np.zeros((5, 2)), []
    for step, (state, reward, terminal) in enumerate(experience()):
        if step == 150 and not values.header.direct:
            pupil.learner = pupil.learner._replace(values=grown(values))
        action = pupil.meet([state], reward, terminal)
        best = q[state, action] == q[state].max()
        if history:
            following = q[state].max() if off_policy else q[state, action]
            delta = reward + (0 if terminal else GAMMA * following) - q[history[-1]]
            trace = collections.Counter()
            for age, pair in reversed(list(enumerate(history[::-1][:length]))):
                trace[pair] = trace[pair] * accumulating + (GAMMA * 0.8) ** age
            for pair, eligibility in trace.items():
                q[pair] += ALPHA * delta * eligibility
        history = [*([] if terminal or (off_policy and not best) else history), (state, action)]
    assert np.array([pupil.values([state]) for state in range(5)]) == pytest.approx(q, abs=1e-4)


@pytest.mark.parametrize("power", range(10, 21))
def test_a_table_that_has_just_filled_grows_to_have_room_and_keeps_its_values(power):
    count = 2**power + 1
    tensors = {"keys": np.arange(count) * 7, "changes": np.arange(2 * count, dtype=np.float32).reshape(-1, 2)}
    larger = grown(with_tensors(table((10**9,)), tensors))
    assert not is_full(larger)
    assert all(np.array_equal(to_tensors(larger)[name], tensors[name]) for name in tensors)


def test_lambda_zero_is_one_step_sarsa():
    pupil, q, last = Pupil(table(), lambda_=0), np.zeros((5, 2)), None
    for state, reward, terminal in experience():
        action = pupil.meet([state], reward, terminal)
        if last:
            q[last] += ALPHA * (reward + (not terminal) * GAMMA * q[state, action] - q[last])
        last = state, action
    assert np.array([pupil.values([state]) for state in range(5)]) == pytest.approx(q, abs=1e-5)


def test_a_reward_flows_back_along_the_trace():
    pupil = Pupil(table(), actions=1, lambda_=0.5)
    for state in (0, 1, 2):
        pupil.meet([state])
    pupil.meet([3], reward=1, terminal=True)
    assert [pupil.values([state])[0] for state in range(4)] == pytest.approx([0.0405, 0.09, 0.2, 0])


def test_tiles_share_what_is_learned_with_nearby_distances_but_not_other_categories():
    pupil = Pupil(table((67, 3), make_tiles), actions=1)
    pupil.meet([10.2, 1])
    pupil.meet([40, 0], reward=1, terminal=True)
    here, near, far, other = (pupil.values(state)[0] for state in ([10.2, 1], [11.2, 1], [13, 1], [10.2, 2]))
    assert (here, near, far, other) == pytest.approx((ALPHA, ALPHA / 2, 0, 0))


@pytest.mark.parametrize("sizes", [(5,), (10**9,)])
def test_random_starting_values_are_the_same_after_saving(sizes):
    pupil = Pupil(table(sizes, start=2, start_spread=0.5))
    for state, reward, terminal in experience(3):
        pupil.meet([state], reward, terminal)
    again = Pupil(with_tensors(table(sizes, start=2, start_spread=0.5), to_tensors(pupil.learner.values)))
    values = [pupil.values([state]) for state in range(5)]
    assert values == [again.values([state]) for state in range(5)]
    assert len(set(np.ravel(values))) == 10
    assert all(1.5 <= value <= 2.5 for value in values[0] + values[1])


@pytest.mark.parametrize(
    ("settings", "share"),
    [
        ({"epsilon": 0}, 1),
        ({"epsilon": 0.4}, 0.8),
        ({"epsilon": 0, "temperature": 0.5}, 1 / (1 + math.exp(-2))),
    ],
)
def test_how_often_the_better_action_is_picked(settings, share):
    values = with_tensors(table(), {"keys": np.array([0]), "changes": np.array([[0, 1]], np.float32)})
    pupil = Pupil(values, alpha=0, **settings)
    assert np.mean([pupil.meet([0]) for _ in range(4000)]) == pytest.approx(share, abs=0.02)


def test_ties_are_broken_evenly():
    pupil = Pupil(table(), alpha=0, epsilon=0)
    assert np.mean([pupil.meet([0]) for _ in range(4000)]) == pytest.approx(0.5, abs=0.03)


def follow_with_autograd(pupil, network, inputs_for, activation, printed):
    """Runs the same experience through torch, and returns both sets of weights."""
    start = to_tensors(network)
    weights = [torch.tensor(start[name][0], dtype=torch.float64, requires_grad=True) for name in start]

    def value(inputs):
        units, bias = weights
        return (
            activation(units[0] + torch.tensor(inputs, dtype=torch.float64) @ units[2 : 2 + len(inputs)])
            @ units[1]
            + bias
        )

    traces, last = [torch.zeros_like(weight) for weight in weights], None
    for state, reward, terminal in experience(40):
        inputs = inputs_for(state, pupil.meet([state * 7, state % 3], reward, terminal))
        if last is not None:
            delta = (reward + (not terminal) * GAMMA * value(inputs) - value(last)).item()
            gradients = torch.autograd.grad(value(last), weights)
            with torch.no_grad():
                for weight, trace, gradient in zip(weights, traces, gradients, strict=True):
                    trace += gradient * (delta if printed else 1)
                    weight += pupil.learner.settings.alpha * trace * (1 if printed else delta)
                    trace *= 0 if terminal else GAMMA * 0.8
        last = inputs
    assert np.abs(to_tensors(network)["units"] - start["units"]).max() > 1e-3
    for ours, theirs in zip(to_tensors(network).values(), weights, strict=True):
        assert ours[0] == pytest.approx(theirs.detach().numpy(), abs=2e-4)


@pytest.mark.parametrize("printed", [False, True])
def test_the_thesis_network_follows_autograd(printed):
    coded = make_coded([67, 3], 2, 0.03, 1, printed, 0.0, seed=0)
    coded.network.weights.units[0, :8, :20] *= 200  # far from the sigmoid's straight middle

    def inputs_for(state, action):
        return [state * 7 * 0.03, *(2 * np.eye(3)[state % 3] - 1), *(2 * np.eye(2)[action] - 1)]

    follow_with_autograd(
        Pupil(coded, lambda_=0.8, alpha=0.05), coded.network, inputs_for, torch.sigmoid, printed
    )
    assert np.abs(coded.network.weights.units[0, 1, 20:]).max() < 1e-6  # the spare units stay out of it


def test_a_rectified_network_follows_autograd():
    units = np.random.default_rng(0).normal(0, 0.1, (1, 6, 16))
    network = make_network(Shape.one(state_features=2, action_features=2, shared=True), 1, units)
    pupil = Pupil(network, lambda_=0.8, alpha=0.001)
    pupil.observation.features[:2, :2] = np.eye(2)
    follow_with_autograd(
        pupil, network, lambda state, action: [state * 7, state % 3, *np.eye(2)[action]], torch.relu, False
    )
