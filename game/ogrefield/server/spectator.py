"""A spectator's end of the line. It reads like a Match, and needs no window."""

import contextlib
import dataclasses
import threading
from collections.abc import Iterator
from http import HTTPStatus
from typing import Self

from websockets import ConnectionClosed, ConnectionClosedOK, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from ogrefield.errors import InputError
from ogrefield.server.address import Address, authorisation, check_token
from ogrefield.server.broadcast import PARTING_SECONDS, PATIENCE, QUIET
from ogrefield.server.messages import MOST_BYTES, read_greeting, read_update
from ogrefield.training.brain import Brain
from ogrefield.world.snapshot import Snapshot
from ogrefield.world.state import STEP_TICKS
from ogrefield.world.terrain import make_heights

REFUSALS: dict[int, str] = {
    HTTPStatus.UNAUTHORIZED: "needs its token. Give the right one with --token or OGREFIELD_TOKEN",
    HTTPStatus.SERVICE_UNAVAILABLE: "has all the spectators that it takes. Try again when one has left",
}
NOT_OURS = "doesn't answer as an Ogrefield server does. Check the address and the port"


class Spectator:
    """Joins at once, or raises InputError. A thread then keeps up with the server until `close`."""

    player = None
    progress: Brain  # the latest: its curve and counts, without what it has learned
    _latest: Snapshot

    def __init__(self, address: str, token: str | None = None) -> None:
        self.address, self._token = Address.parse(address), token
        self.lost: str | None = None  # once the line is down, why
        check_token(token)
        with contextlib.ExitStack() as line, self._explained():
            self._connection = line.enter_context(self._connect(token))
            greeting, self.level = read_greeting(self._connection.recv(PATIENCE))
            self.speed, self._seed = greeting.speed, greeting.seed
            if not (
                isinstance(self._receive(PATIENCE), Brain) and isinstance(self._receive(PATIENCE), Snapshot)
            ):
                raise ValueError
            self._line = line.pop_all()
        self.heights = make_heights(self.level.field.hills, self.level.field.seed)
        self._shown, self._ahead = self._latest, 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def tick(self) -> int:
        return self._shown.tick + self._ahead

    @property
    def over(self) -> bool:
        """Never: the server goes on to its next episode by itself."""
        return False

    def advance(self, ticks: int = 0) -> None:
        """Moves to the latest snapshot. If none has come, the actions under way go on for so many ticks."""
        if self._latest is not self._shown:
            self._shown, self._ahead = self._latest, 0
        elif not self._shown.over:
            self._ahead = min(self._ahead + ticks, STEP_TICKS)

    def snapshot(self) -> Snapshot:
        return dataclasses.replace(self._shown, tick=self.tick)

    def again(self) -> "Spectator":
        """A new line to the same address."""
        return Spectator(str(self.address), self._token)

    def close(self) -> None:
        self._line.close()
        self._reader.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _connect(self, token: str | None) -> ClientConnection:
        return connect(
            f"ws://{self.address}",
            additional_headers={"Authorization": authorisation(token)} if token else None,
            proxy=None,  # the token is for the server alone
            compression=None,
            open_timeout=PATIENCE,
            ping_interval=PATIENCE / 2,
            ping_timeout=PATIENCE,
            close_timeout=PARTING_SECONDS,
            max_size=MOST_BYTES,
            max_queue=2,
            logger=QUIET,
        )

    def _receive(self, timeout: float | None = None) -> Snapshot | Brain:
        update = read_update(self._connection.recv(timeout), self.level, self._seed)
        if isinstance(update, Brain):
            self.progress = update
        else:
            self._latest = update
        return update

    def _read(self) -> None:
        try:
            with self._explained():
                while True:
                    self._receive()
        except InputError as error:
            self.lost = str(error)
            self._connection.close()

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        server = f"The server at {self.address}"
        try:
            yield
        except ConnectionClosedOK:
            raise InputError(f"{server} has stopped. Start it again to go on watching.") from None
        except ConnectionClosed:
            raise InputError(f"{server} was lost. Check that it is running, and the network.") from None
        except InvalidStatus as error:
            raise InputError(f"{server} {REFUSALS.get(error.response.status_code, NOT_OURS)}.") from None
        except (WebSocketException, ValueError):
            raise InputError(f"{server} {NOT_OURS}.") from None
        except OSError as error:
            raise InputError(
                f"No server answers at {self.address} ({error.strerror or error}). "
                "Start one with `ogrefield serve LEVEL`, or check the address."
            ) from None
