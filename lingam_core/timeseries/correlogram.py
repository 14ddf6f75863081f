"""The correlogram: how a series is correlated with its own past.

The ACF at lag k is the correlation of values k steps apart. The PACF is what remains of it given
the values in between, so it stops after lag r for an autoregression of order r.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lingam_core.model.display import Displayed
from lingam_core.model.messages import Caveat, InputError, choose, listed
from lingam_core.model.whole import require_whole
from lingam_core.stats.arrays import BoolArray, FloatArray, freeze
from lingam_core.stats.autocorrelation import autocorrelation, levinson
from lingam_core.stats.tails import normal_cutoff
from lingam_core.timeseries.timeline import SeriesLike, Timeline, one_series

MOST_LAGS = 2000
BANDS = {
    "white-noise": "the series is white noise",
    "bartlett": "correlation ends sooner (Bartlett)",
}
PACF_HYPOTHESIS = "the AR order is lower"


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Correlogram(Displayed):
    """Arrays run from lag 0. A band is the half-width within which its hypothesis is kept."""

    acf: FloatArray
    pacf: FloatArray
    acf_band: FloatArray
    pacf_band: FloatArray
    band: str  # a key of `BANDS`
    alpha: float
    n_values: int
    caveats: tuple[Caveat, ...]

    _shown = ("reason", "table")

    def __post_init__(self) -> None:
        freeze(self)

    @property
    def lags(self) -> int:
        return len(self.acf) - 1

    @property
    def acf_significant(self) -> BoolArray:
        return np.append(False, np.abs(self.acf[1:]) > self.acf_band[1:])

    @property
    def pacf_significant(self) -> BoolArray:
        return np.append(False, np.abs(self.pacf[1:]) > self.pacf_band[1:])

    @cached_property
    def order(self) -> int:
        """The AR order with the least BIC, which is n Σ log(1 − PACF²) + order × log n."""
        rows = (normal_cutoff(self.alpha) / self.pacf_band[1:]) ** 2
        changes = rows * np.log1p(-(self.pacf[1:] ** 2)) + np.log(self.n_values)
        return int(np.nanargmin(np.append(0, changes.cumsum())))

    @property
    def reason(self) -> str:
        """Why that order is suggested."""
        outside = np.flatnonzero(self.pacf_significant)
        chance = f"chance alone puts about {self.alpha * self.lags:.1f} of {self.lags} there"
        if np.isnan(self.pacf[1]):
            return "Too few successive values are known to suggest an order."
        if not outside.size:
            return "No PACF lag leaves its band, so the past does not help to predict this series."
        lags = f"{'lag' if outside.size == 1 else 'lags'} {listed(map(str, outside), most=8)}"
        found = f"The PACF leaves its band at {lags}"
        if self.order >= 0.9 * self.lags:
            return f"{found}. BIC is least at or near the last lag, so the order may be higher."
        if self.order == 0:
            return f"{found}, but {chance}, and by BIC no lag gains enough to pay for its weight."
        if outside[-1] <= self.order:
            return f"{found} and stays inside after that, and BIC is least at order {self.order}."
        return (
            f"{found}. BIC is least at order {self.order}: the later lags gain too little to pay "
            f"for their weights, and {chance}."
        )

    @property
    def cycle(self) -> int | None:
        """The length of a clear cycle: the lag at which the ACF first climbs back to a peak."""
        acf = np.nan_to_num(self.acf)
        climb = acf - np.minimum.accumulate(acf)
        peak = np.append(acf[:-1] >= acf[1:], False) & (climb > 0.25) & self.acf_significant
        peaks = np.flatnonzero(peak & (acf > 0.3) & (np.arange(len(acf)) > 2))
        return int(peaks[0]) if peaks.size else None

    @property
    def table(self) -> pd.DataFrame:
        """One row a lag."""
        names = "acf", "acf_band", "acf_significant", "pacf", "pacf_band", "pacf_significant"
        return pd.DataFrame({name: getattr(self, name) for name in names}).rename_axis("lag")

    def __repr__(self) -> str:
        return f"<Correlogram: {self.lags} lags, suggesting AR({self.order})>"


def correlogram(
    series: SeriesLike | Timeline, lags: int = 24, *, band: str = "white-noise", alpha: float = 0.05
) -> Correlogram:
    """The ACF and the PACF up to `lags`, or to half the length of a short series.

    The PACF is Yule-Walker's from the biased ACF, which keeps it within ±1. NaN marks a gap, and
    a series indexed by dates is put in time order first.

    >>> from lingam_core.simulate.series import simulate_ar
    >>> correlogram(simulate_ar([0.5, 0.3]).series).order
    2
    """
    require_whole("number of lags", lags, 1, MOST_LAGS)
    choose(BANDS, band, kind="band")
    if not 0 < alpha < 1:
        raise InputError(f"α must lie between 0 and 1, but it is {alpha:g}. Try 0.05.")
    values = one_series(series).to_numpy()
    n_values = int(np.isfinite(values).sum())
    used = min(lags, n_values // 2 - 1)
    acf, pairs = autocorrelation(values, used)
    pacf = np.append(1, levinson(acf)[1:].diagonal())
    # With no gaps this is z / √n at every lag; with gaps, each lag has its own number of pairs.
    complete = np.maximum(pairs, 1) / (len(values) - np.arange(used + 1))
    white = normal_cutoff(alpha) / np.sqrt(len(values) * complete)
    earlier = np.append([0, 0], np.nancumsum(acf[1:-1] ** 2))
    return Correlogram(
        acf=acf,
        pacf=pacf,
        acf_band=white * np.sqrt(1 + 2 * earlier) if band == "bartlett" else white,
        pacf_band=white,
        band=band,
        alpha=alpha,
        n_values=n_values,
        caveats=_caveats(pacf, lags, n_values, len(values) - n_values),
    )


def _caveats(pacf: FloatArray, asked: int, n_values: int, gaps: int) -> tuple[Caveat, ...]:
    caveats, used = [], len(pacf) - 1
    if used < asked:
        text = f"The series has only {n_values:,} values, so the lags stop at {used}, not {asked}."
        caveats.append(Caveat("few-lags", text))
    if gaps:
        text = (
            f"{gaps:,} of {gaps + n_values:,} steps are gaps. Each lag uses the pairs that are "
            "complete, so the bands are wider, and the PACF is a little noisier than its band."
        )
        caveats.append(Caveat("gaps", text))
    if np.isnan(pacf[-1]):
        text = f"The gaps leave too little to estimate the PACF from lag {np.isnan(pacf).argmax()}."
        caveats.append(Caveat("no-pacf", text))
    return tuple(caveats)
