"""Choosing an action from its value."""

import math

from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.streams import Stream, below, random_bits, uniform
from ogrefield_ai.learning.observation import Observation

NOT_EXPLORING = -1
_HALF = 31  # bits


@kernel
def best_value(observation: Observation) -> float:
    best = observation.values[0]
    for action in range(1, observation.actions):
        best = max(best, observation.values[action])
    return best


@kernel
def greedy(observation: Observation, stream: Stream) -> int:
    """Ties are broken at random, so that blank values favour no action."""
    best, chosen, ties = best_value(observation), 0, 0
    for action in range(observation.actions):
        is_best = observation.values[action] == best
        chosen = action if is_best else chosen
        ties += is_best
    return _nth_with_value(observation, best, below(stream, ties)) if ties > 1 else chosen


@kernel
def _nth_with_value(observation: Observation, value: float, skips: int) -> int:
    action = 0
    while skips > 0 or observation.values[action] != value:
        skips -= observation.values[action] == value
        action += 1
    return action


@kernel
def explore(observation: Observation, epsilon: float, stream: Stream) -> int:
    """The ε of ε-greedy: that often a random action, and otherwise NOT_EXPLORING."""
    # One draw decides both whether and which.
    bits = random_bits(stream, 2 * _HALF)
    whether, which = bits >> _HALF, bits % (1 << _HALF)
    return which * observation.actions >> _HALF if whether < epsilon * (1 << _HALF) else NOT_EXPLORING


@rare_kernel
def softmax(observation: Observation, temperature: float, stream: Stream) -> int:
    """Equation 4.1."""
    best, weight, chosen = best_value(observation), 0.0, 0
    for action in range(observation.actions):
        own = math.exp((observation.values[action] - best) / temperature)
        weight += own
        if uniform(stream) * weight < own:
            chosen = action
    return chosen
