"""Room for a map's shortest paths, which are worked out as they are first needed (see paths.py).

A route field holds the way to one tile, its hub, from the tiles round about. On a small map every tile is a
hub, and every field covers the map. A large map has tiers: each tile is still a hub for those close by, while
from further off the way is to a hub near it, of which there are fewer, with wider fields.
"""

import functools
import mmap
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csgraph

from ogrefield.world.maps.tiles import SLOWNESS, Grid, make_grid, shifted
from ogrefield_ai.compiled.records import Record, Rows

UNIT = (
    12  # the cost of a tile's width of grass. Diagonals and knight's moves are then nearly whole: 17 and 27
)
_OCTANT = ((1, 0), (1, 1), (2, 1), (1, 2))
MOVES = np.array([turned for x, y in _OCTANT for turned in ((x, y), (-y, x), (-x, -y), (y, -x))])
BUCKETS = 8  # of UNIT each, in the search's queue: more than the dearest move spans
SMALL_MAP = 6400  # tiles
WHOLE_MAP = 1 << 16
TIERS = ((1, 9), (3, 30), (13, WHOLE_MAP))  # tiles between hubs, and the longest path in their fields


class Field(Record):
    hub: int
    limit: int  # the dearest path that it holds
    start: int  # in `entries`
    west: int  # the window of the map that it covers
    south: int
    width: int  # in tiles
    height: int


class Routes(NamedTuple):
    grid: Grid
    costs: NDArray[np.uint8]  # [tile, move], or 0 where it is blocked
    fields: Rows[Field]
    field_of: NDArray[np.int32]  # [tile, tier]
    # Shared by a map's worlds, on any thread: an entry is either blank or right.
    entries: NDArray[np.uint32]
    # Likewise, on a small map: [from, to], each short detour plus 1. This much fits in a processor's cache.
    detours: NDArray[np.uint8]
    # A world's own, for searching.
    best: NDArray[np.int32]
    buckets: NDArray[np.int32]  # each row is its length, then tiles


def make_routes(rows: Sequence[str], tile: float) -> Routes:
    shared = _shared_routes(tuple(rows), tile)
    count = len(shared.costs)
    return shared._replace(best=np.zeros(count, np.int32), buckets=np.zeros((BUCKETS, count + 1), np.int32))


@functools.lru_cache(maxsize=2)
def _shared_routes(rows: tuple[str, ...], tile: float) -> Routes:
    grid = make_grid(rows, tile)
    costs, count = _move_costs(grid), len(grid.tiles)
    hubs, radii, field_of = np.arange(count), np.full(count, WHOLE_MAP), [np.arange(count)]
    if count > SMALL_MAP:
        graph, radii[:], covered = _graph(grid, costs), TIERS[0][1], TIERS[0][1]
        sizes = np.bincount(grid.tiles.region)[grid.tiles.region]
        for spacing, radius in TIERS[1:]:
            # The tier before already spans a small enough region.
            wanted = (grid.tiles.region > 0) & (sizes * SLOWNESS[","] > covered)
            tier, nearest = np.unique(_nearest_hubs(grid, graph, wanted, spacing), return_inverse=True)
            field_of.append(len(hubs) + nearest)
            hubs, radii, covered = np.append(hubs, tier), np.append(radii, np.full(len(tier), radius)), radius
    fields = _fields(grid, hubs, radii)
    entries = _blank_pages(4 * int(fields.width.astype(int) @ fields.height)).view(np.uint32)
    side, unused = count if count <= SMALL_MAP else 0, np.zeros(0, np.int32)
    detours = _blank_pages(side * side).reshape(side, side)
    tiers = np.stack(field_of, axis=1, dtype=np.int32)
    return Routes(grid, costs, fields, tiers, entries, detours, unused, unused)


def _blank_pages(size: int) -> NDArray[np.uint8]:
    """Only the pages that are written take memory. numpy's own would be huge pages, of 2 MB each."""
    return np.frombuffer(mmap.mmap(-1, size + 1), np.uint8, size)


