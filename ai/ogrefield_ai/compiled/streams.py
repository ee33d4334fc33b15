"""Seeded random streams (SplitMix64), small enough to restart at every episode."""

import numpy as np

from ogrefield_ai.compiled.kernels import kernel
from ogrefield_ai.compiled.records import Record

_STRIDE = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIX = np.uint64(0x94D049BB133111EB)


class Stream(Record):
    key: np.uint64
    state: np.uint64
    ahead: np.uint64  # the next draw, worked out beforehand so that nothing waits for it


def make_stream(*names: int) -> Stream:
    """Streams made from different whole numbers are independent."""
    key = np.random.SeedSequence(names).generate_state(1, np.uint64)[0]
    stream = Stream.one(key=key, state=key)
    with np.errstate(over="ignore"):
        _draw_ahead(stream)
    return stream


@kernel
def scramble(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST_MIX
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND_MIX
    return bits ^ (bits >> np.uint64(31))


@kernel
def restart(stream: Stream, episode: int) -> None:
    """An episode's draws depend on the key and its number alone, so that any episode can come first."""
    stream.state = scramble(stream.key + np.uint64(episode))
    _draw_ahead(stream)


@kernel
def _draw_ahead(stream: Stream) -> None:
    stream.state += _STRIDE
    stream.ahead = scramble(stream.state)


@kernel
def random_bits(stream: Stream, count: int) -> int:
    bits = stream.ahead >> np.uint64(64 - count)
    _draw_ahead(stream)
    return int(np.int64(bits))


@kernel
def uniform(stream: Stream) -> float:
    """From 0 up to, but not including, 1."""
    return random_bits(stream, 53) * 2.0**-53


@kernel
def below(stream: Stream, count: int) -> int:
    return int(uniform(stream) * count)
