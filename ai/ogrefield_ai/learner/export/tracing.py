"""An agent's standing as a list of steps, found by running the Learner's own kernels on symbols."""

import functools
from collections.abc import Callable
from types import FunctionType, SimpleNamespace
from typing import Any

import numpy as np

from ogrefield_ai.groups import arithmetic, utilities
from ogrefield_ai.groups.arithmetic import Operation
from ogrefield_ai.groups.hierarchy import tie_owners
from ogrefield_ai.learner.export.symbols import Symbol, applied, least, most
from ogrefield_ai.learner.senses import sense_standing
from ogrefield_ai.learner.state import CRITIC_STEPS, Core
from ogrefield_ai.learning.critic import network
from ogrefield_ai.learning.critic.training import set_time


def _equal(a: Any, b: Any) -> Any:
    return 1 - (abs(a - b) > 0)


# In place of `of_one` and `of_two`, which branch on their operands.
_ARITHMETIC: dict[int, Callable[..., Any]] = {
    Operation.NEGATE: lambda a: -a,
    Operation.NOT: lambda a: _equal(a, 0),
    Operation.ABS: abs,
    Operation.STRICT: lambda a: least(a + 1, 0.0) + (a > -arithmetic.NOISE) * (a + 1),
    Operation.SQRT: lambda a: applied("sqrt", most(a, 0.0)),
    Operation.ADD: lambda a, b: a + b,
    Operation.SUBTRACT: lambda a, b: a - b,
    Operation.MULTIPLY: lambda a, b: a * b,
    Operation.DIVIDE: lambda a, b: applied("divide", a, b),
    Operation.POWER: lambda a, b: applied("power", a, b),
    Operation.MIN: least,
    Operation.MAX: most,
    Operation.BOTH: lambda a, b: most(a, b, a + b),
    Operation.BELOW: lambda a, b: a < b,
    Operation.AT_MOST: lambda a, b: 1 - (a > b),
    Operation.ABOVE: lambda a, b: a > b,
    Operation.AT_LEAST: lambda a, b: 1 - (a < b),
    Operation.EQUAL: _equal,
    Operation.AND: lambda a, b: (abs(a) > 0) * (abs(b) > 0),
    Operation.OR: lambda a, b: abs(a) + abs(b) > 0,
}


def _calculate(operation: int, *operands: Any) -> Any:
    return _ARITHMETIC[operation](*operands)


def _scores(ledger: Any, group: Any) -> list[Any]:
    return [utilities.score_of(ledger, member) for member in range(group.first_member, group.end_member)]


def _sum_up(ledger: Any, group: Any) -> None:
    scores = _scores(ledger, group)
    group.score_sum, group.score_squares = sum(scores), sum(score * score for score in scores)
    group.lowest, group.highest = least(*scores), most(*scores)


def _suppose(ledger: Any, tie: Any, measure: int, amount: float) -> list[tuple[Any, dict[str, Any]]]:
    members = [ledger.members[seat] for seat in ledger.seats[tie.first_seat : tie.end_seat]]
    saved = [(row, dict(vars(row))) for row in (ledger.groups[tie.group], *members)]
    for member in members:
        member.total += amount * (member.measure == measure)
    _sum_up(ledger, ledger.groups[tie.group])
    return saved


def _restore(ledger: Any, tie: Any, measure: int, amount: float, saved: Any) -> None:
    for row, fields in saved:
        vars(row).update(fields)


def _lead_over_others(ledger: Any, group: Any, member: int) -> Any:
    scores = _scores(ledger, group)
    own = scores.pop(member - group.first_member)
    return own - most(*scores or [own])


def _hidden_units(weights: Any, inputs: list[Any], count: int) -> Any:
    rows = weights.units[network.BIAS], *weights.units[network.FIRST_INPUT : network.FIRST_INPUT + count]
    return applied("layer", *inputs[:count], table=tuple(map(tuple, rows)))


def _output(weights: Any, hidden: Symbol, excess: Any) -> Any:
    level, slope = (
        applied("dot", hidden, table=tuple(weights.units[row])) for row in (network.LEVEL, network.SLOPE)
    )
    return level + slope * (excess * network.SLOPE_SCALE)


# Kernels that keep running sums or use vector lanes, and what gives the same results on symbols.
_STAND_INS: dict[Any, Any] = {
    arithmetic.of_one: _calculate,
    arithmetic.of_two: _calculate,
    utilities.suppose: _suppose,
    utilities.restore: _restore,
    utilities._lead_over_others: _lead_over_others,
    network.hidden_units: _hidden_units,
    network.output: _output,
}
_MATHS = {
    "min": least,
    "max": most,
    "math": SimpleNamespace(inf=float("inf"), sqrt=functools.partial(applied, "sqrt")),
}


@functools.cache
def _on_symbols(kernel: FunctionType) -> Callable[..., Any]:
    """The same code, calling others like it."""
    names = kernel.__globals__ | _MATHS
    for name in kernel.__code__.co_names:
        called = kernel.__globals__.get(name)
        if isinstance(called, FunctionType):
            names[name] = _STAND_INS.get(called) or _on_symbols(called)
    return FunctionType(kernel.__code__, names, closure=kernel.__closure__)


def _plain(value: Any) -> Any:
    """A copy of kernels' state in lists and namespaces, which can hold symbols."""
    if hasattr(value, "_asdict"):
        return SimpleNamespace(**{name: _plain(part) for name, part in value._asdict().items()})
    if not value.dtype.names:
        return value if value.ndim > 2 else value.tolist()
    if value.shape:
        return [_plain(row) for row in value]
    return SimpleNamespace(**{name: _plain(value[name]) for name in value.dtype.names})


class Tracer:
    def __init__(self, core: Core) -> None:
        nothing, critic = np.zeros(0), core.critic._replace(log=core.critic.log[-1:])  # type: ignore[arg-type]
        self._core = plain = _plain(core._replace(sarsa=nothing, observation=nothing, critic=critic))  # type: ignore[arg-type]
        ledger = plain.stakes.ledger
        plain.clock.progress = ledger.clock.progress = progress = Symbol("progress")
        ledger.clock.seconds = Symbol("seconds")
        _on_symbols(set_time)(plain.critic, CRITIC_STEPS * progress, CRITIC_STEPS * (1 - progress))
        agents: list[list[int]] = [[] for _ in ledger.members]
        for tie, agent in zip(ledger.ties, tie_owners(core.stakes.ledger).tolist(), strict=True):
            for member in ledger.seats[tie.first_seat : tie.end_seat]:
                agents[member].append(agent)
        for member, own in zip(ledger.members, agents, strict=True):
            places = tuple(agent * len(plain.measures) + member.measure for agent in own)
            member.total = Symbol("total", table=places) / (plain.measures[member.measure].point or 1.0)
        for group in ledger.groups:
            _sum_up(ledger, group)

    def place_of(self, agent: int) -> tuple[Any, ...]:
        """Agents with the same place have the same standing."""
        core, ledger = self._core, self._core.stakes.ledger
        ties = [ledger.ties[index] for index in utilities.ties_of(ledger, agent)]
        seats = [(tie.group, tie.affiliation, *ledger.seats[tie.first_seat : tie.end_seat]) for tie in ties]
        return core.accounts[agent].kind, *seats

    def standing(self, agent: int) -> list[Any]:
        """The network's inputs that follow the game's senses."""
        end = _on_symbols(sense_standing)(self._core, agent)
        return self._core.inputs[self._core.sizes.senses : end]
