"""The default outlook's rewards. An action is judged when it begins, on what the ogre could know."""

import math

from ai.blame import clear_ledger, effects, expect, setback_worth
from ai.compiled.kernels import kernel, rare_kernel
from ai.utilities import add_to_totals, modified_reward
from game.minds.default.state import DefaultOutlook
from game.minds.outlook import begin_outlook, note_move, settle
from game.world.cells import spot_of
from game.world.pickups import rival_for
from game.world.snapshot import Doing
from game.world.state import NONE, STEP, STEP_TICKS, Ogre, World
from game.world.turns import ticks_left

BLAME = 2.0  # for any harm to a relation: enough to turn the pickup's 1 into a loss
MOST_BLAME = 3.0
REVERSAL_COST = 0.1
PICKUPS_PER_TICK = 0.11 / STEP_TICKS  # what a forager makes at the usual density, to price a stun
# A rival's next pickup counts as in time if it is due with this much to spare.
SPARE_TICKS = 0.3 * STEP_TICKS
SPARE_SHARE = 0.1


@kernel
def blame_for(harm: float) -> float:
    return min(BLAME + harm, MOST_BLAME) if harm > 0 else 0.0


@kernel
def worth_to_team(outlook: DefaultOutlook, world: World, who: int, place: int) -> float:
    """A pickup is worth 1, less the team's share if a closer team-mate would have had it anyway."""
    ogre = world.ogres[who]
    rival, distance = rival_for(world, ogre.near[place], who)
    mate_first = distance < ogre.near_distance[place] and world.ogres[rival].team == ogre.team
    return 1 - outlook.accounts[who].team_share if mate_first else 1.0


@kernel
def shot_worth(outlook: DefaultOutlook, world: World, who: int, victim: int) -> float:
    """The pickups that a stun costs its victim, at their worth to the shooter's relations."""
    lost = (
        world.clock.tick + world.rules.stun_ticks - max(world.ogres[victim].stunned_until, world.clock.tick)
    )
    return (
        max(lost, 0)
        * PICKUPS_PER_TICK
        * world.ogres[victim].speed
        * setback_worth(outlook.ledger, who, victim)
    )


@rare_kernel
def _book_pickup(outlook: DefaultOutlook, who: int, worth: float) -> None:
    outlook.accounts[who].worth = worth - blame_for(effects(outlook.ledger, who)[0])
    add_to_totals(outlook.ledger.totals, who, 1.0)


@begin_outlook.of(DefaultOutlook)
def _begin(outlook: DefaultOutlook, world: World) -> None:
    clear_ledger(outlook.ledger)
    for account in outlook.accounts:
        account.pledged, account.owed, account.reversals = False, 0.0, 0


@settle.of(DefaultOutlook)
def _settle(outlook: DefaultOutlook, world: World, who: int) -> tuple[float, bool]:
    account, collected = outlook.accounts[who], world.ogres[who].collected
    if collected != account.pledged:
        if collected:
            _book_pickup(outlook, who, 1.0)
        else:
            add_to_totals(outlook.ledger.totals, who, -1.0)
    earned = account.worth * collected if outlook.method.blame else modified_reward(world.hierarchy, who)
    return earned + account.owed, False


@note_move.of(DefaultOutlook)
def _note_move(outlook: DefaultOutlook, world: World, who: int) -> None:
    ogre, account = world.ogres[who], outlook.accounts[who]
    account.owed = -REVERSAL_COST * outlook.method.poise * (ogre.reversals - account.reversals)
    account.reversals = ogre.reversals
    if ogre.victim != NONE:
        account.owed += shot_worth(outlook, world, who, ogre.victim)

    aim = ogre.near[0] if ogre.target == NONE else ogre.target
    distance = _distance_on_arrival(world, ogre, aim)
    account.pledged = outlook.method.pledges and ogre.doing == Doing.WALKING and distance <= world.rules.reach
    if account.pledged:
        place = 0
        while ogre.near[place] != aim:
            place += 1
        _book_pickup(outlook, who, worth_to_team(outlook, world, who, place))
        distance = (
            _distance_on_arrival(world, ogre, ogre.near[1 - min(place, 1)]) if ogre.seen > 1 else math.inf
        )
    expect(outlook.ledger, who, _wait_for_pickup(world, ogre, distance) if outlook.method.foresight else 0.0)


@kernel
def _distance_on_arrival(world: World, ogre: Ogre, pickup: int) -> float:
    x, y = spot_of(world, pickup)
    return math.sqrt((x - ogre.to_x) ** 2 + (y - ogre.to_y) ** 2)


@kernel
def _wait_for_pickup(world: World, ogre: Ogre, distance: float) -> float:
    """Ticks until it can begin the step that collects; infinite, if the episode will have ended."""
    steps_first = max((distance - world.rules.reach) * (1 / STEP) - 0.6, 0.0)
    wait = ogre.ends - world.clock.tick + steps_first * STEP_TICKS / ogre.speed
    return wait if wait * (1 + SPARE_SHARE) + SPARE_TICKS < ticks_left(world) else math.inf
