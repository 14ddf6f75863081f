"""Sampling variances of the entries of ICA's W (Shimizu et al. 2006, section 6)."""

from collections.abc import Callable

import numpy as np

from lingam_core.stats.arrays import FloatArray, IntArray, rank_of, reorder, row_blocks


def unmixing_variance(
    centred: FloatArray,
    unmixing: FloatArray,
    *,
    corrected: bool,
    progress: Callable[[float], None] = lambda done: None,
) -> FloatArray:
    """The asymptotic variance of each W[i, j], in O(np³).

    With y = Wx, g = tanh, β = mean(y g(y)), δ = mean g′(y) and κ = β − δ, one row moves
    W[i] by Σ_k ε_ik W[k], where ε_ii = (1 − y_i²) / 2 and

        ε_ik = [y_k g(y_i) − y_i g(y_k) − (β_i − δ_k) y_i y_k] / (κ_i + κ_k).

    As published, κ_i + κ_k can be near 0 when flat and peaked errors are mixed, and the variance
    explodes. `corrected` centres g(y_i) and multiplies g(y_i), β_i and δ_i by sign(κ_i).
    """
    n_rows = len(centred)
    sources = unmixing @ centred.T
    squashed = np.tanh(sources)
    beta = np.vecdot(sources, squashed) / n_rows
    delta = 1 - np.vecdot(squashed, squashed) / n_rows
    if corrected:
        signs = np.copysign(1.0, beta - delta)
        squashed -= squashed.mean(axis=1, keepdims=True)
        squashed *= signs[:, None]
        beta, delta = beta * signs, delta * signs
    kappa = beta - delta
    squashed -= delta[:, None] * sources  # now ε_ik's numerator is y_k·own_i − y_i·squashed_k
    variance = np.empty_like(unmixing)
    for i, source in enumerate(sources):
        progress(i / len(sources))
        own, divisor = squashed[i] - kappa[i] * source, (kappa[i] + kappa)[:, None]
        scatter = np.zeros_like(unmixing)
        for rows in row_blocks(*centred.shape):
            influence = (sources[:, rows] * own[rows] - squashed[:, rows] * source[rows]) / divisor
            influence[i] = (1 - source[rows] ** 2) / 2
            scatter += influence @ influence.T
        variance[i] = np.vecdot(unmixing.T @ scatter, unmixing.T)
    return variance / n_rows**2 * ((n_rows - 1) / n_rows) ** 2


def least_squares_z(
    coefficients: FloatArray, error_sd: FloatArray, order: IntArray, n_rows: float
) -> FloatArray:
    """Wald statistics of standardised weights from regressions on all predecessors.

    The inverse correlation matrix of the first i variables is Σ_{k<i} w_k w_kᵀ, where w_k is row
    k of (I − B) over its error sd; so one running sum gives every standard error.
    """
    n_variables = len(order)
    weights, sd = reorder(coefficients, order), error_sd[order][:, None]
    squares = ((np.eye(n_variables) - weights) / sd) ** 2
    inflation = np.where(np.tri(n_variables, k=-1), np.cumsum(squares, axis=0) - squares, 1)
    freedom = np.maximum(n_rows - 1 - np.arange(n_variables), 1)[:, None]
    return reorder(weights / sd * np.sqrt(freedom / inflation), rank_of(order))


def wald_z(
    centred: FloatArray,
    order: IntArray,
    coefficients: FloatArray,
    error_sd: FloatArray,
    unmixing: FloatArray | None,
    *,
    corrected: bool,
    progress: Callable[[float], None] = lambda done: None,
) -> FloatArray:
    """Each weight over its standard error: from ICA's W if there is one, else by least squares."""
    if unmixing is None:
        return least_squares_z(coefficients, error_sd, order, len(centred))
    variance = unmixing_variance(centred, unmixing, corrected=corrected, progress=progress)
    return -unmixing * np.sign(unmixing.diagonal())[:, None] / np.sqrt(variance)
