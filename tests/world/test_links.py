"""Each mechanic is compiled apart from the loop, and only for a level that uses it."""

from ogrefield.agents.learned import untrained_values
from ogrefield.agents.simulation import make_simulation
from ogrefield.compiler import COMPILER
from ogrefield.level import load_level
from ogrefield.world import links
from ogrefield.world.build import Purpose
from ogrefield.world.mechanics import mechanic_of


def compiled_for(name, monkeypatch, *settings):
    """Its loop, and the keys of the mechanics whose machine code it asked for."""
    keys, entry, level = set(), COMPILER.entry, load_level(name, settings)

    def spy(function, *examples):
        if function is links._find_bodies:
            keys.add(mechanic_of(examples[0].value).key)
        return entry(function, *examples)

    with monkeypatch.context() as patch:
        patch.setattr(COMPILER, "entry", spy)
        return make_simulation(level, untrained_values(level, 0), 0, Purpose.EVALUATION)._play, keys


def test_a_level_compiles_only_its_own_mechanics_and_shares_its_loop(monkeypatch):
    loop, keys = compiled_for("valley", monkeypatch)
    assert keys == {"pickups.kinds", "camps", "raids", "clubs", "spill", "escorts"}
    peaceful_loop, keys = compiled_for("valley", monkeypatch, "clubs=false")
    assert keys == {"pickups.kinds", "camps", "raids"} and peaceful_loop is loop
    assert compiled_for("shootout", monkeypatch)[1] == {"crossbows"}
    assert compiled_for("3v1", monkeypatch)[1] == set()
