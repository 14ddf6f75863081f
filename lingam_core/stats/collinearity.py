"""Columns that are linear combinations of earlier ones, exactly or but for rounding.

A high R² proves nothing: deep in a dense graph, a variable's own error can be a
billionth of its variance. What marks a computed column is that its residual is no
larger than the arithmetic, or the digits that the file kept, can explain.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lingam_core.stats.arrays import FloatArray, IntArray

NEAR = 1e-3  # above this share of unexplained variance, no column is suspected
ARITHMETIC = 8 * np.finfo(float).eps  # the error of a share, for each unit of squared weight
ROWS_FOR_DIGITS = 64
MOST_DIGITS = 10


class Combination(NamedTuple):
    column: int
    parts: IntArray  # the earlier columns that it is made of
    rounded: bool  # it holds only to the digits kept


def combinations(
    values: FloatArray, correlation: FloatArray, sd: FloatArray
) -> Iterator[Combination]:
    """Each column that the earlier ones give, those already found being left out.

    >>> x = np.random.default_rng(0).normal(size=(50, 3))
    >>> x = np.column_stack([x, x[:, 0] - 2 * x[:, 2]])
    >>> [(c.column, c.parts.tolist()) for c in combinations(x, np.corrcoef(x.T), x.std(axis=0))]
    [(3, [0, 2])]
    """
    if _clearly_independent(correlation):
        return
    n_rows, size = values.shape
    rounding = rounding_variance(values[:: max(1, n_rows // ROWS_FOR_DIGITS)], sd)
    whitening = np.zeros((size, size))  # the inverse Cholesky factor of the columns kept
    for column in range(size):
        loadings = whitening @ correlation[column]
        weights = -loadings @ whitening
        weights[column] = 1
        share = weights @ correlation @ weights
        exact = share <= ARITHMETIC * (weights @ weights)
        freedom = max(1, n_rows - 1 - column) / n_rows
        if exact or (share < NEAR and _is_rounding(share / freedom, weights**2 * rounding, column)):
            doubt = np.sqrt(max(share, ARITHMETIC) * (whitening**2).sum(axis=0) / n_rows / freedom)
            clear = np.abs(weights[:column]) >= np.minimum(5 * doubt[:column] + 1e-9, 0.1)
            yield Combination(column, np.flatnonzero(clear), not exact)
        else:
            whitening[column] = weights / np.sqrt(share)


def rounding_variance(values: FloatArray, sd: FloatArray) -> FloatArray:
    """The share of each column's variance that is rounding: step² / 12, for its digits.

    Files keep a number of decimals, or of significant digits, or single precision.
    """
    size = np.abs(values)
    magnitude = 10.0 ** np.floor(np.log10(np.where(size > 1e-290, size, sd)))
    with np.errstate(over="ignore"):
        single = size.astype(np.float32)
        step = np.where((single == size).all(axis=0), np.spacing(single), np.spacing(size))
    powers = 10.0 ** -np.arange(MOST_DIGITS)[:, None, None]
    for steps in (powers, powers * magnitude):
        counts = size / steps
        fits = ((np.abs(counts - counts.round()) < 1e-5) & (counts < 1e10)).all(axis=1)
        step = np.maximum(step, (steps * np.expand_dims(fits, 1)).max(axis=0))
    return np.mean((step / sd) ** 2, axis=0) / 12


def _clearly_independent(correlation: FloatArray) -> bool:
    try:
        return bool(np.linalg.cholesky(correlation).diagonal().min() ** 2 > NEAR)
    except np.linalg.LinAlgError:
        return False


def _is_rounding(share: float, sources: FloatArray, column: int) -> bool:
    """Whether the residual is the rounding of this column, of one other, or of them all.

    A part may be an exact count, which looks rounded and is not. So a residual that is
    merely below a part's rounding is no evidence: it has to match it.
    """
    expected = np.append(sources, sources.sum())
    matched = (share > 0.6 * expected) & (share < 1.5 * expected)
    return bool(share < 1.5 * sources[column] or matched.any())
