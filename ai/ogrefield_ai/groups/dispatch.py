"""The table of combining functions as two kernels, each a chain of tests that is put together on import."""

from collections.abc import Callable

from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.groups.combining import COMBINING, Scores

Chain = Callable[[int, Scores], float]


def _link(number: int, function: Callable[[Scores], float], rest: Chain) -> Chain:
    @kernel
    def link(combine: int, scores: Scores) -> float:
        return function(scores) if combine == number else rest(combine, scores)

    return link


def _chain(column: str, otherwise: Chain) -> Chain:
    chain = otherwise
    for number, entry in enumerate(COMBINING.values()):
        if function := getattr(entry, column):
            chain = _link(number, function, chain)
    return chain


@kernel
def _no_shortfall(combine: int, scores: Scores) -> float:
    return 0.0


@kernel
def _minus_shortfall(combine: int, scores: Scores) -> float:
    return min(0.0, -table_shortfall(combine, scores))


for _function in {each for entry in COMBINING.values() for each in (entry.shortfall, entry.utility) if each}:
    kernel(_function)
table_shortfall = _chain("shortfall", _no_shortfall)
table_utility = _chain("utility", _minus_shortfall)
