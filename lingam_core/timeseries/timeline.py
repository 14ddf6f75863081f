"""Put a table in time order, one row a step, with its gaps left in their place.

A file with the newest row first would reverse every arrow, and a closed-up gap would make
neighbours of values that are far apart.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lingam_core.model.display import Displayed
from lingam_core.model.graph import column_of
from lingam_core.model.messages import Caveat, InputError, listed
from lingam_core.model.table import counted
from lingam_core.stats.arrays import FloatArray
from lingam_core.timeseries.clock import Clock, clock_in, counters, find_clock
from lingam_core.timeseries.spacing import USUAL_PERIODS, find_spacing

MOST_STEPS = 5_000_000
MOST_REPEATED = 0.2  # of the rows; more than this is no accident

SeriesLike: TypeAlias = pd.Series | pd.DataFrame | ArrayLike


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Timeline(Displayed):
    """Numeric columns, oldest row first and one row a step. A gap is a row of NaN."""

    frame: pd.DataFrame  # indexed by time
    notes: tuple[Caveat, ...] = ()  # what was found and what was done about it
    step: str = ""

    _shown = ("notes", "frame")

    @property
    def period(self) -> int | None:
        """The usual length of a season at this step, such as 12 for months."""
        return USUAL_PERIODS.get(self.step)

    def __repr__(self) -> str:
        return f"<Timeline: {len(self.frame)} steps of {self.frame.shape[1]} series>"


def in_time_order(frame: pd.DataFrame, time: str | Literal[True] | None = True) -> Timeline:
    """Sort a table by its time column, and report repeated, uneven and missing stamps.

    `time` names that column. By default it is found; None takes the rows as they stand.

    >>> table = pd.DataFrame({"year": [2004, 2002, 2001], "rain": [7.0, 0.5, 3.0]})
    >>> in_time_order(table).frame["rain"].tolist()
    [3.0, 0.5, nan, 7.0]
    """
    frame = frame.set_axis([str(name) for name in frame.columns], axis="columns").infer_objects()
    if frame.columns.has_duplicates:
        twice = frame.columns[frame.columns.duplicated()][0]
        raise InputError(f"Two columns are named {twice!r}. Rename one of them.")
    clock = _clock(frame, time)
    others = frame.drop(columns=list(clock.columns if clock else ()))
    values = others.select_dtypes("number", exclude=["timedelta", "complex"])
    values = values.astype(float).replace([np.inf, -np.inf], np.nan).dropna(axis=1, how="all")
    if values.empty:
        raise InputError(
            "A series needs a column of numbers beside its time stamps, but this table has only "
            f"{listed(map(repr, frame.columns))} in {counted(len(frame), 'row')}."
        )
    if clock and len(counting := counters(values)) < values.shape[1]:
        values = values.drop(columns=counting)
    unused = _unused(others.columns.drop(values.columns), no_clock=time is True and not clock)
    if clock is None:
        text = "No time column is used, so the rows are taken as even steps, oldest first."
        values = values.reset_index(drop=True).rename_axis("step")
        notes = [Caveat("no-time", text), *unused, *_empty_cells(values)]
        return Timeline(frame=values, notes=tuple(notes))
    stamps = pd.Index(clock.stamps, name=" ".join(clock.columns) or frame.index.name or "time")
    values, notes = _sorted(values.set_axis(stamps))
    return _on_grid(values, notes + unused + _empty_cells(values))


def as_timeline(data: SeriesLike | Timeline) -> Timeline:
    """Anything that holds series, in time order. An array's rows are taken as they stand."""
    if isinstance(data, Timeline):
        return data
    if isinstance(data, pd.Series):
        return in_time_order(data.to_frame("x" if data.name is None else data.name))
    if isinstance(data, pd.DataFrame):
        return in_time_order(data)
    if isinstance(held := getattr(data, "frame", None), pd.DataFrame):  # a Table or a simulation
        return in_time_order(held)
    try:
        frame = pd.DataFrame(np.ma.filled(np.asanyarray(data, dtype=float), np.nan))
    except (TypeError, ValueError) as error:
        raise InputError(f"A series is a list or a table of numbers. ({error})") from error
    return in_time_order(frame.rename(columns=lambda number: f"x{number + 1}"), None)


def one_series(data: SeriesLike | Timeline, *, fewest: int = 10) -> pd.Series:
    """One series in time order, with enough values that vary, or InputError."""
    frame = as_timeline(data).frame
    if frame.shape[1] != 1:
        raise InputError(
            f"This needs one series, but the table has {listed(map(repr, frame.columns))}. "
            "Choose one of them."
        )
    series = frame.iloc[:, 0]
    if series.count() < fewest:
        raise InputError(
            f"A series needs at least {fewest} values, but {series.name!r} has {series.count()}."
        )
    if not _varies(series.dropna().to_numpy()):
        raise InputError(
            f"A series must vary, but every value of {series.name!r} is {series.mean():g}. "
            "Choose another series, or turn a transform off."
        )
    return series


