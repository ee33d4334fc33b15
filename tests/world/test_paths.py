"""Paths on generated maps, against scipy's shortest paths over a finer grid."""

import math

import numpy as np
import pytest
from scipy import sparse
from scipy.sparse import csgraph

from ogrefield.compiler import COMPILER
from ogrefield.level.generator import fair_map
from ogrefield.world.maps.paths import path_length, waypoint
from ogrefield.world.maps.routes import make_routes
from ogrefield.world.maps.walls import in_sight, length, off_the_walls, step

TILE = 6.0
SLOWNESS = {"#": np.inf, "~": np.inf, ",": 2.0, "^": 1.5}


def walk(routes, x, y, to_x, to_y, trail):
    """Returns the length that it expected, and the steps that it took."""
    (x, y), (to_x, to_y) = off_the_walls(routes.grid, x, y), off_the_walls(routes.grid, to_x, to_y)
    expected = path_length(routes, x, y, to_x, to_y)
    for steps in range(len(trail)):
        trail[steps, 0], trail[steps, 1] = x, y
        if length(to_x - x, to_y - y) < 0.01:
            return expected, steps
        way_x, way_y = waypoint(routes, x, y, to_x, to_y)
        share = min(3 / length(way_x - x, way_y - y), 1.0)
        x, y, _ = step(routes.grid, x, y, (way_x - x) * share, (way_y - y) * share)
    return expected, len(trail)


def walked(routes, start, end):
    trail = np.zeros((4000, 2))
    expected, steps = COMPILER.entry(walk, routes, 0.0, 0.0, 0.0, 0.0, trail)(routes, *start, *end, trail)
    assert steps < len(trail), "stuck"
    return expected, trail[: steps + 1]


def slowness_of(rows):
    return np.array([[SLOWNESS.get(letter, 1.0) for letter in row] for row in reversed(rows)])


def cost_of(trail, slowness):
    """By sampling each step, so that one which clips rock or water costs infinitely much."""
    shares = np.linspace(0.02, 0.98, 25)[:, None, None]
    columns, rows = ((trail[:-1] + shares * np.diff(trail, axis=0)) // TILE).astype(int).T
    return slowness[rows, columns].mean(axis=1) @ np.hypot(*np.diff(trail, axis=0).T)


def fine_graph(fine, side):
    """Each point is joined to those up to two away, at the mean slowness of the points between."""
    index, padded = np.arange(fine.size).reshape(fine.shape), np.pad(fine, 2, constant_values=np.inf)
    starts, ends, costs = [], [], []
    for east, north in [(1, 0), (0, 1), (1, 1), (-1, 1), (2, 1), (1, 2), (-1, 2), (-2, 1)]:
        box = [(x, y) for x in range(min(east, 0), max(east, 0) + 1) for y in range(north + 1)]
        slowness = np.mean([np.roll(padded, (-y, -x), (0, 1))[2:-2, 2:-2] for x, y in box], axis=0)
        starts.append(index[slowness < np.inf])
        ends.append(starts[-1] + north * fine.shape[1] + east)
        costs.append(slowness[slowness < np.inf] * math.hypot(east, north) * side)
    starts, ends, costs = map(np.concatenate, (starts, ends, costs))
    return sparse.csr_matrix((costs, (starts, ends)), (fine.size, fine.size))


def compare(rows, seed, sources=4, each=60, finer=3):
    """For random pairs of points: the shortest path, the walk's cost, and the length that was expected."""
    random, routes, slowness = np.random.default_rng(seed), make_routes(rows, TILE), slowness_of(rows)
    fine = np.kron(slowness, np.ones((finer, finer)))
    points = np.flatnonzero(fine < np.inf)
    starts = random.choice(points, sources)
    shortest = csgraph.dijkstra(fine_graph(fine, TILE / finer), directed=False, indices=starts)

    def metres(point):
        return (np.array(divmod(point, fine.shape[1]))[::-1] + 0.5) * TILE / finer

    found = []
    for start, distances in zip(starts, shortest, strict=True):
        for end in random.choice(points[points != start], each):
            expected, trail = walked(routes, metres(start), metres(end))
            found.append((distances[end], cost_of(trail, slowness), expected))
    return np.array(found).T


@pytest.mark.parametrize("seed", range(6))
def test_walks_are_within_a_tenth_of_the_shortest_path(seed):
    shortest, cost, expected = compare(fair_map(seed).split(), seed)
    # Paths bend at the middles of tiles, which shows only on a walk of a few tiles.
    assert (cost <= 1.1 * shortest + 1.5 * TILE).all()
    assert cost.sum() < 1.03 * shortest.sum()
    assert (abs(expected - shortest) <= 0.1 * shortest + 2 * TILE).all()


def test_a_large_map_is_crossed_by_way_of_hubs():
    rows = fair_map(1, 120, 90).split()
    assert make_routes(rows, TILE).field_of.shape[1] > 1
    shortest, cost, _ = compare(rows, 1)
    assert np.quantile(cost / shortest, 0.98) < 1.1
    assert cost.sum() < 1.04 * shortest.sum()


def test_open_ground_is_crossed_in_a_straight_line():
    expected, trail = walked(make_routes(["." * 30] * 20, TILE), (2.0, 3.0), (170.0, 52.0))
    assert expected == pytest.approx(175)
    assert np.hypot(*np.diff(trail, axis=0).T).sum() == pytest.approx(175)


def test_a_winding_corridor_on_a_large_map_is_followed_to_its_end():
    rows = [("." * 90, "#" * 89 + ".", "." * 90, "." + "#" * 89)[row % 4] for row in range(75)]
    _, trail = walked(make_routes(rows, TILE), (3.0, 74.5 * TILE), (3.0, 40.5 * TILE))
    assert cost_of(trail, slowness_of(rows)) < 18 * 91 * TILE


def test_there_is_no_path_between_corners_that_only_touch():
    assert path_length(make_routes([".#", "~."], TILE), 3.0, 9.0, 9.0, 3.0) == math.inf


def test_rock_stops_sight_and_water_does_not():
    grid = make_routes([".#.", ".~."], TILE).grid
    assert in_sight(grid, 3.0, 3.0, 15.0, 3.0)
    assert not in_sight(grid, 3.0, 9.0, 15.0, 9.0)


@pytest.mark.parametrize("seed", range(10))
def test_generated_maps_are_fair(seed):
    text = fair_map(seed, 12 + 5 * seed, 12 + 3 * seed).strip()
    assert text[::-1].translate(str.maketrans("AB", "BA")) == text
    assert make_routes(text.split(), TILE).grid.tiles.region.max() == 1
    assert set("ABgcbH") <= set(text)
