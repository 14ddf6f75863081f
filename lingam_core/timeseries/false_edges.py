"""Do overlapping windows fool a pruner more often than independent rows do?"""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lingam_core.estimators import fit
from lingam_core.model.fit import Fit
from lingam_core.model.messages import InputError, Progress, no_progress
from lingam_core.model.whole import require_whole
from lingam_core.pruners import PRUNERS, prune
from lingam_core.simulate.series import persistence, simulate_ar
from lingam_core.stats.arrays import BoolArray
from lingam_core.timeseries.confounding import confounding
from lingam_core.timeseries.windows import embed

DESIGNS = ("independent rows", "windows, uncorrected", "windows")
LONGEST_STRIDE = 200


def false_edge_rates(
    coefficients: ArrayLike,
    window: int = 5,
    *,
    rows: int = 1000,
    alpha: float = 0.05,
    trials: int = 50,
    method: str = "ica",
    pruners: Iterable[str] = PRUNERS,
    noise: str = "laplace",
    seed: int = 0,
    progress: Progress = no_progress,
) -> pd.DataFrame:
    """The share of absent edges that each pruner keeps, in each of the three `DESIGNS`.

    Each trial simulates the autoregression. Its independent rows are windows so far apart that
    the series has forgotten one by the next. An edge is absent if its weight is 0 given all
    earlier columns, so the bias from hidden causes is not counted. Each pruner is a row.
    """
    require_whole("number of trials", trials, 1, 10_000)
    require_whole("number of rows", rows, 100, 5000)
    model = confounding(coefficients, window)
    absent = np.tri(window, k=-1, dtype=bool) & (np.abs(model.limit) < 1e-8)
    if not absent.any():
        raise InputError(
            f"In a window of {window} steps this series has every edge, so none can be false. "
            f"Use a window of {len(model.coefficients) + 2} or more."
        )
    forgotten = np.log(0.05) / np.log(max(persistence(model.coefficients), 0.05))
    stride = window + int(min(forgotten, LONGEST_STRIDE))
    rates: dict[str, list[list[float]]] = {pruner: [] for pruner in pruners}
    for trial in range(trials):
        points, own_seed = rows * stride, seed * trials + trial
        series = simulate_ar(model.coefficients, points, noise=noise, seed=own_seed).series
        windows = embed(series.iloc[: rows + window - 1], window)
        # Shifting each column changes no weight, but hides that the columns copy one another.
        tables = embed(series, window, stride), windows + np.arange(window), windows
        fits = [fit(table, method) for table in tables]
        for pruner, found in rates.items():
            progress(trial / trials)
            found.append([_rate(one, pruner, alpha, absent) for one in fits])
    means = {pruner: np.mean(found, axis=0) for pruner, found in rates.items()}
    return pd.DataFrame(means, index=list(DESIGNS)).T.rename_axis("pruner")


def _rate(fitted: Fit, pruner: str, alpha: float, absent: BoolArray) -> float:
    try:
        kept = prune(fitted, pruner, alpha).adjacency
    except InputError:  # the pruner cannot work at this size
        return np.nan
    return float((kept | kept.T)[absent].mean())
