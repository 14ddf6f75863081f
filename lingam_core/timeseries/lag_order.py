"""The table of lagged and present columns, and how many lags it should hold."""

import numpy as np
import pandas as pd

from lingam_core.model.messages import Caveat, InputError
from lingam_core.model.sample import Sample
from lingam_core.model.screening import MAX_VARIABLES, require_sample
from lingam_core.model.whole import require_whole
from lingam_core.simulate.series import persistence
from lingam_core.stats.arrays import FloatArray, reorder
from lingam_core.timeseries.unrolled import unrolled_names
from lingam_core.timeseries.windows import serial_sample, window_starts, windows_of

MOST_LAGS = 50


def lagged_sample(frame: pd.DataFrame, lags: int) -> Sample:
    """Every series at t−lags, …, t, for each t with no gap in that stretch."""
    values = frame.to_numpy(dtype=float)
    rows = windows_of(values, lags + 1, window_starts(values, lags + 1))
    return serial_sample(rows, unrolled_names(tuple(frame.columns), lags))


def choose_lags(
    frame: pd.DataFrame, max_lags: int, fixed: int | None
) -> tuple[int, pd.Series, tuple[Caveat, ...]]:
    """The lag order, the BIC of each order tried, and any doubts about the choice.

    BIC is log det Σ + (weights × log n) / n, with Σ the residual covariance. All orders are
    scored on the same rows, or the comparison would mean nothing.
    """
    require_whole("largest number of lags", max_lags, 1, MOST_LAGS)
    if fixed is not None:
        require_whole("number of lags", fixed, 1, MOST_LAGS)
    tried = _affordable(frame, max(max_lags, fixed or 1), at_least=fixed or 1)
    require_sample(frame.dropna())  # names a constant or repeated series
    sample, size = lagged_sample(frame, tried), frame.shape[1]
    # With the newest lag first and the present last, one Cholesky factor holds every order's fit.
    blocks = np.arange(sample.n_variables).reshape(-1, size)
    newest_first = np.append(blocks[-2::-1], blocks[-1])
    factor = np.linalg.cholesky(reorder(sample.correlation, newest_first))[-size:]
    factor = factor * sample.sd[-size:, None] * np.sqrt(1 - 1 / sample.n_rows)
    orders = np.arange(1, tried + 1)
    misfit = [np.linalg.slogdet((left := factor[:, k * size :]) @ left.T)[1] for k in orders]
    penalty = (orders * size + 1) * size * np.log(sample.n_rows) / sample.n_rows
    bic = pd.Series(misfit + penalty, index=pd.Index(orders, name="lags"), name="BIC")
    lags = int(bic.idxmin()) if fixed is None else int(fixed)
    doubts = _drift(lagged_sample(frame, lags) if lags < tried else sample, size)
    if fixed is None and tried < max_lags:
        text = f"These series allow only {tried} of the {max_lags} lags asked for to be tried."
        doubts += (Caveat("few-lags", text),)
    elif fixed is None and lags == max_lags > 1:
        text = f"BIC chose the largest order tried, {lags}, so a larger one may fit better."
        doubts += (Caveat("more-lags", text),)
    return lags, bic, doubts


def _affordable(frame: pd.DataFrame, wanted: int, *, at_least: int) -> int:
    """The most lags, up to `wanted`, that leave three rows for each column of the table."""
    values, size = frame.to_numpy(dtype=float), frame.shape[1]
    for lags in range(wanted, at_least - 1, -1):
        columns, rows = size * (lags + 1), window_starts(values, lags + 1).size
        if columns <= MAX_VARIABLES and rows >= max(3 * columns, 10):
            return lags
    if columns > MAX_VARIABLES:
        raise InputError(
            f"{size} series at lags 0 to {at_least} make {columns} columns, past the limit of "
            f"{MAX_VARIABLES}. Choose fewer series or lags."
        )
    raise InputError(
        f"{size} series at lags 0 to {at_least} need {max(3 * columns, 10)} windows with no gap, "
        f"but there are {rows}. Choose fewer series or lags, or leave out a series with many gaps."
    )


def _drift(sample: Sample, size: int) -> tuple[Caveat, ...]:
    correlation: FloatArray = sample.correlation
    weights = np.linalg.solve(correlation[:-size, :-size], correlation[:-size, -size:]).T
    weights = weights * sample.sd[-size:, None] / sample.sd[:-size]
    lagged = weights.reshape(size, -1, size).swapaxes(0, 1)[::-1]
    # A random walk's estimate falls short of 1 by less than 14 / n in 95% of series.
    if (kept := persistence(lagged)) < 1 - min(14 / sample.n_rows, 0.1):
        return ()
    text = (
        f"These series may not be stationary: {kept:.1%} of a shock is left after each step. "
        "Series that drift seem to drive each other even when they do not. Try differencing."
    )
    return (Caveat("not-stationary", text),)
