"""From a formula to its shortfall: a second program, which says in points how far it is from its best.

A shortfall is 0 or less where the formula is at its best. Below 0, it is the margin to spare.
"""

import functools
import math
import random
import statistics
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ogrefield_ai.groups.arithmetic import CLOCK, HUGE, NOISE, Name, Program, as_function, names_of
from ogrefield_ai.groups.expressions import (
    COMPARISONS,
    TRUTHS,
    Expression,
    difference,
    number,
    read_expression,
    step,
    times,
)
from ogrefield_ai.groups.search import Search

TOLERANCE_OVER_TIME = 1.0  # whole scores can't follow a moving target more closely
WRONG_TIME = 100.0  # the shortfall of a false comparison that only the clock could mend
USUAL_SCORE = 10
USUAL_SECONDS = 50
SAMPLES = 9
FARTHEST = 1e7  # a formula that still gains near this score has no best
SEARCH_STEPS = 60_000  # of arithmetic, in one search


class Shortfall(NamedTuple):
    program: Program
    aim: bool  # the formula has no best, and this is minus its value
    truth: bool  # the formula is true or false
    throughout: bool  # it uses the clock
    tolerance: float
    coarse: float  # the largest usual effect of one more point for a name, where the smallest is 1


def clock_names(program: Program, members: Collection[str]) -> frozenset[Name]:
    """A member that is called `progress` or `seconds` hides the clock."""
    return frozenset(name for name in names_of(program) if name in CLOCK and name not in members)


def derive_shortfall(formula: Program, members: Collection[str]) -> Shortfall:
    """Formulas that differ only in their names are worked out once."""
    clock = clock_names(formula, members)
    aliases = {name: name if name in clock else str(at) for at, name in enumerate(names_of(formula))}
    found = _derive(_renamed(formula, aliases))
    return found._replace(program=_renamed(found.program, {alias: name for name, alias in aliases.items()}))


def _renamed(program: Program, names: dict[Name, Name]) -> Program:
    return tuple((word, names[each] if isinstance(each, str | tuple) else each) for word, each in program)


@functools.lru_cache(maxsize=8192)
def _derive(formula: Program) -> Shortfall:
    whole, throughout = read_expression(formula, CLOCK), bool(clock_names(formula, ()))
    program = _from_bound(whole, True)
    if whole.operation in TRUTHS and program:
        return Shortfall(program, False, True, throughout, 0.0, max(1.0, *_effects(program)))
    if not throughout and not (program and _lowest(program, whole, NOISE)[0] <= NOISE):
        program = _from_best_found(whole)
    aim, program = program is None, program or (*whole.program, step("negate"))
    effects = _effects(program)
    moving_target = throughout and not aim and any(term.operation not in TRUTHS for term, _ in whole.terms)
    tolerance = TOLERANCE_OVER_TIME * moving_target
    return Shortfall(
        times(program, 1 / min(effects)), aim, False, throughout, tolerance, max(effects) / min(effects)
    )


def _from_bound(part: Expression, up: bool) -> Program | None:
    """How far a part is from its upper bound, or else its lower. None if it has none."""
    if part.given and part.operation not in TRUTHS:
        return number(0.0).program
    if part.operation in TRUTHS:
        return _from_truth(part, up)
    if part.operation == "sum":
        terms = [(term, weight) for term, weight in part.terms if not term.given]
        programs = [(_from_bound(term, up == (weight > 0)), abs(weight)) for term, weight in terms]
        bounded = [times(program, weight) for program, weight in programs if program]
        return _joined(bounded, "both") if len(bounded) == len(terms) else None
    bound = part.high if up else part.low
    if part.operation == ("min" if up else "max"):
        for limit, other in (part.operands, part.operands[::-1]):
            if limit.given and (other.high >= limit.high if up else other.low <= limit.low):
                return (difference(limit, other) if up else difference(other, limit)).program
        if all((each.high if up else each.low) == bound for each in part.operands):
            each_part = [_from_bound(each, up) for each in part.operands]
            if each_part[0] and each_part[1]:
                return _joined([each_part[0], each_part[1]], "both")
    if not up and bound == 0 and part.operation in ("sqrt", "power"):  # a square's points are its root's
        base, exponent = part.operands[0], part.operands[-1]
        if part.operation == "sqrt":
            return _from_bound(base, False) if base.low == 0 else base.program
        if exponent.is_number and exponent.constant > 0:
            return (*base.program, step("abs"))
    if math.isinf(bound):
        return None
    return (difference(number(bound), part) if up else difference(part, number(bound))).program


