"""Finding the scale of a game's senses and rewards, so that nobody has to tune for it."""

import math

from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.learner.state import Payments, Spread

FARTHEST = 5.0  # standard deviations, beyond which an input is cut off
STEADY = 1e-12  # an input whose variance is less than this share of its mean's square never changes
PAYMENTS_REMEMBERED, DECISIONS_REMEMBERED = 20_000, 100_000
SHORTEST_HORIZON, LONGEST_HORIZON = 12.0, 40.0  # decisions
REWARDS_AHEAD = 2.0  # between those, the horizon takes in this many
TIMED_SHARE = 0.8  # of the discounting, that goes by the progress made. The rest goes by decisions


@kernel
def take_in(spread: Spread, value: float) -> None:
    """Nothing is forgotten, so that what the weights mean changes ever less."""
    spread.count += 1
    offset = value - spread.mean
    spread.mean += offset / spread.count
    spread.variance += (offset * (value - spread.mean) - spread.variance) / spread.count
    varies = spread.variance > STEADY * spread.mean * spread.mean
    spread.scale = 1 / math.sqrt(spread.variance) if varies else 0.0


@kernel
def standardised(spread: Spread, value: float) -> float:
    return min(max((value - spread.mean) * spread.scale, -FARTHEST), FARTHEST)


@kernel
def note_payment(payments: Payments, amount: float) -> None:
    payments.decisions = min(payments.decisions + 1, DECISIONS_REMEMBERED)
    payments.density += ((amount != 0) - payments.density) / payments.decisions
    if amount != 0:
        payments.count = min(payments.count + 1, PAYMENTS_REMEMBERED)
        payments.square += (amount * amount - payments.square) / payments.count


@kernel
def horizon(payments: Payments) -> float:
    """The decisions that it looks ahead: more, the rarer its rewards."""
    wanted = REWARDS_AHEAD / max(payments.density, 1e-9)
    return min(max(wanted, SHORTEST_HORIZON), LONGEST_HORIZON)


@kernel
def discount(payments: Payments, took: float) -> float:
    """For an action that took this share of the episode. Even one that took none counts for some time."""
    payments.duration += (took - payments.duration) / payments.decisions
    steps = 1 - TIMED_SHARE + TIMED_SHARE * took / payments.duration if payments.duration > 0 else 1.0
    return 1 / (1 + steps / horizon(payments))


@kernel
def in_value_units(payments: Payments, amount: float) -> float:
    """Such that the rewards within the shortest horizon have a spread of about 1.

    A longer horizon makes less of each step's delay, so its values are magnified to match.
    """
    if amount == 0 or payments.square == 0:
        return 0.0
    ahead = horizon(payments)
    return (
        amount * (ahead / SHORTEST_HORIZON) / math.sqrt(payments.square * max(payments.density * ahead, 1.0))
    )
