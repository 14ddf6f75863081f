"""Find the column that tells the time."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from lingam_core.data.dates import parse_dates
from lingam_core.timeseries.spacing import DAY

TIME_NAME = re.compile(
    r"((t|time|date|year|yr|month|quarter|week|day|hour|second|step|period|epoch)s?"
    r"|(date|unix)?time(stamp|step)?|fecha|año|tiempo|datum|zeit|jahr|année"
    r"|年|年份|年度|年月|日期|时间|時間|時刻|日付)([\W_].*)?|.*[\W_](date|time|timestamp|step)|yyyy.*",
    re.IGNORECASE,
)
DATE_PARTS = {
    "year": ("yr", "jahr", "année", "año", "年", "年份"),
    "month": ("mo", "monat", "mois", "mes", "月", "月份"),
    "day": ("dy", "tag", "jour", "día", "日"),
    "hour": ("hr",),
    "minute": ("minutes",),
}
COMPACT_DATES = {6: "%Y%m", 8: "%Y%m%d", 10: "%Y%m%d%H", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}


class Clock(NamedTuple):
    """Every row's time stamp, and the columns that it was read from."""

    stamps: pd.Series  # datetimes or numbers
    columns: tuple[str, ...]


def find_clock(frame: pd.DataFrame) -> Clock | None:
    """The likeliest time stamps: dates, then numbers named like a time, then a counter.

    >>> find_clock(pd.DataFrame({"rain": [3.1, 0.2, 7.0], "year": [2003, 2002, 2000]})).columns
    ('year',)
    """
    return next(_candidates(frame), None)


def counters(frame: pd.DataFrame) -> list[str]:
    """The columns that go up, or down, by one in every row."""
    steps = frame.select_dtypes("number").astype(float).diff().iloc[1:]
    found = steps.eq(1).all() | steps.eq(-1).all()
    return list(steps.columns[found]) if len(steps) > 1 else []


def clock_in(frame: pd.DataFrame, column: str) -> Clock | None:
    """The stamps in one column, or None if it holds neither dates nor numbers."""
    if (dates := _dates(frame[column])) is not None:
        return _with_time_of_day(frame, Clock(dates, (column,)))
    if pd.api.types.is_any_real_numeric_dtype(frame[column]):
        return Clock(_compact_dates(frame[column].astype(float)), (column,))
    seconds = _seconds(frame[column])
    running = pd.Index(np.unwrap(seconds.dropna(), period=DAY))
    in_order = running.is_monotonic_increasing or running.is_monotonic_decreasing
    if in_order and frame[column].dtype.kind != "m":  # times of day start again at midnight
        seconds[seconds.notna()] = running
    return Clock(seconds, (column,)) if seconds.count() > 0.8 * len(frame) else None


def _candidates(frame: pd.DataFrame) -> Iterator[Clock]:
    if (dates := _dates(frame.index.to_series(index=frame.index))) is not None:
        yield Clock(dates, ())
    several = frame.select_dtypes("number").shape[1] > 1
    yield from _in_columns(frame, numbers_too=several)
    if not frame.index.equals(pd.RangeIndex(len(frame))):
        unnamed = "time" if frame.index.dtype.kind == "m" else "level"
        names = [str(name or f"{unnamed} {at}") for at, name in enumerate(frame.index.names)]
        levels = pd.DataFrame({n: frame.index.get_level_values(at) for at, n in enumerate(names)})
        yield from (Clock(clock.stamps, ()) for clock in _in_columns(levels, numbers_too=True))
    for name in counters(frame) if several else ():
        yield Clock(frame[name].astype(float), (name,))


def _in_columns(frame: pd.DataFrame, *, numbers_too: bool) -> Iterator[Clock]:
    dated = [name for name in frame if _dates(frame[name]) is not None]
    for name in sorted(dated, key=lambda name: -frame[name].nunique()):
        yield from filter(None, [clock_in(frame, name)])
    yield from _from_parts(frame)
    named = [name for name in frame.columns if TIME_NAME.fullmatch(name.strip())]
    for name in sorted(named, key=lambda name: -frame[name].nunique()):
        numeric = frame[name].dtype.kind in "fiu"
        clock = clock_in(frame, name) if numbers_too or not numeric else None
        if clock and _ticks(frame[name] if numeric else clock.stamps):
            yield clock