def _from_truth(part: Expression, true: bool) -> Program:
    """How far a part is from being true, or else false."""
    if part.given:
        return times((*part.program, *[step("not")] * (1 if true else 2)), WRONG_TIME)
    if part.operation == "not":
        return _from_truth(part.operands[0], not true)
    if part.operation in ("and", "or"):
        joint = "both" if (part.operation == "and") == true else "min"
        return _joined([_from_truth(each, true) for each in part.operands], joint)
    if part.operation in COMPARISONS:
        word, excess = part.operation, difference(*part.operands)
    else:  # any number but 0 is true
        word, excess, true = "equal", part, not true
    unit = 1 / min(_effects(excess.program))
    if word == "equal":
        distance = (*excess.program, step("abs"))
        return times(distance, unit) if true else (*times(distance, -unit), step("strict"))
    program = times(excess.program, unit if (word in ("below", "at_most")) == true else -unit)
    return (*program, step("strict")) if (word in ("below", "above")) == true else program


def _joined(programs: list[Program], joint: str) -> Program:
    return functools.reduce(lambda first, second: (*first, *second, step(joint)), programs)


def _from_best_found(whole: Expression) -> Program | None:
    """For a formula whose bound whole scores can't reach, or that shows none. None if it rises for ever."""
    lowest, point = _lowest((*whole.program, step("negate")), whole, -whole.high)
    if max(point, default=0) > FARTHEST / 8 or lowest <= -HUGE:
        return None
    return difference(number(-lowest), whole).program


def _lowest(program: Program, whole: Expression, enough: float) -> tuple[float, list[float]]:
    names = names_of(whole.program)
    cost = as_function(program, names, HUGE)
    search = Search(cost, [(0, FARTHEST)] * len(names), enough, SEARCH_STEPS // len(program))
    return search.lowest(_starts(whole, names))


def _starts(whole: Expression, names: list[Name]) -> Iterator[Sequence[float]]:
    """First, where every straight part of the formula turns at once: small moves miss a chain of targets."""
    turns = [_turning_point(part) for part in whole.parts()]
    lines = [(weights, turn.constant) for turn in turns if turn and (weights := turn.linear)]
    usual = np.full(len(names), float(USUAL_SCORE))
    if lines:
        matrix = np.array([[weights.get(name, 0.0) for name in names] for weights, _ in lines])
        misses = matrix @ usual + [constant for _, constant in lines]
        yield np.nan_to_num(usual - np.linalg.lstsq(matrix, misses, rcond=None)[0]).tolist()
    yield [0.0] * len(names)
    yield from _usual_points(names)


def _turning_point(part: Expression) -> Expression | None:
    """What is 0 where the part changes its slope or its truth."""
    if part.operation in (*COMPARISONS, "min", "max"):
        return difference(*part.operands)
    return part.operands[0] if part.operation in ("abs", "power") else None


def _usual_points(names: list[Name]) -> Iterator[list[float]]:
    luck = random.Random(0)
    for _ in range(SAMPLES):
        progress = 0.5 + luck.random() / 2
        clock: dict[Name, float] = {"progress": progress, "seconds": progress * USUAL_SECONDS}
        yield [clock.get(name, 1.0 + int(luck.random() * 2 * USUAL_SCORE)) for name in names]


def _effects(program: Program) -> list[float]:
    """For each name that matters, the median of the changes that one more point for it makes."""
    names = names_of(program)
    value = as_function(program, names)
    changes: dict[int, list[float]] = {place: [] for place, name in enumerate(names) if name not in CLOCK}
    for point in _usual_points(names):
        before = value(point)
        for place, found in changes.items():
            after = value([*point[:place], point[place] + 1, *point[place + 1 :]])
            if abs(after - before) > 1e-12 * max(abs(before), 1e-12):
                found.append(abs(after - before))
    return [float(f"{statistics.median_high(found):.9g}") for found in changes.values() if found] or [1.0]
