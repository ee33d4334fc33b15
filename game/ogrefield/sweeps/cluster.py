"""Workers of a Dask cluster."""

import logging
from concurrent.futures import Future

from ogrefield.errors import InputError
from ogrefield.sweeps.batch import Outcome, TrialBatch, run_batch

CONNECT_SECONDS = 10
BATCHES_FOR_A_THREAD = 2  # one to work on, and one on its way


class ClusterPool:
    def __init__(self, address: str) -> None:
        from distributed import Client, KilledWorker
        from distributed.comm import resolve_address

        self.address = address
        self.lost_worker: type[Exception] = KilledWorker
        # Dask logs tracebacks for a lost scheduler, which is reported here in words.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        try:
            resolve_address(address)  # a client given a malformed one hangs as it closes
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise InputError(
                f"No Dask scheduler answers at {address} ({error}). "
                "Start one with `dask scheduler`, and give the address that it prints."
            ) from None
        self._executor = self._client.get_executor(pure=False)

    def threads(self) -> int:
        """Workers may join and leave at any time."""
        try:
            return sum(self._client.nthreads().values())
        except (OSError, RuntimeError, AttributeError):  # a closed client has no `scheduler` to ask
            raise InputError(
                f"The scheduler at {self.address} has gone. Once it is back, "
                "the same command goes on from the runs that finished."
            ) from None

    def slots(self) -> int:
        return BATCHES_FOR_A_THREAD * max(self.threads(), 1)

    def submit(self, batch: TrialBatch) -> Future[list[Outcome]]:
        return self._executor.submit(run_batch, batch)

    def close(self) -> None:
        self._client.close()
