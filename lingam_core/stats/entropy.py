"""How far from Gaussian is a sample? Entropy from the gaps between sorted values (Vasicek 1976).

Where values crowd, the gaps are short, so the mean log gap estimates the entropy whatever the
shape. One outlier moves it by little, unlike a formula built on moments.
"""

from functools import lru_cache

import numpy as np
from scipy import special

from lingam_core.stats.arrays import FloatArray

FINEST = 1e-3  # of the sd: no gap counts as shorter
REACH = 0.5
SOFT = 0


def negentropy(values: FloatArray) -> float:
    """The entropy of a standard Gaussian minus that of these values, in nats.

    >>> uniform = np.linspace(-1, 1, 10_000) * np.sqrt(3)
    >>> round(negentropy(uniform), 1)  # ½ log(2πe / 12) = 0.18
    0.2
    """
    return _gaussian_log_gap(len(values)) - _mean_log_gap(np.sort(values))


def _mean_log_gap(ordered: FloatArray) -> float:
    reach = max(round(REACH * len(ordered) ** 0.5), 1)
    gaps = np.empty_like(ordered)
    np.subtract(ordered[2 * reach :], ordered[: -2 * reach], out=gaps[reach:-reach])
    np.subtract(ordered[reach : 2 * reach], ordered[0], out=gaps[:reach])
    np.subtract(ordered[-1], ordered[-2 * reach : -reach], out=gaps[-reach:])
    gaps += FINEST
    return float(np.log(gaps, out=gaps).sum()) / len(gaps)


@lru_cache(maxsize=16)
def _gaussian_log_gap(n_rows: int) -> float:
    return _mean_log_gap(special.ndtri((np.arange(n_rows) + 0.5) / n_rows))


def grain(column: FloatArray) -> float:
    """The step to which a standardised column seems rounded; 0 if no value repeats.

    Two draws from a bell curve tie with a chance of step / (2√π).

    >>> round(grain(np.random.default_rng(0).normal(size=5000).round(1)), 2)
    0.1
    """
    counts = np.unique(column, return_counts=True)[1]
    return float(2 * np.sqrt(np.pi) * (counts @ (counts - 1)) / len(column) / (len(column) - 1))


def spread_ties(columns: FloatArray) -> FloatArray:
    """Blur each row of `columns` over its grain.

    Rounded values have no entropy to speak of until something is regressed out of them, which
    would make each such variable look like a root.
    """
    jitter = np.random.default_rng(0).random(columns.shape[1]) - 0.5
    # The sign makes the jitter turn over with the column.
    steps = np.copysign([grain(column) for column in columns], columns @ jitter)
    return columns + steps[:, None] * jitter
