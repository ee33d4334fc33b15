"""What an agent is paid: for teams and aims by its stakes, and for other relations by the critic."""

from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.groups.stakes import SCORE, settle_ties
from ogrefield_ai.groups.utilities import add_to_totals, ties_of
from ogrefield_ai.learner.scaling import in_value_units, note_payment
from ogrefield_ai.learner.senses import bounded, slope_in
from ogrefield_ai.learner.state import Core
from ogrefield_ai.learning.critic.training import note_change
from ogrefield_ai.learning.critic.worth import follows


@rare_kernel
def enter(core: Core, agent: int, measure: int, amount: float) -> None:
    """Takes in a change in an agent's total. It counts as that agent's own doing."""
    scale, account = core.measures[measure], core.accounts[agent]
    points = amount / scale.point
    core.totals[agent, measure] += amount
    scale.moved += abs(amount)
    scale.changes += 1
    if not core.sarsa.settings.learning:
        add_to_totals(core.stakes.ledger, agent, measure, points)
        return
    account.unpaid += settle_ties(core.stakes, agent, 1.0, False)
    add_to_totals(core.stakes.ledger, agent, measure, points)
    account.unpaid += settle_ties(core.stakes, agent, 1.0, True) + _judge(core, agent, measure, points)
    account.unpaid += core.stakes.own_prices[agent] * points * (measure == SCORE)


@kernel
def _judge(core: Core, agent: int, measure: int, points: float) -> float:
    """Tells the critic of a change that has been made, and returns what its agent is paid for that."""
    ledger, critic = core.stakes.ledger, core.critic
    gain = max(points, 0.0) * (measure == SCORE and core.sarsa.memories[agent].acting)
    slope = 0.0
    for index in ties_of(ledger, agent):
        tie = ledger.ties[index]
        if follows(critic, ledger, tie, measure):
            own = slope_in(core, tie, measure, -points)
            slope += own * (tie.affiliation > 0)
            slipped = gain > 0 and own < -1
            slip = -own * points * slipped
            note_change(critic, ledger, critic.relation_of[tie.group], points, gain * (not slipped), slip)
    return points * bounded(measure, slope)


@rare_kernel
def pay(core: Core, agent: int) -> None:
    """All that the agent has come by since its last decision, as that decision's reward."""
    account, memory = core.accounts[agent], core.sarsa.memories[agent]
    points, account.unpaid = account.unpaid + settle_ties(core.stakes, agent, 1.0, False), 0.0
    if memory.acting:
        # In the game's own units, which stay the same when a point is found afresh.
        amount = points * (core.measures[SCORE].point or 1.0)
        note_payment(core.payments, amount)
        memory.reward = in_value_units(core.payments, amount)
