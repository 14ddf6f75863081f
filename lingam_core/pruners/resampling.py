"""Resampling (the pruner of the 2006 paper's package): does a weight hold up across blocks?

The rows are cut into 10 consecutive blocks, and in each, every variable is regressed on all its
predecessors. As published, an edge is cut when its mean weight is smaller than its standard
deviation over the blocks. That is a t-test on 9 degrees of freedom at α = 0.0115, and other
levels scale the standard deviation.
"""

from functools import partial
from math import sqrt

import numpy as np

from lingam_core.model.evidence import Evidence, Ruling
from lingam_core.model.fit import Fit
from lingam_core.model.messages import InputError, Progress, no_progress, p_text
from lingam_core.stats.arrays import FloatArray, rank_of, reorder
from lingam_core.stats.tails import t_p

BLOCKS = 10
PUBLISHED_ALPHA = float(t_p(sqrt(BLOCKS), BLOCKS - 1))
LEAST_VARIANCE = 1e-9  # of an error within a block, as a share of its variance in all rows


class Resampling:
    """Resampling on one fit. All levels share the regressions."""

    def __init__(self, fit: Fit) -> None:
        n_rows, size = fit.sample.n_rows, fit.sample.n_variables
        length = n_rows // BLOCKS
        if length <= size:
            raise InputError(
                f"Resampling cuts the rows into {BLOCKS} blocks, and each needs more rows than "
                f"the {size} variables: at least {BLOCKS * (size + 1):,} in all, and this table "
                f"has {n_rows:,}. Add rows, choose fewer variables or use another pruner."
            )
        blocks = (slice(block * length, (block + 1) * length) for block in range(BLOCKS))
        factor = np.linalg.cholesky(reorder(fit.sample.correlation, fit.sequence))
        whitening = np.linalg.inv(factor)
        in_order = np.array([_block_weights(fit, rows, whitening) for rows in blocks])
        rank = rank_of(fit.sequence)
        self._weights = weights = in_order[:, rank[:, None], rank]  # [block, effect, cause]
        self._fit = fit
        self._mean, self._sd = weights.mean(axis=0), weights.std(axis=0, ddof=1)
        self._t = self._mean * sqrt(BLOCKS) / np.maximum(self._sd, 1e-100)
        self._p_values = t_p(self._t, BLOCKS - 1)

    def __call__(self, alpha: float, progress: Progress = no_progress) -> Ruling:
        progress(0)
        explain = partial(self._explain, alpha)
        return Ruling(kept=self._p_values <= alpha, explain=explain, trace=self._weights)

    def _explain(self, alpha: float, effect: int, cause: int) -> Evidence:
        edge = effect, cause
        t, p_value = float(self._t[edge]), float(self._p_values[edge])
        verdict, sign = ("Kept", "≤") if p_value <= alpha else ("Cut", ">")
        reason = (
            f"{verdict}: over {BLOCKS} blocks of rows, its standardised weight has mean "
            f"{self._mean[edge]:.3g} and sd {self._sd[edge]:.3g}: t = {t:.2f}, "
            f"{p_text(p_value)} {sign} α = {alpha:.3g}."
        )
        return Evidence("t over blocks", reason, other_predecessors(self._fit, *edge), t, p_value)


def other_predecessors(fit: Fit, effect: int, cause: int) -> tuple[str, ...]:
    """What a regression on all predecessors holds fixed for this edge."""
    order = fit.sequence.tolist()
    return tuple(fit.names[column] for column in order[: order.index(effect)] if column != cause)


def _block_weights(fit: Fit, rows: slice, whitening: FloatArray) -> FloatArray:
    """Least-squares weights within these rows, in causal order."""
    # On whitened columns, a singular block stands out however collinear the whole table is.
    covariance = np.cov(whitening @ fit.sample.standardised[rows, fit.sequence].T)
    # The ridge lets such a block be factored, so that the column at fault can be named.
    factor = np.linalg.cholesky(covariance + LEAST_VARIANCE / 1e4 * np.eye(len(covariance)))
    for place in np.flatnonzero(factor.diagonal()[:-1] ** 2 < LEAST_VARIANCE)[:1]:
        raise InputError(
            f"Resampling needs every column to vary freely within each of {BLOCKS} blocks of "
            f"rows, but in rows {rows.start + 1:,} to {rows.stop:,}, {fit.order[place]!r} is "
            "constant or follows exactly from other columns. If the rows are sorted, shuffle "
            "them; otherwise use another pruner."
        )
    errors = np.linalg.solve(factor, whitening)
    return -np.tril(errors / errors.diagonal()[:, None], -1)
