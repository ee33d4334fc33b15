"""Timing by this process's CPU time, which a busy machine changes little."""

import time
from collections.abc import Callable
from statistics import median
from typing import Any

REPEATS = 3


def cpu_seconds(work: Callable[[], Any]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def per_second(count: int, work: Callable[[], Any]) -> float:
    """The median rate of work that does `count` things each time."""
    return count / median(cpu_seconds(work) for _ in range(REPEATS))
