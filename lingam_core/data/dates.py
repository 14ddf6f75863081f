"""The usual spellings of dates."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lingam_core.stats.arrays import BoolArray, FloatArray

CENTURY_PIVOT = 40  # two-digit years from here on are 19xx

# English, German, French, Spanish and Dutch, by their first letters.
MONTHS = (
    "jan|jän|ene",
    "feb|fév",
    "mar|mär|mrz|mrt|maa",
    "apr|avr|abr",
    "may|mai|mei",
    "jun|juin",
    "jul|juil",
    "aug|aoû|ago",
    "sep",
    "oct|okt",
    "nov",
    "dec|dez|déc|dic",
)
_ENDINGS = "uary|ruary|ch|il|e|y|ust|t|tember|ober|ember|uar|ruar|z|i|vier|rier|r|s|let|obre|embre"
_NAME = rf"(?P<name>{'|'.join(MONTHS)})(?:{_ENDINGS}|tembre)?\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_FULL_YEAR = r"(?P<year>[12]\d{3})"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_WEEKDAY_AFTER = r"(?: ?[(（]\pL{1,3}[)）])?"
_TIME = (
    r"(?:(?:[t:_]|日|,? +)(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d(?:[.,]\d+)?))?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt)?(?:(?P<zone>[+-]\d\d):?(?P<zone_minute>\d\d)?)?)?"
)
_CALENDARS = (
    rf"{_FULL_YEAR}[-/.年년] ?(?P<month>\d\d?)[-/.月월] ?{_DAY}[.日일]?",
    rf"(?P<first>\d\d?)(?P<between>[-/.]) ?(?P<then>\d\d?)[-/.] ?{_YEAR}",
    rf"{_DAY}[-/. ]*{_NAME}[-/, ]*{_YEAR}",
    rf"{_NAME}[-/ ]{_DAY}[-/, ]+{_YEAR}",
    rf"{_NAME}[-/, ']+{_YEAR}",
    rf"{_FULL_YEAR}[-/ ]{_NAME}(?:[-/ ]{_DAY})?",
    rf"{_FULL_YEAR}[-/年m](?P<month>\d\d?)月?",
    rf"(?P<month>\d\d?)[-/]{_FULL_YEAR}",
    rf"{_FULL_YEAR}[- ]?q(?P<quarter>[1-4])",
    rf"q(?P<quarter>[1-4])[-/ ]{_FULL_YEAR}",
)
*FORMS, ANY_DATE = (
    f"(?i)^{_WEEKDAY}(?:{calendar}){_WEEKDAY_AFTER}{_TIME}$"
    for calendar in (*_CALENDARS, "|".join(_CALENDARS))
)


class Dates(NamedTuple):
    """A column read both ways. Cells that are no date one way are NaT there."""

    day_first: pd.Series
    month_first: pd.Series
    dotted: bool  # written 31.01.2020, which is day first everywhere
    short_years: bool
    zoned: bool  # had offsets, and is now in UTC


def parse_dates(cells: pa.Array) -> Dates:
    """Read a column of text as dates.

    >>> parse_dates(pa.array(["3 Feb 2021 1:30 pm", "01/02/49"])).day_first.astype(str).tolist()
    ['2021-02-03 13:30:00', '1949-02-01 00:00:00']
    """
    try:
        pc.cast(cells[:100], pa.timestamp("us"))  # Arrow is slow to fail on a long column
        iso = pc.cast(cells, pa.timestamp("us")).to_pandas()
        return Dates(iso, iso, dotted=False, short_years=False, zoned=False)
    except pa.ArrowInvalid:
        pass
    coded = cells.dictionary_encode(null_encoding="encode")
    spellings = coded.dictionary.fill_null("")
    both = np.full((2, len(spellings)), np.datetime64("NaT", "us"))
    dotted = short_years = zoned = False
    unread = np.arange(len(spellings))
    for form in FORMS:
        fits = np.asarray(pc.match_substring_regex(spellings.take(unread), form))
        if not fits.any():
            continue
        found = pc.extract_regex(spellings.take(unread[fits]), form)
        parts = dict(zip(found.type.names, found.flatten(), strict=True))
        both[:, unread[fits]] = _year_first(parts, _compose(parts))
        unread = unread[~fits]
        dotted |= "between" in parts and bool(_equals(parts["between"], ".").all())
        short_years |= bool((_number(parts, "year") < 100).any())
        zoned |= not _equals(parts["zone"], "").all()
    day_first, month_first = (pd.Series(one[np.asarray(coded.indices)]) for one in both)
    return Dates(day_first, month_first, dotted, short_years, zoned)


def is_monthly(dates: pd.Series) -> bool:
    """Whether these are the first days of evenly spaced months, for more than a year."""
    known = dates.dropna()
    months = np.unique(known.dt.year * 12 + known.dt.month)
    even = len(months) > 2 and np.ptp(np.diff(months)) == 0
    return bool(even and np.ptp(months) >= 12 > months[1] - months[0] and (known.dt.day == 1).all())


def dates_from_numbers(values: FloatArray) -> pd.Series | None:
    """Dates from 20200131, or from a spreadsheet's count of days; None for other numbers."""
    low, high = np.nanmin(values), np.nanmax(values)
    if low >= 20_000 and high <= 70_000:  # 1954 to 2091
        seconds = pd.to_timedelta(np.round(values * 86_400), unit="s")
        return pd.Series(pd.Timestamp("1899-12-30") + seconds).astype("datetime64[us]")
    if low >= 1800_01_01 and high <= 2200_01_01:
        known = np.nan_to_num(values)
        days = _calendar(known // 10_000, known // 100 % 100, known % 100)
        if np.array_equal(np.isnat(days), np.isnan(values)):
            return pd.Series(days)
    return None


def _compose(parts: dict[str, pa.Array]) -> list[np.ndarray]:
    year = _number(parts, "year")
    year += np.where(year >= 100, 0, np.where(year >= CENTURY_PIVOT, 1900, 2000))
    if "first" in parts:
        first, then = _number(parts, "first"), _number(parts, "then")
        readings = [(then, first), (first, then)]
    else:
        readings = [(_month(parts), _number(parts, "day", 1))] * 2
    return [_calendar(year, month, day) + _clock(parts) for month, day in readings]


def _year_first(parts: dict[str, pa.Array], readings: list[np.ndarray]) -> list[np.ndarray]:
    """Read 21/03/17 as 2021, if only then are the dates in order, and closer or monthly."""
    if "first" not in parts or len(parts["year"]) < 10 or (_number(parts, "year") > 31).any():
        return readings
    dates = _compose(parts | {"year": parts["first"], "first": parts["year"]})[0]

    def in_order(stamps: np.ndarray) -> bool:
        return pd.Index(stamps).is_monotonic_increasing or pd.Index(stamps).is_monotonic_decreasing

    rivals = [one for one in readings if not np.isnat(one).any()]
    if not in_order(dates) or any(map(in_order, rivals)):
        return readings
    # A table that was sorted by the text of its dates is in order too.
    closer = all(np.ptp(dates) < np.ptp(one) for one in rivals)
    return [dates, dates] if closer or is_monthly(pd.Series(dates)) else readings


def _month(parts: dict[str, pa.Array]) -> FloatArray:
    if "quarter" in parts:
        return 3 * _number(parts, "quarter") - 2
    if "month" in parts:
        return _number(parts, "month")
    starts = {start: month for month, names in enumerate(MONTHS, 1) for start in names.split("|")}
    return pc.utf8_lower(parts["name"]).to_pandas().map(starts).fillna(0).to_numpy(float)


def _calendar(year: FloatArray, month: FloatArray, day: FloatArray) -> np.ndarray:
    months = ((year - 1970) * 12 + month - 1).astype(int).astype("datetime64[M]")
    days = months.astype("datetime64[D]") + (day - 1).astype(int).astype("timedelta64[D]")
    exists = (month >= 1) & (month <= 12) & (year >= 1000) & (days.astype(months.dtype) == months)
    return np.where(exists, days.astype("datetime64[us]"), np.datetime64("NaT", "us"))


def _clock(parts: dict[str, pa.Array]) -> np.ndarray:
    hour, minute, zone = (_number(parts, name) for name in ("hour", "minute", "zone"))
    exists = (hour <= 24) & (minute < 60)
    half = pc.utf8_lower(parts["half"])
    hour = np.where(_equals(half, ""), hour, hour % 12 + 12 * _equals(half, "pm"))
    minute = minute - np.copysign(_number(parts, "zone_minute"), zone)
    seconds = (hour - zone) * 3600 + minute * 60 + _number(parts, "second")
    time = np.round(seconds * 1e6).astype(np.int64).astype("timedelta64[us]")
    return np.where(exists, time, np.timedelta64("NaT", "us"))


def _number(parts: dict[str, pa.Array], name: str, default: int = 0) -> FloatArray:
    if name not in parts:
        return np.full(len(parts["year"]), float(default))
    digits = pc.if_else(pc.equal(parts[name], ""), str(default), parts[name])
    return np.array(pc.cast(pc.replace_substring(digits, ",", "."), pa.float64()))


def _equals(cells: pa.Array, text: str) -> BoolArray:
    return np.asarray(pc.equal(cells, text))
