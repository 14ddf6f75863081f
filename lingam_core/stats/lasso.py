"""The adaptive lasso (Zou 2006) of every variable at once, from a correlation matrix.

For one variable with least-squares weights b, it minimises

    ½ (unexplained share of the variance) + λ Σ_j |β_j| / |b_j|,

so that weights which least squares finds small are pushed hardest to zero. As λ falls, β moves
along straight lines that bend where a predictor enters or leaves (Efron et al. 2004). BIC picks
one of those bends. All variables take their steps together, which leaves few calls to NumPy.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from lingam_core.stats.arrays import BoolArray, FloatArray
from lingam_core.stats.regression import pad, pad_sets

# A path is left once its size alone costs more than its best BIC, even if this many predictors
# were to drop out again. On sparse graphs that skips nearly all of it.
SPARE_PREDICTORS = 2


class Lasso(NamedTuple):
    weights: FloatArray  # [effect, cause], standardised and shrunk
    penalty: FloatArray  # the λ that BIC chose for each effect


def adaptive_lasso(
    correlation: FloatArray,
    least_squares: FloatArray,
    free: BoolArray,
    n_rows: int,
    progress: Callable[[float], None],
) -> Lasso:
    """Shrink each row of `least_squares`, whose zeros are not predictors.

    Predictors in `free` are not penalised. BIC takes its noise variance from least squares.

    >>> correlation = np.array([[1, 0, 0.6], [0, 1, 0.01], [0.6, 0.01, 1]])
    >>> free = np.zeros((3, 3), bool)
    >>> lasso = adaptive_lasso(correlation, np.tril(correlation, -1), free, 100, lambda done: None)
    >>> lasso.weights[2].round(2).tolist()
    [0.6, 0.0, 0.0]
    """
    size, price = len(correlation), np.log(n_rows)
    unexplained = np.maximum(1 - np.vecdot(least_squares, correlation), 1e-16)
    precision = (n_rows - np.count_nonzero(least_squares, axis=1) - 1) / unexplained
    best, best_bic = Lasso(np.zeros((size, size)), np.zeros(size)), np.full(size, np.inf)
    paths = _Paths(correlation, least_squares, free)
    # Paths rarely have more bends than predictors; the bound only guards against rounding.
    for _ in range(8 * size):
        effects, count = paths.effects, (paths.weights != 0).sum(axis=1)
        bic = paths.extra_unexplained * precision[effects] + price * count
        better = bic < best_bic[effects]
        winners = effects[better]
        best_bic[winners] = bic[better]
        best.weights[winners], best.penalty[winners] = paths.weights[better], paths.penalty[better]
        going = (paths.penalty > 0) & (price * (count - SPARE_PREDICTORS) < best_bic[effects])
        progress(1 - going.sum() / size)
        if not going.any():
            break
        paths.advance(going)
    return best


class _Paths:
    """The lasso paths of the effects that are still being followed, one a row."""

    def __init__(self, correlation: FloatArray, least_squares: FloatArray, free: BoolArray) -> None:
        self._correlation, self._padded = correlation, pad(correlation)
        self._least_squares, self._free = least_squares, free
        self.effects = np.arange(len(correlation))
        self.weights = self._solve(free, correlation) if free.any() else np.zeros(free.shape)
        self._measure()
        pull = np.abs(self._slope * least_squares) * ~free
        self.penalty = pull.max(axis=1)
        self._active = free.copy()
        self._active[self.effects, pull.argmax(axis=1)] = True

    def advance(self, going: BoolArray) -> None:
        """Move these paths on to their next bend, and drop the others."""
        self.effects = effects = self.effects[going]
        weights, active, penalty = self.weights[going], self._active[going], self.penalty[going]
        scale = np.abs(self._least_squares[effects])
        penalised = (scale > 0) & ~self._free[effects]
        pull = self._slope[going] * scale  # ±λ for an active predictor, and less for the others
        with np.errstate(divide="ignore", invalid="ignore"):
            direction = self._solve(active, np.where(penalised, np.sign(pull) / scale, 0))
            drift = direction @ self._correlation * scale
            rises = np.where(drift < 1, (penalty[:, None] - pull) / (1 - drift), np.inf)
            falls = np.where(drift > -1, (penalty[:, None] + pull) / (1 + drift), np.inf)
            leaves = np.where(weights * direction < 0, -weights / direction, np.inf)
        distance = np.where(penalised, np.where(active, leaves, np.minimum(rises, falls)), np.inf)
        bend = np.arange(effects.size), distance.argmin(axis=1)
        step = np.minimum(np.maximum(distance[bend], 0), penalty)
        weights += step[:, None] * direction
        active[bend] ^= step < penalty
        self.weights, self._active, self.penalty = weights * active, active, penalty - step
        self._measure()

    def _measure(self) -> None:
        shortfall = self._least_squares[self.effects] - self.weights
        self._slope = shortfall @ self._correlation  # each predictor's covariance with the residual
        self.extra_unexplained = np.vecdot(shortfall, self._slope)

    def _solve(self, members: BoolArray, right: FloatArray) -> FloatArray:
        """R⁻¹ · right within each row's members, and zero outside them."""
        size, rows = members.shape[1], np.arange(len(members))[:, None]
        chosen = pad_sets(members)
        wide = np.zeros((len(members), 2 * size))
        wide[:, :size] = right * members
        blocks = self._padded[chosen[:, :, None], chosen[:, None, :]]
        wide[rows, chosen] = np.linalg.solve(blocks, wide[rows, chosen][:, :, None])[:, :, 0]
        return wide[:, :size]
