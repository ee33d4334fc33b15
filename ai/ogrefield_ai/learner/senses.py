"""What a Learner adds to the game's senses: who the agent is, the time, and how it stands in its groups.

Exports follow these kernels with symbols for numbers, so they mustn't branch on a total or on the time.
"""

from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.groups.hierarchy import Tie
from ogrefield_ai.groups.stakes import RELATION_PRICE, SCORE, worth_to
from ogrefield_ai.groups.standing import Standing, standing_in
from ogrefield_ai.groups.utilities import restore, shortfall, suppose, ties_of, tolerance_of
from ogrefield_ai.learner.state import Core
from ogrefield_ai.learning.critic.worth import follows, worth_to_relation

KNEE = 2.0  # points, at which a standing is half way to its limit
STANDING = len(Standing._fields)
HARMLESS = 0.5  # of a relation's tolerance: a shortfall that no change is blamed for
MOST_HARM, MOST_HELP = 3.0, 1.0  # for each point of a change
MOST_HELP_WITH_SCORE = 0.1  # or it would pay to put off a gain until it is needed


@kernel
def bounded(measure: int, slope: float) -> float:
    """What an agent is paid for each point of its own change, given the critic's worth of that."""
    most = MOST_HELP_WITH_SCORE if measure == SCORE else MOST_HELP
    return min(max(slope, -MOST_HARM), most)


@rare_kernel
def slope_in(core: Core, tie: Tie, measure: int, points: float) -> float:
    """What the critic makes of so much more for the tie's agent, for each point.

    It may forgive a change that adds to the shortfall, but can't condemn one that doesn't. Otherwise agents
    that can't yet answer a lead teach it that every gain is a risk, and then nobody gains.
    """
    ledger = core.stakes.ledger
    group, member = ledger.groups[tie.group], ledger.seats[tie.first_seat]
    tolerance = tolerance_of(group)
    harmless = max(HARMLESS * tolerance, min(core.measures[measure].typical, tolerance))
    before = max(shortfall(ledger, group, member), harmless)
    saved = suppose(ledger, tie, measure, points)
    added = max(shortfall(ledger, group, member), harmless) - before
    restore(ledger, tie, measure, points, saved)
    predicted = worth_to_relation(core.critic, ledger, tie, member, measure, points) / points
    present = -RELATION_PRICE * added / points
    return max(predicted, min(present, 0.0))


@rare_kernel
def _worth_of_a_gain(core: Core, agent: int, measure: int) -> float:
    ledger, points, slope = core.stakes.ledger, core.measures[measure].typical, 0.0
    for index in ties_of(ledger, agent):
        tie = ledger.ties[index]
        if tie.affiliation > 0 and follows(core.critic, ledger, tie, measure):
            slope += slope_in(core, tie, measure, points)
    staked = worth_to(core.stakes, agent, agent, measure, points) / points
    return staked + bounded(measure, slope)


@kernel
def sense_standing(core: Core, agent: int) -> int:
    """Fills in the inputs that follow the game's senses, and returns where they end."""
    sizes, ledger, inputs = core.sizes, core.stakes.ledger, core.inputs
    for kind in range(sizes.kinds):
        inputs[sizes.senses + kind] = 1.0 * (kind == core.accounts[agent].kind)
    place = sizes.senses + sizes.kinds
    inputs[place] = core.clock.progress
    place += 1
    if sizes.relations == 0:
        return place
    for measure in range(len(core.measures)):
        inputs[place] = _worth_of_a_gain(core, agent, measure)
        place += 1
    end = place + STANDING * sizes.relations
    for index in ties_of(ledger, agent):
        if place < end and ledger.groups[ledger.ties[index].group].is_relation:
            for points in standing_in(ledger, ledger.ties[index]):
                inputs[place] = points / (abs(points) + KNEE)
                place += 1
    for empty in range(place, end):
        inputs[empty] = 0.0
    return end


def standing_names(measures: tuple[str, ...], kinds: int, relations: int) -> list[str]:
    names = [*(f"is of kind {kind}" for kind in range(kinds)), "progress"]
    if relations:
        names += [f"worth of more {measure}" for measure in measures]
    return names + [f"{part} in relation {place}" for place in range(relations) for part in Standing._fields]
