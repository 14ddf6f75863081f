"""The array types that the library passes around."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

FloatArray = NDArray[np.floating[Any]]
IntArray = NDArray[np.integer[Any]]
BoolArray = NDArray[np.bool_]

# A block of this many numbers stays in the processor's cache while it is worked on.
BLOCK_CELLS = 1 << 16


def freeze(result: object) -> None:
    """Make the arrays of a frozen dataclass read-only: frozen=True only stops rebinding."""
    for name, value in vars(result).items():
        if isinstance(value, np.ndarray) and value.flags.writeable:
            view = value.view()
            view.flags.writeable = False
            object.__setattr__(result, name, view)


def row_blocks(n_rows: int, width: int) -> Iterator[slice]:
    """Cut a tall table into blocks, so that temporaries do not grow with the rows."""
    step = max(BLOCK_CELLS // width, 1024)
    return (slice(start, start + step) for start in range(0, n_rows, step))


def rank_of(order: IntArray) -> IntArray:
    """Each variable's position in an order.

    >>> rank_of(np.array([2, 0, 1])).tolist()
    [1, 2, 0]
    """
    return order.argsort()


def earlier(order: IntArray) -> BoolArray:
    """The edges that an order allows: entry [i, j] is true when j comes before i."""
    rank = rank_of(order)
    return rank[:, None] > rank


def reorder(matrix: NDArray[Any], order: IntArray) -> NDArray[Any]:
    """Permute rows and columns alike. `reorder(m, rank_of(order))` undoes it."""
    return matrix.take(order, axis=0).take(order, axis=1)
