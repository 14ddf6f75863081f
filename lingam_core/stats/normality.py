"""Can an error be told from a Gaussian one?"""

import numpy as np

from lingam_core.stats.arrays import BoolArray, FloatArray
from lingam_core.stats.tails import chi2_p

MOST_ROWS = 10_000


def near_gaussian(standardised: FloatArray, coefficients: FloatArray) -> BoolArray:
    """Which errors of x = Bx + e pass the Jarque-Bera test of normality at the 5% level."""
    rows = standardised[:: -(-len(standardised) // MOST_ROWS)]
    errors = (np.eye(len(coefficients)) - coefficients) @ rows.T
    squares = errors * errors
    variance = squares.mean(axis=1)
    skewness = np.vecdot(squares, errors) / len(rows) / variance**1.5
    kurtosis = np.vecdot(squares, squares) / len(rows) / variance**2 - 3
    return chi2_p(len(rows) * (skewness**2 / 6 + kurtosis**2 / 24), 2) > 0.05
