"""Time: beginning an episode, and advancing to whichever ogre is ready next."""

from ogrefield.world.cells import empty_cells, list_ogre
from ogrefield.world.ground import height_at
from ogrefield.world.hooks import are_any, end_verb, reset
from ogrefield.world.lands import before_sensing, before_turn, place_pickups, starting_spot
from ogrefield.world.options import Move
from ogrefield.world.snapshot import TICKS_PER_SECOND, Doing
from ogrefield.world.state import NONE, STEP_TICKS, World
from ogrefield.world.tournament import ABSENT, enter, lowest_but, winner
from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.streams import random_bits, restart
from ogrefield_ai.groups.judging import sample_relations
from ogrefield_ai.groups.utilities import clear_totals, extremes, set_clock

# A key in the queue is the tick, then a random number that shuffles ties, then the ogre.
OGRE_BITS = 15
SHUFFLE_BITS = 12
TICK_SHIFT = OGRE_BITS + SHUFFLE_BITS


@rare_kernel
def begin_episode(world: World) -> None:
    clock = world.clock
    clock.episode += 1
    clock.over = False
    clock.tick = clock.events = clock.samples = 0
    clock.spent = clock.pace = 0.0
    restart(world.stream, clock.episode)
    clear_totals(world.hierarchy)
    world.gap_sums[:] = 0.0
    empty_cells(world)
    reset(world.mechanics, world)
    for who in range(len(world.ogres)):
        _place_ogre(world, who)
        list_ogre(world, who)
        keep_busy(world, who, Doing.STANDING.value, 0.0)
        clock.pace += world.ogres[who].speed / STEP_TICKS
    place_pickups(world.land, world)


@kernel
def _place_ogre(world: World, who: int) -> None:
    ogre = world.ogres[who]
    ogre.x, ogre.y = ogre.from_x, ogre.from_y = starting_spot(world.land, world, who)
    ogre.height = height_at(world.heights, ogre.x, ogre.y)
    ogre.heading_x, ogre.heading_y = 0.0, -1.0
    ogre.target = ogre.verb = NONE
    ogre.ready_at = 0.5  # so that rounding down gives the nearest tick
    ogre.idle_actions = 0.0
    ogre.measures[:] = 0.0
    ogre.reversals = ogre.stunned_until = ogre.safe_until = ogre.order = 0
    ogre.sprinted = ogre.winded = 0
    ogre.under_way = False


@kernel
def keep_busy(world: World, who: int, doing: int, ticks: float) -> None:
    ogre = world.ogres[who]
    ogre.doing, ogre.began = doing, world.clock.tick
    ogre.ready_at += ticks
    ogre.ends = int(ogre.ready_at)
    shuffle = random_bits(world.stream, SHUFFLE_BITS)
    enter(world.queue, who, ogre.ends << TICK_SHIFT | shuffle << OGRE_BITS | who)


@kernel
def advance(world: World, until: int) -> int:
    """Finishes the next action to end, and returns its ogre, which must now `act` or `retire`.

    Returns NONE when the episode is over, or when no action ends by the tick `until`.
    """
    key = winner(world.queue)
    if key == ABSENT:
        world.clock.over = True
        return NONE
    if key >> TICK_SHIFT > until:
        world.clock.tick = max(world.clock.tick, until)
        return NONE
    world.clock.tick = key >> TICK_SHIFT
    if world.hierarchy.clock.wanted:
        set_clock(world.hierarchy, progress(world), world.clock.tick / TICKS_PER_SECOND)
    if world.rules.measuring and world.clock.tick > (world.clock.samples + 1) * STEP_TICKS:
        _sample_gaps(world)
    who = key % (1 << OGRE_BITS)
    ogre = world.ogres[who]
    ogre.from_x, ogre.from_y, ogre.collected = ogre.x, ogre.y, False
    if are_any(world.mechanics):
        move, ogre.verb = Move(ogre.verb, ogre.subject), NONE
        end_verb(world.mechanics, world, who, move)
    before_turn(world.land, world)
    before_sensing(world.land, world, who)
    return who


@kernel
def next_but(world: World, who: int) -> int:
    """The ogre that is likely to follow this one. With none left, this one."""
    key = lowest_but(world.queue, who)
    return who if key == ABSENT else key % (1 << OGRE_BITS)


@rare_kernel
def _sample_gaps(world: World) -> None:
    """Every half second, for the running gap and for relations that use the clock."""
    due = (world.clock.tick - 1) // STEP_TICKS - world.clock.samples
    world.clock.samples += due
    for index, group in enumerate(world.hierarchy.groups):
        lowest, highest, _ = extremes(world.hierarchy, group)
        world.gap_sums[index] += due * (highest - lowest)
    set_clock(world.hierarchy, progress(world), world.clock.tick / TICKS_PER_SECOND)
    sample_relations(world.hierarchy, due)


@kernel
def ticks_left(world: World) -> float:
    """Until no more actions may begin. Where actions are pooled, an estimate."""
    clock = world.clock
    return min(world.rules.ticks - clock.tick, (world.rules.actions - clock.spent) / clock.pace)


@kernel
def progress(world: World) -> float:
    """Through the episode, from 0 to 1."""
    return min(max(world.clock.spent / world.rules.actions, world.clock.tick / world.rules.ticks), 1.0)


@kernel
def time_is_up(world: World) -> bool:
    return world.clock.spent >= world.rules.actions or world.clock.tick >= world.rules.ticks


@kernel
def retire(world: World, who: int) -> None:
    """Once time is up. The episode is over when the last action under way has ended."""
    world.ogres[who].doing, world.ogres[who].target = Doing.STANDING, NONE
    enter(world.queue, who, ABSENT)
