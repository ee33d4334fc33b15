"""A few of a Learner's real decisions, from all through its training, to check a port against."""

from typing import Any, NamedTuple

MOST = 48


class Sample(NamedTuple):
    agent: Any
    senses: list[float]
    features: list[list[float]] | None
    mask: list[bool] | None
    progress: float
    seconds: float
    totals: list[list[float]]  # [agent, measure]


class Samples:
    def __init__(self, kept: list[Sample] | None = None, stride: int = 1) -> None:
        self.kept, self.stride = kept or [], stride

    def add(self, sample: Sample) -> int:
        """Returns the calls until the next is wanted: ever more, so that those kept stay evenly spread."""
        self.kept.append(sample)
        if len(self.kept) >= MOST:
            self.kept, self.stride = self.kept[::2], 2 * self.stride + 1
        return self.stride + len(self.kept) % 3  # unevenly, or agents that take turns might never be kept
