"""Decides where a map's crags, trees, reeds, bridges and tents stand, as rows like those of planting.py."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ogrefield.level import Tile, TileMap
from ogrefield.view.scene.land import Land
from ogrefield.view.scene.map_sites import Sites
from ogrefield.view.scene.plan import Plan
from ogrefield.view.scene.planting import pick, scenery_rows
from ogrefield.view.scene.resources import Floats

MODEL_TILE = 6.0  # metres: the tile that the crags and the bridge's parts are made for
MOST_CELLS = 70_000  # into which large tiles are divided, so that each gets several things
TREE_SCALE = 0.5  # of those round the field, so that ogres are seen over them
TALLEST_CRAG = 11.0  # metres, about
SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))  # east and north, anticlockwise
TENT_ROOM = 5.0  # metres from a hoard

Cells = NDArray[np.bool_]


def plant_map(land: Land, plan: Plan, tile_map: TileMap, sites: Sites) -> dict[str, Floats]:
    planter = _Planter(land, plan, tile_map)
    return planter.crags() | planter.woods() | planter.banks() | planter.bridges() | planter.camps(sites)


def _beside(cells: Cells, side: tuple[int, int]) -> Cells:
    """Whether each cell's neighbour is one of these. The border runs on outwards."""
    (east, north), (rows, columns) = side, cells.shape
    return np.pad(cells, 1, "edge")[1 + north : 1 + north + rows, 1 + east : 1 + east + columns]


