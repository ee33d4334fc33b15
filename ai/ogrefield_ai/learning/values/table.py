"""A table of values for each agent, hashed, so that it holds only the states that were met."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.hints import prefetch
from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.records import Record, Rows, block
from ogrefield_ai.compiled.simd import load, store
from ogrefield_ai.compiled.streams import scramble
from ogrefield_ai.learning.observation import Observation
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

EMPTY = -1
SPARE = 0  # an entry of no state, which takes the writes that would otherwise need a branch
FIRST_ROWS = 1 << 12
MOST_DIRECT_ROWS = 1 << 18
MOST_SPARSE_ROWS = 1 << 20  # up to here a key is nearly always in its own row. Beyond, memory matters more
MOST_BYTES = 4_000_000_000
LEAST_PLACES = 32  # in a trace. More come in powers of two, so that few sizes are ever compiled
_HASH = 0x9E3779B97F4A7C15  # 2**64 over the golden ratio, which spreads neighbouring keys far apart


class TableHeader(Record):
    used: int  # rows
    direct: bool  # there are so few possible keys that each is its own row, which is quicker than hashing
    actions: int
    accumulating: bool  # traces; otherwise replacing
    trace_length: int
    start: float  # a value never updated lies within `start_spread` of this
    start_spread: float
    salt: np.uint64
    key: int  # of the state last evaluated
    row: int


class TableEntry(Record):
    """One action in one state."""

    change: np.float32  # from its starting value. Zero while a trace holds it
    place: np.uint32  # in its agent's trace, or 0


class Trace(Record):
    """An agent's latest visits, in a ring from place 1 on.

    It holds their entries' changes until they drop out, so that one vector instruction updates them all.
    """

    changes: NDArray[np.float32]
    eligibilities: NDArray[np.float32]
    entries: NDArray[np.int64]  # the spare one, where a later visit has taken over
    newest: int
    value: float  # of its agent's last action


class Table(NamedTuple):
    header: TableHeader
    sizes: NDArray[np.int64]  # how many whole values each state feature can take
    keys: NDArray[np.int64]  # for each row
    entries: Rows[TableEntry]  # the spare one, then each action of each row
    traces: Rows[Trace]


def make_table(sizes: list[int], agents: int, header: TableHeader) -> Table:
    places = max(LEAST_PLACES, 1 << int(header.trace_length).bit_length())
    lanes = block(np.float32, 1, places)
    traces = Trace.sized(changes=lanes, eligibilities=lanes, entries=block(np.int64, places)).rows(agents)
    possible = agents * math.prod(sizes)
    header.direct = possible <= MOST_DIRECT_ROWS
    rows = possible if header.direct else FIRST_ROWS
    return Table(
        header, np.array(sizes), np.full(rows, EMPTY), TableEntry.rows(1 + rows * header.actions), traces
    )


@kernel
def find_row(table: Table, key: int) -> int:
    """The key's row, or else the empty row where it would go."""
    if table.header.direct:
        return key
    last = len(table.keys) - 1
    row = int(np.int64(np.uint64(key) * np.uint64(_HASH) >> np.uint64(32))) & last
    while table.keys[row] != key and table.keys[row] != EMPTY:
        row = (row + 1) & last
    return row


@kernel
def value_at(table: Table, trace: Trace, key: int, row: int, action: int) -> float:
    header, entry = table.header, table.entries[1 + row * table.header.actions + action]
    return _starting_value(header, key, action) + (entry.change + trace.changes[0, entry.place])


@kernel
def _starting_value(header: TableHeader, key: int, action: int) -> float:
    if header.start_spread > 0:
        bits = scramble(header.salt + np.uint64(key * header.actions + action))
        return header.start + header.start_spread * float(np.int64(bits)) * 2.0**-63
    return header.start


@kernel
def follow(trace: Trace, step: float, decay: float) -> None:
    """Adds `step` times the trace to the values, and decays it."""
    eligibilities = load(trace.eligibilities, 0)
    store(trace.changes, 0, load(trace.changes, 0) + eligibilities * step)
    store(trace.eligibilities, 0, eligibilities * decay)


