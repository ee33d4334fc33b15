"""Tile coding: several coarse tables, each shifted a little, whose mean is the value."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.learning.observation import MOST_CATEGORIES, Observation
from ogrefield_ai.learning.values import (
    Tensors,
    Update,
    evaluate,
    grown,
    is_full,
    prefetch_values,
    reinforce,
    to_tensors,
    with_tensors,
)
from ogrefield_ai.learning.values.table import (
    Table,
    TableHeader,
    find_row,
    follow,
    make_table,
    value_at,
    visit,
)

TILINGS = 4
TILE_WIDTH = 2.0  # in a measure's own units


class Tiles(NamedTuple):
    table: Table  # holds every tiling. Each tiling of each agent has a trace of its own
    scales: NDArray[np.float64]  # for each state feature
    offsets: NDArray[np.float64]  # [tiling, feature]
    keys: NDArray[np.int64]  # of the state last evaluated, in each tiling


def make_tiles(sizes: list[int], agents: int, header: TableHeader) -> Tiles:
    measures = np.array(sizes) > MOST_CATEGORIES
    # Odd multiples shift each measure differently, which avoids blurring along diagonals.
    shifts = np.outer(np.arange(TILINGS), 2 * np.cumsum(measures) - 1) % TILINGS / TILINGS
    table = make_table(sizes, agents * TILINGS, header)
    return Tiles(
        table,
        np.where(measures, 1 / TILE_WIDTH, 1),
        np.where(measures, shifts, 0.5),
        np.zeros(TILINGS, np.int64),
    )


@evaluate.of(Tiles)
def _evaluate(tiles: Tiles, agent: int, observation: Observation) -> None:
    table = tiles.table
    observation.values[:] = 0.0
    for tiling in range(TILINGS):
        key = agent * TILINGS + tiling
        trace = table.traces[key]
        for feature, size in enumerate(table.sizes):
            key = key * size + int(
                observation.state[feature] * tiles.scales[feature] + tiles.offsets[tiling, feature]
            )
        tiles.keys[tiling], row = key, find_row(table, key)
        for action in range(observation.actions):
            observation.values[action] += value_at(table, trace, key, row, action) / TILINGS


@reinforce.of(Tiles)
def _reinforce(tiles: Tiles, update: Update, observation: Observation) -> None:
    table, first = tiles.table, update.agent * TILINGS
    last_value = 0.0
    for tiling in range(TILINGS):
        last_value += table.traces[first + tiling].value / TILINGS
    step = update.alpha * (update.target - last_value)
    for tiling, key in enumerate(tiles.keys):
        follow(table.traces[first + tiling], step, update.decay)
        visit(table, table.traces[first + tiling], key, find_row(table, key), observation.chosen)


@prefetch_values.of(Tiles)
def _prefetch(tiles: Tiles, agent: int) -> None:
    for tiling in range(TILINGS):
        prefetch_values(tiles.table, agent * TILINGS + tiling)


@is_full.of(Tiles)
def _is_full(tiles: Tiles) -> bool:
    return is_full(tiles.table)


@grown.of(Tiles)
def _grown(tiles: Tiles) -> Tiles:
    return tiles._replace(table=grown(tiles.table))


@to_tensors.of(Tiles)
def _to_tensors(tiles: Tiles) -> Tensors:
    return to_tensors(tiles.table)


@with_tensors.of(Tiles)
def _with_tensors(tiles: Tiles, tensors: Tensors) -> Tiles:
    return tiles._replace(table=with_tensors(tiles.table, tensors))
