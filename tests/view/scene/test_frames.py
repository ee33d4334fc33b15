"""Checks of rendered pictures."""

import numpy as np
import pytest

from ogrefield.view.quality import QUALITIES
from ogrefield.world.snapshot import Doing

OGRES = [(76, 80), (84, 80)]
FAR_AWAY = [(10, 10), (20, 10)]


def red(pixels):
    return pixels[..., 0] > 1.8 * pixels[..., 1:].max(axis=-1) + 20


def blue(pixels):
    return (pixels[..., 2] > 1.5 * pixels[..., 1]) & (pixels[..., 2] > 2 * pixels[..., 0] + 20)


def changed(before, after):
    return np.abs(after - before).max(axis=-1) > 24


@pytest.mark.parametrize("quality", QUALITIES)
def test_each_preset_draws_team_colours_and_shadows_on_green_ground(studio, snapshot, quality):
    studio.build(quality=quality, hills=0)
    studio.aim(80, 80, offset=(0, -18, 9))
    empty, picture = studio.photograph(snapshot(FAR_AWAY)), studio.photograph(snapshot(OGRES))
    assert red(studio.around(picture, studio.above(76, 80, 2), 20)).mean() > 0.3
    assert blue(studio.around(picture, studio.above(84, 80, 2), 20)).mean() > 0.3
    assert not red(studio.around(empty, studio.above(76, 80, 2), 20)).any()
    assert (empty.argmax(axis=-1) == 1).mean() > 0.6
    shadow = studio.above(78.2, 81.5)
    assert studio.around(picture, shadow, 2).mean() < 0.8 * studio.around(empty, shadow, 2).mean()


@pytest.mark.parametrize("size", [10, 160, 2263, 20_000])
def test_teams_show_from_above_a_whole_field_of_any_size(studio, snapshot, size):
    studio.build(size=size)
    places = [(size * 0.25, size / 2), (size * 0.75, size / 2)]
    studio.aim(size / 2, size / 2, offset=(0, -size - 10, size * 0.8 + 10))
    picture = studio.photograph(snapshot(places))
    for place, team in zip(places, (red, blue), strict=True):
        assert team(studio.around(picture, studio.above(*place, 2), 12)).any()
    assert picture.max(axis=-1).min() > 0


def test_a_thousand_ogres_are_all_marked(studio, snapshot):
    studio.build(ogres=1000, size=2263)
    places = np.random.default_rng(1).uniform(0, 2263, (1000, 2))
    studio.aim(1131, 1131, offset=(0, -1, 3200))
    picture = studio.photograph(snapshot(places))
    marked = [blue(studio.around(picture, studio.above(*place), 6)).any() for place in places[1::2]]
    assert np.mean(marked) > 0.95


@pytest.mark.parametrize("place", [(40, 60), (75, 85), (120, 30)])
def test_feet_meet_the_ground_on_hills(studio, snapshot, place):
    studio.build(ogres=1, grass_reach=(1,))
    studio.aim(*place, offset=(0, -12, 4))
    picture = studio.photograph(snapshot([place]))
    lowest_row = np.flatnonzero(red(picture).any(axis=1)).max()
    toes = max(studio.pixel(studio.above(place[0] + side, place[1] - 0.6))[0] for side in (-0.5, 0.5))
    assert abs(lowest_row - toes) <= 5  # pixels, each about 2.5 cm
    assert studio.scene.ogre_positions[0] == pytest.approx(tuple(studio.above(*place)), abs=1e-4)


@pytest.mark.parametrize("place", [(80, 80), (80, 270), (-115, 60)])
def test_height_at_is_where_the_ground_is_drawn_in_and_out_of_the_field(studio, snapshot, place):
    """A camera just under the ground sees through it, since its underside isn't drawn."""
    studio.build(tree_spacing=500, grass_reach=(1,), ground_cells=160)
    greenness = []
    for height in (1.2, -0.6):
        studio.base.camera.set_pos_hpr(studio.above(*place, height), (0, -90, 0))
        greenness.append((studio.photograph(snapshot(FAR_AWAY)).argmax(axis=-1) != 2).mean())
    assert greenness[0] > 0.9
    assert greenness[1] < 0.1


