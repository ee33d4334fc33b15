"""What each step of a formula does. It is plain Python, and `formula` makes kernels of it."""

import math
from collections.abc import Callable, Sequence
from enum import IntEnum

LARGEST = 1e9  # results are held within this, and an undefined one, such as x / 0, is 0
HUGE = 1e100  # no step overflows on operands within this
NOISE = 1e-9  # what rounding leaves of a difference of zero
CLOCK = ("progress", "seconds")

Operation = IntEnum(
    "Operation",
    "NUMBER NAME NEGATE NOT ABS STRICT SQRT ADD SUBTRACT MULTIPLY DIVIDE POWER MIN MAX BOTH "
    "BELOW AT_MOST ABOVE AT_LEAST EQUAL AND OR",
)
Name = str | tuple[str, str]  # alone, or with a measure
# ("number", 2.0), ("name", "red"), or an operation such as ("add", None), whose operands come before it.
Instruction = tuple[str, float | Name | None]
Program = tuple[Instruction, ...]


def of_one(operation: int, a: float) -> float:
    if operation == Operation.NEGATE:
        return -a
    if operation == Operation.NOT:
        return 1.0 * (a == 0)
    if operation == Operation.STRICT:  # from the shortfall of <= to that of <, where a tie is a point short
        return a + 1 if a > -NOISE else min(a + 1, 0.0)
    return abs(a) if operation == Operation.ABS else math.sqrt(max(a, 0.0))


def of_two(operation: int, a: float, b: float) -> float:
    if operation == Operation.ADD:
        return a + b
    if operation == Operation.SUBTRACT:
        return a - b
    if operation == Operation.MULTIPLY:
        return a * b
    if operation == Operation.DIVIDE:
        return a / b if b != 0 else 0.0
    if operation == Operation.POWER:
        return power(a, b)
    if operation == Operation.MIN:
        return min(a, b)
    if operation == Operation.BOTH:  # two shortfalls add up, and of two margins the thinner counts
        return max(a, b, a + b)
    return max(a, b) if operation == Operation.MAX else 1.0 * is_true(operation, a, b)


def power(a: float, b: float) -> float:
    if a == 0 or (a < 0 and b % 1 != 0):
        return 1.0 * (b == 0)
    if b * math.log(abs(a)) > math.log(HUGE):
        return -HUGE if a < 0 and b % 2 == 1 else HUGE
    return a**b


def is_true(operation: int, a: float, b: float) -> bool:
    if operation == Operation.AND:
        return a != 0 and b != 0
    if operation == Operation.OR:
        return a != 0 or b != 0
    if a == b:
        return operation != Operation.BELOW and operation != Operation.ABOVE
    if a < b:
        return operation <= Operation.AT_MOST
    return Operation.ABOVE <= operation <= Operation.AT_LEAST


def names_of(program: Program) -> list[Name]:
    """Each once, in the order of their first use."""
    return list(dict.fromkeys(operand for _, operand in program if isinstance(operand, str | tuple)))


def as_function(
    program: Program, names: Sequence[Name], most: float = LARGEST
) -> Callable[[Sequence[float]], float]:
    """The program as a function of the names' values, for where nothing is compiled."""
    places = {name: place for place, name in enumerate(names)}
    steps = [
        (
            Operation[word.upper()].value,
            operand if isinstance(operand, float) else 0.0,
            places[operand] if isinstance(operand, str | tuple) else -1,
        )
        for word, operand in program
    ]
    last_leaf, last_of_one = Operation.NAME.value, Operation.SQRT.value

    def work_out(values: Sequence[float]) -> float:
        stack: list[float] = []
        for operation, number, place in steps:
            if operation <= last_leaf:
                result = number if place < 0 else values[place]
            elif operation <= last_of_one:
                result = of_one(operation, stack.pop())
            else:
                result = of_two(operation, stack.pop(-2), stack.pop())
            stack.append(result if -most < result < most else math.copysign(most, result))
        return stack[0]

    return work_out
