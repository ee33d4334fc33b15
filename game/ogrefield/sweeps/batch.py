"""The task that a worker is sent: several trials in, their outcomes out. It needs no shared disk."""

import platform
import time
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import numba
from llvmlite.binding import get_host_cpu_name
from pydantic import BaseModel, Field

from ogrefield.level.problems import shorten
from ogrefield.sweeps.trial import Curve, Metrics, Trial, run_trial, steps_in
from ogrefield.training.runs import run_files
from ogrefield.training.trainer import DivergedError
from ogrefield.training.version import CODE_VERSION

BATCH_STEPS = 3_000_000  # under a second's work: far more than a task costs, and little to lose
BATCHES_FOR_A_SLOT = 4  # at least, so that a small sweep is spread over every worker too
SETUP_STEPS = 50_000  # what starting a trial costs, in steps
ERROR_LENGTH = 500
# That machine code is compiled for. Another kind may round differently, and so train another brain.
PROCESSOR = f"{platform.machine()} {numba.config.CPU_NAME or get_host_cpu_name()}"


class Outcome(BaseModel):
    key: str
    status: Literal["done", "diverged", "failed"]
    error: str = ""
    metrics: Metrics = {}
    curve: Curve = {}
    seconds: float = 0  # of a processor's time
    processor: str = ""
    kept: bool = False
    files: dict[str, bytes] = Field(default={}, exclude=True)  # of the run's folder, if it is kept


def processors_of(outcomes: Iterable[Outcome]) -> list[str]:
    return sorted({outcome.processor for outcome in outcomes} - {""})


class TrialBatch(NamedTuple):
    trials: Sequence[Trial]
    keep_runs: bool
    version: str = CODE_VERSION


def make_batches(trials: Sequence[Trial], slots: int, keep_runs: bool) -> list[TrialBatch]:
    costs = [steps_in(trial) + SETUP_STEPS for trial in trials]
    room = min(BATCH_STEPS, sum(costs) // (slots * BATCHES_FOR_A_SLOT))
    batches, first, load = [], 0, 0
    for end, cost in enumerate(costs, 1):
        load += cost
        if load >= room or end == len(trials):
            batches.append(TrialBatch(trials[first:end], keep_runs))
            first, load = end, 0
    return batches


def run_batch(batch: TrialBatch) -> list[Outcome]:
    if batch.version != CODE_VERSION:
        raise RuntimeError("its Ogrefield, numba or numpy differs from this one, so its results would too")
    return [_attempt(trial, batch.keep_runs) for trial in batch.trials]


def _attempt(trial: Trial, keep: bool) -> Outcome:
    began, outcome = time.thread_time(), Outcome(key=trial.key, status="done", kept=keep, processor=PROCESSOR)
    try:
        outcome.metrics, outcome.curve = run_trial(
            trial, (lambda brain: outcome.files.update(run_files(brain))) if keep else None
        )
    except DivergedError as error:
        outcome.status, outcome.error = "diverged", str(error)
    except Exception as error:  # whatever went wrong, the other runs go on
        outcome.status, outcome.error = "failed", shorten(f"{type(error).__name__}: {error}", ERROR_LENGTH)
    outcome.seconds = time.thread_time() - began
    return outcome
