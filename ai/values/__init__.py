"""Value functions. Each is a NamedTuple of arrays, with a body for each of the operations below."""

from typing import Any

from numpy.typing import NDArray

from ai.compiled.kernels import Generic
from ai.observation import Observation

Tensors = dict[str, NDArray[Any]]


@Generic
def evaluate(values: Any, agent: int, observation: Observation) -> None:
    """Fills in the observation's values, changing nothing that has been learned."""


@Generic
def reinforce(
    values: Any, agent: int, step: float, decay: float, observation: Observation, action: int
) -> float:
    """Adds `step` times the agent's trace to the values; then decays the trace, and adds this action to it.

    Follows `evaluate` on the same observation. Returns the action's value as it now stands.
    """
    raise NotImplementedError


@Generic
def is_full(values: Any) -> bool:
    """Whether it must be `grown` before it learns more, since kernels can't allocate."""
    raise NotImplementedError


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
