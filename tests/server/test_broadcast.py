import contextlib
import runpy
import socket
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from websockets import CloseCode, ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from ogrefield.errors import InputError
from ogrefield.level import load_level
from ogrefield.server.address import Address, listen
from ogrefield.server.exhibition import Exhibition
from ogrefield.server.pacing import paced
from ogrefield.server.spectator import Spectator
from ogrefield.training.brain import pack_brain
from ogrefield.training.match import Match
from ogrefield.training.trainer import Trainer

TOKEN = "correct-horse-battery"
HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def raw_client(address, sent=b""):
    """One that never reads."""
    client = socket.socket()
    client.settimeout(60)
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    client.connect(address)
    with contextlib.suppress(ConnectionError):
        client.sendall(sent)
    return client


def is_hung_up_on(client):
    with contextlib.suppress(ConnectionError):
        while client.recv(65536):
            pass
    return True


def test_a_spectator_sees_the_match_and_the_curve_and_can_leave_and_return(serving, brain, eventually):
    with serving() as (broadcast, address):
        with Spectator(str(address)) as spectator:
            assert (spectator.level, spectator.progress.episodes) == (brain.level, 100)
            assert np.array_equal(spectator.progress.curve.gaps, brain.curve.gaps)
            eventually(lambda: spectator.advance() or spectator.tick > 10)
            seen, match = spectator.snapshot(), Match(brain.level, brain)
            match.advance(seen.tick)
            assert np.array_equal(seen.destination, match.snapshot().destination)
        eventually(lambda: broadcast.spectators == 0)
        again = Spectator(str(address.port))
        assert again.tick >= seen.tick
    eventually(lambda: again.lost)
    assert "has stopped" in again.lost
    again.close()


def test_no_client_changes_training(serving, tmp_path, eventually, capfd):
    level = load_level("3v1", ["learning.episodes=1500"])
    (tmp_path / "alone").write_bytes(pack_brain(Trainer(level).train()))
    trainer = Trainer(level)
    exhibition = Exhibition(trainer.brain, 50.0)
    nuisances = [b"", b"\xff\x00" * 999, HANDSHAKE[:40], HANDSHAKE, HANDSHAKE + b"\xff" * 99, b"x" * 10**6]
    with serving(exhibition) as (_, address), Spectator(str(address)) as spectator:
        clients = [raw_client(address, sent) for sent in nuisances]
        for _ in exhibition.following(trainer.stretches()):
            raw_client(address, HANDSHAKE).close()
        eventually(lambda: spectator.progress.episodes == 1500)
        eventually(lambda: spectator.advance() or spectator.snapshot().episode > 0)
        assert spectator.lost is None
    for client in clients:
        client.close()
    (tmp_path / "watched").write_bytes(pack_brain(trainer.brain))
    assert (tmp_path / "watched").read_bytes() == (tmp_path / "alone").read_bytes()
    assert capfd.readouterr().err == ""


def test_one_who_stops_reading_is_dropped_while_others_go_on(serving, brain, eventually, monkeypatch):
    monkeypatch.setattr("ogrefield.server.broadcast.PROCESSOR_SHARE", 1)
    crowd = load_level("3v1", ["ogres.grunt.count=3000"])  # for large frames
    exhibition = Exhibition(replace(brain, level=crowd), 1.0)
    with serving(exhibition) as (broadcast, address), Spectator(str(address)) as spectator:
        with raw_client(address, HANDSHAKE):
            eventually(lambda: broadcast.spectators == 2)
            monkeypatch.setattr("ogrefield.server.broadcast.PATIENCE", 2)
            eventually(lambda: broadcast.spectators == 1)
        spectator.advance()
        tick = spectator.tick
        eventually(lambda: spectator.advance() or spectator.tick != tick)


def test_one_who_speaks_is_sent_away(serving):
    with serving() as (_, address), connect(f"ws://{address}", proxy=None) as client:
        client.send("stop training")
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                client.recv(60)
    assert closed.value.rcvd.code == CloseCode.POLICY_VIOLATION


@pytest.mark.parametrize("origin", ["https://example.com", "http://127.0.0.1", "null"])
def test_web_pages_are_turned_away(serving, origin):
    with (
        serving() as (_, address),
        pytest.raises(InvalidStatus, match="403"),
        connect(f"ws://{address}", origin=origin, proxy=None),
    ):
        pass


def test_only_the_right_token_gets_in(serving):
    with serving(token=TOKEN) as (_, address):
        for wrong in (None, TOKEN + "!", TOKEN[:-1]):
            with pytest.raises(InputError, match="needs its token"):
                Spectator(str(address), wrong)
        Spectator(str(address), TOKEN).close()


def test_spectators_and_connections_are_bounded(serving, monkeypatch):
    monkeypatch.setattr("ogrefield.server.broadcast.MOST_SPECTATORS", 1)
    monkeypatch.setattr("ogrefield.server.broadcast.PATIENCE", 600)
    with serving() as (_, address), Spectator(str(address)):
        with pytest.raises(InputError, match="all the spectators"):
            Spectator(str(address))
        monkeypatch.setattr("ogrefield.server.broadcast.MOST_CONNECTIONS", 1)
        with raw_client(address) as client:
            assert is_hung_up_on(client)


@pytest.mark.parametrize(
    "host", ["0.0.0.0", "::", "", "192.0.2.1", "localhost.example.com", "127.0.0.1.example"]
)
def test_any_address_but_loopback_needs_a_token(host, monkeypatch):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: "a stand-in, so that nothing is bound")
    with pytest.raises(InputError, match="needs a token"):
        listen(Address(host), None)
    with pytest.raises(InputError, match="12 to 200"):
        listen(Address(host), "")
    assert listen(Address(host), TOKEN)


def test_a_set_speed_holds_training_to_the_games_time(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr("ogrefield.server.pacing.time", clock)
    reached = {}
    for brain in paced(Trainer(load_level("3v1")), 3, speed=10):
        reached.setdefault(brain.episodes, clock.now)
    assert reached == pytest.approx({0: 0, 1: 5, 2: 10, 3: 15}, abs=0.11)  # an episode lasts 50 s


def test_the_example_runs(serving, monkeypatch, capsys):
    with serving() as (_, address):
        monkeypatch.setattr(sys, "argv", ["spectate", str(address)])
        runpy.run_path(str(Path(__file__).parents[2] / "examples" / "spectate.py"))
    assert "100 episodes" in capsys.readouterr().out
