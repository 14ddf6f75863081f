"""P-values of the usual statistics, from `scipy.special`, which imports fast."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special


def normal_p(z: ArrayLike) -> Any:
    """Two-sided p-value of a standard normal statistic."""
    return 2 * special.ndtr(-np.abs(z))


def t_p(t: ArrayLike, freedom: ArrayLike) -> Any:
    """Two-sided p-value of Student's t."""
    return 2 * special.stdtr(freedom, -np.abs(t))


def chi2_p(statistic: ArrayLike, freedom: ArrayLike) -> Any:
    """Upper tail of χ²."""
    return special.chdtrc(freedom, statistic)


def normal_cutoff(alpha: float) -> float:
    """The |z| above which a two-sided test rejects.

    >>> round(normal_cutoff(0.05), 2)
    1.96
    """
    return float(-special.ndtri(alpha / 2))


def t_cutoff(alpha: float, freedom: ArrayLike) -> Any:
    """The |t| above which a two-sided test rejects.

    >>> round(float(t_cutoff(0.05, 9)), 2)
    2.26
    """
    return -special.stdtrit(freedom, alpha / 2)
