"""Can all of a level's relations hold while every ogre collects something?

Each relation is a few linear inequalities over the ogres' scores, so this is a linear programme.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ogrefield.level.sections.model import Level
from ogrefield_ai.groups.arithmetic import CLOCK, Program

ROUNDS = 20  # of looking for scores that fit, before the solver is loaded
HIGHEST_SCORE = 1e6  # beyond this, rounding would hide an ogre that scores 1
ROUNDING = 1e-7
SOLVER_SECONDS = 0.5
MOST_CONTRADICTIONS = 3
CONSTANT = ""  # no member has this name

Terms = dict[str, float]  # name -> coefficient


class Demand(NamedTuple):
    """A group asks that these terms, over the scores of single ogres of each entry, add up to 0 or more."""

    group: str
    terms: Terms


class Contradiction(NamedTuple):
    groups: list[str]
    starved: list[str]  # the ogres that would have to collect nothing


def contradictions(level: Level, relations: Iterable[str]) -> Iterator[Contradiction]:
    demands = [Demand(name, terms) for name in relations for terms in _inequalities(level, name) if terms]
    for _ in range(MOST_CONTRADICTIONS):
        if _easily_met(demands) or not (found := _proof_against(demands)):
            return
        yield found
        demands = [demand for demand in demands if demand.group not in found.groups]


def member_weight(level: Level, name: str) -> float:
    """What one pickup adds to the score of a member."""
    if name in level.groups and level.groups[name].combine == "average":
        return 1 / sum(level.ogres[entry].count for entry in level.ogres_under(name))
    return 1.0


def wanted_zero(program: Program) -> Terms | None:
    """For a formula such as -abs(red - 2 * blue), the weighted sum inside. None for any other kind."""
    operations = [operation for operation, _ in program]
    if operations[-2:] != ["abs", "negate"]:
        return None
    stack: list[Terms] = []
    for operation, operand in program[:-2]:
        if operation in ("name", "number") and not isinstance(operand, tuple) and operand not in CLOCK:
            stack.append({operand: 1.0} if isinstance(operand, str) else {CONSTANT: operand or 0.0})
        elif operation in ("add", "subtract"):
            stack[-2:] = [_plus(stack[-2], stack[-1], 1 if operation == "add" else -1)]
        elif operation == "multiply" and any(terms.keys() == {CONSTANT} for terms in stack[-2:]):
            terms, factor = sorted(stack[-2:], key=lambda terms: terms.keys() == {CONSTANT})
            stack[-2:] = [_plus({}, terms, factor[CONSTANT])]
        else:
            return None
    return None if CONSTANT in stack[0] else stack[0]


def _plus(first: Terms, second: Terms, times: float) -> Terms:
    total = first | {name: first.get(name, 0.0) + times * weight for name, weight in second.items()}
    return {name: weight for name, weight in total.items() if abs(weight) > ROUNDING**2}


def _inequalities(level: Level, name: str) -> list[Terms]:
    group = level.groups[name]
    if group.combine in ("balance", "range"):
        each = [{member: 1.0} if member in level.ogres else _score(level, member) for member in group.members]
        zeros = [_plus(later, earlier, -1) for earlier, later in itertools.pairwise(each)]
    elif group.combine in ("greater", "less"):
        first, second = (_score(level, member) for member in group.members)
        return [_plus({}, _plus(first, second, -group.ratio), 1 if group.combine == "greater" else -1)]
    else:
        zeros = [{}]
        for member, weight in (wanted_zero(group.program) or {}).items():
            zeros = [_plus(zeros[0], _score(level, member), weight)]
    # There and back, so that one round of `_easily_met` levels a whole group.
    return zeros + [_plus({}, terms, -1) for terms in reversed(zeros)]


def _score(level: Level, name: str) -> Terms:
    weight = member_weight(level, name)
    return {entry: level.ogres[entry].count * weight for entry in sorted(level.ogres_under(name))}


def _easily_met(demands: list[Demand]) -> bool:
    """Starts everyone at 1, and raises whoever falls short. That settles ordinary levels without scipy."""
    scores: Terms = defaultdict(lambda: 1.0)
    for _ in range(ROUNDS):
        settled = True
        for _, terms in demands:
            has = sum(weight * scores[name] for name, weight in terms.items() if weight > 0)
            needs = -sum(weight * scores[name] for name, weight in terms.items() if weight < 0)
            if needs - has > ROUNDING:
                if not has or needs > HIGHEST_SCORE:
                    return False
                settled = False
                scores.update({name: scores[name] * needs / has for name in terms if terms[name] > 0})
        if settled:
            return True
    return False


def _proof_against(demands: list[Demand]) -> Contradiction | None:
    """Stiemke's alternative: a mix of the demands in which some ogres count against, and none for."""
    from scipy.optimize import linprog
    from scipy.sparse import coo_array

    names = list(dict.fromkeys(name for demand in demands for name in demand.terms))
    row = {name: index for index, name in enumerate(names)}
    cells = [(row[n], column, w) for column, (_, terms) in enumerate(demands) for n, w in terms.items()]
    rows, columns, weights = zip(*cells, strict=True)
    matrix = coo_array((weights, (rows, columns))).tocsr()
    mix = linprog(
        c=[1.0] * len(demands),
        A_ub=matrix,
        b_ub=[0.0] * len(names),
        A_eq=[matrix.sum(axis=0)],
        b_eq=[-1.0],
        options={"time_limit": SOLVER_SECONDS},
    )
    if not mix.success:
        return None
    groups = [demand.group for demand, share in zip(demands, mix.x, strict=True) if share > 0]
    starved = [name for name, weight in zip(names, matrix @ mix.x, strict=True) if weight < -ROUNDING]
    return Contradiction(list(dict.fromkeys(groups)), starved)
