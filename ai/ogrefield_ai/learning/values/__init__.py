"""Value functions. Each is a NamedTuple of arrays, with a body for each operation below that it needs."""

from typing import Any

from numpy.typing import NDArray

from ogrefield_ai.compiled.kernels import Generic
from ogrefield_ai.compiled.records import Record
from ogrefield_ai.learning.observation import Observation

Tensors = dict[str, NDArray[Any]]


class Update(Record):
    due: bool
    agent: int
    alpha: float  # 0 if the agent has no last action
    evaluated: bool  # a random action can be taken without
    discount: float  # of the next value
    target: float
    decay: float  # of its trace, afterwards


@Generic
def evaluate(values: Any, agent: int, observation: Observation) -> None:
    """Fills in the observation's values, changing nothing that has been learned."""


@Generic
def reinforce(values: Any, update: Update, observation: Observation) -> None:
    """Moves the value of the agent's last action, and of all in its trace, towards the update's target.

    The observation's chosen action then becomes its last. Follows `evaluate` on the same observation.
    """


@Generic
def expect_softmax(values: Any, temperature: float) -> None:
    """Tells it how actions will be picked from now on. At 0 they are picked greedily."""


@Generic
def prefetch_values(values: Any, agent: int) -> None:
    """Starts to fetch what the agent's next decision will touch, for speed in a crowd."""


@Generic
def is_external(values: Any) -> bool:
    """Whether the caller must fill in each observation's values itself."""
    return False


@Generic
def is_full(values: Any) -> bool:
    """Whether it must be `grown` before it learns more, since kernels can't allocate."""
    return False


@Generic
def grown(values: Any) -> Any:
    """The same values and traces, with more room."""


@Generic
def to_tensors(values: Any) -> Tensors:
    """A copy of what has been learned, the same however it is laid out in memory."""
    raise NotImplementedError


@Generic
def with_tensors(values: Any, tensors: Tensors) -> Any:
    """Blank values, filled from `to_tensors`. Raises ValueError or LookupError if they don't fit."""