def _move_costs(grid: Grid) -> NDArray[np.uint8]:
    padded = np.pad(grid.tiles.slowness.reshape(grid.extent.height, -1), 2, constant_values=np.inf)
    costs = []
    for x, y in MOVES:
        # The tiles that it crosses between its ends, or whose shared corner it touches.
        east, north = int(x / 2), int(y / 2)
        between = {(east, y - north), (x - east, north)}
        ends, passed = (sum(shifted(padded, 2, *at) for at in ats) / 2 for ats in ({(0, 0), (x, y)}, between))
        slowness = (
            (ends + passed) / 2 if max(abs(x), abs(y)) == 2 else np.where(passed < np.inf, ends, np.inf)
        )
        cost = np.ceil(np.nan_to_num(slowness, posinf=0) * round(UNIT * np.hypot(x, y)))
        costs.append(cost.astype(np.uint8).ravel())
    return np.stack(costs, axis=1)


def _graph(grid: Grid, costs: NDArray[np.uint8]) -> Any:
    steps, is_open = (MOVES @ (1, grid.extent.width)).astype(np.int32), costs > 0
    neighbours = (np.arange(len(costs), dtype=np.int32)[:, None] + steps)[is_open]
    starts = np.append(0, is_open.sum(axis=1).cumsum()).astype(np.int32)
    graph = sparse.csr_matrix((costs[is_open].astype(float), neighbours, starts), (len(costs), len(costs)))
    graph.sort_indices()  # which settles ties between paths
    return graph


def _nearest_hubs(grid: Grid, graph: Any, wanted: NDArray[np.bool_], spacing: int) -> NDArray[np.int64]:
    """For each tile, a hub at most `spacing` tiles away by path. Hubs lie in the middle of square blocks."""
    (block_x, x), (block_y, y) = np.divmod(grid.tiles.column, spacing), np.divmod(grid.tiles.row, spacing)
    blocks = np.ravel_multi_index((block_x, block_y, grid.tiles.region), (len(wanted),) * 3)
    central_first = np.argsort(np.hypot(x - spacing // 2, y - spacing // 2), kind="stable")
    hubs, nearest = np.zeros(0, int), np.full(len(wanted), -1)
    while len(left := central_first[(wanted & (nearest < 0))[central_first]]):
        hubs = np.append(hubs, left[np.unique(blocks[left], return_index=True)[1]])
        nearest = _nearest_of(graph, hubs, spacing * UNIT)
    return np.maximum(nearest, 0)


def _nearest_of(graph: Any, sources: NDArray[np.int64], limit: float) -> NDArray[np.int64]:
    return csgraph.dijkstra(graph, indices=sources, min_only=True, return_predecessors=True, limit=limit)[2]


def nearest_tiles(routes: Routes, zones: Sequence[NDArray[np.int64]]) -> NDArray[np.int32]:
    """[zone, tile]: the zone's tile that is nearest by path, or a negative number if none can be reached."""
    graph = _graph(routes.grid, routes.costs) if zones else None
    nearest = [_nearest_of(graph, zone, np.inf) for zone in zones]
    return np.array(nearest, np.int32).reshape(len(zones), len(routes.costs))


def _fields(grid: Grid, hubs: NDArray[np.int64], radii: NDArray[np.int64]) -> Rows[Field]:
    extent = grid.extent
    columns, rows = np.minimum(2 * radii + 1, extent.width), np.minimum(2 * radii + 1, extent.height)
    return Field.rows(
        len(hubs),
        hub=hubs,
        limit=radii * UNIT,
        start=np.cumsum(columns * rows) - columns * rows,
        west=np.clip(grid.tiles.column[hubs] - radii, 0, extent.width - columns),
        south=np.clip(grid.tiles.row[hubs] - radii, 0, extent.height - rows),
        width=columns,
        height=rows,
    )
