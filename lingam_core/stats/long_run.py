"""Regression tests for rows that follow one another in time.

A weight is tested through the mean of e·u, where e is the effect's residual and u is what the
other parents leave of the cause. When rows are dependent, the variance of that mean is larger
than for independent rows by Bartlett's (1946) factor,

    τ = Σ_k [ρ_ee(k) ρ_uu(k) + ρ_eu(k) ρ_eu(−k)],    over all lags k,

so that n rows are worth n / τ. It is 1 when e is a true innovation, however much rows overlap.
"""

import numpy as np

from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray, reorder

MOST_LAGS = 400  # a yearly cycle in daily data is within reach
MOST_ROWS, MOST_CELLS = 15_000, 200_000
FEWEST_MOVES = 7
CLEAR = 2.5  # standard errors; the squares of hundreds of chance correlations would add up


def copied_columns(values: FloatArray, following: FloatArray, scale: FloatArray) -> BoolArray:
    """Entry [a, b]: column a repeats what column b held a row before, as in sliding windows.

    Row by row, `following` holds the table's next row. A few breaks, as at gaps, are allowed.
    """
    same = np.abs(following[:, :, None] - values[:, None, :]) < 1e-9 * scale
    if not same.any():
        return same[0]
    # A column that seldom changes would match any other of its kind.
    moved = ~np.diagonal(same, axis1=1, axis2=2)[:, :, None]
    followed = (same & moved).sum(axis=0) > np.maximum(0.7 * moved.sum(axis=0), FEWEST_MOVES)
    return followed & (same.mean(axis=0) > 0.7)


def lagged_covariances(centred: FloatArray) -> FloatArray:
    """Entry [k, a, b] is the covariance of column a with column b, k rows earlier."""
    rows = centred[:MOST_ROWS].T
    lags = min(rows.shape[1] // 5, MOST_LAGS, max(MOST_CELLS // len(rows) ** 2, 25))
    size = 1 << (rows.shape[1] + lags).bit_length()
    spectra = np.fft.rfft(rows, size)
    sums = [np.fft.irfft(own * spectra.conj())[:, : lags + 1].copy() for own in spectra]
    return np.ascontiguousarray(np.transpose(sums, (2, 0, 1))) / rows.shape[1]


def variance_inflation(
    lagged: FloatArray, correlation: FloatArray, effect: int, parents: IntArray, n_rows: int
) -> FloatArray:
    """τ for each parent's weight. `lagged` comes from `lagged_covariances`."""
    partial = np.linalg.inv(reorder(correlation, parents))
    # Each column is a combination of the variables: first e, then every parent's u.
    residuals = np.zeros((len(correlation), parents.size + 1))
    residuals[effect, 0], residuals[parents, 0] = 1, -partial @ correlation[effect, parents]
    residuals[parents, 1:] = partial
    covariances = residuals.T @ lagged @ residuals
    sd = np.sqrt(np.maximum(covariances[0].diagonal(), 1e-300))
    rho = covariances[1:] / sd / sd[:, None]
    rho[np.abs(rho) < CLEAR / np.sqrt(min(n_rows, MOST_ROWS))] = 0
    own = np.diagonal(rho, axis1=1, axis2=2)
    return 1 + 2 * (own[:, :1] * own[:, 1:] + rho[:, 0, 1:] * rho[:, 1:, 0]).sum(axis=0)
