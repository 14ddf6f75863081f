"""Put sorted time stamps on an even grid, so that a gap takes up the steps that it lasted."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lingam_core.stats.arrays import BoolArray, FloatArray, IntArray

DAY = 86_400
UNITS = {"week": 7 * DAY, "day": DAY, "hour": 3600, "minute": 60, "second": 1}
USUAL_PERIODS = {"month": 12, "3 months": 4, "week": 52, "day": 7, "weekday": 5, "hour": 24}
TOLERANCE = 0.1  # of a step; a change of the clocks moves a daily stamp by 0.04


class Spacing(NamedTuple):
    """Where each stamp falls on the grid."""

    slots: IntArray  # from 0, rising
    uneven: BoolArray  # the stamps that are no whole number of steps after the one before
    step: str  # in words
    stamps_at: Callable[[IntArray], pd.Index]  # the time stamps of any slots


def find_spacing(stamps: pd.Index) -> Spacing:
    """The grid of distinct, rising stamps. Months and weekdays count as even steps.

    >>> spacing = find_spacing(pd.to_datetime(["2024-01-31", "2024-02-29", "2024-04-30"]))
    >>> spacing.slots.tolist(), spacing.step
    ([0, 1, 3], 'month')
    """
    ticks, unit, to_stamps = _ticks(stamps)
    intervals = np.diff(ticks)
    # A low quantile still finds the step when most stamps are missing.
    rough = np.quantile(intervals, 0.2, method="lower")
    step = float(np.median(intervals[(intervals > 0.7 * rough) & (intervals < 1.4 * rough)]))
    steps = np.clip(np.round(intervals / step), 1, 1e12)
    slots = np.append(0, steps.cumsum()).astype(np.int64)
    uneven = np.append(False, np.abs(intervals / step - steps) > TOLERANCE)

    def stamps_at(wanted: IntArray) -> pd.Index:
        return to_stamps(np.interp(wanted, slots, ticks))

    return Spacing(slots, uneven, _in_words(step, unit), stamps_at)


def _ticks(stamps: pd.Index) -> tuple[FloatArray, str, Callable[[FloatArray], Any]]:
    """The stamps as numbers in their natural unit, the unit's name, and the way back."""
    if not isinstance(stamps, pd.DatetimeIndex):
        return stamps.to_numpy(dtype=float), "", pd.Index
    seconds = (stamps - stamps[0]).total_seconds().to_numpy()
    usual = np.quantile(np.diff(seconds), 0.4) / DAY
    local = stamps.tz_localize(None).to_numpy()
    months, days = local.astype("M8[M]"), local.astype("M8[D]")
    if usual > 28.5 and np.diff(months).astype(int).all():
        return months.astype(float), "month", lambda at: pd.Index(_whole(at).astype("M8[M]"))
    daily = 0.9 < usual < 1.1 and np.diff(days).astype(int).all()
    if daily and len(days) > 10 and np.is_busday(days).all():
        ticks = np.busday_count(days[0], days).astype(float)
        return ticks, "weekday", lambda at: pd.Index(np.busday_offset(days[0], _whole(at)))
    return seconds, "second", lambda at: pd.Timestamp(local[0]) + pd.to_timedelta(at, "s")


def _whole(ticks: FloatArray) -> IntArray:
    return np.round(ticks).astype(np.int64)


def _in_words(step: float, unit: str) -> str:
    if unit == "second":
        whole = (name for name, size in UNITS.items() if step % size == 0)
        unit = next(whole, unit)
        step /= UNITS[unit]
    elif unit == "month" and step % 12 == 0:
        step, unit = step / 12, "year"
    if not unit:
        return f"{step:.4g}"
    return unit if step == 1 else f"{step:.4g} {unit}s"