@kernel
def visit(table: Table, trace: Trace, key: int, row: int, action: int) -> None:
    """Puts an action into the trace, in place of the oldest."""
    header = table.header
    if not header.direct:
        header.used += table.keys[row] == EMPTY
    table.keys[row] = key
    index = 1 + row * header.actions + action
    entry, place = table.entries[index], trace.newest + 1 if trace.newest < header.trace_length else 1
    oldest = table.entries[trace.entries[place]]
    oldest.change, oldest.place = trace.changes[0, place], np.uint32(0)
    change = entry.change + trace.changes[0, entry.place]
    lingering = trace.eligibilities[0, entry.place] if header.accumulating else np.float32(0)
    trace.entries[entry.place] = SPARE
    entry.change, entry.place = np.float32(0), np.uint32(place)
    trace.changes[0, place], trace.eligibilities[0, place] = change, np.float32(1) + lingering
    trace.entries[place], trace.newest = index, place
    trace.value = _starting_value(header, key, action) + change


@evaluate.of(Table)
def _evaluate(table: Table, agent: int, observation: Observation) -> None:
    key = agent
    for feature in range(len(table.sizes)):
        key = key * table.sizes[feature] + int(observation.state[feature] + np.float32(0.5))
    row = find_row(table, key)
    table.header.key, table.header.row = key, row
    for action in range(observation.actions):
        observation.values[action] = value_at(table, table.traces[agent], key, row, action)


@reinforce.of(Table)
def _reinforce(table: Table, update: Update, observation: Observation) -> None:
    trace = table.traces[update.agent]
    follow(trace, update.alpha * (update.target - trace.value), update.decay)
    visit(table, trace, table.header.key, table.header.row, observation.chosen)


@prefetch_values.of(Table)
def _prefetch(table: Table, agent: int) -> None:
    prefetch(table.traces[agent])


@is_full.of(Table)
def _is_full(table: Table) -> bool:
    return table.header.used > _room(len(table.keys))


@kernel
def _room(rows: int) -> int:
    """How many states so many rows may hold."""
    return rows // 2 if rows > MOST_SPARSE_ROWS else rows // 4


@grown.of(Table)
def _grown(table: Table) -> Table:
    actions, used = table.header.actions, np.flatnonzero(table.keys != EMPTY)
    larger, rows = _with_keys(table, table.keys[used])
    _by_row(larger)[rows] = _by_row(table)[used]
    moved = np.zeros(len(table.keys), np.int64)
    moved[used] = rows
    held = table.traces.entries
    row, action = np.divmod(held[held != SPARE] - 1, actions)
    held[held != SPARE] = 1 + moved[row] * actions + action
    return larger


def _by_row(table: Table) -> NDArray[np.void]:
    return np.asarray(table.entries)[1:].reshape(-1, table.header.actions)


def _with_keys(table: Table, keys: NDArray[np.int64]) -> tuple[Table, NDArray[np.int64]]:
    """The table with blank entries for these keys and room to spare, and the row of each."""
    if table.header.direct:
        table.keys[keys] = keys
        return table, keys
    size = FIRST_ROWS
    while _room(size) < 1.5 * len(keys):
        size *= 2
    if size * (1 + table.header.actions) * keys.itemsize > MOST_BYTES:
        raise MemoryError(f"A table of {len(keys):,} states would take over {MOST_BYTES / 1e9:g} GB.")
    rows = (keys.astype(np.uint64) * np.uint64(_HASH) >> np.uint64(32)).astype(np.int64) % size
    new_keys, waiting = np.full(size, EMPTY), np.arange(len(keys))
    while len(waiting):
        free = waiting[new_keys[rows[waiting]] == EMPTY]
        new_keys[rows[free]] = keys[free]
        waiting = waiting[new_keys[rows[waiting]] != keys[waiting]]
        rows[waiting] = (rows[waiting] + 1) % size
    table.header.used = len(keys)
    return table._replace(keys=new_keys, entries=TableEntry.rows(1 + size * table.header.actions)), rows


@to_tensors.of(Table)
def _to_tensors(table: Table) -> Tensors:
    changes = table.entries.change.copy()
    changes[table.traces.entries] = table.traces.changes[:, 0]
    used = np.flatnonzero(table.keys != EMPTY)
    used = used[np.argsort(table.keys[used])]
    return {"keys": table.keys[used], "changes": changes[1:].reshape(-1, table.header.actions)[used]}


@with_tensors.of(Table)
def _with_tensors(table: Table, tensors: Tensors) -> Table:
    filled, rows = _with_keys(table, tensors["keys"].astype(np.int64).ravel())
    _by_row(filled)["change"][rows] = tensors["changes"].reshape(len(rows), table.header.actions)
    return filled
