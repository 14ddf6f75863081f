"""Tell a misrecorded row from a heavy tail.

Independent errors are extreme one at a time, and such rows are LiNGAM's best evidence. A wrong
value is not passed on to the variable's effects, so it makes several errors extreme at once.
"""

from collections.abc import Callable

import numpy as np
from scipy import special

from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray, row_blocks

FAR = 1e-4  # the chance that a Gaussian row counts as far
MOST_FAR = 0.1  # of the rows
TRIMMING_ROUNDS = 4
EXTREME, WILD = 3.0, 6.0  # sds
EXCESS = 6  # strays must be this many times as common as chance would make them
CHANCE, WILD_CHANCE = 0.001, 0.025  # and this unlikely; one wild row in 100 can do no better


def far_rows(table: FloatArray, tick: Callable[[], None] = lambda: None) -> BoolArray:
    """Rows far from the rest by Mahalanobis distance, which favours no causal order."""
    n_rows, size = table.shape
    far = np.zeros(n_rows, dtype=bool)
    most = min(int(MOST_FAR * n_rows), (n_rows - size - 3) // 2)
    for _ in range(TRIMMING_ROUNDS):
        tick()
        near = n_rows - np.count_nonzero(far)
        mean, whitening = _whitening(table, ~far, np.arange(size))
        blocks = ((table[rows] - mean) @ whitening.T for rows in row_blocks(n_rows, size))
        leverage = np.concatenate([np.vecdot(block, block) for block in blocks]) / near
        limit = special.betaincinv(size / 2, (near - size - 1) / 2, 1 - FAR)
        found = np.flatnonzero((leverage > limit) & ~far)
        found = found[np.argsort(-leverage[found])[: max(most - (n_rows - near), 0)]]
        wider = far.copy()
        wider[found] = True
        if not found.size or not spans(table, ~wider):
            break
        far = wider
    return far


def stray_rows(table: FloatArray, far: BoolArray, order: IntArray) -> BoolArray:
    """The far rows in which, given this order, two errors are extreme more often than by chance."""
    if not far.any():
        return far
    n_rows = len(table)
    second, first = _two_largest_errors(table, ~far, order)
    bars = np.sort(second[far & (second > EXTREME)])
    seen = np.arange(len(bars), 0, -1)
    once = 1 - np.searchsorted(np.sort(first), bars) / n_rows
    # If a share q of the rows has an error past a bar, then by chance about q²/2 has two.
    expected = n_rows * once**2 / 2
    unlikely = special.gammainc(seen, expected) < np.where(bars > WILD, WILD_CHANCE, CHANCE)
    telling = unlikely & (seen >= EXCESS * expected)
    return far & (second >= bars[telling].min(initial=np.inf))


def _two_largest_errors(table: FloatArray, near: BoolArray, order: IntArray) -> FloatArray:
    mean, whitening = _whitening(table, near, order)
    n_near, largest = np.count_nonzero(near), np.empty((2, len(table)))
    for rows in row_blocks(*table.shape):
        squares = ((table[rows] - mean) @ whitening.T) ** 2
        # A prediction from extreme predecessors is itself unsure.
        doubt = 1 + (squares.cumsum(axis=1) - squares) / n_near
        squares *= (1 - np.arange(1, len(order) + 1) / n_near) / doubt
        largest[:, rows] = np.sort(squares, axis=1)[:, -2:].T
    return np.sqrt(largest)


def _whitening(
    table: FloatArray, chosen: BoolArray, order: IntArray
) -> tuple[FloatArray, FloatArray]:
    """The chosen rows' mean, and the matrix that gives their standardised errors in this order."""
    mean, covariance = _moments(table, chosen)
    whitening = np.empty_like(covariance)
    whitening[:, order] = np.linalg.inv(np.linalg.cholesky(covariance[order[:, None], order]))
    return mean, whitening


def spans(table: FloatArray, chosen: BoolArray) -> bool:
    """False if these rows leave a column constant, or a combination of the others."""
    covariance = _moments(table, chosen)[1]
    sd = np.sqrt(covariance.diagonal())
    return bool(sd.min() > 1e-9 and np.linalg.eigvalsh(covariance / sd / sd[:, None])[0] > 1e-12)


def _moments(table: FloatArray, chosen: BoolArray) -> tuple[FloatArray, FloatArray]:
    count = np.count_nonzero(chosen)
    mean = chosen @ table / count
    blocks = ((table[rows] - mean) * chosen[rows, None] for rows in row_blocks(*table.shape))
    return mean, np.asarray(sum(block.T @ block for block in blocks)) / count
