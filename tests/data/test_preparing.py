"""`prepare`, and that `fit` refuses whatever it sets aside."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal
from pandas.testing import assert_frame_equal

import lingam_core as lc
from lingam_core.data import prepare, read_table
from lingam_core.model.screening import require_sample

N = 400
CLEAN = lc.simulate(4, N, noise="uniform").frame.set_axis(list("abcd"), axis="columns")
RNG = np.random.default_rng(0)


def notes(table):
    return {note.code: note for note in table.notes}


def spoiled(rows, columns, value):
    frame = CLEAN.copy()
    frame.loc[rows, columns] = value
    return frame


ACCIDENTS = {
    "word": ("text", ["x", "y"] * (N // 2), ()),
    "group": ("text", pd.Categorical([1, 2] * (N // 2)), ()),
    "phase": ("text", CLEAN.a * 1j, ()),
    "day": ("date", pd.date_range("2020-01-01", periods=N), ()),
    "seven": ("constant", 7, ()),
    "tenth": ("constant", [0.3, 0.1 + 0.2] * (N // 2), ()),
    "n": ("counter", np.arange(N), ()),
    "year": ("counter", 2020 - 5 * np.arange(N), ()),
    "filtered": ("counter", np.sort(RNG.choice(N + 30, N, replace=False)), ()),
    "shuffled": ("counter", RNG.permutation(N), ()),
    "patient_id": ("identifier", RNG.integers(100, 200, N), ()),
    "Subject": ("identifier", np.arange(N) // 4, ()),
    "Order No.": ("identifier", RNG.choice(10**6, N, replace=False), ()),
    "huge": ("scale", RNG.random(N) * 1e200, ()),
    "tiny": ("scale", RNG.random(N) * 1e-200, ()),
    "copy": ("duplicate", CLEAN.b, ("b",)),
    "fahrenheit": ("duplicate", (CLEAN.b * 1.8 + 32).round(1), ("b",)),
    "total": ("combination", CLEAN.a * 1e6 + CLEAN.c * 3e6 + 5e9, ("a", "c")),
    "single": ("combination", (CLEAN.a - CLEAN.d).astype("float32"), ("a", "d")),
    "digits": ("combination", (CLEAN.a + CLEAN.d).map("{:.5g}".format).astype(float), ("a", "d")),
}


@pytest.mark.parametrize("name", ACCIDENTS)
def test_what_prepare_sets_aside_fit_refuses_by_name(name):
    code, values, others = ACCIDENTS[name]
    frame = CLEAN.assign(**{name: values})
    table = prepare(frame)
    assert_frame_equal(table.frame, CLEAN)
    assert [(note.code, note.columns) for note in table.notes] == [(code, (name, *others))]
    with pytest.raises(lc.InputError, match=".*".join(f"'{one}'" for one in (name, *others))):
        lc.fit(frame)


@pytest.mark.parametrize("name", ["NO", "ID (mm)"])
def test_a_measurement_with_a_name_like_an_identifier_is_kept(name):
    values = np.random.default_rng(0).choice(10 * N, N, replace=False)
    assert name in prepare(CLEAN.assign(**{name: values})).names


@pytest.mark.parametrize("name", ["year", "shuffled", "Subject"])
def test_a_column_that_was_set_aside_is_kept_under_the_name_that_the_note_gives(name):
    values = ACCIDENTS[name][1]
    assert "'(measured)'" in prepare(CLEAN.assign(**{name: values})).notes[0].text
    table = prepare(CLEAN.assign(**{f"{name} (measured)": values}))
    assert_array_equal(table.frame.iloc[:, -1], values)
    assert f"{name} (measured)" in lc.fit(table.frame).order


def test_options_take_the_columns_own_labels():
    frame = spoiled([4], "b", -5.5).set_axis([3, 1, 0, 2], axis="columns")
    table = prepare(frame, columns=frame.columns[:3], drop_columns=[0], missing=[(1, -5.5)])
    assert_array_equal(table.frame, CLEAN[["a", "b"]].drop(4))


def test_a_total_is_found_when_every_column_was_rounded_on_saving():
    frame = CLEAN.assign(total=CLEAN.sum(axis=1))[["total", *"abcd"]].round(2)
    assert notes(prepare(frame))["combination"].columns == ("d", "total", "a", "b", "c")


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
def test_rows_with_gaps_are_set_aside_and_refused(value):
    frame = spoiled([4, 9], "c", value)
    table = prepare(frame)
    assert_frame_equal(table.frame, CLEAN.drop([4, 9]))
    assert "data rows 5 and 10" in notes(table)["gaps"].text
    with pytest.raises(lc.InputError, match=r"'c'.*data row 5"):
        lc.fit(frame)


@pytest.mark.parametrize(
    "settings",
    [
        {"variables": 100, "density": np.inf},
        {"variables": 100, "density": 20, "generator": "2011"},
        {"variables": 100, "density": 10, "generator": "hubs"},
        {"variables": 25, "density": np.inf, "generator": "2011"},
        {"variables": 20, "rows": 23, "density": np.inf},
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_sound_data_passes_in_any_units_and_after_rounding(settings, seed):
    frame = lc.simulate(**settings, seed=seed).frame
    units = 10.0 ** np.random.default_rng(seed).uniform(-6, 6, frame.shape[1])
    for version in (frame, frame * units, frame.round(3)):
        assert require_sample(version).n_variables == frame.shape[1]
        assert prepare(version).frame.shape == frame.shape


def test_measurements_that_only_resemble_accidents_are_kept():
    rng = np.random.default_rng(1)
    counts = rng.integers(0, 40, N)
    frame = CLEAN.assign(
        rising=np.cumsum(rng.integers(1, 9, N)),
        dose=np.linspace(0, 1, N) ** 2,
        humid=counts,
        NO=rng.integers(0, 99, N),
        close=50 * counts + rng.normal(0, 3, N),
        offset=1e9 + rng.random(N),
        late=np.r_[np.zeros(100), rng.random(N - 100)],
    )
    table = prepare(frame)
    assert table.frame.shape == frame.shape
    assert [(note.code, note.columns) for note in table.notes] == [
        ("ever-rising", ("rising", "dose"))
    ]


def test_a_gappy_column_goes_before_most_of_the_rows_do():
    frame = spoiled(range(320), "b", np.nan)
    frame.loc[399, "a"] = np.nan
    table = prepare(frame)
    assert (table.names, len(table.frame)) == (("a", "c", "d"), 399)
    remedy = notes(table)["gappy"].remedy
    assert prepare(frame, **{remedy.option: remedy.values}).frame.shape == (79, 4)
    assert prepare(spoiled(range(120), "b", np.nan)).frame.shape == (280, 4)


def test_a_column_that_is_constant_on_the_complete_rows_is_set_aside():
    frame = spoiled([0], "a", np.nan).assign(flag=np.arange(N) == 0)
    assert notes(prepare(frame))["constant"].columns == ("flag",)


@pytest.mark.parametrize(
    ("rows", "columns", "value", "code"),
    [
        ([7], list("abcd"), -999, "missing-code"),
        ([7], list("abcd"), 999999999, "missing-code"),
        (list(range(0, N, 5)), ["b"], -200, "missing-code"),
        ([7, 30], ["c"], -99.9, "missing-code"),
        ([7], ["c"], 512.5, "outliers"),
        ([7, 8], list("abcd"), 3.3e12, "outliers"),
    ],
)
def test_wild_values_are_pointed_out_and_the_remedy_removes_just_them(rows, columns, value, code):
    frame = spoiled(rows, columns, value)
    table = prepare(frame)
    assert_frame_equal(table.frame, frame)
    (note,) = table.notes
    assert (note.code, note.columns) == (code, tuple(columns))
    assert code != "outliers" or "data row 8 " in note.text
    cured = prepare(frame, **{note.remedy.option: note.remedy.values})
    assert_frame_equal(cured.frame, CLEAN.drop(rows))


def test_outliers_keep_their_row_numbers_after_other_rows_go():
    frame = spoiled([50], "a", 700)
    frame.loc[:9, "b"] = np.nan
    assert notes(prepare(frame, drop_rows=[20]))["outliers"].remedy.values == (51,)


def test_clean_heavy_tailed_tables_seldom_raise_a_doubt():
    assert not any(prepare(lc.simulate(seed=seed).frame).notes for seed in range(40))


def test_ordinary_extremes_are_no_codes():
    rng = np.random.default_rng(2)
    frame = CLEAN.assign(score=rng.integers(0, 100, N), degrees=rng.integers(-1, 20, N))
    assert prepare(frame).notes == ()


def test_few_levels_are_pointed_out():
    frame = CLEAN.assign(smokes=CLEAN.a > CLEAN.a.mean(), stars=np.arange(N) % 5)
    note = notes(prepare(frame))["few-levels"]
    assert "'smokes' (binary) and 'stars' (5 values)" in note.text
    assert prepare(frame, drop_columns=note.remedy.values).names == tuple("abcd")


def test_logs_rename_the_column_and_say_that_the_model_changes():
    table = prepare(CLEAN.assign(a=np.exp(CLEAN.a)), columns=["a", "b"], logs=["a"])
    assert table.names == ("log(a)", "b")
    assert_array_equal(table.frame["log(a)"].round(9), CLEAN.a.round(9))
    assert "changes the model" in notes(table)["logs"].text
    with pytest.raises(lc.InputError, match=r"'a' holds 0 in data row 3"):
        prepare(CLEAN.assign(a=np.abs(CLEAN.a - CLEAN.a[2])), logs=["a"])


@pytest.mark.parametrize("use", [prepare, lc.fit])
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (CLEAN.head(9), "at least 10 rows.*has 9"),
        (CLEAN.head(0), "at least 10 rows.*has 0"),
        (RNG.random((30, 40)), "40 variables need at least 43 rows"),
        (CLEAN[["a"]], "at least 2 numeric columns"),
        (RNG.random((300, 201)), "up to 200 variables"),
        (CLEAN.a, "must be a table"),
        ([[1, 2], [3]], "must be a table"),
        ("table.csv", "read_table"),
    ],
)
def test_impossible_shapes_are_refused(use, data, message):
    with pytest.raises(lc.InputError, match=message):
        use(data)


def test_repeated_names_are_made_distinct_and_refused():
    frame = CLEAN.set_axis(list("abab"), axis="columns")
    assert prepare(frame).names == ("a", "b", "a (2)", "b (2)")
    with pytest.raises(lc.InputError, match="2 are called 'a'"):
        lc.fit(frame)


def test_numbers_in_other_types_are_used():
    frame = CLEAN.astype({"a": object, "b": "Float64", "c": "str"})
    assert_frame_equal(prepare(frame).frame, CLEAN)
    assert lc.fit(frame).order == lc.fit(CLEAN).order


def test_the_real_files_become_fit_to_use(shared_data):
    energy = prepare(read_table(shared_data / "messy" / "ENB2012_data.xlsx"))
    assert set(notes(energy)["combination"].columns) == {"X2", "X3", "X4"}
    air = read_table(shared_data / "messy" / "air_quality_semicolon_decimal_comma.csv")
    coded = notes(prepare(air))["missing-code"]
    assert len(coded.columns) == 13
    cured = prepare(air, missing=coded.remedy.values)
    assert notes(cured)["gappy"].columns == ("NMHC(GT)",)
    assert len(lc.fit(cured.frame).order) == 12


def test_a_column_that_rises_in_every_row_is_pointed_out():
    frame = lc.simulate(3, 200).frame
    elapsed = np.random.default_rng(0).exponential(size=200).cumsum()
    (note,) = (n for n in lc.prepare(frame.assign(t=elapsed)).notes if n.code == "ever-rising")
    assert note.columns == ("t",)
    assert "ever-rising" not in {note.code for note in lc.prepare(frame).notes}
