import numpy as np
import pytest

from ogrefield.compiler import COMPILER
from ogrefield.world.tournament import ABSENT, enter, lowest_but, make_tournament, winner


def enter_and_ask(tree, entrant, key, asked):
    enter(tree, entrant, key)
    return winner(tree), lowest_but(tree, asked)


@pytest.mark.parametrize("entrants", [1, 2, 3, 4, 5, 8, 9, 100])
def test_it_knows_the_lowest_key_with_and_without_any_entrant(entrants):
    tree, keys, random = make_tournament(entrants), [ABSENT] * entrants, np.random.default_rng(entrants)
    step = COMPILER.entry(enter_and_ask, tree, 0, 0, 0)
    for entrant, asked, key in random.integers(0, (entrants, entrants, 30), (1000, 3)).tolist():
        keys[entrant] = key or ABSENT
        others = min(keys[:asked] + keys[asked + 1 :], default=ABSENT)
        assert step(tree, entrant, keys[entrant], asked) == (min(keys), others)
