"""Tests of dependence that correlation misses, for every pair of variables at once.

Each variable is described by a few waves, sin ωu and cos ωu. Two variables are independent only
if all such waves are uncorrelated, which is HSIC's idea with fixed features in place of a kernel
matrix. Time and memory are therefore linear in the rows, and as waves are bounded, heavy tails do
no harm.

Arrays have one row a variable, in causal order. Results are [later, earlier] matrices, of which
only the strict lower triangle has a meaning.
"""

from typing import NamedTuple

import numpy as np

from lingam_core.stats.arrays import FloatArray
from lingam_core.stats.tails import chi2_p

FREQUENCIES = np.array([1.0, 2.3], dtype=np.float32)  # radians a standard deviation
LEAST_VARIANCE = 1e-3  # a mix of waves that varies less than this is rounding, or a few odd rows


class PairTests(NamedTuple):
    statistic: FloatArray
    p_value: FloatArray
    share: FloatArray  # the size of the effect, as a share of variance


def waves(values: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Centred waves (variables, waves, rows) of standardised values, and their mean slopes."""
    angles = FREQUENCIES[:, None] * values[:, None].astype(np.float32)
    features = np.concatenate([np.sin(angles), np.cos(angles)], axis=1)
    means = features.mean(axis=2)
    features -= means[:, :, None]
    sines, cosines = np.split(means, 2, axis=1)
    return features, np.hstack([FREQUENCIES * cosines, -FREQUENCIES * sines])


def independence_tests(errors: FloatArray) -> PairTests:
    """Is each standardised least-squares error independent of each earlier one?

    With whitened waves f of the later error u and g of the earlier v, the statistic is built on
    M = mean(f gᵀ). Fitting u's weights makes mean(uv) zero, so one row moves M by
    f gᵀ − a bᵀ uv, with a = mean f′ and b = mean(g v). Only the column Mb feels this, and with
    c = mean(f u) its covariance is I − |b|² (a cᵀ + c aᵀ − a aᵀ) in place of I.
    """
    size, n_rows = errors.shape
    features, slopes = waves(errors)
    whitening, rank = _whitening(features @ features.mT / n_rows)
    features, slopes = whitening @ features, np.vecdot(whitening, slopes[:, None])
    flat = features.reshape(-1, n_rows)
    moments = (flat @ flat.T / n_rows).reshape(size, -1, size, len(slopes.T)).swapaxes(1, 2)

    linear = np.vecdot(features, errors[:, None]) / n_rows
    reach = np.maximum(np.vecdot(linear, linear), 1e-12)
    column = np.vecdot(moments, linear[:, None]) / np.sqrt(reach)[:, None]
    absorbed = _outer(linear, linear) - _outer(linear - slopes, linear - slopes)
    # Some variances are near 0, where the terms of second order would dominate.
    floor = 4 / n_rows
    covariance = (1 + floor) * np.eye(len(slopes.T)) - reach[:, None, None] * absorbed[:, None]
    rescaled = np.linalg.solve(covariance, column[..., None])[..., 0]
    total = (moments**2).sum(axis=(2, 3)) + np.vecdot(column, rescaled - column)

    freedom = rank[:, None] * rank
    energy = np.einsum("vwr,vwr->vr", features, features)
    # Coincidence is also evidence of dependence, so only its root is taken off. In simulation
    # that holds the level with few rows and skewed errors, where no correction gives 35%.
    statistic = n_rows * total / np.sqrt(_coincidence(energy, energy))
    return PairTests(statistic, chi2_p(statistic, np.maximum(freedom, 1)), total)


def curve_tests(values: FloatArray, errors: FloatArray) -> PairTests:
    """Do waves of each earlier variable improve each later variable's linear regression?

    This is the score test of adding them. The errors before u span u's predecessors, so a running
    sum over errors gives what is left of the waves in every regression.
    """
    size, n_rows = errors.shape
    features, _ = waves(values)
    single = values[:, None].astype(np.float32)
    features -= np.vecdot(features, single)[..., None] / n_rows * single
    whitening, rank = _whitening(features @ features.mT / n_rows)
    features = whitening @ features
    moments = (errors @ features.reshape(-1, n_rows).T / n_rows).reshape(size, size, -1)
    explained = _outer(moments, moments)
    left = (1 + 1e-4) * np.eye(moments.shape[2]) - (np.cumsum(explained, axis=0) - explained)
    share = np.vecdot(moments, np.linalg.solve(left, moments[..., None])[..., 0])
    freedom = n_rows - 1 - np.arange(size)[:, None]
    energy = np.einsum("vwr,vwr->vr", features, features)
    statistic = freedom * share / _coincidence(errors**2, energy)
    return PairTests(statistic, chi2_p(statistic, np.maximum(rank, 1)), share)


def _coincidence(first: FloatArray, second: FloatArray) -> FloatArray:
    """How much more than by chance each pair is large in the same rows; at least 1.

    Dividing by it keeps one odd row, or a spread that changes, from passing for a pattern.
    """
    expected = np.outer(first.mean(axis=1), second.mean(axis=1)) * first.shape[1]
    return np.maximum(first @ second.T / np.maximum(expected, 1e-12), 1)


def _whitening(covariance: FloatArray) -> tuple[FloatArray, FloatArray]:
    """Whitening matrices and their ranks. A variable with few values has few distinct waves."""
    variances, axes = np.linalg.eigh(covariance)
    is_real = variances > LEAST_VARIANCE
    scale = is_real / np.sqrt(np.maximum(variances, LEAST_VARIANCE))
    return scale[..., None] * axes.mT, is_real.sum(axis=1)


def _outer(first: FloatArray, second: FloatArray) -> FloatArray:
    return first[..., :, None] * second[..., None, :]
