from typing import get_args

import numpy as np
import pytest

from ogrefield.level import Tile, parse_level
from ogrefield.level.generator import fair_map
from ogrefield.level.sections.arena import Palette
from ogrefield.view.quality import QUALITIES
from ogrefield.view.scene import Landscape
from ogrefield.view.scene.land import bilinear
from ogrefield.view.scene.looks import Shape
from ogrefield.view.scene.map_relief import WATER_LEVEL
from ogrefield.view.scene.plan import plan_of
from ogrefield.world.snapshot import Doing
from ogrefield.world.terrain import make_heights

FORD = """
map: |
  ......~~~.....
  .AA...~~~.HH..
  .AA...===.HH..
  ......~~~.....
  .,,...~~~..##.
  .,,...~~~..##.
pickups:
  kinds: {gem: {}, chest: {needs: 2, worth: 4}, berry: {regrows: true}}
camps: {red: {zone: A}}
holds: {H: 1}
clubs: true
ogres: {red: {count: 2, colour: red}, blue: {colour: blue}}
"""
CAMP, HOLD, RIVER, BRIDGE, MUD, CRAG, GRASS = (
    (12, 24),
    (66, 24),
    (45, 9),
    (45, 21),
    (12, 6),
    (72, 6),
    (27, 12),
)
AWAY = [(3, 33), (9, 33), (81, 33)]
GEM, CHEST, BERRY = (27, 33), (27, 18), (27, 6)


@pytest.fixture
def ford(studio, snapshot):
    """Builds the level, and returns a maker of its snapshots."""
    studio.build_level(parse_level(FORD))

    def make(ogres=AWAY, **changes):
        usual = {"kinds": [0, 1, 2], "worths": [1.0, 4.0, 1.0], "hoards": [0.0], "holders": [-1]}
        return snapshot(ogres, [GEM, CHEST, BERRY], **usual | changes)

    return make


def landscape_of(level):
    heights = make_heights(level.field.hills, level.field.seed)
    return Landscape(level.field.size, heights, level.field.seed, QUALITIES["low"], plan_of(level))


def count_of(picture, colour):
    red, green, blue = np.moveaxis(picture[..., :3], -1, 0)
    tests = {
        "gold": (red > 200) & (green > 130) & (blue < 0.45 * green) & (red > 1.15 * green),
        "red": (red > 150) & (red > 2 * green) & (blue < green),
        "blue": (blue > 150) & (blue > 3 * red),
        "berry": (red > 180) & (red > 3 * green) & (blue > green + 25),
    }
    return int(tests[colour].sum())


def changed(before, after):
    return int((np.abs(before - after).max(axis=-1) > 40).sum())


@pytest.mark.parametrize(("seed", "tile", "hills"), [(0, 6, 6), (0, 3, 0), (2, 20, 30)])
def test_water_lies_level_and_every_walkable_tile_is_dry_or_bridged(seed, tile, hills):
    rows = "".join(f"  {row}\n" for row in fair_map(seed).split())
    level = parse_level(f"field: {{tile: {tile}, hills: {hills}}}\nmap: |\n{rows}ogres: {{a: }}")
    tiles, land = level.tile_map, landscape_of(level).land
    water, bridges = (tiles.centres(tiles.tiles == each).T for each in (Tile.WATER, Tile.BRIDGE))
    dry = tiles.centres(tiles.walkable & (tiles.tiles != Tile.BRIDGE)).T
    assert water.size and bridges.size
    assert bilinear(land.ground, *water / land.spacing) == pytest.approx(WATER_LEVEL, abs=0.15)
    assert land.height_at(*bridges).min() > WATER_LEVEL + 1.2
    assert land.is_dry(*dry).all() and land.height_at(*dry).min() > WATER_LEVEL + 0.8
    assert np.ptp(land.height_at(*dry)) >= 0.7 * hills


