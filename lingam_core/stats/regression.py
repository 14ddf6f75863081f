"""Least squares from a correlation matrix, at a cost that does not depend on the rows.

Weights are standardised, and matrices are indexed [effect, cause].
"""

from typing import NamedTuple

import numpy as np

from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray, rank_of, reorder


class Regression(NamedTuple):
    """One variable regressed on some others."""

    weights: FloatArray
    unexplained: float  # the residual's share of the variance
    inflation: FloatArray  # each predictor's variance inflation factor

    def t_statistics(self, n_rows: float) -> FloatArray:
        """Each weight over its standard error, on n − predictors − 1 degrees of freedom."""
        freedom = n_rows - self.weights.size - 1
        return self.weights * np.sqrt(freedom / self.unexplained / self.inflation)


def regress(correlation: FloatArray, target: int, predictors: IntArray) -> Regression:
    """Regress one variable on others, with an intercept.

    >>> regress(np.array([[1, 0.6], [0.6, 1]]), 1, np.array([0])).unexplained
    0.64
    """
    precision = np.linalg.inv(reorder(correlation, predictors))
    shared = correlation[target].take(predictors)
    weights = precision.dot(shared)
    unexplained = max(1.0 - float(weights.dot(shared)), 1e-16)
    return Regression(weights, unexplained, precision.diagonal())


def regress_on_parents(correlation: FloatArray, parents: BoolArray) -> FloatArray:
    """The weights of every variable on its parents in a graph, all in one batched solve."""
    size = len(correlation)
    chosen, padded = pad_sets(parents), pad(correlation)
    rows = np.arange(size)[:, None]
    blocks = padded[chosen[:, :, None], chosen[:, None, :]]
    weights = np.zeros((size, 2 * size))
    weights[rows, chosen] = np.linalg.solve(blocks, padded[rows, chosen][:, :, None])[:, :, 0]
    return weights[:, :size]


def regress_in_order(correlation: FloatArray, order: IntArray) -> tuple[FloatArray, FloatArray]:
    """Regress every variable on all its predecessors: the weights and the residual sds.

    With correlation = LLᵀ in that order, the residuals are diag(L) L⁻¹ x.
    """
    factor = np.linalg.cholesky(reorder(correlation, order))
    residual_sd = factor.diagonal()
    weights = np.tril(-residual_sd[:, None] * np.linalg.inv(factor), -1)
    rank = rank_of(order)
    return reorder(weights, rank), residual_sd[rank]


def pad(correlation: FloatArray) -> FloatArray:
    """Add as many uncorrelated dummy variables as there are real ones."""
    size = len(correlation)
    padded = np.eye(2 * size)
    padded[:size, :size] = correlation
    return padded


def pad_sets(members: BoolArray) -> IntArray:
    """Turn sets of variables, one a row, into index lists of equal length.

    Short lists are filled with the dummies of `pad`, which change no regression.

    >>> pad_sets(np.array([[True, False, True], [False, True, False]])).tolist()
    [[0, 2], [1, 3]]
    """
    size = members.shape[1]
    chosen = np.arange(size, 2 * size) - size * members
    chosen.sort(axis=1)
    return chosen[:, : max(members.sum(axis=1).tolist())]
