"""The strongest script. It reads a learner's senses and nothing else, and takes the most appealing action.

An action's appeal is how far the tactician would walk for it, in hundreds of metres, less how far off it is.
Its thresholds are data, a row for each ogre. `python -m tools.tactician tune` searches for them.
"""

import math

from ogrefield.agents.maps.features import Feature, State
from ogrefield.world.options import Features, Options
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Record

ROLES = GATHERER, RAIDER, FIGHTER = range(3)  # given in turn to the ogres of a side
NEVER, URGENT = -100.0, 100.0
TOO_LATE = 3.0  # against loot that can't be brought home in time
PACE = 0.31  # minutes that it allows for each hundred metres
LAST_MOMENTS = 0.15  # of a minute, in which a patch may as well be stripped


class Tactics(Record):
    role: int
    stubbornness: float  # for going on as before
    last_call: float  # the time to spare at which it takes its load home

    gather: float
    greed: float  # for each pile of worth
    handy: float  # for a pickup close at hand
    topping: float  # for worth, as the sack fills: the last pickup may overfill it
    homeward: float  # against the walk home from a pickup, as the sack fills
    courtesy: float  # against a pickup that enough mates will reach first
    race: float  # against one that a rival is nearer to
    caution: float  # against danger, with a load
    alone: float  # against a chest that lacks lifters
    partner: float  # and more so the further off the nearest mate is
    teamwork: float  # for a chest that a mate is going to
    husbandry: float  # the share of a patch that it leaves

    bank: float
    thrift: float  # for each pile in the sack
    nerves: float  # for a threat to it
    passing: float  # for a camp close at hand
    home_far: float  # how much the distance home counts

    strike: float
    mugging: float  # for each pile that would be spilt
    vengeance: float  # for a raider, or any rival while its camp is raided
    eviction: float  # for one that stands in a hold
    wariness: float  # against a rival that is ready
    patience: float  # against reloading, or a rival that is still safe
    outrun: float  # against a faster rival
    laden: float  # against fighting with a load
    ganging: float  # against a victim that a mate is after
    cut_off: float  # for a victim far from its own camp
    chance: float  # for a rival close at hand
    fighter: float  # for an ogre in that role

    raid: float
    plunder: float  # for the hoard
    defenders: float  # against rivals in the camp
    persistence: float  # for a camp close at hand
    room: float  # against raiding with a load
    envy: float  # for being behind
    spite: float  # for a raid that there is no time to come home from
    raider: float

    guard: float
    alarm: float  # while its camp is raided
    escort: float
    loyalty: float  # for a mate in danger, by its load and size
    flee: float
    panic: float  # for a threat to its load

    hold: float
    rent: float  # for its pay
    relief: float  # against one that a mate has or is nearer to
    stalemate: float  # against rivals there


THRESHOLDS = tuple(Tactics.__annotations__)[1:]


@rare_kernel
def best_row(tactics: Tactics, options: Options) -> int:
    observation, best, most = options.observation, 0, NEVER / 2
    for row in range(1, observation.actions):
        appeal = _appeal(tactics, observation.state, observation.features[row])
        if options.rows[row].attacks and options.rows[row].intent < 0:  # a shot costs no walk
            appeal = URGENT / 2
        if appeal > most:
            best, most = row, appeal
    return best


@kernel
def _appeal(tactics: Tactics, state: Features, action: Features) -> float:
    if action[Feature.FETCHES.value]:
        appeal = _of_fetching(tactics, state, action)
    elif action[Feature.GOES_HOME.value]:
        appeal = _of_going_home(tactics, state, action)
    elif action[Feature.ATTACKS.value]:
        appeal = _of_attacking(tactics, state, action)
    elif action[Feature.RAIDS.value]:
        appeal = _of_raiding(tactics, state, action)
    elif action[Feature.GUARDS.value]:
        appeal = tactics.guard + tactics.alarm * state[State.CAMP_RAIDED.value] * state[State.ARMED.value]
        appeal -= tactics.ganging * action[Feature.MATES_AHEAD.value]
    elif action[Feature.ESCORTS.value]:
        stake = action[Feature.WORTH.value] + 2 * max(action[Feature.OTHER_IS_LARGER.value], 0.0)
        appeal = (
            tactics.escort + tactics.loyalty * stake * action[Feature.DANGER.value] * state[State.ARMED.value]
        )
    elif action[Feature.FLEES.value]:
        exposed = state[State.LOAD.value] * (state[State.SAFE.value] == 0)
        appeal = tactics.flee + tactics.panic * exposed * state[State.THREAT.value]
    elif action[Feature.HOLDS.value]:
        appeal = tactics.hold + tactics.rent * action[Feature.WORTH.value]
        appeal -= tactics.relief * min(2 * action[Feature.MATES_AHEAD.value], 1.0)
        appeal -= tactics.stalemate * action[Feature.RIVALS_THERE.value]
    else:
        return -math.inf
    return appeal + tactics.stubbornness * action[Feature.GOES_ON.value] - action[Feature.DISTANCE.value]


