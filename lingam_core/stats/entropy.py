"""How far from Gaussian is a sample? Its entropy, as the likelihood of densities that fit it.

The likelihood is averaged over two kinds of density. Smooth shapes, from heavy-tailed to flat and
skewed, need few rows. Kernel estimates, each value judged by the others, can follow any shape.
All are tabulated on one grid, which is finest near the centre, so a sample costs one histogram
and three small products.
"""

from functools import cache
from math import e, log, pi, sqrt
from typing import NamedTuple

import numpy as np

from lingam_core.stats.arrays import FloatArray

GAUSSIAN_ENTROPY = log(2 * pi * e) / 2
# The grid is even in asinh(u / CORE), from −EDGE to EDGE, which reaches 13 sds.
CORE, EDGE = 0.5, 4.0
MANY_ROWS = 1500  # from here on, finer detail can be told from noise
# (b, ν) in (1 + |x|^b / ν)^(−(ν + 1) / b): Laplace is b = 1, Student's t is b = 2 and the Gaussian
# its limit, and a large b is nearly uniform.
SHAPES = (
    *((1, 5), (1, 100), (1.4, 5), (1.4, 100)),
    *((2, 2.5), (2, 4), (2, 8), (2, 1000)),
    *((2.8, 1000), (4, 1000), (10, 1000)),
)
SKEWS = (1, 1.25, 1.7, 3)  # one side is stretched by this, and the other shrunk
GAUSSIAN = SHAPES.index((2, 1000)) * len(SKEWS)
HEAD_START = 2.5  # nats for the Gaussian, so that chance bumps in a bell curve count for little
# The number of knots, and the kernels' bandwidths at the centre. They widen in the tails.
COARSE, FINE = (64, (0.08, 0.14, 0.25, 0.45)), (160, (0.03, 0.06, 0.12, 0.3))


def negentropy(values: FloatArray) -> float:
    """The entropy of a Gaussian as wide as these centred values, minus theirs, in nats.

    >>> uniform = np.linspace(-1, 1, 10_000) * np.sqrt(3)
    >>> round(negentropy(uniform), 1)  # ½ log(2πe / 12) = 0.18
    0.2
    """
    n_rows = len(values)
    tables = _tables(*(FINE if n_rows >= MANY_ROWS else COARSE))
    # This is the sd of a Gaussian, and is moved less than the sd by a heavy tail.
    scale = sqrt(pi / 2) * float(np.abs(values).sum()) / n_rows + 1e-12
    counts = _histogram(np.arcsinh(values * (1 / (CORE * scale))), len(tables.floor))
    others = np.maximum((counts @ tables.kernels).reshape(tables.own.shape) - tables.own, 0)
    log_densities = np.log((others + tables.floor) / n_rows)
    fits = np.concatenate([tables.log_shapes @ counts, log_densities @ counts])
    fits[GAUSSIAN] += HEAD_START
    best = fits.max()
    log_mean = float(best) + log(np.exp(fits - best).sum() / len(fits))
    return (
        log_mean / n_rows + log((sqrt(values @ values / n_rows) + 1e-12) / scale) + GAUSSIAN_ENTROPY
    )


def _histogram(places: FloatArray, n_knots: int) -> FloatArray:
    """Share each value between the knots on either side of it. `places` is overwritten."""
    np.minimum(places, EDGE - 1e-9, out=places)
    np.maximum(places, -EDGE, out=places)
    places += EDGE
    places *= (n_knots - 1) / (2 * EDGE)
    below = places.astype(np.intp)
    places -= below
    upper = np.bincount(below, places, n_knots)
    counts = np.bincount(below, minlength=n_knots).astype(float) - upper
    counts[1:] += upper[:-1]
    return counts


class _Tables(NamedTuple):
    log_shapes: FloatArray  # [shape, knot]
    kernels: FloatArray  # [knot, bandwidth × knot]
    own: FloatArray  # [bandwidth, knot]: what a value adds to the density at itself
    floor: FloatArray  # a heavy-tailed density, worth one value


@cache
def _tables(n_knots: int, widths_at_centre: tuple[float, ...]) -> _Tables:
    n_bins = 8 * n_knots  # for the integrals
    bins, knots = (np.arange(n_bins) + 0.5) / n_bins * 2 - 1, np.linspace(-1, 1, n_knots)
    shares = np.maximum(1 - np.abs(bins[:, None] - knots) / (knots[1] - knots[0]), 0)
    at_bins, at_knots = CORE * np.sinh(EDGE * bins), CORE * np.sinh(EDGE * knots)
    widths = np.hypot(CORE, at_bins) * 2 * EDGE / n_bins
    floor = 0.5 / (1 + at_knots**2) ** 1.5

    mass = _shapes(3 * at_bins) * widths
    mass /= mass.sum(axis=1, keepdims=True)
    mean = mass @ (3 * at_bins[:, None])
    scale = sqrt(pi / 2) * np.vecdot(mass, np.abs(3 * at_bins - mean))[:, None]
    shapes = _shapes(mean + scale * at_knots)
    log_shapes = np.log(shapes / (shapes @ (widths @ shares))[:, None] + 1e-3 * floor)
    log_shapes -= np.log(np.exp(log_shapes @ shares.T) @ widths)[:, None]

    bandwidths = np.array(widths_at_centre)[:, None, None]
    # Drawing the kernels inwards undoes the spread that smoothing adds.
    gaps = at_knots * np.sqrt(1 + 1.25 * bandwidths**2) - at_knots[:, None]
    kernels = np.exp(-0.5 * (gaps / bandwidths) ** 2 / (1 + at_knots[:, None] ** 2 / 4))
    kernels /= (kernels @ (widths @ shares))[:, :, None]
    kernels[kernels < 1e-30] = 0  # subnormal numbers make products slow
    # A value is shared between two knots, so it adds less than a whole peak to itself.
    own = 0.7 * kernels.diagonal(axis1=1, axis2=2)
    both_ways = np.vstack([log_shapes, log_shapes[:, ::-1]])
    return _Tables(both_ways, np.hstack(list(kernels)), own, floor)


def _shapes(x: FloatArray) -> FloatArray:
    """Every smooth shape at x, one a row, up to a factor."""
    power, freedom, skew = np.array([(*shape, skew) for shape in SHAPES for skew in SKEWS]).T[
        :, :, None
    ]
    stretched = np.abs(x) * np.where(x > 0, 1 / skew, skew)
    return np.exp(-(freedom + 1) / power * np.log1p(stretched**power / freedom))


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
