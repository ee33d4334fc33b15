import math

import numpy as np
import pytest

from ogrefield.view.scene.obstacles import ROOM, Obstacles, Sidesteps


@pytest.mark.parametrize("miss", [0, 0.3, -2])
def test_an_ogre_that_walks_at_a_tent_is_drawn_going_round_it_without_a_jump(miss):
    planted = {name: np.zeros((int(name == "tent"), 12), np.float32) for name in [*ROOM, "crag"]}
    sidesteps = Sidesteps(Obstacles(planted, 60))
    path = np.column_stack([np.arange(-10, 20, 0.1), np.full(300, miss)])
    drawn = np.vstack(
        [sidesteps.around(place[None], 1 / 60 if i else math.inf) for i, place in enumerate(path)]
    )
    assert np.hypot(*drawn.T).min() > ROOM["tent"] - 0.01
    assert np.hypot(*np.diff(drawn, axis=0).T).max() < 0.4
    assert drawn[-1] == pytest.approx(path[-1], abs=0.01)
