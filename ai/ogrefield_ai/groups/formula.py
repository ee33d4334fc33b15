"""Arithmetic as data: steps for a small stack machine, so that a new formula needs no compiling."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.kernels import kernel, rare_kernel
from ogrefield_ai.compiled.records import Record, Rows
from ogrefield_ai.groups.arithmetic import LARGEST, Operation, Program, is_true, of_one, of_two, power

for _function in (of_one, of_two, power, is_true):
    kernel(_function)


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

    def add(self, program: Program, source_of: Callable[[Any], int]) -> tuple[int, int]:
        """Returns the formula's first step and its end."""
        first = len(self._steps)
        for name, operand in program:
            number = operand if isinstance(operand, float) else 0.0
            source = source_of(operand) if isinstance(operand, str | tuple) else 0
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
            result = of_one(step.operation, stack[top])
        else:
            top -= 1
            result = of_two(step.operation, stack[top], stack[top + 1])
        stack[top] = min(max(result, -LARGEST), LARGEST)
    return stack[0]