def stamp_text(stamp: object) -> str:
    """A time stamp for a sentence."""
    return f"{stamp:.12g}" if isinstance(stamp, float) else str(stamp).removesuffix(" 00:00:00")


def _varies(values: FloatArray) -> bool:
    return bool(np.ptp(values) > 1e-13 * np.abs(values).max())


def _clock(frame: pd.DataFrame, time: str | Literal[True] | None) -> Clock | None:
    if time is None or time is True:
        return find_clock(frame) if time else None
    column_of(list(frame.columns), time)
    if (clock := clock_in(frame, str(time))) is None:
        raise InputError(
            f"A time column holds dates or numbers, but {time!r} starts with "
            f"{frame[str(time)].iloc[0]!r}. Choose another column, or none."
        )
    return clock


def _sorted(values: pd.DataFrame) -> tuple[pd.DataFrame, list[Caveat]]:
    name, notes = values.index.name, []
    if (undated := values.index.isna() | values.index.isin([np.inf, -np.inf])).any():
        text = (
            f"Rows with no time stamp are left out: {undated.sum():,}, the first being data row "
            f"{undated.argmax() + 1:,}."
        )
        values, notes = values[~undated], [Caveat("undated", text)]
    if not values.index.is_monotonic_increasing:
        newest_first = values.index.is_monotonic_decreasing
        found = "had the newest first" if newest_first else "were not in time order"
        text = f"The rows {found}. They are sorted by {name!r}, oldest first."
        notes.append(Caveat("newest-first" if newest_first else "unsorted", text))
        values = values.sort_index(kind="stable")
    if (repeated := values.index.duplicated()).any():
        where = f"{repeated.sum():,}, the first at {stamp_text(values.index[repeated][0])}"
        if repeated.mean() > MOST_REPEATED:
            raise InputError(
                f"A series has one row for each time, but many rows repeat a stamp in {name!r}: "
                f"{where}. If the table stacks several series, keep one. Otherwise choose another "
                "time column, or none."
            )
        notes.append(Caveat("repeated", f"Repeated time stamps: {where}. Their rows are averaged."))
        values = values.groupby(level=0).mean()
    if len(values) < 2:
        raise InputError(f"A series needs several time stamps, but {name!r} has {len(values)}.")
    return values, notes


def _on_grid(values: pd.DataFrame, notes: list[Caveat]) -> Timeline:
    stamps, spacing = values.index, find_spacing(values.index)
    jumps, length = np.diff(spacing.slots), int(spacing.slots[-1]) + 1
    longest = " to ".join(map(stamp_text, stamps[jumps.argmax() :][:2]))
    if length > max(min(MOST_STEPS, 1000 * len(values)), len(values)):
        raise InputError(
            f"The {len(values):,} time stamps are spread over {length:,} steps, which is too "
            f"thin. The longest gap is from {longest}: correct those stamps, or use no time column."
        )
    if spacing.step == "weekday":
        notes.append(Caveat("weekdays", "There are no weekends, so Monday follows Friday."))
    if spacing.uneven.any():
        text = (
            f"Uneven time stamps: {spacing.uneven.sum():,}, the first at "
            f"{stamp_text(stamps[spacing.uneven][0])}. Each interval is rounded to whole steps "
            f"(one step: {spacing.step}), which blurs the lags."
        )
        notes.append(Caveat("uneven", text))
    if length > len(values):
        text = (
            f"Missing time stamps: {length - len(values):,} of {length:,}; the longest gap is "
            f"from {longest}. Gaps keep their place in time, and no window spans one."
        )
        notes.append(Caveat("gaps", text))
        values = values.set_axis(spacing.slots).reindex(np.arange(length))
        grid = pd.Series(spacing.stamps_at(np.arange(length)), name=stamps.name)
        if isinstance(stamps, pd.DatetimeIndex):
            grid, stamps = grid.dt.as_unit("us"), stamps.tz_localize(None).as_unit("us")
        grid.iloc[spacing.slots] = stamps
        values = values.set_axis(pd.Index(grid))
    return Timeline(frame=values, notes=tuple(notes), step=spacing.step)


def _unused(names: pd.Index, *, no_clock: bool) -> list[Caveat]:
    text = f"Left out, since they hold no measurements: {listed(map(repr, names))}."
    if no_clock:
        text += (
            " If one of them tells the time, it could not be read: write it like 2024-01-31 "
            "13:30, or check that the oldest row comes first, since otherwise every arrow turns."
        )
    return [Caveat("unused", text)] if len(names) else []


def _empty_cells(values: pd.DataFrame) -> list[Caveat]:
    counts = [f"{count:,} in {name!r}" for name, count in values.isna().sum().items() if count]
    text = f"Missing values keep their place in time, as gaps: {listed(counts, most=3)}."
    return [Caveat("missing", text)] if counts else []