def _dates(column: pd.Series) -> pd.Series | None:
    if isinstance(column.dtype, pd.PeriodDtype):
        return column.dt.to_timestamp()
    if pd.api.types.is_datetime64_any_dtype(column):
        return column
    if pd.api.types.is_numeric_dtype(column) or column.dtype.kind == "m":
        return None
    return _read_dates(column) if _read_dates(column.dropna().iloc[:50]) is not None else None


def _read_dates(column: pd.Series) -> pd.Series | None:
    """Text as dates. Of day first and month first, the one with the more even steps is right."""
    both = parse_dates(pa.array(_text(column).to_numpy(), pa.string(), from_pandas=True))
    readings = [both.day_first, both.month_first]
    dates = min(readings, key=lambda one: (one.isna().sum(), one.diff().abs().max()))
    return dates.set_axis(column.index) if dates.count() > 0.8 * column.count() else None


def _text(column: pd.Series) -> pd.Series:
    return column.astype("str").str.strip()


def _seconds(column: pd.Series) -> pd.Series:
    """Durations, or times of day such as 1:30 pm, in seconds; NaN for anything else."""
    if column.dtype.kind == "m":
        return column.dt.total_seconds()
    if (times := _read_dates("1.1.2000 " + _text(column))) is None:
        return pd.Series(np.nan, column.index)
    return (times - pd.Timestamp("2000-01-01")).dt.total_seconds()


def _ticks(column: pd.Series) -> bool:
    """Is this a clock, and not a measured duration or a month that comes round again?"""
    values = column.dropna()
    steps = np.diff(np.unique(values))
    if steps.size < 2:
        return False
    if values.is_monotonic_increasing or values.is_monotonic_decreasing:
        return True
    return steps.size > 0.8 * len(values) and np.isclose(steps, np.median(steps)).mean() > 0.7


def _compact_dates(numbers: pd.Series) -> pd.Series:
    """Read 202403, 2024.03, 03.2024 and 20240317 as dates: January is one step after December."""
    digits = (100 * numbers).round(6) if numbers.max() < 2501 else numbers
    if numbers.max() < 13 and numbers.max() - numbers.min() > 1:
        digits = (numbers % 1 * 10**4).round(6) * 100 + numbers // 1
    for count, pattern in COMPACT_DATES.items():
        if (digits / 10 ** (count - 4)).between(1500, 2501).all() and (digits % 1 == 0).all():
            dates = pd.to_datetime(digits.astype(int).astype(str), format=pattern, errors="coerce")
            if dates.notna().all():
                return dates
    return numbers


def _from_parts(frame: pd.DataFrame) -> Iterator[Clock]:
    """Dates that are spread over columns: year, and month or quarter, and perhaps more."""
    spelt = {name.strip().lower(): name for name in frame.columns}
    columns = {
        part: spelt[word]
        for part, others in DATE_PARTS.items()
        for word in (*others, part)
        if word in spelt and (part == "month" or frame[spelt[word]].dtype.kind in "fiu")
    }
    if quarters := "month" not in columns and "quarter" in spelt:
        columns["month"] = spelt["quarter"]
    if "year" not in columns or "month" not in columns:
        return
    parts = pd.DataFrame({part: frame[name] for part, name in columns.items()})
    if parts["month"].dtype.kind in "fiu":
        parts["month"] = 3 * parts["month"] - 2 if quarters else parts["month"]
    elif (named := _read_dates("2000 " + _text(parts["month"]))) is not None:  # Jan, or Q1
        parts["month"] = named.dt.month
    else:
        return
    dates = pd.to_datetime(parts.assign(day=parts.get("day", 1)), errors="coerce")
    if dates.notna().mean() > 0.9:
        yield Clock(dates, tuple(columns.values()))


def _with_time_of_day(frame: pd.DataFrame, clock: Clock) -> Clock:
    """Add a separate column of clock times to dates that repeat."""
    if not clock.stamps.dropna().duplicated().any():
        return clock
    for name in frame.columns.drop(list(clock.columns)):
        if name.strip().lower() in ("hour", "hr") and frame[name].dtype.kind in "iuf":
            seconds = 3600 * frame[name]
        elif frame[name].dtype.kind in "Om":
            seconds = _seconds(frame[name])
        else:
            continue
        if seconds.between(0, DAY).mean() > 0.9:
            return Clock(clock.stamps + pd.to_timedelta(seconds, "s"), (*clock.columns, name))
    return clock
