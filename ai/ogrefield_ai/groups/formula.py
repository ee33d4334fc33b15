"""Arithmetic as data: steps for a small stack machine, so that a new formula needs no compiling."""

import math
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Record, Rows

LARGEST = 1e9  # results are held within this, and an undefined one, such as x / 0, is 0

Operation = IntEnum(
    "Operation",
    "NUMBER NAME NEGATE NOT ABS SQRT ADD SUBTRACT MULTIPLY DIVIDE POWER MIN MAX "
    "BELOW AT_MOST ABOVE AT_LEAST EQUAL AND OR",
)
Program = Iterable[tuple[str, float | str | None]]  # each operation's name and operand, operands first


class Step(Record):
    operation: int
    value: float  # of a number; or of a name, which the caller fills in before each run
    source: int  # where the caller finds a name's value


class Machine(NamedTuple):
    steps: Rows[Step]  # of every formula, one after another
    stack: NDArray[np.float64]


class Assembler:
    def __init__(self) -> None:
        self._steps: list[tuple[int, float, int]] = []
        self._longest = 0

    def add(self, program: Program, source_of: Callable[[str], int]) -> tuple[int, int]:
        """Returns the formula's first step and its end."""
        first = len(self._steps)
        for name, operand in program:
            number = operand if isinstance(operand, float) else 0.0
            source = source_of(operand) if isinstance(operand, str) else 0
            self._steps.append((Operation[name.upper()], number, source))
        self._longest = max(self._longest, len(self._steps) - first)
        return first, len(self._steps)

    def machine(self) -> Machine:
        operations, values, sources = np.array(self._steps).reshape(-1, 3).T
        steps = Step.rows(len(self._steps), operation=operations, value=values, source=sources)
        return Machine(steps, np.zeros(self._longest))


@rare_kernel
def run(machine: Machine, first: int, end: int) -> float:
    stack, top = machine.stack, -1
    for index in range(first, end):
        step = machine.steps[index]
        if step.operation <= Operation.NAME:
            top += 1
            result = step.value
        elif step.operation <= Operation.SQRT:
            result = _of_one(step.operation, stack[top])
        else:
            top -= 1
            result = _of_two(step.operation, stack[top], stack[top + 1])
        stack[top] = min(max(result, -LARGEST), LARGEST)
    return stack[0]


@kernel
def _of_one(operation: int, a: float) -> float:
    if operation == Operation.NEGATE:
        return -a
    if operation == Operation.NOT:
        return 1.0 * (a == 0)
    return abs(a) if operation == Operation.ABS else math.sqrt(max(a, 0.0))


@kernel
def _of_two(operation: int, a: float, b: float) -> float:
    if operation == Operation.ADD:
        return a + b
    if operation == Operation.SUBTRACT:
        return a - b
    if operation == Operation.MULTIPLY:
        return a * b
    if operation == Operation.DIVIDE:
        return a / b if b != 0 else 0.0
    if operation == Operation.POWER:
        return a**b if a > 0 or (a < 0 and b % 1 == 0) or b == 0 else 0.0
    if operation == Operation.MIN:
        return min(a, b)
    return max(a, b) if operation == Operation.MAX else 1.0 * _is_true(operation, a, b)


@kernel
def _is_true(operation: int, a: float, b: float) -> bool:
    if operation == Operation.AND:
        return a != 0 and b != 0
    if operation == Operation.OR:
        return a != 0 or b != 0
    if a == b:
        return operation != Operation.BELOW and operation != Operation.ABOVE
    if a < b:
        return operation <= Operation.AT_MOST
    return Operation.ABOVE <= operation <= Operation.AT_LEAST
