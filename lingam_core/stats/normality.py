"""Can an error be told from a Gaussian one?

Shapiro and Wilk's W is the squared correlation between the sorted values and those that a
Gaussian sample would have. Unlike skewness and kurtosis, it also notices several humps.
"""

from functools import lru_cache

import numpy as np
from scipy import special

from lingam_core.stats.arrays import BoolArray, FloatArray

MOST_AT_ONCE = 5000  # Royston's approximation holds from 12 to this many values
FIRST_LOOK = 2000  # rows; a clearly non-Gaussian error is known by then
MOST_ROWS = 100_000
BEYOND_DOUBT = 1e-6
LEVEL = 0.02  # two Gaussian errors must both pass, and do so 96% of the time


def gaussian_quantiles(n_values: int) -> FloatArray:
    """Where the sorted values of a standard Gaussian sample are expected (Blom 1958)."""
    return special.ndtri((np.arange(1, n_values + 1) - 0.375) / (n_values + 0.25))


def normality_p(values: FloatArray) -> FloatArray:
    """The Shapiro-Wilk p-value along the last axis, by Royston's (1992) approximation.

    Longer samples are dealt into equal hands, whose z-scores are pooled.

    >>> bool(normality_p(np.linspace(0, 1, 200)) < 0.001)
    True
    """
    hands = -(-values.shape[-1] // MOST_AT_ONCE)
    size = values.shape[-1] // hands
    dealt = values[..., : size * hands].reshape(*values.shape[:-1], size, hands)
    ranked = dealt.swapaxes(-1, -2).copy()
    ranked.sort()
    ranked -= ranked.mean(axis=-1, keepdims=True)
    weights, mean, sd = _royston(size)
    w = (ranked @ weights) ** 2 / np.maximum(np.vecdot(ranked, ranked), 1e-300)
    z = (np.log(np.maximum(1 - w, 1e-300)) - mean) / sd
    return special.ndtr(-z.sum(axis=-1) / hands**0.5)


@lru_cache(maxsize=16)
def _royston(size: int) -> tuple[FloatArray, float, float]:
    """W's weights, and the mean and sd of log(1 − W) for Gaussian values."""
    weights = gaussian_quantiles(size)
    ends = weights[-2:] / np.linalg.norm(weights) + [
        np.polyval([-3.582633, 5.682633, -1.752461, -0.293762, 0.042981, 0], size**-0.5),
        np.polyval([-2.706056, 4.434685, -2.071190, -0.147981, 0.221157, 0], size**-0.5),
    ]
    weights *= np.sqrt(1 - 2 * ends @ ends) / np.linalg.norm(weights[2:-2])
    weights[-2:], weights[:2] = ends, -ends[::-1]
    mean = np.polyval([0.0038915, -0.083751, -0.31082, -1.5861], np.log(size))
    sd = np.exp(np.polyval([0.0030302, -0.082676, -0.4803], np.log(size)))
    return weights, float(mean), float(sd)


def error_normality(standardised: FloatArray, coefficients: FloatArray) -> FloatArray:
    """The p-value of each error of x = Bx + e. Only doubtful errors cost more than a first look."""
    unmixing = np.eye(len(coefficients)) - coefficients
    p_values = normality_p(unmixing @ _spread_rows(standardised, FIRST_LOOK).T)
    doubtful = p_values > BEYOND_DOUBT
    if len(standardised) > FIRST_LOOK and doubtful.any():
        errors = unmixing[doubtful] @ _spread_rows(standardised, MOST_ROWS).T
        p_values[doubtful] = normality_p(errors)
    return p_values


def near_gaussian(p_values: FloatArray) -> BoolArray:
    """Which errors cannot be told from Gaussian ones, allowing for how many were tested.

    This is Benjamini and Hochberg's step-up rule with the k-th of m p-values held to (k/m)² of
    the level, not k/m. An estimator picks the order whose errors look least Gaussian, so where
    most errors are Gaussian a lone small p-value is cheap.

    >>> near_gaussian(np.array([0.009, 0.5, 0.7])), near_gaussian(np.array([0.008, 0.5, 1e-9]))
    (array([ True,  True,  True]), array([False,  True, False]))
    """
    ranked = np.sort(p_values)
    limits = LEVEL * (np.arange(1, ranked.size + 1) / ranked.size) ** 2
    return p_values > ranked[ranked <= limits].max(initial=-1)


def _spread_rows(table: FloatArray, most: int) -> FloatArray:
    return table[:: -(-len(table) // most)]
