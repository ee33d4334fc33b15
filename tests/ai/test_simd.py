"""Vector lanes against numpy."""

import numpy as np
import pytest

from ogrefield_ai.compiled import simd
from ogrefield_ai.compiled.entries import Compiler
from ogrefield_ai.compiled.records import Record, block


class Vectors(Record):
    given: np.ndarray
    worked: np.ndarray
    joined: np.ndarray


def arithmetic(vectors):
    a, b = simd.load(vectors.given, 0), simd.load(vectors.given, 1)
    simd.store(vectors.worked, 0, a + b)
    simd.store(vectors.worked, 1, 2 - a)
    simd.store(vectors.worked, 2, a * 0.5)
    simd.store(vectors.worked, 3, a / b)
    simd.store(vectors.worked, 4, simd.where_above(a, b, a, -1.0))
    simd.store(vectors.joined, 0, simd.join(a, b))
    return simd.total(a)


def rank_all(vectors, order, values):
    lanes, rank = simd.load(vectors.given, 0), -1
    for place in range(len(order)):
        rank = simd.next_lowest(lanes, rank)
        order[place], values[place] = simd.ranked_lane(lanes, rank), simd.ranked_value(rank)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    compiler = Compiler(tmp_path_factory.mktemp("compiled"), [])
    return lambda function, *arguments: compiler.entry(function, *arguments)(*arguments)


def make_vectors(width):
    shapes = {"given": (2, width), "worked": (6, width), "joined": (1, 2 * width)}
    return Vectors.sized(**{name: block(np.float32, *shape) for name, shape in shapes.items()}).one()


@pytest.mark.parametrize("width", [4, 32])
def test_each_operation_works_lane_by_lane_and_writes_only_its_row(run, width):
    vectors = make_vectors(width)
    a, b = vectors.given[:] = np.random.default_rng(width).normal(size=(2, width)).astype(np.float32)
    b[0] = vectors.given[1, 0] = a[0]  # equal is not above
    total = run(arithmetic, vectors)
    expected = [a + b, 2 - a, a * 0.5, a / b, np.where(a > b, a, -1), np.zeros(width)]
    assert vectors.worked.tolist() == np.array(expected, np.float32).tolist()
    assert vectors.joined[0].tolist() == [*a, *b]
    assert total == pytest.approx(a.sum(dtype=float), abs=1e-5)


@pytest.mark.parametrize("width", [4, 32])
def test_ranks_go_up_through_every_lane_once_with_equals_in_their_order(run, width):
    vectors, random = make_vectors(width), np.random.default_rng(0)
    order, values = np.zeros(width, np.int64), np.zeros(width, np.float32)
    for _ in range(200):
        lanes = vectors.given[0] = random.choice([0, 1e-3, 0.7, 1, 1.001, 25, 9e4, 1e30], width)
        run(rank_all, vectors, order, values)
        assert order.tolist() == np.argsort(lanes, kind="stable").tolist()
        assert values == pytest.approx(np.sort(lanes), rel=1e-5)
