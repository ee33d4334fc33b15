"""The names of the default learner's senses and actions in a level: its own, then each mechanic's."""

from ogrefield.agents.default.features import ACTION_SENSES, PICKUP_SENSES, STATE_SENSES
from ogrefield.agents.maps.senses import LEARNERS_NAMES
from ogrefield.agents.senses import Layout
from ogrefield.level import Level
from ogrefield.world.hooks import Names
from ogrefield.world.mechanics import mechanic_of, used_mechanics
from ogrefield.world.options import Options, make_options
from ogrefield.world.state import World

CHOICES = 3  # the nearest pickups, which an ogre may head for
ACTIONS_ON_A_MAP = 32  # that there is room for at least, so that most levels share their machine code
HOLD_BACK, TOWARDS_NEAREST = range(2)
OWN_NAMES = Names(
    senses=STATE_SENSES.names,
    features=PICKUP_SENSES.names + ACTION_SENSES.names,
    actions=(
        "circle nearest pickup",
        "towards nearest pickup",
        "towards second nearest",
        "towards third nearest",
    ),
)


def _own_names(level: Level) -> Names:
    return LEARNERS_NAMES if level.uses_map_rules else OWN_NAMES


def options_for(level: Level, layout: Layout) -> Options:
    actions = max(len(layout.actions), ACTIONS_ON_A_MAP if level.uses_map_rules else 0)
    return make_options(actions, len(layout.state), len(layout.features))


def default_layout(level: Level) -> Layout:
    parts = zip(
        _own_names(level), *(mechanic.names(level) for mechanic in used_mechanics(level)), strict=True
    )
    senses, features, actions = (sum(names, ()) for names in parts)
    return Layout(dict.fromkeys(senses, 0), features, actions, CHOICES)


def give_slots(level: Level, world: World) -> None:
    """Tells each mechanic where its names are in that layout."""
    firsts = [len(names) for names in _own_names(level)]
    for state in world.mechanics:
        state.slots.first_sense, state.slots.first_feature, state.slots.first_action = firsts
        own = mechanic_of(state).names(level)
        firsts = [first + len(names) for first, names in zip(firsts, own, strict=True)]