def test_a_pickup_glows_then_bursts_and_is_gone(studio, snapshot):
    studio.build()
    studio.aim(80, 80)
    gem, halo = studio.above(80, 80, 1.9), studio.above(81, 80, 1.9)
    lit = studio.photograph(snapshot(OGRES, [(80, 80)]))
    taken = snapshot(OGRES, tick=1, events=[("pickup", 0, -1, 1, 80, 80)])
    studio.photograph(taken)
    burst, bare = studio.photograph(taken, dt=0.3), studio.photograph(taken, dt=1.0)
    assert studio.around(lit, gem, 4).mean() > 180 > studio.around(bare, gem, 4).mean()
    assert studio.around(lit, halo, 2).mean() > studio.around(bare, halo, 2).mean() + 15
    sparks = [(studio.around(picture, gem, 55)[..., 0] > 235).sum() for picture in (burst, bare)]
    assert sparks[0] > sparks[1] + 50


def test_a_new_pickup_grows_in_but_one_that_no_event_brought_is_simply_there(studio, snapshot):
    studio.build()
    studio.aim(80, 80)
    studio.photograph(snapshot(FAR_AWAY, [(76, 80)]))
    later = snapshot(FAR_AWAY, [(84, 80), (76, 80)], tick=1, events=[("appear", -1, 0, 0, 84, 80)])
    first, settled = studio.photograph(later), studio.photograph(later, dt=1.0)
    old, new = studio.above(76, 80, 1.9), studio.above(84, 80, 1.9)
    assert studio.around(first, old, 3).mean() > 180 > studio.around(first, new, 3).mean()
    assert studio.around(settled, new, 3).mean() > 180


def test_a_bolt_is_half_way_at_half_time(studio, snapshot):
    studio.build(hills=0)
    studio.aim(80, 80, offset=(0, -26, 4))
    duel = [(68, 80), (92, 80)]
    calm = studio.photograph(snapshot(duel, tick=15))
    fired = studio.photograph(snapshot(duel, tick=15, doing=[Doing.SHOOTING, 0], victim=[1, -1]))
    assert studio.around(changed(calm, fired), studio.above(81, 80, 4), 12).any()
    assert not studio.around(changed(calm, fired), studio.above(87, 80, 3.6), 25).any()


def test_markers_come_and_go(studio, snapshot):
    scene = studio.build()
    studio.aim(80, 80)
    still = snapshot(OGRES, [(80, 90)], target=[0, -1])
    plain = studio.photograph(still)
    for mark, ogre in ((scene.select, 0), (scene.mark_player, 1)):
        mark(ogre)
        ring = studio.above(OGRES[ogre][0], OGRES[ogre][1] - 2)
        assert studio.around(changed(plain, studio.photograph(still)), ring, 20).sum() > 40
        mark(None)
        assert not changed(plain, studio.photograph(still)).any()


def test_a_winner_raises_its_arms_until_the_next_episode(studio, snapshot):
    scene = studio.build()
    studio.aim(76, 80)
    beside_the_head = studio.above(77.6, 79.3, 4.0)

    def arm_is_up(moment):
        return red(studio.around(studio.photograph(moment, dt=0.7), beside_the_head, 9)).any()

    assert not arm_is_up(snapshot(OGRES))
    scene.cheer([0])
    assert arm_is_up(snapshot(OGRES))
    assert not arm_is_up(snapshot(OGRES, episode=1))


def test_only_an_armed_ogre_carries_a_crossbow(studio, snapshot):
    def in_front(armed):
        scene = studio.build(ogres=1, hills=0)
        scene.dress(np.array([(0, 0, 1)]), armed)
        studio.aim(80, 80, offset=(-10, 0, 2))
        picture = studio.photograph(snapshot([(80, 80)], loaded=[True]))
        return picture[:, studio.pixel(studio.above(80, 78.3, 0.8))[1] :]  # ahead of its belly

    assert changed(in_front(False), in_front(True)).sum() > 100
    studio.build(ogres=1, hills=0)
    empty = studio.photograph(snapshot([(10, 10)]))
    row, column = studio.pixel(studio.above(80, 78.3, 0.8))
    assert not changed(empty[:, column:], in_front(False))[:row].any()
