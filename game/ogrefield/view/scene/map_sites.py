"""Where on a map each camp keeps its hoard and each hold its flags, and the trails that join them."""

import numpy as np
from numpy.typing import NDArray

from ogrefield.level import Tile, TileMap
from ogrefield.view.scene.plan import Plan

MOST_PIECES = 8  # of one hold, that get a flag
MOST_TRAILS = 6  # camps that trails lead from, and places that they lead to from each
SHARED_CAMP = 3.0  # metres from the middle of a zone to each of several hoards in it
DETOURS = {Tile.MUD: 3.0, Tile.WOOD: 2.0}  # how much dearer a tile is to a trail

Points = NDArray[np.float64]  # [point, xy]


def middles(tile_map: TileMap, tiles: NDArray[np.bool_], most: int = MOST_PIECES) -> Points:
    """Of each piece of these tiles, largest first. Each is on a tile of its piece."""
    from scipy.ndimage import label

    pieces, _ = label(tiles)
    found = []
    for piece in np.argsort(-np.bincount(pieces.ravel())[1:], kind="stable")[:most] + 1:
        centres = tile_map.centres(pieces == piece)
        middle = centres.mean(axis=0)
        nearest = centres[np.hypot(*(centres - middle).T).argmin()]
        found.append(middle if np.abs(middle - nearest).max() <= tile_map.tile / 2 else nearest)
    return np.reshape(found, (-1, 2))


class Sites:
    def __init__(self, plan: Plan, tile_map: TileMap) -> None:
        self._tile_map = tile_map
        zones = [camp.zone for camp in plan.camps]
        self.hoards = np.reshape([middles(tile_map, tile_map.within(zone), 1) for zone in zones], (-1, 2))
        for index, zone in enumerate(zones):
            if zones.count(zone) > 1:
                angle = 2 * np.pi * zones[:index].count(zone) / zones.count(zone)
                self.hoards[index] += min(SHARED_CAMP, tile_map.tile / 2) * np.array(
                    [np.cos(angle), np.sin(angle)]
                )
        flags = [middles(tile_map, tile_map.within(zone)) for zone in plan.holds]
        self.flags = np.vstack([np.zeros((0, 2)), *flags])
        self.hold_of_flag = np.repeat(np.arange(len(flags)), [len(each) for each in flags]).astype(np.intp)

    def trails(self) -> list[Points]:
        """From each camp to its nearest bridges, holds and other camps. They are only paint."""
        from scipy.ndimage import binary_erosion, gaussian_filter1d
        from scipy.sparse.csgraph import dijkstra

        tile_map = self._tile_map
        if not len(self.hoards):
            return []
        bridges = middles(tile_map, tile_map.tiles == Tile.BRIDGE, 4 * MOST_TRAILS)
        places = np.vstack([self.hoards, self.flags, bridges])
        column, row = (places // tile_map.tile).astype(int).T
        nodes = np.ravel_multi_index((row, column), tile_map.tiles.shape, mode="clip")
        costs = np.where(binary_erosion(tile_map.walkable, np.ones((3, 3)), border_value=1), 1.0, 1.6)
        for tile, cost in DETOURS.items():
            costs[tile_map.tiles == tile] = cost
        steps = _steps(np.where(tile_map.walkable, costs, np.inf))
        starts = nodes[: min(len(self.hoards), MOST_TRAILS)]
        centres, trails = tile_map.centres(np.ones_like(tile_map.walkable)), []
        for lengths, before in zip(*dijkstra(steps, False, starts, return_predecessors=True), strict=True):
            for end in nodes[np.argsort(lengths[nodes])[1 : MOST_TRAILS - 1]]:
                route = [end]
                while before[route[-1]] >= 0:
                    route.append(before[route[-1]])
                trails.append(gaussian_filter1d(np.repeat(centres[route], 4, 0), 4.0, axis=0, mode="nearest"))
        return trails


def _steps(costs: NDArray[np.float64]) -> object:
    """A sparse graph of the steps between neighbouring tiles. None cuts a corner."""
    from scipy.sparse import coo_array

    nodes = np.arange(costs.size).reshape(costs.shape)
    corner = (costs[:-1, :-1] + costs[1:, :-1] + costs[:-1, 1:] + costs[1:, 1:]) / 2 * np.sqrt(2)
    pairs = [
        (costs[:, :-1] + costs[:, 1:], nodes[:, :-1], nodes[:, 1:]),
        (costs[:-1] + costs[1:], nodes[:-1], nodes[1:]),
        (corner, nodes[:-1, :-1], nodes[1:, 1:]),
        (corner, nodes[:-1, 1:], nodes[1:, :-1]),
    ]
    cost, first, second = (
        np.concatenate([part.ravel() for part in parts]) for parts in zip(*pairs, strict=True)
    )
    open_ = np.isfinite(cost)
    return coo_array((cost[open_], (first[open_], second[open_])), (costs.size, costs.size)).tocsr()
