"""Sends an exhibition to its spectators, from a thread of its own that training never waits for.

Nothing is queued for a spectator: one who falls behind is sent the latest frame when it is ready for another.
"""

import asyncio
import contextlib
import functools
import hmac
import logging
import socket
import threading
import time
from http import HTTPStatus
from typing import Any, Self

from websockets import CloseCode, ConnectionClosed, Request, Response
from websockets.asyncio.server import ServerConnection, serve

from ogrefield.server.address import authorisation
from ogrefield.server.exhibition import Exhibition
from ogrefield.server.messages import write_greeting

FRAME_SECONDS = 1 / 30
PROCESSOR_SHARE = 0.04  # of one core. Frames that cost more come less often
CLOCK_STEP = 1 / 64  # seconds by which Windows counts a thread's time
AVERAGED_FRAMES = 32
MOST_SPECTATORS = 32
MOST_CONNECTIONS = 64  # handshakes included, so that training always has file handles left to save with
HANDSHAKE_BYTES = 8192
MOST_BYTES_HEARD = 256  # in a message, and in a second: a spectator has only pings to send
PATIENCE = 10.0  # seconds for a handshake, or for a spectator to take a frame
PARTING_SECONDS = 0.5

# websockets logs a traceback for each garbled handshake, which is no concern of whoever is training.
QUIET = logging.Logger("ogrefield.server", logging.CRITICAL)


class BoundedConnection(ServerConnection):
    """Hangs up if there are too many, or if the other side pours in bytes that would keep the thread busy."""

    def __init__(self, transports: set[Any], *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._transports, self._opened, self._heard = transports, time.monotonic(), 0

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._transports.add(transport)
        if len(self._transports) > MOST_CONNECTIONS:
            transport.abort()

    def data_received(self, data: bytes) -> None:
        self._heard += len(data)
        if self._heard > HANDSHAKE_BYTES + MOST_BYTES_HEARD * (time.monotonic() - self._opened):
            self.transport.abort()
        else:
            super().data_received(data)

    def connection_lost(self, error: Exception | None) -> None:
        self._transports.discard(self.transport)
        super().connection_lost(error)


class FrameBudget:
    """A coarse clock shows most frames as free and a few as costly, so costs within its step are averaged."""

    def __init__(self) -> None:
        self._usual = 0.0

    def pause_after(self, cost: float) -> float:
        """The seconds to the next frame that keep frames to their share of the processor."""
        self._usual += (min(cost, CLOCK_STEP) - self._usual) / AVERAGED_FRAMES
        return (self._usual + max(cost - CLOCK_STEP, 0)) / PROCESSOR_SHARE


class Broadcast:
    """A context manager: spectators can join while it is open."""

    def __init__(self, exhibition: Exhibition, listener: socket.socket, token: str | None = None) -> None:
        self.spectators = 0
        self._exhibition, self._listener, self._token = exhibition, listener, token
        self._greeting = write_greeting(exhibition.latest, exhibition.speed)
        self._messages: tuple[bytes, ...] = ()
        self._fresh = asyncio.Event()
        self._transports: set[Any] = set()
        self._closing = False
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing = True
        self._thread.join()

    async def _serve(self) -> None:
        connection: Any = functools.partial(BoundedConnection, self._transports)
        server = await serve(
            self._attend,
            sock=self._listener,
            create_connection=connection,
            process_request=self._admit,
            origins=[None],  # a browser always names the page that asks
            compression=None,
            server_header=None,
            open_timeout=PATIENCE,
            close_timeout=PARTING_SECONDS,
            max_size=MOST_BYTES_HEARD,
            max_queue=1,
            logger=QUIET,
        )
        try:
            await self._make_frames()
        finally:
            server.close()
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(server.wait_closed(), PARTING_SECONDS)
            for transport in list(self._transports):
                transport.abort()
            await server.wait_closed()

    def _admit(self, connection: ServerConnection, request: Request) -> Response | None:
        given = "".join(request.headers.get_all("Authorization")).encode(errors="replace")
        if self._token and not hmac.compare_digest(given, authorisation(self._token).encode()):
            return connection.respond(HTTPStatus.UNAUTHORIZED, "This server needs its token.\n")
        if self.spectators >= MOST_SPECTATORS:
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "This server is full.\n")
        return None

    async def _make_frames(self) -> None:
        last, due, spent, budget = time.perf_counter(), 0.0, time.thread_time(), FrameBudget()
        while not self._closing:
            await asyncio.sleep(FRAME_SECONDS)
            now = time.perf_counter()
            if not self.spectators:
                last, spent = now, time.thread_time()
            elif now >= due:
                cost, spent = time.thread_time() - spent, time.thread_time()  # of the last, sending included
                self._messages = self._exhibition.frame(now - last)
                last, due = now, now + min(budget.pause_after(cost), PATIENCE / 2)
                self._fresh.set()
                self._fresh.clear()

    async def _attend(self, connection: ServerConnection) -> None:
        self.spectators += 1
        sending = asyncio.create_task(self._send_frames(connection))
        try:
            with contextlib.suppress(ConnectionClosed):
                await connection.recv()
                await connection.close(CloseCode.POLICY_VIOLATION, "Spectators can only read.")
        finally:
            self.spectators -= 1
            sending.cancel()

    async def _send_frames(self, connection: ServerConnection) -> None:
        sent: tuple[bytes, ...] = ()
        try:
            await connection.send(self._greeting)
            while True:
                await self._fresh.wait()
                news, sent = [message for message in self._messages if message not in sent], self._messages
                async with asyncio.timeout(PATIENCE):
                    for message in news:
                        await connection.send(message)
        except TimeoutError:
            connection.transport.abort()
        except ConnectionClosed:
            pass
