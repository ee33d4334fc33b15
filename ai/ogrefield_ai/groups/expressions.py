"""A formula as a tree that can be reasoned about: sums gathered into terms, and bounds on every part."""

import itertools
import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from ogrefield_ai.groups.arithmetic import HUGE, Instruction, Name, Operation, Program, of_one, of_two, power

COMPARISONS = ("below", "at_most", "above", "at_least", "equal")
TRUTHS = (*COMPARISONS, "and", "or", "not")


@dataclass(frozen=True, eq=False)
class Expression:
    operation: str  # a step's, or "sum" for a constant plus weighted operands
    program: Program
    low: float  # bounds on its value, while no name is below 0
    high: float
    given: bool  # nothing that agents do changes it: it is made of numbers and the clock
    operands: tuple["Expression", ...] = field(default=(), repr=False)
    weights: tuple[float, ...] = ()
    constant: float = 0.0

    @property
    def is_number(self) -> bool:
        return self.operation == "sum" and not self.operands

    @property
    def terms(self) -> list[tuple["Expression", float]]:
        return (
            list(zip(self.operands, self.weights, strict=True)) if self.operation == "sum" else [(self, 1.0)]
        )

    @property
    def linear(self) -> dict[Name, float] | None:
        """Each name's weight, if it is only a weighted sum of names and a constant."""
        weights = {term.program[0][1]: weight for term, weight in self.terms if term.operation == "name"}
        return weights if len(weights) == len(self.terms) else None  # type: ignore[return-value]

    def parts(self) -> Iterator["Expression"]:
        waiting = [self]
        while waiting:
            yield (part := waiting.pop())
            waiting += part.operands


def step(word: str) -> Instruction:
    return word, None


def times(program: Program, factor: float) -> Program:
    return program if factor == 1 else (*program, ("number", factor), step("multiply"))


def number(value: float) -> Expression:
    return weighted_sum([], value)


def difference(a: Expression, b: Expression) -> Expression:
    return weighted_sum([(a, 1.0), (b, -1.0)])


def weighted_sum(parts: list[tuple[Expression, float]], constant: float = 0.0) -> Expression:
    gathered: dict[Program, tuple[Expression, float]] = {}
    for part, factor in parts:
        constant += factor * part.constant
        for term, weight in part.terms:
            gathered[term.program] = term, _held(gathered.get(term.program, (term, 0.0))[1] + factor * weight)
    terms, constant = [(term, weight) for term, weight in gathered.values() if weight], _held(constant)
    if len(terms) == 1 and terms[0][1] == 1 and not constant:
        return terms[0][0]
    program: list[Instruction] = [("number", constant)] if constant or not terms else []
    for term, weight in terms:
        if program:
            program += *times(term.program, abs(weight)), step("add" if weight > 0 else "subtract")
        else:
            program += times(term.program, weight)
    ends = [sorted((weight * term.low, weight * term.high)) for term, weight in terms]
    low, high = constant + sum(low for low, _ in ends), constant + sum(high for _, high in ends)
    operands, weights = tuple(term for term, _ in terms), tuple(weight for _, weight in terms)
    given = all(term.given for term in operands)
    return Expression("sum", tuple(program), *_widened(low, high), given, operands, weights, constant)


def read_expression(program: Program, clock: Collection[Name] = ()) -> Expression:
    """`clock` has those of the names that stand for the time."""
    stack: list[Expression] = []
    for word, operand in program:
        if isinstance(operand, float):
            stack.append(number(operand))
        elif operand is not None:
            high = 1.0 if operand == "progress" and operand in clock else math.inf
            stack.append(Expression("name", ((word, operand),), 0.0, high, operand in clock))
        elif Operation[word.upper()] <= Operation.SQRT:
            stack.append(_applied(word, stack.pop()))
        else:
            stack.append(_applied(word, stack.pop(-2), stack.pop()))
    return stack[0]


def _held(value: float) -> float:
    return min(max(value, -HUGE), HUGE)


def _widened(low: float, high: float) -> tuple[float, float]:
    return min(low, HUGE) if low > -HUGE else -math.inf, max(high, -HUGE) if high < HUGE else math.inf


def _applied(word: str, *operands: Expression) -> Expression:
    a, b, operation = operands[0], operands[-1], Operation[word.upper()]
    if a.is_number and b.is_number:
        unary = len(operands) == 1
        return number(of_one(operation, a.constant) if unary else of_two(operation, a.constant, b.constant))
    if word == "negate":
        return weighted_sum([(a, -1.0)])
    if word in ("add", "subtract"):
        return weighted_sum([(a, 1.0), (b, 1.0 if word == "add" else -1.0)])
    if word == "multiply" and (a.is_number or b.is_number):
        return weighted_sum([(b, a.constant) if a.is_number else (a, b.constant)])
    if word == "divide" and b.is_number:
        return weighted_sum([(a, _held(of_two(operation, 1.0, b.constant)))])
    if word == "multiply" and a.program == b.program:
        return _applied("power", a, number(2.0))
    program = (*itertools.chain.from_iterable(operand.program for operand in operands), step(word))
    return Expression(word, program, *_widened(*_bounds(word, a, b)), a.given and b.given, operands)


def _bounds(word: str, a: Expression, b: Expression) -> tuple[float, float]:
    nearest, farthest = max(a.low, -a.high, 0.0), max(-a.low, a.high)  # from 0
    match word:
        case "abs":
            return nearest, farthest
        case "sqrt":
            return math.sqrt(max(a.low, 0.0)), math.sqrt(max(a.high, 0.0))
        case "min":
            return min(a.low, b.low), min(a.high, b.high)
        case "max":
            return max(a.low, b.low), max(a.high, b.high)
        case "multiply":
            return _product((a.low, a.high), (b.low, b.high))
        case "divide" if b.low > 0 or b.high < 0:
            return _product((a.low, a.high), (1 / b.low, 1 / b.high))
        case "divide" if b.low == 0:
            return _product((a.low, a.high), (0.0, math.inf))
        case "power" if b.is_number and b.constant > 0 and (a.low >= 0 or b.constant % 2 == 0):
            return power(nearest, b.constant), power(farthest, b.constant)
        case "power" if a.low >= 0:
            return 0.0, math.inf
    return (0.0, 1.0) if word in TRUTHS else (-math.inf, math.inf)


def _product(first: tuple[float, float], second: tuple[float, float]) -> tuple[float, float]:
    corners = [a * b if a and b else 0.0 for a in first for b in second]
    return min(corners), max(corners)
