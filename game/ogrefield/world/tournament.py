"""A tournament tree: the lowest of many keys, kept up to date in a few steps."""

import numpy as np
from numpy.typing import NDArray

from ogrefield_ai.compiled.hints import keep_branch
from ogrefield_ai.compiled.kernels import kernel

ABSENT = np.iinfo(np.int64).max


def make_tournament(entrants: int) -> NDArray[np.int64]:
    """Node 1 is the root, node n's children are 2n and 2n + 1, and the leaves fill the second half."""
    return np.full(2 << (entrants - 1).bit_length(), ABSENT)


@kernel
def compare(tree: NDArray[np.int64], entrant: int, key: int) -> int:
    """Sets an entrant's key in all but the root, and returns the lowest key among the others."""
    node = len(tree) // 2 + entrant
    others = ABSENT
    if node > 1:  # apart from the loop, which a small cast then barely enters
        tree[node], others = key, tree[node ^ 1]
        node >>= 1
    while node > 1:
        tree[node] = min(key, others)
        others = min(others, tree[node ^ 1])
        node >>= 1
    return others


@kernel
def enter(tree: NDArray[np.int64], entrant: int, key: int) -> None:
    others = compare(tree, entrant, key)
    # A branch, so that whoever reads the winner next need not wait for this key to be worked out.
    tree[1] = others
    if key < others:
        keep_branch()
        tree[1] = key


@kernel
def lowest_but(tree: NDArray[np.int64], entrant: int) -> int:
    """The lowest key among the others."""
    node, others = len(tree) // 2 + entrant, ABSENT
    while node > 1:
        others = min(others, tree[node ^ 1])
        node >>= 1
    return others


@kernel
def winner(tree: NDArray[np.int64]) -> int:
    return tree[1]
