import math
from unittest.mock import Mock

import numpy as np
import pytest

from ogrefield.view.quality import QUALITIES, automatic_quality, made_safe
from ogrefield.view.scene import Event, Happening, ogres
from ogrefield.view.scene.land import Land
from ogrefield.view.scene.planting import Plot, plant
from ogrefield.world.snapshot import Doing
from ogrefield.world.terrain import make_heights


@pytest.mark.parametrize("quality", QUALITIES)
def test_destroying_a_scene_leaves_no_nodes_or_buffers(base, studio, snapshot, quality):
    def census():
        cameras = [region.get_camera() for region in base.win.get_active_display_regions()]
        return (
            base.render.find_all_matches("**").get_num_paths(),
            base.graphicsEngine.get_num_windows(),
            cameras,
        )

    before = census()
    studio.build(quality=quality).update(snapshot([(1, 1), (2, 2)], [(9, 9)]), 0, 0.1)
    assert census() != before
    studio.clear()
    assert census() == before


def test_update_returns_each_event_once(studio, snapshot):
    scene = studio.build(ogres=1)
    taken = snapshot([(5, 5)], tick=1, events=[("pickup", 0, -1, 1, 7, 5)])
    assert scene.update(snapshot([(5, 5)], [(7, 5)]), 0, 0.1) == []
    assert scene.update(taken, 1, 0.1) == [Event(Happening.PICKUP, 0, (7, 5), 1, 0)]
    assert scene.update(taken, 1.5, 0.1) == []


def test_the_gait_follows_distance_and_stops_in_a_pause(studio, snapshot):
    scene = studio.build(ogres=1)
    walking = snapshot([(50, 50)], doing=[Doing.WALKING], destination=[(50.0, 47.0)])
    for tick in [*range(11), 10, 10, 10]:
        scene.update(walking, tick, 1 / 60)
    assert scene.ogre_positions[0, :2] == pytest.approx((50, 49))
    assert scene._ogres.rows[0, ogres.PHASE] == pytest.approx(1 / ogres.STRIDE, abs=1e-4)


def test_turns_are_eased_the_short_way_round_but_not_across_a_seek(studio, snapshot):
    scene = studio.build(ogres=1)

    def heading_after(tick, heading):
        scene.update(snapshot([(50, 50)], tick=tick, heading=[heading]), tick, 1 / 60)
        return math.degrees(scene._ogres.rows[0, ogres.HEADING]) % 360

    assert heading_after(10, (-1.0, -1.0)) == pytest.approx(135)
    assert 135 < heading_after(11, (1.0, -1.0)) < 160
    assert heading_after(5, (1.0, 0.0)) == pytest.approx(270)


def test_heights_are_bilinear_and_repeat():
    heights = make_heights(6, 1)
    land = Land((2000, 2000), heights, 1)
    between = (heights[3, 2] + heights[3, 3]) / 2
    assert land.height_at([4, 5, 517], [6, 6, 518]) == pytest.approx(
        [heights[3, 2], between, between], abs=1e-5
    )


@pytest.mark.parametrize("size", [10, 160, 600])
def test_nothing_is_planted_inside_the_field(size):
    land = Land((size, size), make_heights(6, 1), 1)
    planted = plant(land, Plot(size / 2, size / 2, size + 300, 1), spacing=8)
    assert len(planted["oak"]) + len(planted["pine"]) > 100
    assert land.outside(*np.vstack(list(planted.values()))[:, :2].T).min() > 2


@pytest.mark.parametrize(
    ("renderer", "expected"),
    [
        ("llvmpipe (LLVM 15.0.6, 256 bits)", "low"),
        ("Mesa Intel(R) UHD Graphics 620", "medium"),
        ("NVIDIA GeForce RTX 3060/PCIe/SSE2", "high"),
    ],
)
def test_the_preset_suits_the_renderer(renderer, expected):
    base = Mock()
    base.win.get_gsg().get_driver_renderer.return_value = renderer
    assert automatic_quality(base) == expected
    assert made_safe(QUALITIES["high"], base).fine_textures == (expected != "low")


def test_another_cast_takes_the_same_field(studio, snapshot):
    scene = studio.build(ogres=1)
    scene.update(snapshot([(5, 5)]), 0, 0.1)
    scene.dress(np.array([(1, 0, 0), (0, 0, 1)]))
    assert scene.update(snapshot([(5, 5), (80, 80)], events=[("pickup", 0, -1, 1, 7, 5)]), 0, 0.1) == []
    assert scene.ogre_positions[:, :2].tolist() == [[5, 5], [80, 80]]


def test_a_conductor_draws_ripples_round_a_new_pickup_only(studio, snapshot):
    def ripples(*events):
        scene = studio.build(ogres=1)
        studio.aim(80, 80, (0, -30, 20))
        scene.update(snapshot([(5, 5)], [(80, 80)]), 0, 0.1)
        later = snapshot([(5, 5)], [(80, 80)], events=events)
        scene.update(later, 0, 0.1)
        plain = studio.photograph(later, 0.7)
        scene.show_conductor(True)
        return (np.abs(studio.photograph(later) - plain).max(axis=2) > 30).sum()

    assert ripples() == 0
    assert ripples(("appear", -1, 0, 0, 80, 80)) > 500
