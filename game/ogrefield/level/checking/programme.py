"""Relations as a programme in whole numbers, for scipy. It takes those that are made of straight pieces."""

from collections.abc import Iterable
from typing import Any

from ogrefield.level.checking.demands import Demand, Limits, Terms, Total
from ogrefield_ai.groups.combining import ROUNDING, gap
from ogrefield_ai.groups.expressions import Expression, read_expression

MOST_NODES = 500  # of branch and bound
SOLVER_SECONDS = 2.0
STRICTLY = 0.02  # stands for any margin above none
ONE = 0  # the variable that is always 1
INFEASIBLE = 2  # scipy's status

Form = dict[int, float]  # a weighted sum of variables


class CurvedError(Exception):
    """The relation isn't made of straight pieces."""


def mix(*parts: tuple[Form, float]) -> Form:
    total: Form = {}
    for form, factor in parts:
        for variable, weight in form.items():
            total[variable] = total.get(variable, 0.0) + factor * weight
    return total


class Programme:
    def __init__(self, demands: Iterable[Demand], limits: Limits) -> None:
        self._ranges, self._whole = [(1.0, 1.0)], [False]
        self._rows: list[Form] = []  # each must be 0 or less
        self._totals = {total: self._variable(low, high, True) for total, (low, high) in limits.items()}
        self._forms: dict[tuple[Expression, int], Form] = {}
        for demand in demands:
            rows = len(self._rows)
            try:
                self._require(demand)
            except CurvedError:
                del self._rows[rows:]

    def solve(self, gains: Terms) -> tuple[dict[Total, float] | None, bool]:
        """The totals that gain most, if any were found, and whether there are surely none."""
        from scipy.optimize import Bounds, LinearConstraint, milp  # slow to import
        from scipy.sparse import coo_array

        rows = [*self._rows, {ONE: -1.0}]
        places, columns, weights = zip(
            *((at, *cell) for at, row in enumerate(rows) for cell in row.items()), strict=True
        )
        matrix = coo_array((weights, (places, columns)), (len(rows), len(self._ranges)))
        costs = self._sum(gains)
        result: Any = milp(
            [-costs.get(variable, 0.0) for variable in range(len(self._ranges))],
            integrality=self._whole,
            bounds=Bounds(*zip(*self._ranges, strict=True)),
            constraints=LinearConstraint(matrix, ub=ROUNDING / 2),
            options={"node_limit": MOST_NODES, "time_limit": SOLVER_SECONDS},
        )
        if result.x is None:
            # scipy gives the same status to a programme whose numbers are too large for it.
            return None, result.status == INFEASIBLE and "infeasible" in result.message
        return {
            total: float(round(result.x[next(iter(form))])) for total, form in self._totals.items()
        }, False

    def _variable(self, low: float, high: float, whole: bool = False) -> Form:
        self._ranges.append((low, high))
        self._whole.append(whole)
        return {len(self._ranges) - 1: 1.0}

    def _sum(self, terms: Terms) -> Form:
        return mix(*((self._totals[total], weight) for total, weight in terms.items()))

    def _span(self, forms: Iterable[Form]) -> tuple[float, float]:
        ends = [
            sum(weight * self._ranges[variable][(weight > 0) == high] for variable, weight in form.items())
            for form in forms
            for high in (False, True)
        ]
        return min(ends), max(ends)

    def _require(self, demand: Demand) -> None:
        if demand.program:
            short = self._bound(read_expression(demand.program), 1, demand)
            self._rows.append(mix((short, 1), ({ONE: demand.tolerance}, -1)))
        elif demand.group.combining.shortfall is gap:
            self._require_level(demand, [self._sum(terms) for terms in demand.scores.values()])

    def _require_level(self, demand: Demand, scores: list[Form]) -> None:
        most = self._span(scores)[1]
        lowest, highest = self._variable(0, most), self._variable(0, most)
        for score, count in zip(scores, demand.counts, strict=True):
            floor, ceiling = (self._variable(0, most, True) if count > 1 else score for _ in range(2))
            self._rows += mix((floor, count), (score, -1)), mix((score, 1), (ceiling, -count))
            self._rows += mix((lowest, 1), (floor, -1)), mix((ceiling, 1), (highest, -1))
        share = mix(*((score, demand.tolerance_share) for score in scores))
        allowed = self._extreme([{ONE: demand.tolerance}, share], 1, -1)
        self._rows.append(mix((highest, 1), (lowest, -1), (allowed, -1)))

    def _bound(self, part: Expression, side: int, demand: Demand) -> Form:
        """A form that can equal the part, and can't be under it. With a side of -1, it can't be over it."""
        if (part, side) not in self._forms:
            self._forms[part, side] = self._new_bound(part, side, demand)
        return self._forms[part, side]

    def _new_bound(self, part: Expression, side: int, demand: Demand) -> Form:
        if part.operation == "name":
            return self._sum(demand.scores[next(iter(part.linear or ()))])
        if part.operation == "sum":
            terms = [
                (self._bound(term, side if weight > 0 else -side, demand), weight)
                for term, weight in part.terms
            ]
            return mix(*terms, ({ONE: part.constant}, 1))
        forms = [self._bound(operand, side, demand) for operand in part.operands]
        match part.operation:
            case "strict":
                return mix((forms[0], 1), ({ONE: STRICTLY}, 1))
            case "abs":
                forms.append(mix((self._bound(part.operands[0], -side, demand), -1)))
            case "both":
                forms.append(mix((forms[0], 1), (forms[1], 1)))
            case other if other not in ("min", "max"):
                raise CurvedError
        return self._extreme(forms, -1 if part.operation == "min" else 1, side)

    def _extreme(self, forms: list[Form], sign: int, side: int) -> Form:
        """Bounds the largest of the forms, or with a sign of -1 the smallest."""
        low, high = self._span(forms)
        bound = self._variable(low, high)
        rows = [mix((form, side), (bound, -side)) for form in forms]
        if sign != side:  # then it need only bound one of them
            excused = [self._variable(0, 1, True) for _ in forms]
            rows = [mix((row, 1), (excuse, low - high)) for row, excuse in zip(rows, excused, strict=True)]
            rows.append(mix(*((excuse, 1) for excuse in excused), ({ONE: 1 - len(forms)}, 1)))
        self._rows += rows
        return bound
