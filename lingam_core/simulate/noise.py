"""Error distributions. Each draws values with mean 0 and variance 1."""

from collections.abc import Callable
from functools import partial
from math import gamma, pi, sqrt

import numpy as np

from lingam_core.stats.arrays import FloatArray

Noise = Callable[[np.random.Generator, int], FloatArray]


def power_noise(rng: np.random.Generator, n_rows: int, exponent: float) -> FloatArray:
    """sign(z)|z|^q for normal z: flat below q = 1, Gaussian at 1 and heavy-tailed above."""
    z = rng.standard_normal(n_rows)
    variance = 2**exponent * gamma(exponent + 0.5) / sqrt(pi)
    return np.sign(z) * np.abs(z) ** exponent / sqrt(variance)


def _shimizu_2006(rng: np.random.Generator, n_rows: int) -> FloatArray:
    exponent = rng.uniform(0.5, 1.6)
    # Uniform on [0.5, 0.8] and [1.2, 2.0], which leaves out the near-Gaussian exponents.
    return power_noise(rng, n_rows, exponent + 0.4 * (exponent > 0.8))


def _student(rng: np.random.Generator, n_rows: int, freedom: int) -> FloatArray:
    return rng.standard_t(freedom, n_rows) * sqrt((freedom - 2) / freedom)


def _uniform(rng: np.random.Generator, n_rows: int) -> FloatArray:
    return rng.uniform(-sqrt(3), sqrt(3), n_rows)


def _laplace(rng: np.random.Generator, n_rows: int) -> FloatArray:
    return rng.laplace(scale=sqrt(0.5), size=n_rows)


def _exponential(rng: np.random.Generator, n_rows: int) -> FloatArray:
    return rng.exponential(size=n_rows) - 1


def _two_laplaces(rng: np.random.Generator, n_rows: int) -> FloatArray:
    return (rng.choice([-1, 1], n_rows) + 0.5 * _laplace(rng, n_rows)) / sqrt(1.25)


def _mixture(weights: list[float], means: list[float], sds: list[float] | float) -> Noise:
    share = np.array(weights) / sum(weights)
    centre = np.array(means) - share @ means
    spread = np.broadcast_to(sds, share.shape)
    total_sd = sqrt(share @ (centre**2 + spread**2))

    def draw(rng: np.random.Generator, n_rows: int) -> FloatArray:
        part = rng.choice(share.size, n_rows, p=share)
        return rng.normal(centre[part], spread[part]) / total_sd

    return draw


# The 18 distributions of Bach and Jordan (2002), as used by Shimizu et al. (2011).
BACH_JORDAN: tuple[Noise, ...] = (
    partial(_student, freedom=3),
    _laplace,
    _uniform,
    partial(_student, freedom=5),
    _exponential,
    _two_laplaces,
    *(_mixture([1, 1], [-0.5, 0.5], sd) for sd in (0.15, 0.4, 0.5)),
    _mixture([1, 3], [-0.5, 0.5], 0.15),
    *(_mixture([1, 2], [-0.7, 0.5], sd) for sd in (0.4, 0.5)),
    _mixture([1, 2, 2, 1], [-1, -0.33, 0.33, 1], 0.16),
    _mixture([1, 2, 2, 1], [-1, -0.2, 0.2, 1], [0.2, 0.3, 0.3, 0.2]),
    _mixture([1, 2, 2, 1], [-0.7, -0.2, 0.2, 0.7], [0.2, 0.3, 0.3, 0.2]),
    _mixture([1, 1, 2, 1], [-1, 0.3, -0.3, 1.1], 0.2),
    _mixture([1, 3, 2, 0.5], [-1, -0.2, 0.3, 1], [0.2, 0.3, 0.2, 0.2]),
    _mixture([1, 2, 2, 1], [-0.8, -0.2, 0.2, 0.5], [0.22, 0.3, 0.3, 0.2]),
)

# The papers' two choices draw a new distribution on every call, and so for every variable.
NOISES: dict[str, Noise] = {
    "2006": _shimizu_2006,
    "2011": lambda rng, n_rows: BACH_JORDAN[rng.integers(len(BACH_JORDAN))](rng, n_rows),
    "uniform": _uniform,
    "laplace": _laplace,
    "exponential": _exponential,
    "student-t": partial(_student, freedom=5),
    "bimodal": _mixture([1, 1], [-0.5, 0.5], 0.15),
    "gaussian": lambda rng, n_rows: rng.standard_normal(n_rows),
}
