"""Numbers that only note what is done to them, so that running a calculation writes it down."""

import functools
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

_FOLDED: dict[str, Callable[..., Any]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "min": min,
    "max": max,
    "above": operator.gt,
}


def _forwards(operation: str) -> Callable[[Any, Any], Any]:
    return lambda a, b: applied(operation, a, b)


def _backwards(operation: str) -> Callable[[Any, Any], Any]:
    return lambda a, b: applied(operation, b, a)


@dataclass(frozen=True, eq=False)
class Symbol:
    """A division by zero gives 0, and a comparison 0 or 1. Only `layer` gives several numbers."""

    operation: str
    operands: tuple[Any, ...] = ()  # symbols and floats
    table: tuple[Any, ...] = ()  # what else the operation needs: weights, or places in the totals

    __add__, __radd__ = _forwards("add"), _backwards("add")
    __sub__, __rsub__ = _forwards("subtract"), _backwards("subtract")
    __mul__, __rmul__ = _forwards("multiply"), _backwards("multiply")
    __truediv__, __rtruediv__ = _forwards("divide"), _backwards("divide")
    __gt__, __lt__ = _forwards("above"), _backwards("above")

    def __neg__(self) -> Any:
        return 0.0 - self

    def __abs__(self) -> Any:
        return applied("abs", self)

    def __bool__(self) -> bool:
        raise TypeError("A kernel that is exported can't branch on a total or the time. Use min and max.")


def applied(operation: str, *operands: Any, table: tuple[Any, ...] = ()) -> Any:
    operands = tuple(each if isinstance(each, Symbol) else float(each) for each in operands)
    if operation in _FOLDED and not any(isinstance(each, Symbol) for each in operands):
        return _FOLDED[operation](*operands)
    match operation, operands:
        case ("add" | "subtract", (kept, 0.0)) | ("add", (0.0, kept)):
            return kept
        case ("multiply" | "divide", (kept, 1.0)) | ("multiply", (1.0, kept)):
            return kept
        case ("multiply", (_, 0.0)) | ("multiply", (0.0, _)):
            return 0.0
    return Symbol(operation, operands, table)


def least(*numbers: Any) -> Any:
    return functools.reduce(_forwards("min"), numbers) if _has_symbol(numbers) else min(numbers)


def most(*numbers: Any) -> Any:
    return functools.reduce(_forwards("max"), numbers) if _has_symbol(numbers) else max(numbers)


def _has_symbol(numbers: Iterable[Any]) -> bool:
    return any(isinstance(each, Symbol) for each in numbers)


def write_out(results: list[Any], write: Callable[[Symbol, list[Any]], str]) -> list[Any]:
    """Calls `write` once for each different step, with its operands as floats or as its own results.

    Returns the results in that same form.
    """
    written: dict[Symbol, str] = {}
    by_step: dict[tuple[Any, ...], str] = {}
    waiting = [each for each in results if isinstance(each, Symbol)][::-1]
    while waiting:
        symbol = waiting[-1]
        if unwritten := [
            each for each in symbol.operands if isinstance(each, Symbol) and each not in written
        ]:
            waiting += unwritten[::-1]
            continue
        operands = [written.get(each, each) for each in symbol.operands]
        step = symbol.operation, *operands, symbol.table
        if step not in by_step:
            by_step[step] = write(symbol, operands)
        written[waiting.pop()] = by_step[step]
    return [written[each] if isinstance(each, Symbol) else float(each) for each in results]