@pytest.mark.parametrize("rows", ["A.", "A\n  .", "~A~", "=A", "#A#", "^A", "A" * 256])
def test_the_smallest_and_thinnest_maps_have_a_landscape(rows):
    level = parse_level(f"map: |\n  {rows}\ncamps: {{a: {{zone: A}}}}\nholds: {{A: 1}}\nogres: {{a: }}")
    landscape = landscape_of(level)
    (x, y), tiles = landscape.map.sites.hoards[0], level.tile_map
    assert np.isfinite(landscape.land.heights).all()
    assert tiles.zones[int(y // 6), int(x // 6)] == ord("A")


def test_each_kind_of_tile_is_drawn_where_the_map_has_it(studio, ford):
    studio.aim(42, 18, (0, -1, 75))
    picture = studio.photograph(ford())
    river, bridge, mud, crag, grass = (
        studio.around(picture, studio.above(*place), 5).mean(axis=(0, 1))
        for place in (RIVER, BRIDGE, MUD, CRAG, GRASS)
    )
    assert river[2] > river[0] + 80
    assert bridge[0] > bridge[1] > bridge[2] + 25 and bridge[0] > mud[0] + 50
    assert mud[0] > mud[1] > mud[2]
    assert abs(crag[0] - crag[2]) < 50 and grass[1] > grass[2] + 50


def test_the_water_moves(studio, ford):
    studio.aim(*RIVER, (0, -1, 14))
    before, after = (
        studio.around(studio.photograph(ford(), 0.5), studio.above(*RIVER), 80) for _ in range(2)
    )
    assert changed(before, after) > 200


def test_an_ogre_stands_on_the_bridge_and_shows_through_a_crag(studio, ford):
    studio.aim(*CRAG, (0, -22, 1))
    behind = (CRAG[0], CRAG[1] + 8)
    without, with_it = (studio.photograph(ford([BRIDGE, AWAY[1], place])) for place in (AWAY[0], behind))
    assert count_of(studio.around(with_it, studio.above(*behind, 2), 12), "blue") > 200
    assert count_of(studio.around(without, studio.above(*behind, 2), 12), "blue") == 0
    assert studio.scene.ogre_positions[0, 2] > WATER_LEVEL + 1.5


def test_every_palette_colours_the_land_its_own_way(studio, snapshot):
    means = []
    for palette in get_args(Palette):
        studio.build_level(parse_level(f"field: {{palette: {palette}}}\nogres: {{a: }}"))
        studio.aim(80, 80, (0, -30, 60))
        means.append(studio.photograph(snapshot([(5, 5)]))[..., :3].mean(axis=(0, 1)))
    apart = np.linalg.norm(np.array(means)[:, None] - means, axis=-1)
    assert apart[np.triu_indices(len(means), 1)].min() > 30


def test_a_hoard_grows_with_its_worth(studio, ford):
    studio.aim(*CAMP, (14, 0, 12))
    gold = [count_of(studio.photograph(ford(hoards=[worth]), 5), "gold") for worth in (0.0, 5.0, 20.0, 80.0)]
    assert (np.diff(gold) > 500).all()


def test_a_hold_shows_its_holders_colour(studio, ford):
    studio.aim(*HOLD, (0, -22, 14))
    empty, red, blue = (studio.photograph(ford(holders=[who]), 5)[:, 200:480] for who in (-1, 0, 2))
    assert count_of(red, "red") > count_of(empty, "red") + 1000
    assert count_of(blue, "blue") > count_of(empty, "blue") + 1000


def test_a_bush_is_stripped_but_stays(studio, ford):
    studio.aim(*BERRY, (0, -9, 5))
    ripe, bare = (studio.photograph(ford(worths=[1.0, 4.0, worth]), 1) for worth in (1.0, 0.0))
    assert count_of(ripe, "berry") > 1000 > 20 * count_of(bare, "berry")
    gone = studio.photograph(ford(kinds=[0, 1, -1], worths=[1.0, 4.0, 0.0]))
    assert changed(bare, gone) > 1000


def test_a_chest_rises_over_those_who_lift_it(studio, ford):
    lifters = [(CHEST[0] - 3, CHEST[1]), (CHEST[0] + 3, CHEST[1]), AWAY[2]]
    studio.aim(*CHEST, (0, -22, 6))
    lying = studio.photograph(ford(lifters))
    taken = ford(lifters, worths=[1.0, 0.0, 1.0], events=[("take", who, -1, 2, *CHEST) for who in (0, 1)])
    assert [event.look.shape for event in studio.scene.update(taken, 0, 0)] == [Shape.CHEST] * 2
    lifted, after = studio.photograph(taken, 0.4), studio.photograph(taken, 3)
    low, high = studio.above(*CHEST, 0.8), studio.above(*CHEST, 5.4)
    gold = [
        [count_of(studio.around(each, at, 20), "gold") > 60 for at in (low, high)]
        for each in (lying, lifted, after)
    ]
    assert gold == [[True, False], [False, True], [False, False]]


def test_a_sack_swells_and_a_club_swings(studio, ford):
    ogres = [GRASS, *AWAY[1:]]
    studio.aim(*GRASS, (12, 0, 4))
    studio.photograph(ford(ogres))

    def pose(**changes):
        studio.scene.cut()
        return studio.photograph(ford(ogres, **changes))

    empty, half, full = (pose(loads=[load, 0, 0]) for load in (0.0, 1.0, 4.0))
    assert changed(empty, full) > 1.5 * changed(empty, half) > 1500
    wound, struck = (pose(doing=[Doing.STRIKING, 0, 0], tick=tick) for tick in (17, 30))
    assert min(changed(empty, wound), changed(wound, struck)) > 3000


def test_spilt_loot_flies_and_lands(studio, ford):
    ogres, landing = [GRASS, *AWAY[1:]], (GRASS[0] + 6, GRASS[1])
    studio.aim(GRASS[0] + 3, GRASS[1], (0, -22, 4))
    before = studio.photograph(ford(ogres))
    spilt = ford(ogres, events=[("spill", 0, 2, 2, *landing)])
    studio.scene.update(spilt, 0, 0)
    flying, after = studio.photograph(spilt, 0.3), studio.photograph(spilt, 1)
    air = studio.above(GRASS[0] + 3, GRASS[1], 5.5)
    gold = [count_of(studio.around(each, air, 45), "gold") for each in (before, flying, after)]
    assert gold[1] > max(gold[0], gold[2]) + 150


def test_a_large_ogre_is_dressed_as_a_boss(studio, snapshot):
    pictures = []
    for size in (1.25, 1.3):
        studio.build_level(parse_level(f"field: {{hills: 0}}\nogres: {{a: {{size: {size}, colour: blue}}}}"))
        studio.aim(80, 80, (0, 14, 3))
        pictures.append(count_of(studio.photograph(snapshot([(80, 80)]))[150:], "blue"))
    assert pictures[1] < 0.8 * pictures[0]  # its cloak hides its back
