import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lingam_core as lc

VALUES = np.random.default_rng(0).laplace(size=60)
DAYS = pd.date_range("2021-03-01", periods=60)
MONTHS = pd.date_range("2019-01-31", periods=60, freq="ME")
HOURS = pd.date_range("2021-03-27", periods=60, freq="h")
CLOCKS = {
    "days": {"when": DAYS},
    "month ends": {"when": MONTHS},
    "quarters": {"when": pd.period_range("2001Q1", periods=60, freq="Q")},
    "weekdays": {"when": pd.bdate_range("2021-03-01", periods=60)},
    "across a clock change": {"when": DAYS.tz_localize("Europe/Berlin")},
    "milliseconds": {"when": pd.date_range("2021", periods=60, freq="20ms")},
    "ISO text": {"when": DAYS.strftime("%Y-%m-%d")},
    "day-first text": {"when": DAYS.strftime("%d/%m/%Y")},
    "years": {"Year": np.arange(1950, 2010)},
    "decimal years": {"time": (1990 + np.arange(60) / 12).round(3)},
    "yyyymm": {"month": MONTHS.year * 100 + MONTHS.month},
    "yyyymmdd": {"date": DAYS.strftime("%Y%m%d").astype(int)},
    "year and month": {"year": MONTHS.year, "month": MONTHS.month},
    "yyyymmddhh": {"time": HOURS.strftime("%Y%m%d%H").astype(int)},
    "yyyy.mm": {"month": MONTHS.strftime("%Y.%m").astype(float)},
    "mm.yyyy": {"Datum": MONTHS.strftime("%m.%Y").astype(float)},
    "year and month name": {"Year": MONTHS.year, "Month": MONTHS.strftime("%b")},
    "year and Q1": {"Year": 2000 + np.arange(60) // 4, "Quarter": ["Q1", "Q2", "Q3", "Q4"] * 15},
    "Chinese year and month": {"年": MONTHS.year, "月": MONTHS.month},
    "a name with a unit": {"Zeit [s]": np.arange(60) / 2},
    "times of day, past midnight": {"Time": HOURS.strftime("%H:%M:%S")},
    "durations": {"time": HOURS - HOURS[0]},
    "date and 12-hour time": {"Date": HOURS.normalize(), "Time": HOURS.strftime("%I:%M %p")},
    "date and time": {"Date": HOURS.normalize(), "Time": HOURS.strftime("%H.%M.%S")},
}


def codes(timeline):
    return {note.code for note in timeline.notes} - {"weekdays"}


@pytest.mark.parametrize("clock", CLOCKS)
def test_any_clock_is_found_sorted_by_and_keeps_its_gaps(clock):
    table = pd.DataFrame({"y": VALUES} | CLOCKS[clock])
    assert codes(lc.in_time_order(table)) == set()
    timeline = lc.in_time_order(table.drop(index=[20, 21, 40])[::-1])
    expected = np.where(np.isin(np.arange(60), [20, 21, 40]), np.nan, VALUES)
    assert_array_equal(timeline.frame.to_numpy(), expected[:, None])
    assert timeline.frame.index.is_monotonic_increasing
    assert codes(timeline) == {"newest-first", "gaps"}


def test_a_date_index_is_sorted_by_but_row_numbers_are_not():
    dated = pd.Series(VALUES, index=DAYS).sample(frac=1, random_state=0)
    assert_array_equal(lc.embed(dated, 2)["t"], VALUES[1:])
    assert_array_equal(lc.embed(pd.Series(VALUES)[::-1], 2)["t"], VALUES[::-1][1:])


@pytest.mark.parametrize("clock", ["years", "year and month", "durations"])
def test_an_index_tells_the_time_as_a_column_does(clock):
    series = pd.DataFrame({"y": VALUES} | CLOCKS[clock]).set_index(list(CLOCKS[clock]))["y"]
    windows = lc.embed(series.iloc[np.arange(60) != 20][::-1], 2)
    assert_array_equal(windows["t"], np.delete(VALUES, [0, 20, 21]))


def test_stamps_that_cannot_be_read_are_named():
    table = pd.DataFrame({"when": DAYS.strftime("day %j"), "y": VALUES, "z": VALUES**2})
    for notes in (lc.in_time_order(table).notes, lc.fit_var(table, lags=1).caveats):
        assert any("'when'. If one of them tells the time" in note.text for note in notes)


def test_any_container_of_numbers_is_a_series():
    assert_array_equal(lc.embed(pd.Series(VALUES, dtype=object), 2)["t"], VALUES[1:])
    masked = np.ma.masked_array(VALUES, np.arange(60) == 20)
    assert_array_equal(lc.embed(masked, 2)["t"], np.delete(VALUES, [0, 20, 21]))
    assert list(lc.in_time_order(pd.DataFrame({("a", 1): VALUES})).frame) == ["('a', 1)"]


def test_a_row_counter_does_not_outrank_the_year():
    table = pd.DataFrame({"id": range(60), "year": range(2020, 1960, -1), "y": VALUES})
    assert_array_equal(lc.in_time_order(table).frame, VALUES[::-1, None])


def test_a_measured_time_is_no_clock():
    timeline = lc.in_time_order(pd.DataFrame({"time": np.abs(VALUES), "y": VALUES}))
    assert list(timeline.frame) == ["time", "y"]
    assert codes(timeline) == {"no-time"}


def test_repeated_uneven_and_absent_stamps_are_reported():
    table = pd.DataFrame({"t": np.arange(60.0), "y": VALUES})
    table.loc[[10, 30, 50], "t"] = 9, 30.3, np.nan
    timeline = lc.in_time_order(table)
    assert codes(timeline) == {"repeated", "uneven", "undated", "gaps"}
    assert timeline.frame["y"].iloc[9] == pytest.approx(VALUES[9:11].mean())
    assert len(timeline.frame) == 60


def test_stacked_series_are_refused_unless_time_is_ignored():
    table = pd.DataFrame({"when": DAYS[:30].append(DAYS[:30]), "y": VALUES})
    with pytest.raises(lc.InputError, match="stacks several series"):
        lc.in_time_order(table)
    assert_array_equal(lc.in_time_order(table, None).frame["y"], VALUES)


def test_a_wild_stamp_is_refused_with_its_place():
    table = pd.DataFrame({"t": [*range(59), 1e12], "y": VALUES})
    with pytest.raises(lc.InputError, match="from 58 to 1e"):
        lc.in_time_order(table)


def test_no_transform_is_on_by_default():
    assert lc.Transform().steps == ()
    assert_array_equal(lc.Transform().apply(VALUES).frame["x1"], VALUES)


def test_transforms_remove_what_they_are_for_and_leave_gaps():
    steps = np.arange(60)
    growth = np.exp(0.1 * steps + np.tile([1, 0, -2, 1], 15) + VALUES)
    growth[30] = np.nan
    found = lc.Transform(log=True, season=4).apply(growth).frame["x1"]
    assert found.index[found.isna()].tolist() == [30, 34]
    assert_allclose(found.dropna(), (0.4 + VALUES[4:] - VALUES[:-4])[found.notna()])
    flat = lc.Transform(detrend=True).apply(3 * steps + VALUES).frame["x1"]
    assert np.polyfit(steps, flat, 1) == pytest.approx([0, 0], abs=1e-9)


def test_a_detrended_line_is_not_analysed_as_a_series():
    with pytest.raises(lc.InputError, match="must vary"):
        lc.correlogram(lc.Transform(detrend=True).apply(0.3 * np.arange(60)))


def test_logs_of_zero_are_refused_with_the_place():
    with pytest.raises(lc.InputError, match="'rain' is 0 at 2021-03-02"):
        lc.Transform(log=True).apply(pd.Series([1, 0, 2], index=DAYS[:3], name="rain"))
