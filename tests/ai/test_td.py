import numpy as np
import pytest

from ogrefield_ai.compiled.entries import Compiler
from ogrefield_ai.learning import td

INPUTS, HIDDEN, ALPHA = 12, 8, 0.5


def outputs_for(weights, inputs):
    return td.outputs_from(weights, td.hidden_sums(weights, inputs))


def update(weights, traces, inputs, target, settings, with_traces):
    if settings.turn == 0:
        td.clear_traces(traces)
    if with_traces:
        td.learn_with_traces(weights, traces, inputs, target, settings)
    else:
        td.learn_one_step(weights, inputs, target, settings.alpha)


@pytest.fixture(scope="module")
def call(tmp_path_factory):
    compiler = Compiler(tmp_path_factory.mktemp("compiled"), [])
    return lambda function, *arguments: compiler.entry(function, *arguments)(*arguments)


def network(spread=1.0):
    weights, luck = td.make_weights(INPUTS, HIDDEN, 1), np.random.default_rng(0)
    weights.units[:] = luck.normal(0, spread, weights.units.shape)
    weights.output_biases[:] = luck.normal(0, 1, 4)
    return weights[0]


def flat(weights):
    return np.concatenate((weights.units.ravel(), weights.output_biases), dtype=np.float64)


def sparse(levels):
    inputs = td.Inputs.one()
    for number, level in enumerate(levels):
        td.add_input(inputs, number, level)
    return inputs


def textbook_outputs(parameters, levels):
    units, biases = parameters[:-4].reshape(-1, HIDDEN), parameters[-4:]
    hidden = 1 / (1 + np.exp(-units[0] - levels @ units[5:]))
    return 1 / (1 + np.exp(-units[1:5] @ hidden - biases))


def numerical_gradient(parameters, levels):
    nudges = np.eye(len(parameters)) * 1e-6
    changes = [
        textbook_outputs(parameters + n, levels) - textbook_outputs(parameters - n, levels) for n in nudges
    ]
    return np.transpose(changes) / 2e-6


def game(turns):
    luck = np.random.default_rng(1)
    return [(luck.random(INPUTS) * (luck.random(INPUTS) < 0.6), luck.random(4)) for _ in range(turns)]


@pytest.mark.parametrize("spread", [0.1, 1.0, 20.0])
def test_outputs_are_those_of_logistic_units(call, spread):
    weights = network(spread)
    for levels, _ in game(5):
        expected = textbook_outputs(flat(weights), levels)
        assert call(outputs_for, weights, sparse(levels)) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(("lambda_", "with_traces"), [(0.0, False), (0.0, True), (0.7, True), (1.0, True)])
def test_updates_follow_the_td_lambda_equation(call, lambda_, with_traces):
    """The reference keeps every gradient, by finite differences, and always takes the first player's view."""
    weights, traces = network(), td.make_weights(INPUTS, HIDDEN, td.OUTPUTS)
    traces.units[:] = traces.output_biases[:] = 9  # left by an earlier game
    start, gradients = flat(weights), []
    expected = start.copy()
    for turn, (levels, target) in enumerate(game(6)):
        view = [2, 3, 0, 1] if turn % 2 else [0, 1, 2, 3]
        gradients.append(numerical_gradient(expected, levels)[view])
        errors = (target - textbook_outputs(expected, levels))[view]
        expected += ALPHA * errors @ sum(lambda_ ** (turn - k) * past for k, past in enumerate(gradients))
        settings = td.Update(ALPHA, lambda_, turn)
        call(update, weights, traces, sparse(levels), tuple(target.tolist()), settings, with_traces)
    assert np.abs(expected - start).max() > 0.02
    assert flat(weights) == pytest.approx(expected, abs=1e-5)
