"""A table of values for each agent, hashed, so that it holds only the states that were met."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ai.compiled.kernels import kernel
from ai.compiled.records import Record, Rows
from ai.compiled.streams import scramble
from ai.observation import Observation
from ai.values import Tensors, Update, evaluate, grown, is_full, reinforce, to_tensors, with_tensors

EMPTY = -1
FIRST_ROWS = 1 << 12
MOST_DIRECT_ROWS = 1 << 18
SPARE_PLACES = 2  # in each trace
_HASH = 0x9E3779B97F4A7C15  # 2**64 over the golden ratio, which spreads neighbouring keys far apart


class Book(Record):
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


class Trace(Record):
    count: int  # of its eligible entries
    steps: int
    value: float  # of its agent's last action


class Eligible(Record):
    entry: int
    eligibility: np.float32
    expires: int  # on this step of its trace


class Table(NamedTuple):
    book: Book
    sizes: NDArray[np.int64]  # how many whole values each state feature can take
    keys: NDArray[np.int64]  # for each row
    changes: NDArray[np.float32]  # from its starting value, for each action of each row
    traces: Rows[Trace]
    eligible: Rows[Eligible]  # an equal share for each trace


def make_table(sizes: list[int], agents: int, book: Book) -> Table:
    eligible = Eligible.rows(agents * (book.trace_length + SPARE_PLACES))
    possible = agents * math.prod(sizes)
    book.direct = possible <= MOST_DIRECT_ROWS
    rows = possible if book.direct else FIRST_ROWS
    keys, changes = np.full(rows, EMPTY), np.zeros(rows * book.actions, np.float32)
    return Table(book, np.array(sizes), keys, changes, Trace.rows(agents), eligible)


@kernel
def find_row(table: Table, key: int) -> int:
    """The key's row, or else the empty row where it would go."""
    if table.book.direct:
        return key
    last = len(table.keys) - 1
    row = int(np.int64(np.uint64(key) * np.uint64(_HASH) >> np.uint64(32))) & last
    while table.keys[row] != key and table.keys[row] != EMPTY:
        row = (row + 1) & last
    return row


@kernel
def value_at(table: Table, key: int, row: int, action: int) -> float:
    book = table.book
    value = book.start + table.changes[row * book.actions + action]
    if book.start_spread > 0:
        bits = scramble(book.salt + np.uint64(key * book.actions + action))
        value += book.start_spread * float(np.int64(bits)) * 2.0**-63
    return value


@kernel
def visit(table: Table, agent: int, step: float, decay: float, key: int, row: int, action: int) -> None:
    """Adds `step` times the agent's trace to the values, decays the trace, and adds this action to it."""
    book, trace = table.book, table.traces[agent]
    if not book.direct:
        book.used += table.keys[row] == EMPTY
    table.keys[row] = key
    entry, first = row * book.actions + action, agent * (book.trace_length + SPARE_PLACES)
    end = first + trace.count
    trace.steps += 1
    place, expired = _update_eligible(table, first, end, step, decay, entry, trace.steps)
    if decay == 0:
        place, expired, end = first, first + 1, first
    new = table.eligible[place]
    lingers = book.accumulating and place < end and place != expired
    new.entry, new.eligibility, new.expires = (
        entry,
        np.float32(1 + new.eligibility if lingers else 1),
        trace.steps + book.trace_length,
    )
    end += place == end
    # At most one entry expires in a step. The last fills its place; with none, it is copied to a spare one.
    gone = (expired < end) & (expired != place)
    table.eligible[expired if gone else end] = table.eligible[end - 1]
    trace.count, trace.value = end - gone - first, value_at(table, key, row, action)


@kernel
def _update_eligible(
    table: Table, first: int, end: int, step: float, decay: float, visited: int, now: int
) -> tuple[int, int]:
    """Returns the places of the visited entry and of the one that expires now, or places past the end."""
    place, expired = end, end + 1
    for index in range(first, end):
        old = table.eligible[index]
        entry, eligibility = old.entry, old.eligibility
        place = index if entry == visited else place
        expired = index if old.expires == now else expired
        old.eligibility = eligibility * np.float32(decay)
        table.changes[entry] += eligibility * np.float32(step)
    return place, expired


@evaluate.of(Table)
def _evaluate(table: Table, agent: int, observation: Observation) -> None:
    key = agent
    for feature, size in enumerate(table.sizes):
        key = key * size + int(observation.state[feature] + np.float32(0.5))
    row = find_row(table, key)
    table.book.key, table.book.row = key, row
    for action in range(observation.actions):
        observation.values[action] = value_at(table, key, row, action)


@reinforce.of(Table)
def _reinforce(table: Table, update: Update, observation: Observation) -> None:
    step = update.alpha * (update.target - table.traces[update.agent].value)
    visit(table, update.agent, step, update.decay, table.book.key, table.book.row, observation.chosen)


@is_full.of(Table)
def _is_full(table: Table) -> bool:
    return table.book.used > len(table.keys) // 4  # sparse enough that a key is nearly always in its own row


@grown.of(Table)
def _grown(table: Table) -> Table:
    actions, used = table.book.actions, np.flatnonzero(table.keys != EMPTY)
    larger, rows = _refilled(table, table.keys[used], table.changes.reshape(-1, actions)[used])
    moved = np.zeros(len(table.keys), np.int64)
    moved[used] = rows
    entries = table.eligible.entry
    entries[:] = moved[entries // actions] * actions + entries % actions
    return larger


def _refilled(
    table: Table, keys: NDArray[np.int64], changes: NDArray[np.float32]
) -> tuple[Table, NDArray[np.int64]]:
    """The table with new arrays that hold these keys, and the row of each."""
    size = max(FIRST_ROWS, 1 << (6 * len(keys)).bit_length())
    rows = (keys.astype(np.uint64) * np.uint64(_HASH) >> np.uint64(32)).astype(np.int64) % size
    new_keys, new_changes = np.full(size, EMPTY), np.zeros((size, table.book.actions), np.float32)
    waiting = np.arange(len(keys))
    while len(waiting):
        free = waiting[new_keys[rows[waiting]] == EMPTY]
        new_keys[rows[free]] = keys[free]
        waiting = waiting[new_keys[rows[waiting]] != keys[waiting]]
        rows[waiting] = (rows[waiting] + 1) % size
    new_changes[rows] = changes
    table.book.used = len(keys)
    return table._replace(keys=new_keys, changes=new_changes.ravel()), rows


@to_tensors.of(Table)
def _to_tensors(table: Table) -> Tensors:
    used = np.flatnonzero(table.keys != EMPTY)
    used = used[np.argsort(table.keys[used])]
    return {"keys": table.keys[used], "changes": table.changes.reshape(-1, table.book.actions)[used]}


@with_tensors.of(Table)
def _with_tensors(table: Table, tensors: Tensors) -> Table:
    keys = tensors["keys"].astype(np.int64).ravel()
    changes = tensors["changes"].reshape(len(keys), table.book.actions)
    if not table.book.direct:
        return _refilled(table, keys, changes)[0]
    table.keys[keys] = keys
    table.changes.reshape(-1, table.book.actions)[keys] = changes
    return table
