"""A Learner's value function: how it starts out, and how its steps are taken."""

from ogrefield_ai.learner.layout import Layout
from ogrefield_ai.learner.state import Core, Indices
from ogrefield_ai.learning.values.duelling import LEARNING, Duelling, improve, make_duelling, sharing_weights
from ogrefield_ai.learning.values.soap import Moments

HIDDEN_UNITS = 64
STEPS_IN_A_TRAINING = 2000
LEAST_BATCH, LARGEST_BATCH = 32, 4096  # decisions

Optimiser = dict[str, Moments]


def make_values(layout: Layout, actions: int, seed: int) -> Duelling:
    state, features = len(layout.state_names), layout.features or layout.actions
    return make_duelling(state, features, actions, HIDDEN_UNITS, seed, [LEARNING] * len(layout.roles))


def with_agents(values: Duelling, before: Indices) -> Duelling:
    """`before` has the number that each agent had, or -1 if it is new."""
    new, stays = sharing_weights(values, [LEARNING] * len(before)), before >= 0
    new.traces[stays], new.choosers[stays] = values.traces[before[stays]], values.choosers[before[stays]]
    return new._replace(gradient=values.gradient)


def take_step(core: Core, optimiser: Optimiser) -> None:
    """Applies what has been learned since the last step. A short training takes its steps sooner."""
    values, settings, clock = core.sarsa.values, core.sarsa.settings, core.clock
    gradient = values.gradient["units"][0]
    improve(values, optimiser, gradient, settings.alpha)
    gradient[:] = 0
    planned = settings.episodes * (clock.usual_decisions or clock.decisions)
    batch = max(min(int(planned / STEPS_IN_A_TRAINING), LARGEST_BATCH), LEAST_BATCH, len(core.accounts))
    clock.step_at = clock.learned_decisions + batch + -batch % LEAST_BATCH
