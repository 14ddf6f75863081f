"""Find the column that tells the time."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from lingam_core.data.dates import parse_dates

TIME_NAME = re.compile(
    r"(t|(time|date|year|yr|month|quarter|week|day|hour|step|period|epoch)s?)([\W_].*)?"
    r"|.*[\W_](date|time|timestamp|step)|(date|unix)?time(stamp|step)?|yyyy.*|fecha|datum|zeit|jahr"
    r"|年|年份|年度|年月|日期|时间|時間|日付",
    re.IGNORECASE,
)
CLOCK_TIME = r"\s*(\d{1,2})[:.](\d\d)(?:[:.](\d\d))?\s*"
DATE_PARTS = {"year": "yr", "month": "mo", "day": "dy", "hour": "hr", "minute": "minutes"}
COMPACT_DATES = {"%Y%m": (150001, 250012), "%Y%m%d": (15000101, 25001231)}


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


def clock_in(frame: pd.DataFrame, column: str) -> Clock | None:
    """The stamps in one column, or None if it holds neither dates nor numbers."""
    if (dates := _dates(frame[column])) is not None:
        return _with_time_of_day(frame, Clock(dates, (column,)))
    if pd.api.types.is_any_real_numeric_dtype(frame[column]):
        return Clock(_compact_dates(frame[column].astype(float)), (column,))
    return None


def _candidates(frame: pd.DataFrame) -> Iterator[Clock]:
    if (dates := _dates(frame.index.to_series(index=frame.index))) is not None:
        yield Clock(dates, ())
    dated = [name for name in frame if _dates(frame[name]) is not None]
    for name in sorted(dated, key=lambda name: -frame[name].nunique()):
        yield from filter(None, [clock_in(frame, name)])
    numbers = frame.select_dtypes("number")
    yield from _from_parts(numbers)
    named = [name for name in numbers if TIME_NAME.fullmatch(name.strip())]
    for name in sorted(named, key=lambda name: -frame[name].nunique()):
        if numbers.shape[1] > 1 and _ticks(numbers[name]):
            yield from filter(None, [clock_in(frame, name)])
    for name in numbers if numbers.shape[1] > 1 else ():
        steps = numbers[name].diff().iloc[1:]
        if len(steps) > 1 and (steps.eq(1).all() or steps.eq(-1).all()):
            yield Clock(numbers[name].astype(float), (name,))


def _dates(column: pd.Series) -> pd.Series | None:
    if isinstance(column.dtype, pd.PeriodDtype):
        return column.dt.to_timestamp()
    if pd.api.types.is_datetime64_any_dtype(column):
        return column
    if pd.api.types.is_numeric_dtype(column):
        return None
    return _read_dates(column) if _read_dates(column.dropna().iloc[:50]) is not None else None


def _read_dates(column: pd.Series) -> pd.Series | None:
    """Text as dates. Of day first and month first, the one with the more even steps is right."""
    both = parse_dates(
        pa.array(column.astype("str").str.strip().to_numpy(), pa.string(), from_pandas=True)
    )
    readings = [both.day_first, both.month_first]
    dates = min(readings, key=lambda one: (one.isna().sum(), one.diff().abs().max()))
    return dates.set_axis(column.index) if dates.count() > 0.8 * column.count() else None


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
    """Read 202403 and 20240317 as dates, since December to January is no jump of 89."""
    for pattern, (low, high) in COMPACT_DATES.items():
        if numbers.between(low, high).all() and (numbers % 1 == 0).all():
            dates = pd.to_datetime(numbers.astype(int).astype(str), format=pattern, errors="coerce")
            if dates.notna().all():
                return dates
    return numbers


def _from_parts(numbers: pd.DataFrame) -> Iterator[Clock]:
    """Dates that are spread over columns: year, and month or quarter, and perhaps more."""
    spelt = {name.strip().lower(): name for name in numbers}
    found = {part: spelt.get(part, spelt.get(short)) for part, short in DATE_PARTS.items()}
    columns = {part: name for part, name in found.items() if name is not None}
    parts = pd.DataFrame({part: numbers[name] for part, name in columns.items()})
    if "month" not in parts and "quarter" in spelt:
        parts["month"], columns["month"] = 3 * numbers[spelt["quarter"]] - 2, spelt["quarter"]
    if "year" in parts and "month" in parts:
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
        elif frame[name].dtype.kind == "O":
            parts = frame[name].astype(str).str.extract(f"^{CLOCK_TIME}$").astype(float)
            seconds = 3600 * parts[0] + 60 * parts[1] + parts[2].fillna(0)
        else:
            continue
        if seconds.between(0, 86_400).mean() > 0.9:
            return Clock(clock.stamps + pd.to_timedelta(seconds, "s"), (*clock.columns, name))
    return clock
