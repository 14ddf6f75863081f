"""Ways to make a series stationary. Each changes the question asked, so none is on by default."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lingam_core.model.messages import InputError
from lingam_core.model.whole import require_whole
from lingam_core.timeseries.timeline import SeriesLike, Timeline, as_timeline, stamp_text


@dataclass(frozen=True, kw_only=True)
class Transform:
    """The chosen steps, applied in the order of these fields.

    >>> Transform(difference=True).apply([1, 4, 9, 16]).frame["x1"].tolist()
    [3.0, 5.0, 7.0]
    """

    log: bool = False
    detrend: bool = False
    season: int | None = None  # subtract the value this many steps earlier
    difference: bool = False

    @property
    def steps(self) -> tuple[str, ...]:
        """The steps that are on, in words."""
        words = {
            "logs taken": self.log,
            "straight trend removed": self.detrend,
            f"differenced over {self.season} steps": self.season is not None,
            "differenced": self.difference,
        }
        return tuple(step for step, is_on in words.items() if is_on)

    def apply(self, data: SeriesLike | Timeline) -> Timeline:
        """Transform every series. A difference across a gap is itself a gap."""
        timeline = as_timeline(data)
        frame = timeline.frame
        if self.log:
            frame = frame.apply(_log)
        size = frame.abs().max()
        if self.detrend:
            frame = frame.apply(_detrend)
        if self.season is not None:
            require_whole("season's length", self.season, 2, max(len(frame) - 2, 2))
            frame = frame.diff(self.season).iloc[self.season :]
        if self.difference:
            frame = frame.diff().iloc[1:]
        if self.steps:
            # What a transform leaves of a perfect line is rounding error, not a series.
            flat = frame.columns[frame.max() - frame.min() < 1e-12 * size]
            frame = frame.assign(**{name: frame[name] * 0 for name in flat})
        return Timeline(frame=frame, notes=timeline.notes, step=timeline.step)


def _log(series: pd.Series) -> pd.Series:
    if not (bad := series[series <= 0]).empty:
        raise InputError(
            f"Logs need values above 0, but {series.name!r} is {bad.iloc[0]:g} at "
            f"{stamp_text(bad.index[0])} ({len(bad):,} of {series.count():,} values are "
            "affected). Turn logs off."
        )
    return np.log(series)


def _detrend(series: pd.Series) -> pd.Series:
    steps, known = np.arange(len(series)), series.notna().to_numpy()
    if known.sum() < 2:
        return series
    return series - np.polynomial.Polynomial.fit(steps[known], series[known], 1)(steps)
