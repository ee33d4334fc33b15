"""Keeping a pool of workers busy, and trying again what a lost one was working on."""

import threading
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Protocol

from ogrefield.errors import InputError
from ogrefield.sweeps.batch import Outcome, TrialBatch, make_batches
from ogrefield.sweeps.trial import Trial

MOST_LOSSES = 3  # of workers, before the run that they were on counts as failed
LISTEN_EVERY = 0.2  # seconds, for a request to stop


class Pool(Protocol):
    lost_worker: type[Exception]  # what a batch raises when its worker dies

    def slots(self) -> int:
        """How many batches to keep under way."""

    def submit(self, batch: TrialBatch) -> Future[list[Outcome]]: ...


def dispatch(
    pool: Pool, trials: Sequence[Trial], keep_runs: bool, stop: threading.Event
) -> Iterator[list[Outcome]]:
    """Yields outcomes as they arrive, until every trial has one or `stop` is set."""
    waiting = deque(make_batches(trials, pool.slots(), keep_runs))
    running: dict[Future[list[Outcome]], TrialBatch] = {}
    losses: Counter[str] = Counter()
    while (waiting or running) and not stop.is_set():
        for _ in range(min(pool.slots() - len(running), len(waiting))):
            batch = waiting.popleft()
            running[pool.submit(batch)] = batch
        for future in wait(running, LISTEN_EVERY, FIRST_COMPLETED).done:
            batch = running.pop(future)
            try:
                outcomes = future.result()
            except pool.lost_worker:
                # One at a time from here on, so that a run which kills its worker takes no other with it.
                losses.update(trial.key for trial in batch.trials)
                hopeful = [trial for trial in batch.trials if losses[trial.key] < MOST_LOSSES]
                waiting.extendleft(batch._replace(trials=[trial]) for trial in hopeful)
                outcomes = [_given_up(trial) for trial in batch.trials if losses[trial.key] >= MOST_LOSSES]
            except Exception as error:
                raise InputError(
                    f"A worker can't take the sweep's runs ({str(error) or type(error).__name__}). "
                    "On a cluster, check that the scheduler is up, and that it and every worker have this "
                    "version of Ogrefield. The same command then goes on from the runs that finished."
                ) from error
            yield outcomes


def _given_up(trial: Trial) -> Outcome:
    error = f"Its worker died {MOST_LOSSES} times. If it ran out of memory, use fewer workers."
    return Outcome(key=trial.key, status="failed", error=error)
