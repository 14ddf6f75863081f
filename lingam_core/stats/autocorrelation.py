"""Autocorrelations of a series that may have gaps, and the autoregressions that they imply."""

import numpy as np

from lingam_core.stats.arrays import FloatArray


def autocorrelation(values: FloatArray, lags: int) -> tuple[FloatArray, FloatArray]:
    """The ACF from lag 0, and how many pairs of values each lag has. NaN marks a gap.

    Without gaps this is the usual Σ x_t x_(t+k) / Σ x_t². Leaving the incomplete pairs out of that
    sum would shrink it, so it is written as a cosine times a taper, and only the cosine is taken
    over the complete pairs. A lag with fewer than three pairs is NaN.

    >>> autocorrelation(np.array([1.0, -1, 1, -1]), 1)[0].round(2).tolist()
    [1.0, -0.75]
    """
    known = ~np.isnan(values)
    centred = np.where(known, values - np.nanmean(values), 0.0)
    centred /= np.abs(centred).max()
    size, squares = 1 << (len(values) + lags).bit_length(), centred**2
    spectrum = np.fft.rfft(centred, size)
    products = np.fft.irfft(np.abs(spectrum) ** 2)[: lags + 1]
    if known.all():
        return products / products[0], len(values) - np.arange(lags + 1.0)
    presence = np.fft.rfft(known, size)
    pairs = np.fft.irfft(np.abs(presence) ** 2)[: lags + 1].round()
    paired = np.fft.irfft(np.fft.rfft(squares, size) * presence.conj())
    lengths = np.sqrt(np.maximum(paired[: lags + 1] * paired[-np.arange(lags + 1)], 1e-20))
    before, after = (
        1 - np.append(0, end[:lags].cumsum()) / squares.sum() for end in (squares, squares[::-1])
    )
    acf = np.clip(products / lengths, -1, 1) * np.sqrt(np.maximum(before * after, 0))
    return np.where(pairs >= 3, acf, np.nan), pairs


def levinson(acf: FloatArray) -> FloatArray:
    """Row k holds the best weights on the last k values; its diagonal is the PACF from lag 1.

    The result has shape (lags + 1, lags). An ACF pieced together round gaps can be one that no
    series has; the rows from the lag at which that shows are NaN.

    >>> levinson(np.array([1, 0.5, 0.25])).tolist()
    [[0.0, 0.0], [0.5, 0.0], [0.5, 0.0]]
    """
    weights, unexplained = np.zeros((len(acf), len(acf) - 1)), 1.0
    for lag in range(1, len(acf)):
        last = weights[lag - 1, : lag - 1]
        partial = (acf[lag] - last @ acf[lag - 1 : 0 : -1]) / unexplained
        if not abs(partial) < 1:
            weights[lag:] = np.nan
            break
        weights[lag, :lag] = np.append(last - partial * last[::-1], partial)
        unexplained *= 1 - partial**2
    return weights


def implied_acf(coefficients: FloatArray, lags: int) -> FloatArray:
    """The true ACF of a stationary autoregression, from the Yule-Walker equations.

    >>> implied_acf(np.array([0.5]), 2).tolist()
    [1.0, 0.5, 0.25]
    """
    size = max(lags, len(coefficients)) + 1
    equations, later = np.eye(size), np.arange(1, size)
    for lag, weight in enumerate(coefficients, start=1):
        equations[later, np.abs(later - lag)] -= weight
    return np.linalg.solve(equations, np.eye(size)[0])[: lags + 1]
