"""The client, against servers that can't be trusted."""

import contextlib
import socket
import threading
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.sync.server import serve

from ogrefield.errors import InputError
from ogrefield.server.address import PORT, Address
from ogrefield.server.messages import read_update, write_greeting, write_progress, write_snapshot
from ogrefield.server.spectator import Spectator
from ogrefield.training.match import Match


@pytest.fixture(scope="module")
def snapshot(brain):
    match = Match(brain.level, brain)
    match.advance(500)
    return match.snapshot()


@contextlib.contextmanager
def mock_server(messages, then=lambda connection: None):
    def attend(connection):
        for message in messages:
            connection.send(message)
        then(connection)

    with serve(attend, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield str(server.socket.getsockname()[1])


def test_a_snapshot_arrives_as_it_left(brain, snapshot):
    arrived = read_update(write_snapshot(snapshot), brain.level, 0)
    for name, value in vars(snapshot).items():
        assert np.array_equal(getattr(arrived, name), value)
        assert type(getattr(arrived, name)) is type(value)


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("origin", lambda old: old * np.nan),
        ("origin", lambda old: old + 1e6),
        ("pickups", lambda old: old[1:]),
        ("target", lambda old: old + 99),
        ("victim", lambda old: old.astype(np.float32)),
        ("doing", lambda old: old - 9),
        ("progress", lambda old: 2.0),
        ("tick", lambda old: np.array([old, old])),
    ],
)
def test_a_snapshot_that_is_unsafe_to_draw_is_refused(brain, snapshot, name, spoil):
    with pytest.raises(ValueError):
        read_update(
            write_snapshot(replace(snapshot, **{name: spoil(getattr(snapshot, name))})), brain.level, 0
        )


@given(data=st.data())
def test_damaged_messages_are_read_or_refused_and_nothing_else(brain, snapshot, data):
    message = bytearray(data.draw(st.sampled_from([write_snapshot(snapshot), write_progress(brain)])))
    start = data.draw(st.integers(0, len(message)))
    message[start : start + data.draw(st.integers(0, 4))] = data.draw(st.binary(max_size=4))
    with contextlib.suppress(ValueError):
        read_update(bytes(message), brain.level, 0)


@pytest.mark.parametrize(
    ("greeting", "message"),
    [
        ("hello", "doesn't answer as an Ogrefield server"),
        (b"\xff\xfe", "doesn't answer as an Ogrefield server"),
        ("[" * 100_000, "doesn't answer as an Ogrefield server"),
        (
            '{"ogrefield": 2, "level": "ogres: 3", "seed": 0, "speed": 1}',
            "doesn't answer as an Ogrefield server",
        ),
        ('{"ogrefield": 1}', "another version"),
    ],
    ids=["text", "bytes", "nested", "bad level", "older"],
)
def test_a_foreign_server_is_refused(greeting, message):
    with mock_server([greeting]) as address, pytest.raises(InputError, match=message):
        Spectator(address)


@pytest.mark.parametrize(
    ("mishap", "message"),
    [
        (lambda connection: connection.socket.shutdown(socket.SHUT_RDWR), "was lost"),
        (lambda connection: connection.send("text"), "doesn't answer"),
    ],
)
def test_after_a_mishap_it_says_why_and_keeps_the_last_picture(brain, snapshot, eventually, mishap, message):
    joined = threading.Event()
    opening = [write_greeting(brain, 1), write_progress(brain), write_snapshot(snapshot)]
    with (
        mock_server(opening, lambda line: joined.wait(60) and mishap(line)) as address,
        Spectator(address) as spectator,
    ):
        joined.set()
        eventually(lambda: spectator.lost)
        assert message in spectator.lost
        spectator.advance(1000)
        assert spectator.snapshot().tick == snapshot.tick + 30


def test_no_server_is_a_clear_message():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match=r"No server answers.*ogrefield serve"):
            Spectator(str(deaf.getsockname()[1]))


def test_addresses_are_read_in_their_usual_forms():
    assert Address.parse("90") == Address.parse("ws://127.0.0.1:90/") == ("127.0.0.1", 90)
    assert Address.parse("den.example") == ("den.example", PORT)
    assert str(Address.parse("[::1]:90")) == "[::1]:90"
    for text in ("", "a:b", "a:99999", "0", "http://a", "me@a", "[::1", "a..b", "a/b"):
        with pytest.raises(InputError, match="HOST:PORT"):
            Address.parse(text)
