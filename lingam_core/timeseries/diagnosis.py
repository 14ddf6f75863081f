"""The two things that LiNGAM needs of a series: that it is stationary, and not Gaussian."""

import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lingam_core.model.display import Displayed
from lingam_core.model.messages import p_text
from lingam_core.stats.arrays import FloatArray
from lingam_core.stats.normality import normality_p
from lingam_core.timeseries.autoregression import Autoregression, fit_ar
from lingam_core.timeseries.correlogram import correlogram
from lingam_core.timeseries.timeline import SeriesLike, Timeline, one_series

FEWEST_VALUES = 30
MOST_VALUES = 10_000
LEVEL, DOUBT = 0.01, 0.1


@dataclass(frozen=True)
class Finding:
    """A verdict in a few words, and the numbers and advice behind it."""

    code: str
    headline: str
    detail: str

    @property
    def passed(self) -> bool:
        return self.code in ("stationary", "non-gaussian")


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Diagnosis(Displayed):
    stationarity: Finding  # "stationary", "wandering", "trend", "doubtful" or "untested"
    non_gaussianity: Finding  # "non-gaussian", "gaussian" or "untested"
    autoregression: Autoregression  # whose residuals were tested

    _shown = ("table",)

    @property
    def table(self) -> pd.DataFrame:
        return pd.DataFrame([self.stationarity, self.non_gaussianity])

    def __repr__(self) -> str:
        return f"<Diagnosis: {self.stationarity.code}, {self.non_gaussianity.code}>"


def diagnose(series: SeriesLike | Timeline) -> Diagnosis:
    """Say whether a series is stationary, and whether its innovations are non-Gaussian.

    >>> from lingam_core.simulate.series import simulate_ar
    >>> found = diagnose(simulate_ar([1.0], noise="uniform").series)
    >>> found.stationarity.code, found.non_gaussianity.code
    ('wandering', 'non-gaussian')
    """
    values = one_series(series).to_numpy()
    model = fit_ar(values)
    if len(model.innovations) < FEWEST_VALUES:
        detail = f"The tests need {FEWEST_VALUES} values, and have {len(model.innovations)}."
    elif model.innovations.std() < 1e-7 * np.nanstd(values):
        detail = "Each value follows exactly from the last few, so there is no noise to test."
    else:
        return Diagnosis(
            stationarity=_stationarity(values, model.order),
            non_gaussianity=_non_gaussianity(model),
            autoregression=model,
        )
    return Diagnosis(
        stationarity=Finding("untested", "Stationarity cannot be tested", detail),
        non_gaussianity=Finding("untested", "The innovations cannot be tested", detail),
        autoregression=model,
    )


def _stationarity(values: FloatArray, order: int) -> Finding:
    walk_p, walk_round_line_p, level_p = _unit_root_tests(values, order)
    adf = f"Dickey-Fuller {p_text(walk_p)}"
    drifts = walk_p >= DOUBT or (level_p <= LEVEL and _trend_share(values) > 0.1)
    if walk_round_line_p < LEVEL and drifts:
        detail = (
            f"It keeps returning to a sloping line (Dickey-Fuller {p_text(walk_round_line_p)}). "
            "The trend is a hidden cause of every value: detrend or difference it."
        )
        return Finding("trend", "Not stationary: it has a trend", detail)
    if walk_p >= DOUBT:
        detail = (
            f"Nothing shows that it returns to a fixed level ({adf}), as with a random walk or a "
            "curved trend. The direction that LiNGAM finds may be chance: try differencing."
        )
        return Finding("wandering", "Not stationary: it wanders", detail)
    if walk_p >= LEVEL:
        detail = (
            f"There is only weak evidence that it returns to a fixed level ({adf}). See whether "
            "differencing changes the result."
        )
        return Finding("doubtful", "Doubtful: it may wander", detail)
    if level_p <= LEVEL:
        detail = (
            f"It is no random walk ({adf}), but its level changes slowly (KPSS p < 0.01). Such a "
            "drift is a hidden cause of every value: try detrending or differencing."
        )
        return Finding("doubtful", "Doubtful: its level drifts", detail)
    detail = f"It keeps returning to its mean ({adf}), which shows no drift (KPSS p > 0.01)."
    if cycle := correlogram(values, 60).cycle:
        detail += (
            f" It has a cycle of about {cycle} steps; if that is a season, it is a hidden cause, "
            "which seasonal differencing removes."
        )
    return Finding("stationary", "Stationary", detail)


def _unit_root_tests(values: FloatArray, order: int) -> tuple[float, float, float]:
    """P-values of a random walk (against a level, and against a line), and of a fixed level."""
    from statsmodels.tsa.stattools import adfuller, kpss

    # Closing up gaps and thinning keep a walk a walk, and a stationary series stationary.
    known = values[~np.isnan(values)]
    known = (known[:: -(-len(known) // MOST_VALUES)] - known.mean()) / known.std()
    if not np.ptp(known):
        return 0.0, 0.0, 0.1
    lags = min(max(order - 1, 0), len(known) // 5)
    with warnings.catch_warnings(action="ignore"):  # KPSS warns whenever p is off its short table
        walks = [adfuller(known, lags, regression, autolag=None)[1] for regression in ("c", "ct")]
        return float(walks[0]), float(walks[1]), float(kpss(known, nlags=_kpss_lags(known))[1])


def _kpss_lags(values: FloatArray) -> int:
    """Andrews' (1991) bandwidth. The usual one makes most persistent series seem to drift."""
    rho = min(abs(float(values[1:] @ values[:-1] / (values @ values))), 0.99)
    andrews = 1.1447 * (4 * rho**2 * len(values) / (1 - rho**2) ** 2) ** (1 / 3)
    return int(min(max(andrews, 4 * (len(values) / 100) ** 0.25), len(values) / 8))


def _trend_share(values: FloatArray) -> float:
    steps = np.flatnonzero(~np.isnan(values))
    return float(np.corrcoef(steps, values[steps])[0, 1] ** 2)


def _non_gaussianity(model: Autoregression) -> Finding:
    scores = model.innovations / model.innovations.std()
    p_value = float(normality_p(scores))
    numbers = (
        f"The residuals of AR({model.order}) have skewness {(scores**3).mean():.2f} and excess "
        f"kurtosis {(scores**4).mean() - 3:.2f} (Shapiro-Wilk {p_text(p_value)})."
    )
    if p_value < LEVEL:
        detail = f"{numbers} That is what lets LiNGAM tell forward from backward."
        return Finding("non-gaussian", "The innovations are not Gaussian", detail)
    detail = (
        f"{numbers} It takes p < {LEVEL:g} to say otherwise. A Gaussian series looks the same "
        "played backwards, so LiNGAM cannot find its direction."
    )
    return Finding("gaussian", "The innovations look Gaussian", detail)
