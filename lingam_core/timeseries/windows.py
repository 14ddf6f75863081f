"""Turn a series into a table: slide a window along it, and let each stop become a row."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from lingam_core.analysis.resampling import usable_sample
from lingam_core.estimators import fit
from lingam_core.model.fit import Fit
from lingam_core.model.messages import InputError, Progress, no_progress
from lingam_core.model.sample import Sample
from lingam_core.model.screening import MAX_CELLS, MAX_VARIABLES, rows_needed
from lingam_core.model.whole import require_whole
from lingam_core.stats.arrays import FloatArray, IntArray
from lingam_core.timeseries.timeline import SeriesLike, Timeline, one_series


def step_name(lag: int) -> str:
    """The name of the value `lag` steps before the newest."""
    return f"t-{lag}" if lag else "t"


def window_names(window: int) -> tuple[str, ...]:
    """A window's columns, oldest first."""
    return tuple(map(step_name, reversed(range(window))))


def window_starts(values: FloatArray, window: int, stride: int = 1) -> IntArray:
    """The first step of each window that spans no gap. `values` may have several columns.

    >>> window_starts(np.array([1, 2, np.nan, 4, 5, 6]), 2).tolist()
    [0, 3, 4]
    """
    gaps = np.append(0, np.isnan(values).reshape(len(values), -1).any(axis=1).cumsum())
    starts = np.arange(0, len(values) - window + 1, stride)
    return starts[gaps[starts + window] == gaps[starts]]


def windows_of(values: FloatArray, window: int, starts: IntArray) -> FloatArray:
    """One row a window: its oldest step first, and within a step each series in turn."""
    width = window * values[0].size
    if starts.size * width > MAX_CELLS:
        raise InputError(
            f"{starts.size:,} windows of {width} values pass the limit of {MAX_CELLS:,} cells. "
            "Use shorter windows, a longer stride or a part of the series."
        )
    return sliding_window_view(values.ravel(), width)[starts * values[0].size]


def embed(series: SeriesLike | Timeline, window: int = 3, stride: int = 1) -> pd.DataFrame:
    """The table of a series' windows, oldest column first, indexed by each window's last step.

    The window moves `stride` steps at a time, and no window spans a gap.

    >>> embed([1, 2, 4, 8], window=3).to_dict("list")
    {'t-2': [1.0, 2.0], 't-1': [2.0, 4.0], 't': [4.0, 8.0]}
    """
    ordered = one_series(series, fewest=2)
    require_whole("window's length", window, 2, min(len(ordered), MAX_VARIABLES))
    require_whole("stride", stride, 1, len(ordered))
    values = ordered.to_numpy()
    starts = window_starts(values, window, stride)
    if not starts.size:
        raise InputError(
            f"Every window of {window} steps would span a gap. Use a shorter window, or no time "
            "column if the gaps do not matter."
        )
    return pd.DataFrame(
        windows_of(values, window, starts),
        index=ordered.index[starts + window - 1],
        columns=list(window_names(window)),
        copy=False,
    )


def fit_windows(
    series: SeriesLike | Timeline,
    window: int = 3,
    stride: int = 1,
    *,
    method: str = "ica",
    progress: Progress = no_progress,
) -> Fit:
    """Run LiNGAM on a series' windows, without telling it the order of time.

    Every pruner then allows for the rows not being independent, whatever the stride.

    >>> from lingam_core.simulate.series import simulate_ar
    >>> fit_windows(simulate_ar([0.6]).series).order
    ['t-2', 't-1', 't']
    """
    table = embed(series, window, stride)
    if len(table) < rows_needed(window):
        raise InputError(
            f"A window of {window} steps needs at least {rows_needed(window)} rows, but the series "
            f"gives {len(table)}. Use a shorter window or stride, or a longer series."
        )
    return fit(serial_sample(table.to_numpy(), tuple(table.columns)), method, progress=progress)


def serial_sample(rows: FloatArray, names: tuple[str, ...]) -> Sample:
    """Windows as a `Sample`. Successive steps may be far more alike than a table's columns."""
    try:
        return replace(usable_sample(rows, names), from_series=True)
    except np.linalg.LinAlgError:
        raise InputError(
            "LiNGAM needs some noise at every step, but here a value is constant or follows "
            "exactly from the others in its window. Use fewer steps, or other series."
        ) from None
