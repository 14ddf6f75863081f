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
from lingam_core.model.messages import Caveat, InputError, Progress, no_progress, p_text
from lingam_core.stats.arrays import FloatArray, IntArray, rank_of, reorder
from lingam_core.stats.tails import t_p

BLOCKS = 10
PUBLISHED_ALPHA = float(t_p(sqrt(BLOCKS), BLOCKS - 1))
LEAST_VARIANCE = 1e-9  # of an error within a block, as a share of its variance in all rows
SHUFFLED = Caveat(
    "shuffled-blocks",
    "Resampling shuffled the rows first, because in a block of consecutive rows a column was "
    "constant or followed exactly from others, as happens in a sorted table.",
)


class Resampling:
    """Resampling on one fit. All levels share the regressions."""

    def __init__(self, fit: Fit) -> None:
        n_rows, size = fit.sample.n_rows, fit.sample.n_variables
        if n_rows // BLOCKS <= size:
            raise InputError(
                f"Resampling cuts the rows into {BLOCKS} blocks, and each needs more rows than "
                f"the {size} variables: at least {BLOCKS * (size + 1):,} in all, and this table "
                f"has {n_rows:,}. Add rows, choose fewer variables or use another pruner."
            )
        self._caveats: tuple[Caveat, ...] = ()
        try:
            weights = _block_weights(fit, np.arange(n_rows))
        except InputError:
            weights = _block_weights(fit, np.random.default_rng(fit.seed).permutation(n_rows))
            self._caveats = (SHUFFLED,)
        self._weights = weights
        self._fit = fit
        self._mean, self._sd = weights.mean(axis=0), weights.std(axis=0, ddof=1)
        self._t = self._mean * sqrt(BLOCKS) / np.maximum(self._sd, 1e-100)
        self._p_values = t_p(self._t, BLOCKS - 1)

    def __call__(self, alpha: float, progress: Progress = no_progress) -> Ruling:
        progress(0)
        explain = partial(self._explain, alpha)
        kept = self._p_values <= alpha
        return Ruling(kept=kept, explain=explain, trace=self._weights, caveats=self._caveats)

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


def _block_weights(fit: Fit, rows: IntArray) -> FloatArray:
    """Least-squares weights in each block of these rows, indexed [block, effect, cause]."""
    order, rank = fit.sequence, rank_of(fit.sequence)
    # On whitened columns, a singular block stands out however collinear the whole table is.
    whitening = np.linalg.inv(np.linalg.cholesky(reorder(fit.sample.correlation, order)))
    blocks = rows[: rows.size // BLOCKS * BLOCKS].reshape(BLOCKS, -1)
    columns, to_white = fit.sample.standardised.T, whitening[:, rank]
    covariances = np.array([np.cov(to_white @ columns.take(block, axis=1)) for block in blocks])
    # The ridge lets such a block be factored, so that the column at fault can be named.
    factors = np.linalg.cholesky(covariances + LEAST_VARIANCE / 1e4 * np.eye(order.size))
    least = factors.diagonal(axis1=1, axis2=2).min(axis=0) ** 2
    for place in np.flatnonzero(least[:-1] < LEAST_VARIANCE)[:1]:
        raise InputError(
            f"Resampling needs every column to vary freely within each of {BLOCKS} blocks of "
            f"rows, but in one block {fit.order[place]!r} is constant or follows exactly from "
            "other columns, even with the rows shuffled. Set it aside or use another pruner."
        )
    errors = np.linalg.solve(factors, whitening)
    weights = -np.tril(errors / errors.diagonal(axis1=1, axis2=2)[:, :, None], -1)
    return weights[:, rank[:, None], rank]