class _Planter:
    def __init__(self, land: Land, plan: Plan, tile_map: TileMap) -> None:
        self._land, self._plan, self._tile_map = land, plan, tile_map
        self._random = np.random.default_rng([land.seed, 8])
        most = int((MOST_CELLS / tile_map.tiles.size) ** 0.5)
        self._split = max(1, min(round(tile_map.tile / MODEL_TILE), most))
        self._cell = tile_map.tile / self._split
        self._tiles = self._divided(tile_map.tiles)

    def _divided(self, tiles: NDArray[np.generic]) -> NDArray[np.generic]:
        return tiles.repeat(self._split, 0).repeat(self._split, 1)

    def _centres(self, cells: Cells) -> NDArray[np.float64]:
        return (np.argwhere(cells)[:, ::-1] + 0.5) * self._cell

    def _standing(self, places: NDArray[np.float64], scale: ArrayLike, turn: ArrayLike) -> Floats:
        return scenery_rows(self._land, places[:, 0], places[:, 1], scale, turn)

    def _scattered(self, places: NDArray[np.float64], spread: float, scales: tuple[float, float]) -> Floats:
        """`spread` is in cells."""
        x, y = (places + self._random.uniform(-spread, spread, places.shape) * self._cell).T
        scale = self._random.uniform(*scales, len(x))
        return scenery_rows(self._land, x, y, scale, self._random.uniform(0, 2 * np.pi, len(x)))

    def _some(self, cells: Cells, share: float) -> Cells:
        return cells & (self._random.random(cells.shape) < share)

    def crags(self) -> dict[str, Floats]:
        """One fills each cell, taller the deeper in the rock it stands. Boulders close the gaps between."""
        from scipy.ndimage import distance_transform_edt

        rock, scale = self._tiles == Tile.ROCK, self._cell / MODEL_TILE
        crags = self._scattered(self._centres(rock), 0.04, (scale, 1.1 * scale))
        depth = distance_transform_edt(rock)[rock] * self._cell
        tall = np.minimum(2.2 + 0.4 * depth, TALLEST_CRAG) * self._random.uniform(0.75, 1.25, len(depth))
        crags[:, 11] = tall / (5 * crags[:, 3]) - 1
        between = [
            self._centres(rock & _beside(rock, side)) + np.multiply(side, self._cell / 2)
            for side in SIDES[:2]
        ]
        boulders = self._scattered(np.vstack(between), 0.12, (0.62 * scale, 0.8 * scale))
        boulders[:, 11] = self._random.uniform(2.2, 3.6, len(boulders)) / (5 * boulders[:, 3]) - 1
        for rows in (crags, boulders):
            rows[:, 8:11] = np.outer(self._random.uniform(0.9, 1.08, len(rows)), self._plan.palette.rock)
        return {"crag": crags, "boulder": boulders}

    def woods(self) -> dict[str, Floats]:
        palette, wood = self._plan.palette, self._tiles == Tile.WOOD
        scale, share = TREE_SCALE * max(self._cell / MODEL_TILE, 1) ** 0.7, (self._cell / MODEL_TILE) ** 2
        places = [
            self._centres(self._some(wood, share * luck)) + offset * self._cell
            for luck, offset in ((1.0, -0.2), (0.6, 0.24))
        ]
        trees = self._scattered(np.vstack(places), 0.2, (0.85 * scale, 1.25 * scale))
        kind, hue = self._random.random((2, len(trees)))
        is_pine = (kind < 0.45)[:, None]
        leaves = np.where(
            kind[:, None] > 0.92, pick(palette.rare_leaves, hue), pick(palette.broadleaves, hue)
        )
        trees[:, 8:11] = np.where(is_pine, pick(palette.conifers, hue), leaves)
        trees[:, 7] = 5.0  # its girth, by which it makes way for the camera
        fungi = self._scattered(self._centres(self._some(wood, 0.2 * palette.flowers)), 0.4, (0.5, 0.8))
        return {"pine": trees[is_pine[:, 0]], "oak": trees[~is_pine[:, 0]], "toadstools": fungi}

    def banks(self) -> dict[str, Floats]:
        water, land = self._tiles == Tile.WATER, ~np.isin(self._tiles, (Tile.WATER, Tile.BRIDGE))
        shores = np.vstack(
            [
                self._centres(water & _beside(land, side)) + np.multiply(side, self._cell / 2 - 1.1)
                for side in SIDES
            ]
        )
        luck = self._random.random(len(shores))
        lush = self._plan.palette.snow == 0
        reeds = self._scattered(shores[luck < 0.4 * lush], 0.08, (0.55, 0.85))
        stones = self._scattered(shores[luck > 0.78], 0.1, (0.35, 0.6))
        lilies = self._scattered(
            self._centres(self._some(water, 0.1 * self._plan.palette.flowers)), 0.15, (0.6, 0.9)
        )
        lilies[:, 2] += 0.1
        return {"reeds": reeds, "rocks": stones, "lily": lilies}

    def bridges(self) -> dict[str, Floats]:
        """Planks lie across the way that a bridge is walked, and a rail runs wherever it borders water."""
        from scipy.ndimage import label

        bridge, water = self._tiles == Tile.BRIDGE, self._tiles == Tile.WATER
        spans, count = label(bridge)
        open_sides = [bridge & _beside(water, side) for side in SIDES]
        east, north, west, south = (np.bincount(spans[cells], minlength=count + 1) for cells in open_sides)
        turns = np.where(east + west > north + south, np.pi / 2, 0)[spans[bridge]]
        scale = self._cell / MODEL_TILE
        banks = ~(bridge | water | (self._tiles == Tile.ROCK))
        return {
            "deck": self._standing(self._centres(bridge), scale, turns),
            "rail": self._edging(open_sides),
            "apron": self._edging([bridge & _beside(banks, side) for side in SIDES]),
        }

    def _edging(self, sides: list[Cells]) -> Floats:
        """For a model that lies along the north edge of its cell. `sides` has the cells for each of SIDES."""
        scale = self._cell / MODEL_TILE
        turned = enumerate(sides, -1)
        return np.vstack(
            [self._standing(self._centres(cells), scale, turn * np.pi / 2) for turn, cells in turned]
        )

    def camps(self, sites: Sites) -> dict[str, Floats]:
        """Tents stand at the back of a camp, where few ogres walk, and a totem behind its hoard."""
        tents, totems = [np.zeros((0, 12), np.float32)], [np.zeros((0, 12), np.float32)]
        middle = np.array([self._tile_map.width, self._tile_map.height]) / 2
        for camp, hoard in zip(self._plan.camps, sites.hoards, strict=True):
            back = (hoard - middle + (0, 1e-3)) / np.hypot(*(hoard - middle + (0, 1e-3)))
            totem = (hoard + back * min(3.6, self._tile_map.tile * 0.6))[None]
            totems.append(self._standing(totem, 1.0, np.arctan2(back[0], -back[1])))
            places = self._centres(self._divided(self._tile_map.within(camp.zone)).astype(bool))
            places += np.sign((places - hoard).round(3)) * max(self._cell / 2 - 2.2, 0)
            chosen: list[NDArray[np.float64]] = [hoard, totem[0]]
            for place in places[np.argsort(-(places - hoard) @ back, kind="stable")[:40]]:
                if len(chosen) < 5 and (place - hoard) @ back > -1 and _clear_of(chosen, place):
                    chosen.append(place)
            x, y = np.reshape(chosen[2:], (-1, 2)).T
            tents.append(scenery_rows(self._land, x, y, 1.0, np.arctan2(x - hoard[0], hoard[1] - y)))
            tents[-1][:, 8:11] = totems[-1][:, 8:11] = camp.colour
            totems[-1][:, 7] = 3.5  # its girth, by which it makes way for the camera
        return {"tent": np.vstack(tents), "totem": np.vstack(totems)}


def _clear_of(others: list[NDArray[np.float64]], place: NDArray[np.float64]) -> bool:
    apart = np.hypot(*(np.array(others) - place).T)
    return bool(apart[0] > TENT_ROOM and apart[1] > 3 and (apart[2:] > TENT_ROOM + 1).all())
