"""How often each least-squares weight changes sign when the rows are resampled.

A resample's moments are a weighted sum of the rows' products, so one matrix product serves
hundreds of resamples, and no resampled table is ever built. The columns are whitened in causal
order first, which makes single precision enough however collinear they are.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from lingam_core.stats.arrays import FloatArray, IntArray, rank_of, reorder

BLOCK_ROWS = 256
BATCH_CELLS = 1 << 23  # moments held at once: 32 MB
BATCH_RESAMPLES = 1000
LEAST_VARIANCE = 1e-5  # of a whitened column in a resample; less is rounding


class Signs(NamedTuple):
    negative: IntArray  # [effect, cause]: the resamples with a negative weight
    usable: int  # the resamples whose regressions could be solved


def bootstrap_signs(
    standardised: FloatArray,
    correlation: FloatArray,
    order: IntArray,
    resamples: int,
    rng: np.random.Generator,
    progress: Callable[[float], None],
) -> Signs:
    """Regress every variable on all its predecessors, with an intercept, in each resample."""
    from scipy.linalg.lapack import spotrf, strtrs

    size = len(order)
    # Variable 0 is the constant 1, which gives every regression its intercept.
    whitening = np.eye(size + 1)
    whitening[1:, 1:] = np.linalg.inv(np.linalg.cholesky(reorder(correlation, order)))
    single, lower = np.asfortranarray(whitening, np.float32), np.tri(size + 1, dtype=bool)
    to_white = whitening[1:, 1:][:, rank_of(order)]
    negative, usable = np.zeros((size + 1, size + 1), dtype=np.int32), 0
    square = np.zeros_like(single)
    for moments in _resampled_moments(standardised, to_white, resamples, rng, progress):
        square[lower] = moments
        factor, failed = spotrf(square, lower=True)
        if not failed and factor.diagonal().min() ** 2 > LEAST_VARIANCE:
            # Each row of the solution is an error, x_i − Σ weight · x_j, times a positive number.
            negative += strtrs(factor, single, lower=True)[0] > 0
            usable += 1
    return Signs(reorder(np.tril(negative[1:, 1:], -1), rank_of(order)), usable)


def _resampled_moments(
    rows: FloatArray,
    basis: FloatArray,
    resamples: int,
    rng: np.random.Generator,
    progress: Callable[[float], None],
) -> Iterator[FloatArray]:
    """For each resample, the lower triangle of the mean of yyᵀ, where y = (1, basis · row)."""
    n_rows, width = len(rows), (len(basis) + 1) * (len(basis) + 2) // 2
    batches = max(-(-resamples // BATCH_RESAMPLES), -(-resamples * width // BATCH_CELLS))
    for number, batch in enumerate(np.array_split(np.arange(resamples), batches)):
        moments = np.zeros((batch.size, width), dtype=np.float32)
        for block, counts in _draw_counts(n_rows, batch.size, rng):
            progress((number + block.start / n_rows) / batches)
            moments += counts @ _products(basis @ rows[block].T).T
        moments /= n_rows
        yield from moments


def _draw_counts(
    n_rows: int, resamples: int, rng: np.random.Generator
) -> Iterator[tuple[slice, FloatArray]]:
    """How often each resample holds each row, exactly multinomial, a block of rows at a time."""
    left = np.full(resamples, n_rows)
    for start in range(0, n_rows, BLOCK_ROWS):
        length = min(BLOCK_ROWS, n_rows - start)
        totals = rng.binomial(left, length / (n_rows - start))
        left -= totals
        cells = np.repeat(np.arange(resamples) * length, totals)
        cells += rng.integers(length, size=cells.size, dtype=np.uint16)
        counts = np.bincount(cells, minlength=resamples * length).reshape(resamples, length)
        yield slice(start, start + length), counts.astype(np.float32)


def _products(white: FloatArray) -> FloatArray:
    values = np.vstack([np.ones(white.shape[1]), white], dtype=np.float32)
    first, second = np.tril_indices(len(values))
    return values[first] * values[second]
