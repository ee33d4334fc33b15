"""What a blow and a bolt both do when they land."""

from ogrefield.world.events import EventKind, emit
from ogrefield.world.hooks import after_hit
from ogrefield.world.state import World
from ogrefield_ai.compiled.kernels import kernel


@kernel
def land_hit(world: World, kind: EventKind, who: int, victim: int, stun_ticks: int) -> None:
    """It has no effect on a victim that is safe."""
    other = world.ogres[victim]
    if other.safe_until <= world.clock.tick:
        other.stunned_until = world.clock.tick + stun_ticks
        emit(world, kind, who, victim, 1.0, other.x, other.y)
        after_hit(world.mechanics, world, who, victim)
