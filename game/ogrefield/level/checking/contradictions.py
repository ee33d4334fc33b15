"""Can all of a level's relations hold while every ogre collects something?

A balance or a ratio is a few linear inequalities over the ogres' scores, so this is a linear programme.
Relations with a constant in them are left to `reach`.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ogrefield.level.checking.demands import Demand
from ogrefield_ai.groups.combining import gap
from ogrefield_ai.groups.expressions import Expression, read_expression, weighted_sum

ROUNDS = 20  # of looking for scores that fit, before the solver is loaded
HIGHEST_SCORE = 1e6  # beyond this, rounding would hide an ogre that scores 1
ROUNDING = 1e-7
SOLVER_SECONDS = 0.5
MOST_CONTRADICTIONS = 3

Terms = dict[str, float]  # name -> coefficient


class Inequality(NamedTuple):
    """A group asks that these terms, over the entries' scores, add up to 0 or more."""

    group: str
    terms: Terms


class Contradiction(NamedTuple):
    groups: list[str]
    starved: list[str]  # the ogres that would have to collect nothing


def contradictions(relations: Iterable[Demand]) -> Iterator[Contradiction]:
    demands = [Inequality(each.name, terms) for each in relations for terms in _inequalities(each) if terms]
    for _ in range(MOST_CONTRADICTIONS):
        if _easily_met(demands) or not (found := _proof_against(demands)):
            return
        yield found
        demands = [demand for demand in demands if demand.group not in found.groups]


def _plus(first: Terms, second: Terms, times: float) -> Terms:
    total = first | {name: first.get(name, 0.0) + times * weight for name, weight in second.items()}
    return {name: weight for name, weight in total.items() if abs(weight) > ROUNDING**2}


def _inequalities(demand: Demand) -> list[Terms]:
    if any(total.measure != "score" or total.moved for terms in demand.scores.values() for total in terms):
        return []
    scores = {
        name: {total.entry: weight for total, weight in terms.items()}
        for name, terms in demand.scores.items()
    }
    if demand.group.combining.shortfall is gap:
        each = [
            _plus({}, terms, 1 / count) for terms, count in zip(scores.values(), demand.counts, strict=True)
        ]
        zeros = [_plus(later, earlier, -1) for earlier, later in itertools.pairwise(each)]
        # There and back, so that one round of `_easily_met` levels a whole group.
        return zeros + [_plus({}, terms, -1) for terms in reversed(zeros)]
    found = []
    for line in _lines(read_expression(demand.program)) if demand.program else ():
        weights = line.linear or {}
        # Weights of one sign ask for nothing to be collected, which can only be meant.
        if not line.constant and len({weight > 0 for weight in weights.values()}) == 2:
            terms: Terms = {}
            for name, weight in weights.items():
                terms = _plus(terms, scores[name], -weight)
            found.append(terms)
    return found


def _lines(shortfall: Expression) -> Iterator[Expression]:
    """Parts that must all be 0 or less."""
    (part, weight), *others = shortfall.terms or [(shortfall, 0.0)]
    if others or shortfall.constant or weight <= 0 or part.operation not in ("both", "max", "abs"):
        yield shortfall
    elif part.operation == "abs":
        yield from (part.operands[0], weighted_sum([(part.operands[0], -1.0)]))
    else:
        for operand in part.operands:
            yield from _lines(operand)


def _easily_met(demands: list[Inequality]) -> bool:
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


def _proof_against(demands: list[Inequality]) -> Contradiction | None:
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
