"""Do neighbouring rows resemble each other? Arrays have one row a variable."""

from typing import NamedTuple

import numpy as np

from lingam_core.stats.arrays import BoolArray, FloatArray
from lingam_core.stats.tails import normal_p

MOST_LAGS = 12


class SerialTests(NamedTuple):
    correlation: FloatArray  # (variables, lags), from lag 1
    p_value: FloatArray  # one a variable


def is_sorted(columns: FloatArray) -> BoolArray:
    """Which variables never fall, or never rise, from one row to the next.

    >>> is_sorted(np.array([[1, 2, 2], [3, 1, 2], [5, 4, 0]])).tolist()
    [True, False, True]
    """
    later, before = columns[:, 1:], columns[:, :-1]
    return np.asarray((later >= before).all(axis=1) | (later <= before).all(axis=1))


def drift_basis(key: FloatArray) -> FloatArray:
    """Slow curves along a table sorted by `key`, which span whatever depends on the key."""
    count = min(20, len(key) // 15)
    place = (np.arange(len(key)) + 0.5) / len(key)
    return np.vstack([np.cos(np.pi * np.arange(1, count + 1)[:, None] * place), key])


def serial_tests(values: FloatArray, drift: FloatArray | None = None) -> SerialTests:
    """Test the autocorrelations of standardised values, after taking out the curves in `drift`.

    Half of the level goes to lag 1 and half is shared among the later lags. Values are
    squashed by tanh, and each sum of products is scaled by its own terms, so that neither heavy
    tails nor a spread that changes along the table raises an alarm.
    """
    n_rows = values.shape[1]
    curves = np.ones((1, n_rows)) if drift is None else np.vstack([np.ones(n_rows), drift])
    basis = np.linalg.qr(curves.T).Q.T
    rest = np.tanh(values)
    rest -= rest @ basis.T @ basis
    squares = rest**2
    total = np.maximum(squares.sum(axis=1), 1e-300)
    sums, z = np.empty((2, len(values), min(MOST_LAGS, max(n_rows // 10, 1))))
    for lag in range(1, sums.shape[1] + 1):
        # Taking out slow curves leaves independent rows slightly anticorrelated.
        bias = -np.vdot(basis[:, lag:], basis[:, :-lag]) / (n_rows - len(basis)) * total
        sums[:, lag - 1] = np.vecdot(rest[:, lag:], rest[:, :-lag]) - bias
        variance = np.vecdot(squares[:, lag:], squares[:, :-lag])
        z[:, lag - 1] = sums[:, lag - 1] / np.sqrt(np.maximum(variance, 1e-300))
    shares = np.r_[max(z.shape[1] - 1, 1), np.ones(z.shape[1] - 1)]
    least = (normal_p(z) * shares.sum() / shares).min(axis=1)
    return SerialTests(sums / total[:, None], np.minimum(least, 1))