@kernel
def _too_late(state: Features, action: Features) -> float:
    """1 for a trip that there is no time to come home from."""
    minutes = (action[Feature.DISTANCE.value] + action[Feature.DISTANCE_ONWARD.value]) * PACE
    return 1.0 * (state[State.TIME_LEFT.value] < min(minutes, 1.0))


@kernel
def _of_fetching(tactics: Tactics, state: Features, action: Features) -> float:
    if (
        action[Feature.PATCH_LEFT.value] < min(tactics.husbandry, 0.8)
        and state[State.TIME_LEFT.value] > LAST_MOMENTS
    ):
        return NEVER
    lacking, worth = action[Feature.LIFTERS_LACKING.value], action[Feature.WORTH.value]
    appeal = tactics.gather + tactics.greed * worth - TOO_LATE * _too_late(state, action)
    appeal += tactics.handy * action[Feature.NEARNESS.value]
    appeal += tactics.topping * worth * state[State.FULLNESS.value]
    appeal -= tactics.homeward * action[Feature.DISTANCE_ONWARD.value] * (0.5 + state[State.FULLNESS.value])
    appeal -= tactics.race * max(action[Feature.RIVAL_AHEAD.value], 0.0)
    appeal -= tactics.caution * action[Feature.DANGER.value] * state[State.LOAD.value]
    if lacking < 0:
        return appeal - tactics.courtesy
    if lacking > 0:
        return appeal - lacking * (tactics.alone + tactics.partner * action[Feature.MATE_DISTANCE.value])
    return appeal + tactics.teamwork * (action[Feature.MATES_AHEAD.value] > 0)


@kernel
def _of_going_home(tactics: Tactics, state: Features, action: Features) -> float:
    if state[State.TIME_TO_SPARE.value] < min(tactics.last_call, 0.5):
        return URGENT
    load, threat = state[State.LOAD.value], state[State.THREAT.value]
    appeal = tactics.bank + tactics.thrift * state[State.FULLNESS.value] + tactics.nerves * threat * load
    appeal += tactics.passing * action[Feature.NEARNESS.value]
    return appeal + (1 - tactics.home_far) * action[Feature.DISTANCE.value]


@kernel
def _of_attacking(tactics: Tactics, state: Features, action: Features) -> float:
    appeal = tactics.strike + tactics.fighter * (tactics.role == FIGHTER)
    appeal += (tactics.mugging + tactics.cut_off * action[Feature.DISTANCE_ONWARD.value]) * action[
        Feature.WORTH.value
    ]
    appeal += tactics.vengeance * max(
        action[Feature.OTHER_IS_RAIDING.value], state[State.CAMP_RAIDED.value] / 2
    )
    appeal += tactics.eviction * action[Feature.OTHER_IS_HOLDING.value]
    appeal -= tactics.wariness * action[Feature.OTHER_IS_READY.value] * (state[State.SAFE.value] == 0)
    appeal -= tactics.patience * max(state[State.RELOADING.value], action[Feature.OTHER_IS_SAFE.value])
    appeal -= tactics.outrun * action[Feature.OTHER_IS_FASTER.value] + tactics.laden * state[State.LOAD.value]
    # A blow that is a step or two away is cheap, whatever else it is doing.
    return (
        appeal
        + tactics.chance * action[Feature.NEARNESS.value]
        - tactics.ganging * action[Feature.MATES_AHEAD.value]
    )


@kernel
def _of_raiding(tactics: Tactics, state: Features, action: Features) -> float:
    appeal = tactics.raid + tactics.raider * (tactics.role == RAIDER)
    appeal += tactics.plunder * min(action[Feature.WORTH.value], 1.5)
    appeal += tactics.persistence * action[Feature.NEARNESS.value]
    appeal -= tactics.defenders * action[Feature.RIVALS_THERE.value]
    appeal -= tactics.room * state[State.FULLNESS.value] + tactics.envy * state[State.HOARD_AHEAD.value]
    # What is stolen is lost to the rival, even with no time to carry it home.
    if state[State.TIME_LEFT.value] < min(action[Feature.DISTANCE.value] * PACE, 1.0):
        return NEVER
    return appeal + tactics.spite * _too_late(state, action)
