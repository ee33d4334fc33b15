import contextlib
import time

import pytest

from ogrefield.level import load_level
from ogrefield.server.address import Address, listen
from ogrefield.server.broadcast import Broadcast
from ogrefield.server.exhibition import Exhibition
from ogrefield.training.trainer import Trainer


@pytest.fixture(scope="session")
def brain():
    return Trainer(load_level("3v1")).train(100)


@pytest.fixture
def serving(brain):
    """Opens a broadcast on loopback, and gives it with its address."""

    @contextlib.contextmanager
    def serve(exhibition=None, token=None):
        exhibition = exhibition or Exhibition(brain, 1.0)
        with listen(Address(port=0), token) as listener, Broadcast(exhibition, listener, token) as broadcast:
            yield broadcast, Address(port=listener.getsockname()[1])

    return serve


@pytest.fixture
def eventually():
    def wait(condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    return wait
